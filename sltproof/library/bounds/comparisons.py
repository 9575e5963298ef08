"""What a bound is about: one comparison, perhaps for all members of some sets."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from sltproof.library.bounds.algebra import ORDERS
from sltproof.terms import Op, Term, Var, is_op, lam, open_function, substitute
from sltproof.theory.build import OPPOSITE, all_of, conjuncts, exists, forall, implies, open_binder
from sltproof.theory.signatures import op


@dataclass(frozen=True)
class Comparison:
    """For all members of `ranges` that meet `guards`: `left` is in this `order` to `right`."""

    outcome: Var | None  # None if the statement is sure, and not an event
    ranges: tuple[tuple[Var, Term], ...]
    guards: tuple[Term, ...]
    order: str
    left: Term
    right: Term

    @property
    def is_upper(self) -> bool:
        return self.order in ("le", "lt")

    @property
    def local(self) -> frozenset[Var]:
        """The symbols that mean something only inside the comparison."""
        bound = [variable for variable, _ in self.ranges]
        return frozenset(bound if self.outcome is None else [self.outcome, *bound])

    def weakened(self) -> Comparison:
        return replace(self, order="le" if self.is_upper else "ge")

    def at(self, values: Mapping[Var, Term]) -> Comparison:
        return replace(
            self,
            ranges=tuple((variable, substitute(s, values)) for variable, s in self.ranges),
            guards=tuple(substitute(guard, values) for guard in self.guards),
            left=substitute(self.left, values),
            right=substitute(self.right, values),
        )

    def holding(self, depth: int = 0) -> Term:
        """The statement, with the first `depth` members of the ranges fixed."""
        statement = implies(all_of(self.guards), op(self.order, self.left, self.right))
        for variable, domain in reversed(self.ranges[depth:]):
            statement = forall(variable, domain, statement)
        return statement

    def failing(self, depth: int = 0) -> Term:
        statement = all_of([*self.guards, op(OPPOSITE[self.order], self.left, self.right)])
        for variable, domain in reversed(self.ranges[depth:]):
            statement = exists(variable, domain, statement)
        return statement

    def chance(self, event: Term) -> Term:
        assert self.outcome is not None
        return op("prob", lam(self.outcome, event))


class Chance(NamedTuple):
    """That `comparison` fails with probability at most `level`."""

    comparison: Comparison
    level: Term
    of_failure: bool  # whether this is said of the failure, or as 1 − level of the success

    @property
    def statement(self) -> Term:
        about = self.comparison
        if self.of_failure:
            return about.chance(about.failing()) <= self.level
        return op("ge", about.chance(about.holding()), 1 - self.level)


def _opened(name: str, statement: Term, *avoid: Term) -> tuple[list[tuple[Var, Term]], Term]:
    ranges: list[tuple[Var, Term]] = []
    while is_op(statement, name):
        variable, _, body = open_binder(statement, *avoid, *(other for other, _ in ranges))
        ranges.append((variable, statement.children[0]))
        statement = body
    return ranges, statement


def stripped(statement: Term) -> Term:
    """What a statement says of each member, once its opening "for all"s are gone."""
    return _opened("forall", statement)[1]


def asserted(statement: Term, outcome: Var | None = None) -> Comparison | None:
    """`statement` as a comparison, if it is one."""
    ranges, body = _opened("forall", statement)
    guards = conjuncts(body.children[0]) if is_op(body, "implies") else []
    body = body.children[1] if guards else body
    if not isinstance(body, Op) or body.name not in ORDERS:
        return None
    return Comparison(outcome, tuple(ranges), tuple(guards), body.name, *body.args)


def in_event(event: Term, *, failure: bool) -> Iterator[Comparison]:
    """Each comparison that holds just on `event`, or just off it if that is the `failure`."""
    outcome, statement = open_function(event)
    if not failure:
        yield from filter(None, [asserted(statement, outcome)])
        return
    ranges, body = _opened("exists", statement)
    for part in conjuncts(body):
        if isinstance(part, Op) and part.name in ORDERS:
            guards = tuple(other for other in conjuncts(body) if other != part)
            yield Comparison(outcome, tuple(ranges), guards, OPPOSITE[part.name], *part.args)
