"""The hypotheses that authors most often leave out, as guesses at what a false claim lacks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

from flint import fmpq

from sltproof.terms import (
    OUTCOME,
    REAL,
    App,
    Num,
    Term,
    Var,
    fresh,
    function_type,
    is_op,
    random_type,
    spine,
    subterms,
)
from sltproof.theory.build import OUTCOMES, REALS, all_of, eq, forall, interval
from sltproof.theory.definedness import BINDERS
from sltproof.theory.problem import Problem
from sltproof.theory.sets import extent_of
from sltproof.theory.signatures import op

_FAR = fmpq(10**100)  # stands for no bound at all


def by_name(variables: Iterable[Var]) -> list[Var]:
    return sorted(variables, key=lambda variable: variable.name)


def missing_hypotheses(problem: Problem) -> Iterator[Term]:
    symbols = by_name(problem.claim.free - {constant.symbol for constant in problem.constants})
    numbers = [symbol for symbol in symbols if symbol.type == REAL]
    random = [symbol for symbol in symbols if symbol.type == random_type()]
    w = fresh("ω", OUTCOME)
    for first, second in combinations(random, 2):
        yield op("independent_of", first, second)
    for x in random:
        yield forall(w, OUTCOMES, op("ge", x(w), 0))
        yield eq(op("expect", x), 0)
        yield forall(w, OUTCOMES, interval(0, 1)(x(w)))
    for family, indices in _families(problem):
        i = fresh("i", REAL, indices)
        if family.type == function_type(REAL, REAL):
            yield forall(i, indices, op("ge", family(i), 0))
        elif family.type == function_type(REAL, random_type()):
            yield op("independent", indices, family)
            yield forall(i, indices, eq(op("expect", family(i)), 0))
            yield forall(i, indices, forall(w, OUTCOMES, op("ge", family(i, w), 0)))
            yield forall(i, indices, forall(w, OUTCOMES, interval(0, 1)(family(i, w))))
    for function in symbols:
        if function.type == function_type(REAL, REAL):
            yield op("convex", REALS, function)
            yield op("increasing", REALS, function)
    yield from _missing_bounds(numbers, all_of(problem.hypotheses))


def _missing_bounds(numbers: list[Var], known: Term) -> Iterator[Term]:
    """Signs and ranges that are not known already, and that leave each number room to vary."""
    lowest, highest, signed, small = {}, {}, [], []
    for x in numbers:
        found = extent_of(x, known)
        lows, highs = (
            [end.value.value for end in ends if isinstance(end.value, Num)]
            for ends in (found.lower, found.upper)
        )
        lowest[x], highest[x] = max(lows, default=-_FAR), min(highs, default=_FAR)
        signed += [x] * (lowest[x] < 0 < highest[x])
        small += [x] * (lowest[x] < 1 < highest[x] and not found.integer)
    yield from (op("ge", x, 0) for x in signed)
    yield from (op("ge", x, 0) & op("ge", y, 0) for x, y in combinations(signed, 2))
    yield from (op("gt", x, 0) for x in numbers if lowest[x] <= 0 < highest[x])
    yield from (op("ge", x, 1) for x in numbers if lowest[x] < 1 < highest[x])
    yield from (x <= 1 for x in small)
    yield from (interval(0, 1)(x) for x in small if x in signed)
    yield from (x <= y for x, y in permutations(numbers, 2) if lowest[x] < highest[y])


def _families(problem: Problem) -> Iterator[tuple[Var, Term]]:
    """Each indexed symbol of the claim, with the set that its index runs over."""
    for statement in (problem.claim, *problem.hypotheses):
        for binder in subterms(statement):
            if is_op(binder, *BINDERS) and not binder.children[0].reach:
                domain, function = binder.children
                heads = {spine(part)[0] for part in subterms(function) if isinstance(part, App)}
                if domain.type.domain == REAL:
                    yield from ((x, domain) for x in by_name(problem.claim.free) if x in heads)
