"""Small changes to a statement: some that should break a true one, some that may mend a false one.

Every change is a guess. Whoever shows one to a reader has the engines check it first.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from flint import fmpq

from sltproof.terms import (
    BOOL,
    REAL,
    App,
    Lam,
    Num,
    Op,
    Term,
    Var,
    is_op,
    lam,
    open_function,
    substitute,
    subterms,
)
from sltproof.theory.build import CONVERSE, HALF, exp
from sltproof.theory.definedness import BINDERS
from sltproof.theory.definitions import unfold
from sltproof.theory.missing_hypotheses import by_name, missing_hypotheses
from sltproof.theory.printing import show
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import op

Kind = Literal["direction", "hypothesis", "constant", "typo"]
# Given a subterm, and +1 or -1 as raising it seems to raise or lower the whole (0: unknown).
Change = Callable[[Term, int], Iterable[Term]]

_NEAR = {"lt": ("le",), "gt": ("ge",), "eq": ("le", "ge")}
_RISING = frozenset(
    {"add", "mul", "exp", "log", "max", "min", "floor", "ceil", "sinh", "tanh"}
    | {"expect", "prob", "indicator", "and", "or"}
)
_SLOPES = {"le": (-1, 1), "lt": (-1, 1), "ge": (1, -1), "gt": (1, -1), "implies": (-1, 1)}
_TWIN_OPERATORS = {"max": "min", "min": "max", "sup": "inf", "inf": "sup"}


@dataclass(frozen=True)
class Mutant:
    kind: Kind
    description: str
    problem: Problem


def mutants(problem: Problem) -> list[Mutant]:
    """The direction flipped, each hypothesis dropped, and each constant tightened."""
    found = [
        _claiming("direction", "with the direction flipped", problem, claim)
        for claim in _at_conclusion(problem.claim, _reversed)
    ]
    for dropped in problem.hypotheses:
        kept = tuple(other for other in problem.hypotheses if other != dropped)
        weaker = replace(problem, hypotheses=kept)
        found.append(Mutant("hypothesis", f"without {show(dropped)}", weaker))
    for claim in _at_conclusion(problem.claim, lambda part: _variants(part, _tightened)):
        found.append(_claiming("constant", "with a constant tightened", problem, claim))
    return _distinct(found, problem)


def repairs(problem: Problem) -> list[list[Mutant]]:
    """What the author of a false claim may have meant, by kind, the likeliest first."""

    def claims(kind: Kind, words: str, *edits: Callable[[Term], Iterable[Term]]) -> list[Mutant]:
        edited = (claim for edit in edits for claim in _at_conclusion(problem.claim, edit))
        return [_claiming(kind, words, problem, c) for c in edited if len(set(c.children)) > 1]

    directions = claims("direction", "with another relation", _nearby_relations)
    directions += claims("direction", "the other way round", _reversed)
    known = set(map(unfold, problem.hypotheses))
    hypotheses = [
        Mutant("hypothesis", f"if {show(h)}", replace(problem, hypotheses=(*problem.hypotheses, h)))
        for h in missing_hypotheses(problem)
        if unfold(h) not in known
    ]
    loosenings = _rounded, _loosening(fmpq(2)), _loosening(fmpq(4))
    constants = claims("constant", "with another constant", *loosenings)
    typos = claims("typo", "with a letter changed", partial(_stray_letters, problem))
    typos += claims("typo", "with a sign, exponent or operator changed", _slips)
    # Many a change makes an inequality true, and many a false equation is true as an inequality.
    if is_op(problem.claim, "eq"):
        kinds = [hypotheses, constants, typos, directions]
    else:
        kinds = [directions, hypotheses, constants, typos]
    return [_distinct(kind, problem) for kind in kinds]


def _claiming(kind: Kind, words: str, problem: Problem, claim: Term) -> Mutant:
    return Mutant(kind, f"{words}: {show(claim)}", replace(problem, claim=claim))


def _distinct(found: Iterable[Mutant], original: Problem) -> list[Mutant]:
    first: dict[Problem, Mutant] = {}
    for mutant in found:
        if mutant.problem != original:
            first.setdefault(mutant.problem, mutant)
    return list(first.values())


def _with_argument(term: Op, position: int, argument: Term) -> Op:
    return Op(term.name, (*term.args[:position], argument, *term.args[position + 1 :]), term.type)


def _at_conclusion(claim: Term, edit: Callable[[Term], Iterable[Term]]) -> Iterator[Term]:
    """`claim` with `edit` applied to one of the relations that it concludes."""
    match claim:
        case Op("forall" | "exists", (domain, function)):
            variable, body = open_function(function, domain)
            for edited in _at_conclusion(body, edit):
                yield _with_argument(claim, 1, lam(variable, edited))
        case Op("implies" | "and" as name, parts):
            for position in range(name == "implies", len(parts)):
                for edited in _at_conclusion(parts[position], edit):
                    yield _with_argument(claim, position, edited)
        case Op("eq" | "le" | "lt" | "ge" | "gt", (left, _)) if left.type in (REAL, BOOL):
            yield from edit(claim)


def _slope(term: Op, position: int) -> int:
    """How `term` moves with one argument, supposing that symbols are positive."""
    if term.name == "mul":
        others = (arg for k, arg in enumerate(term.args) if k != position)
        return -1 if sum(isinstance(arg, Num) and arg.value < 0 for arg in others) % 2 else 1
    if term.name == "pow" and position == 0 and isinstance(exponent := term.args[1], Num):
        return 1 if exponent.value > 0 else -1
    if term.name in _SLOPES:
        return _SLOPES[term.name][position]
    return int(term.name in _RISING or term.name in BINDERS)


def _variants(term: Term, change: Change, slope: int = 1) -> Iterator[Term]:
    """`term` with `change` applied at one place. Indices, exponents and ranges stay.

    The right side of a relation comes first, since that is where a step puts what is new.
    """
    yield from change(term, slope)
    if isinstance(term, Lam):
        variable, body = open_function(term)
        yield from (lam(variable, variant) for variant in _variants(body, change, slope))
    elif isinstance(term, App):
        if not isinstance(term.argument, Num):
            yield from map(term.function, _variants(term.argument, change, 0))
    elif isinstance(term, Op) and term != exp(1):
        positions = list(enumerate(term.args))
        for position, argument in positions[:: -1 if is_op(term, "eq", *CONVERSE) else 1]:
            is_range = argument.type.is_function and position == 0 and len(term.args) > 1
            if is_range or (term.name in ("pow", "norm") and position and not argument.free):
                continue
            for variant in _variants(argument, change, slope * _slope(term, position)):
                yield _with_argument(term, position, variant)


def _reversed(relation: Term) -> Iterator[Term]:
    if isinstance(relation, Op) and relation.name in CONVERSE:
        yield op(CONVERSE[relation.name], *relation.args)


def _nearby_relations(relation: Term) -> Iterator[Term]:
    if isinstance(relation, Op) and relation.args[0].type == REAL:
        yield from (op(name, *relation.args) for name in _NEAR.get(relation.name, ()))


def _scaled(term: Term, slope: int, factor: fmpq) -> Iterator[Term]:
    """A written number moved by `factor`, so as to raise the whole if `factor` exceeds 1."""
    if isinstance(term, Num) and term.value not in (0, -1):
        rising = slope if term.value > 0 else -slope
        yield from (Num(term.value * factor**way) for way in ((rising,) if slope else (1, -1)))


def _scaled_side(relation: Term, factor: fmpq) -> Iterator[Term]:
    """The right side multiplied so as to loosen `relation` if `factor` exceeds 1."""
    if isinstance(relation, Op) and relation.args[1].type == REAL:
        slope = _slope(relation, 1)
        for way in (slope,) if slope else (1, -1):
            yield _with_argument(relation, 1, Num(factor**way) * relation.args[1])


def _tightened(term: Term, slope: int) -> Iterator[Term]:
    yield from _scaled(term, slope, HALF.value)
    if is_op(term, "eq", *CONVERSE) and slope == 1 and term.children[1] != Num(0):
        yield from _scaled_side(term, HALF.value)


def _rounded(relation: Term) -> Iterator[Term]:
    def change(term: Term, slope: int) -> Iterator[Term]:
        if isinstance(term, Num) and term.value.q > 4 and (halves := (2 * term.value).round()):
            yield Num(fmpq(halves, 2))

    return _variants(relation, change)


def _loosening(factor: fmpq) -> Callable[[Term], Iterator[Term]]:
    def change(term: Term, slope: int) -> Iterator[Term]:
        yield from _scaled(term, slope, factor)
        if isinstance(term, Num) and term.value.q == 1 and abs(term.value) > 1 and factor == 2:
            yield from (Num(term.value + step) for step in ((slope,) if slope else (1, -1)))

    def in_exponent(term: Term, slope: int) -> Iterator[Term]:
        if is_op(term, "exp"):
            yield from (exp(Num(factor**way) * term.children[0]) for way in (-1, 1))

    def edit(relation: Term) -> Iterator[Term]:
        variants = list(_variants(relation, change))
        yield from (variant for variant in variants if variant.children[0] == relation.children[0])
        yield from _scaled_side(relation, factor)
        yield from variants
        yield from _variants(relation, in_exponent)

    return edit


def _stray_letters(problem: Problem, relation: Term) -> Iterator[Term]:
    """A letter that occurs once, and that no hypothesis ties to another, changed to another."""
    assert isinstance(relation, Op)
    tied = {symbol for h in problem.hypotheses if len(h.free) > 1 for symbol in h.free}
    occurrences = Counter(subterms(relation))
    for position in (1, 0):
        here, there = relation.args[position], relation.args[1 - position]
        for stray in by_name(here.free - tied):
            for meant in by_name(there.free - here.free) + by_name(there.free & here.free):
                if stray.type == meant.type and occurrences[stray] == 1:
                    yield _with_argument(relation, position, substitute(here, {stray: meant}))


def _slips(relation: Term) -> Iterator[Term]:
    def change(term: Term, slope: int) -> Iterator[Term]:
        match term:
            case Op("mul", (Num(value), *rest)) if value < 0:
                factors = rest if value == -1 else [Num(-value), *rest]
                yield factors[0] if len(factors) == 1 else op("mul", *factors)
            case Op("add", terms):
                for position, part in enumerate(terms[1:], 1):
                    if not show(part).startswith("−"):
                        yield _with_argument(term, position, -part)
            case Op("pow", (base, Num(value))) if value > 0:
                yield base if value in (2, HALF.value) else base ** Num(value - 1)
            case Op(name, args) if name in _TWIN_OPERATORS:
                yield op(_TWIN_OPERATORS[name], *args)
        if is_op(term, "mul"):
            assert isinstance(term, Op)
            for position, factor in enumerate(term.args):
                if isinstance(factor, Var):
                    yield _with_argument(term, position, factor**2)

    return _variants(relation, change)
