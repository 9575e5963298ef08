"""Finding values for a lemma's symbols that make its left side a quantity of another bound."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations

from sltproof.library.bounds.algebra import is_scalar, tidy
from sltproof.terms import (
    App,
    Lam,
    Op,
    Term,
    Type,
    Var,
    is_op,
    lam,
    match_type,
    open_function,
    spine,
)
from sltproof.terms.term import COMMUTATIVE
from sltproof.theory.build import ONE, operands, product

_MOST_PERMUTED = 5


@dataclass(frozen=True)
class Match:
    values: Mapping[Var, Term] = field(default_factory=dict)  # by the pattern's own symbols
    sorts: Mapping[Type, Type] = field(default_factory=dict)


def scaled(term: Term) -> tuple[Term, Term]:
    """A factor in plain numbers, and the rest: (1/n, E sup Σ x) for E sup (1/n) Σ x."""
    if is_op(term, "mul"):
        parts = operands("mul", term)
        numbers = [x for x in parts if is_scalar(x) and all(not s.is_made_up for s in x.free)]
        rest = [part for part in parts if part not in numbers]
        inner, core = scaled(rest[0]) if len(rest) == 1 else (ONE, product(rest))
        return tidy(product([*numbers, inner])), core
    if isinstance(term, Op) and term.name in ("expect", "sup", "sum"):
        variable, body = open_function(term.args[-1], term)
        scale, core = scaled(body)
        return scale, Op(term.name, (*term.args[:-1], lam(variable, core)), term.type)
    return ONE, term


def match(pattern: Term, target: Term) -> Match | None:
    """Every free symbol of `pattern` may be given a value."""
    return next(_matches(pattern, target, Match(), {}), None)


def _matches(pattern: Term, target: Term, found: Match, bound: dict[Var, Var]) -> Iterator[Match]:
    sorts = dict(found.sorts)
    if not match_type(pattern.type, target.type, sorts):
        return
    found, (head, arguments) = replace(found, sorts=sorts), spine(pattern)
    if isinstance(pattern, Var) and pattern in bound:
        yield from [found] * (bound[pattern] == target)
    elif isinstance(head, Var) and head not in bound and _are_members(arguments, bound):
        value = target
        for argument in reversed(arguments):
            assert isinstance(argument, Var)
            value = lam(bound[argument], value)
        escapes = not value.free.isdisjoint(bound.values())
        if not escapes and found.values.get(head, value) == value:
            yield replace(found, values={**found.values, head: value})
    elif isinstance(pattern, Lam):
        x, y = (
            Var(f"%{side}{len(bound)}:{pattern.hint}", term.type.domain)
            for side, term in (("p", pattern), ("t", target))
        )
        yield from _matches(pattern(x), target(y), found, {**bound, x: y})
    elif isinstance(pattern, App) and isinstance(target, App):
        yield from _all(pattern.children, target.children, found, bound)
    elif isinstance(pattern, Op) and is_op(target, pattern.name):
        ours, theirs = pattern.children, target.children
        swappable = pattern.name in COMMUTATIVE and len(theirs) <= _MOST_PERMUTED
        for order in permutations(theirs) if swappable else [theirs]:
            yield from _all(ours, order, found, bound) if len(ours) == len(theirs) else ()
    elif not pattern.free and pattern == target:
        yield found


def _are_members(arguments: Sequence[Term], bound: Mapping[Var, Var]) -> bool:
    return len(set(arguments)) == len(arguments) and all(x in bound for x in arguments)


def _all(
    patterns: Sequence[Term], targets: Sequence[Term], found: Match, bound: dict[Var, Var]
) -> Iterator[Match]:
    if not patterns:
        yield found
        return
    for partial in _matches(patterns[0], targets[0], found, bound):
        yield from _all(patterns[1:], targets[1:], partial, bound)
