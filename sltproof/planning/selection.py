"""Which of a document's many facts and earlier steps are worth a proof's attention."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from sltproof.terms import (
    OUTCOME,
    REAL,
    App,
    Lam,
    Num,
    Op,
    Term,
    Type,
    Var,
    is_op,
    lam,
    spine,
    subterms,
)
from sltproof.theory.build import open_binder

_MOST_QUOTED = 28
_LATEST = 10  # a cited theorem often needs what the last few lines have prepared


@lru_cache(maxsize=1 << 12)
def _body(statement: Term) -> Term:
    while is_op(statement, "forall", "implies"):
        statement = statement.children[1]
        statement = statement.body if isinstance(statement, Lam) else statement
    return statement


@lru_cache(maxsize=1 << 12)
def _defined_by(statement: Term) -> Var | None:
    """The symbol to which `statement` only gives a value."""
    match _body(statement):
        case Op("eq", (left, right)) if isinstance(head := spine(left)[0], Var):
            return head if head not in right.free and not isinstance(right, Num) else None
    return None


def formulas(facts: Iterable[Term]) -> dict[Term, tuple[Var, Term]]:
    """The facts that read ∀x… f(x…) = a formula, for that f alone, with f and its value."""
    found = [(fact, formula) for fact in facts if (formula := _formula(fact))]
    # A case such as D = 0 does not undo what D stands for.
    defined = {symbol for _, (symbol, value) in found if value.free}
    found = [(fact, (x, value)) for fact, (x, value) in found if value.free or x not in defined]
    count = Counter(symbol for _, (symbol, _) in found)
    return {fact: formula for fact, formula in found if count[formula[0]] == 1}


@lru_cache(maxsize=1 << 12)
def _formula(fact: Term) -> tuple[Var, Term] | None:
    parameters: list[Var] = []
    while is_op(fact, "forall"):
        parameter, _, fact = open_binder(fact, *parameters)
        parameters.append(parameter)
    if not is_op(fact, "eq"):
        return None
    left, function = fact.children
    symbol, arguments = spine(left)
    if not isinstance(symbol, Var) or symbol in function.free:
        return None
    if Counter(arguments) != Counter(parameters):
        return None
    for argument in reversed(arguments):
        function = lam(next(p for p in parameters if p == argument), function)
    return symbol, function


def _is_quantity(type_: Type) -> bool:
    """A sequence, function or random variable, as opposed to a number, a set or a history."""
    result = type_
    while result.is_function:
        result = result.codomain
    return type_.is_function and result == REAL


def about(facts: Sequence[Term], goals: Iterable[Term], *, closely: bool) -> list[Term]:
    """The facts linked to `goals` by shared symbols; if `closely`, none that adds a quantity."""
    definitions = [(symbol, fact) for fact in facts if (symbol := _defined_by(fact)) is not None]

    def unfolded(symbols: Iterable[Var]) -> set[Var]:
        found = set(symbols)
        while (
            more := {v for symbol, fact in definitions if symbol in found for v in fact.free}
            - found
        ):
            found |= more
        return found

    defined = Counter(symbol for symbol, _ in definitions)
    subject = unfolded(v for goal in goals for v in goal.free)
    reach = {fact: unfolded(fact.free) for fact in facts}
    kept: set[Term] = set()
    while True:
        new = []
        for fact in (fact for fact in facts if fact not in kept):
            symbol, symbols = _defined_by(fact), reach[fact]
            if symbol is not None and defined[symbol] == 1 and closely:
                wanted = symbol in subject
            else:
                added = (v for v in symbols - subject if v not in defined)
                foreign = closely and any(_is_quantity(v.type) for v in added)
                wanted = not foreign and (not symbols or not symbols.isdisjoint(subject))
            new += [fact] if wanted else []
        if not new:
            # That X is independent of (Y, Z) bears on X and Y, without making Z of interest.
            ties = [
                f for f in facts if is_op(_body(f), "independent_of") and len(f.free & subject) > 1
            ]
            return [fact for fact in facts if fact in kept or fact in ties]
        kept.update(new)
        subject.update(*(reach[fact] for fact in new))


def bare(facts: Sequence[Term], goals: Sequence[Term]) -> list[Term]:
    """The facts about nothing but numbers and the quantities that `goals` themselves mention.

    A random variable, or a function that is defined by a sum or the like, is left undefined.
    """
    subject = {symbol for goal in goals for symbol in goal.free}
    for fact in reversed(facts):
        if (symbol := _defined_by(fact)) in subject and not _hides_detail(fact):
            subject |= fact.free if symbol is not None and symbol.type == REAL else set()
    kept = [
        fact
        for fact in facts
        if not _hides_detail(fact) and not any(_is_quantity(v.type) for v in fact.free - subject)
    ]
    return about(kept, goals, closely=True)


@lru_cache(maxsize=1 << 12)
def _hides_detail(fact: Term) -> bool:
    symbol = _defined_by(fact)
    if symbol is None or symbol.type == REAL:
        return False
    return any(isinstance(part, Lam) or part.type == OUTCOME for part in subterms(_body(fact)))


@lru_cache(maxsize=1 << 12)
def _features(term: Term) -> frozenset[object]:
    """Its symbols, its closed subterms, and which operator stands directly over which."""
    found: set[object] = set()
    for part in subterms(_body(term)):
        if not part.reach and not isinstance(part, Num):
            found.add(part)
        if isinstance(part, Op | App):
            found.add((_label(part), *sorted({_label(child) for child in part.children})))
    return frozenset(found)


def _label(term: Term) -> str:
    head = spine(term.body if isinstance(term, Lam) else term)[0]
    return head.name if isinstance(head, Op | Var) else ""


@lru_cache(maxsize=1 << 12)
def _sides(statement: Term) -> frozenset[Term]:
    relation = _body(statement)
    sides = relation.children if is_op(relation, "eq", "le", "lt", "ge", "gt") else ()
    return frozenset(side for side in sides if side.free)


def likeliest(earlier: Sequence[Term], claim: Term) -> list[Term]:
    """Earlier steps, those that share the most with `claim` first. Rare features count for more."""
    frequency = Counter(feature for step in earlier for feature in _features(step))
    wanted = _features(claim)

    def weight(features: Iterable[object]) -> float:
        return sum(1 / (1 + frequency[feature]) for feature in features)

    def likeness(position: int) -> tuple[float, int]:
        own = _features(earlier[position])
        recent = 0.15 if position >= len(earlier) - 2 else 0
        return weight(own & wanted) / (1 + (weight(own) * weight(wanted)) ** 0.5) + recent, position

    return [
        earlier[position] for position in sorted(range(len(earlier)), key=likeness, reverse=True)
    ]


def quotable(earlier: Sequence[Term], ranked: Sequence[Term], claim: Term) -> list[Term]:
    """The likeliest steps, those with a side that `claim` mentions, and the chains of both."""
    features = _features(claim)
    anchored = [step for step in ranked if any(s in features and s.size > 1 for s in _sides(step))]
    chosen = list(dict.fromkeys([*anchored[:6], *ranked[:6], *earlier[-_LATEST:]]))
    # Of two forms of one step, the one with fewer conditions is the cheaper to quote.
    return sorted(chained_to(chosen, ranked, _MOST_QUOTED), key=lambda s: s.size - _body(s).size)


def chained_to(steps: Sequence[Term], earlier: Sequence[Term], most: int) -> list[Term]:
    """`steps`, and the other links of the chains that they belong to."""
    found = list(steps)
    for step in found:
        if len(found) >= most:
            break
        found += [other for other in earlier if _sides(other) & _sides(step) and other not in found]
    return found[:most]


def specific(steps: Sequence[Term]) -> list[Term]:
    """`steps` without those that only repeat another for all values of some of its symbols."""
    by_shape: dict[tuple[str, ...], list[Term]] = {}
    for step in steps:
        by_shape.setdefault(_shape(step), []).append(step)

    def is_repeated(step: Term) -> bool:
        others = by_shape[_shape(step)]
        return any(o.size < step.size and _body(step).free <= _body(o).free for o in others)

    return [step for step in steps if not is_repeated(step)]


@lru_cache(maxsize=1 << 12)
def _shape(statement: Term) -> tuple[str, ...]:
    parts = subterms(_body(statement))
    return tuple(part.name if isinstance(part, Op) else "" for part in parts)
