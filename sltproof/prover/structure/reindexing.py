"""Sums of the same terms over different ranges: shifting the index, and splitting the range."""

from __future__ import annotations

from itertools import permutations

from sltproof.kernel import Proof
from sltproof.prover.context import Context, Proofs
from sltproof.prover.polys import read, separated
from sltproof.prover.scalar.series import ends_of
from sltproof.prover.structure.focus import Focus
from sltproof.terms import REAL, Num, Op, Term

_SHIFTS = (0, 1, -1, 2)


def aligned(focus: Focus) -> Proofs:
    """For two sums whose terms agree up to a shift, the equations that tie one to the other."""
    context = focus.context
    sums = [a for a in focus.structured() if a.name == "sum" and _is_range(a.args[0])]
    for one, other in permutations(sums, 2):
        if one.args[0] == other.args[0] or one.digest > other.digest:
            continue
        index, inner, body = context.inside(other)
        for shift in _SHIFTS:
            moved = inner.poly(one.args[1](index + shift))
            if {separated(m, index)[0] for m in moved} == {
                separated(m, index)[0] for m in read(body)
            }:
                yield from _tied(context, one, other, Num(shift))
                break


def _is_range(domain: Term) -> bool:
    return domain.type.domain == REAL and ends_of(domain) is not None


def _tied(context: Context, one: Op, other: Op, shift: Num) -> Proofs:
    ranges = [ends_of(whole.args[0]) for whole in (one, other)]
    assert ranges[0] and ranges[1]
    (low, high), (first, last) = ranges[0], ranges[1]
    if shift.value != 0:
        name, ends = ("series_shift", [low]) if high is None else ("sum_shift", [low, high])
        yield context.use(name, one.args[1], shift, *ends, by=context.prover(1))
    low, high = low - shift, None if high is None else high - shift
    # Each range that sticks out beyond the other is cut where the other starts or ends.
    for (a, b), (c, d) in (((low, high), (first, last)), ((first, last), (low, high))):
        if context.show(a < c):
            yield _cut(context, other.args[1], a, c - 1, b)
            a = c
        if d is not None and (b is None or (context.show(d <= b) and not context.show(b <= d))):
            yield _cut(context, other.args[1], a, d, b)


def _cut(
    context: Context, function: Term, low: Term, middle: Term, high: Term | None
) -> Proof | None:
    if high is None:
        return context.use("series_split", function, low, middle, by=context.prover(1))
    return context.use("sum_split", function, low, middle, high)
