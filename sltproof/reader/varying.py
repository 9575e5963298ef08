"""Letters that the text makes depend on chance or on another letter, without saying how.

Such a letter is no constant, so it cannot be taken out of a mean, a sum or a derivative.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from sltproof.reader.context import CHANCE, Doubt, Frame, letter
from sltproof.reader.doubts import letters_named
from sltproof.reader.formulas.symbols import OMEGA, VECTOR
from sltproof.reader.prose.meaning import subject_letters
from sltproof.reader.prose.parts import Part
from sltproof.reader.prose.words import vocabulary
from sltproof.reader.steps import Message
from sltproof.terms import REAL, App, Lam, Op, Term, Var, is_op, spine, subterms

_AVERAGES = ("expect", "prob", "variance", "conditional")
_POINTING_BACK = vocabulary("its their data sample observed")
# What is made of a random variable by one of these belongs to its law, and is not random.
_OF_A_LAW = vocabulary(
    "mean expectation expected variance deviation moment median quantile probability parameter "
    "constant deterministic fixed bound proxy norm entropy risk law distribution density range "
    "support size dimension not independent true population"
)
_OWNING = vocabulary("of on at for with to from")
_OF_A_SAMPLE = vocabulary("empirical observed")


def tie(frame: Frame, parts: Sequence[Part], older: set[Doubt], fresh: frozenset[str]) -> None:
    """Note in the doubts of a sentence what it made each of its new letters depend on."""
    new = [each for each in frame.doubts if each not in older and each.about]
    stated = [part for part in parts if part.segment >= 0] if new else []
    for segment in dict.fromkeys(part.segment for part in stated):
        own = [part for part in stated if part.segment == segment]
        subjects = {name for math in own[0].names for name in subject_letters(math)} & fresh
        subjects |= {math.node.text for math in own[0].names if math.node.kind == "word"}
        subjects -= set(map(letter, frame.defined))
        leading = [p for p in parts if p.segment < 0 and p.place < own[0].place]
        sources = _sources(frame, own, leading, subjects)
        ties = frozenset((name, source) for name in subjects for source in sources)
        frame.doubts = [
            replace(d, ties=d.ties | ties) if d in new and subjects & (d.about or set()) else d
            for d in frame.doubts
        ]


def _sources(
    frame: Frame, own: Sequence[Part], binders: Sequence[Part], subjects: set[str]
) -> set[str]:
    units = [unit for part in own for unit in part.units]
    words, named = {unit.stem for unit in units}, letters_named(units) - subjects
    random = {symbol.name for symbol in frame.scope.visible() if symbol.random} - subjects
    is_random = named & random or (random and words & _POINTING_BACK)
    is_of_a_law = words & _OF_A_LAW and not words & _OF_A_SAMPLE
    bound = {name for part in binders for math in part.names for name in subject_letters(math)}
    # `the error of h` varies with h, but `the least error over h` and `a bound on f(h)` do not.
    owners = letters_named(
        unit
        for before, unit in pairwise(units)
        if unit.math and unit.math.node.kind == "name" and before.stem in _OWNING
    )
    return {*owners, *bound, *([CHANCE] if is_random and not is_of_a_law else [])} - subjects


def held_constant(claim: Term, doubts: Iterable[Doubt]) -> Message | None:
    """The text by which a letter varies, if the claim as read would hold that letter fixed."""
    for each in doubts:
        for name, source in sorted(each.ties):
            bodies = (body for part in subterms(claim) for body in _varying_in(part, source))
            if name in (each.about or ()) and any(_stands_alone(name, body) for body in bodies):
                what = "be random" if source == CHANCE else f"vary with {source}"
                return replace(each.message, cause=f"{each.message.cause}, and {name} may {what}")
    return None


def _varying_in(term: Term, source: str) -> Sequence[Term]:
    """The arguments in which an operator lets `source` vary."""
    if not isinstance(term, Op):
        return ()
    if source == CHANCE:
        return term.args[:1] if term.name in _AVERAGES else ()
    if term.name == "derivative":
        is_at_source = any(v.hint == source for point in term.args[1:] for v in point.free)
        return term.args[:1] if is_at_source else ()
    return [body for body in term.args[1:] if isinstance(body, Lam) and body.hint == source]


def _stands_alone(name: str, body: Term) -> bool:
    """Whether it is there as a number or a vector, and not as a function of something."""
    parts = list(subterms(body))
    heads = [part.function for part in parts if isinstance(part, App)]
    own = (v for v in body.free if letter(v) == name and v.type in (REAL, VECTOR))
    return any(v.type == REAL or v not in heads or _at_no_outcome(v, parts) for v in own)


def _at_no_outcome(vector: Var, parts: Sequence[Term]) -> bool:
    """Whether it is only taken at a coordinate that is bound outside."""
    points = (p.argument for p in parts if isinstance(p, App) and p.function == vector)
    return all(point.reach > 1 and not point.children for point in points)


def takes_a_mean(term: Term) -> bool:
    return any(is_op(part, *_AVERAGES) for part in subterms(term))


def has_random_parameter(statement: Term) -> bool:
    """`X ∼ Bernoulli(P)` with a random `P` is about the law of X given P."""
    laws = (t for t in subterms(statement) if isinstance(t, Op) and t.name.endswith("_law"))
    named = (law for law in laws if law.name != "same_law")
    return any(OMEGA in parameter.free for law in named for parameter in law.args[1:])


def chosen_by_chance(statement: Term, numbers: Iterable[Var]) -> set[Var]:
    """The numbers that equal something random, or that pick a random variable by its value."""
    if OMEGA not in statement.free:
        return set()
    drawn = (part for part in subterms(statement) if isinstance(part, App))
    picked = {index for part in drawn if part.argument == OMEGA for index in spine(part)[1]}
    sides = statement.children if is_op(statement, "eq") else ()
    return {v for v in numbers if v.type == REAL and (v in picked or v in sides)}
