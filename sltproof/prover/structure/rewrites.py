"""Which equations the normal form tries at each operator. The first one found is used."""

from __future__ import annotations

from collections.abc import Callable

from sltproof.kernel import Proof
from sltproof.prover.context import Context, Offers
from sltproof.prover.structure import events, expectations, sums, two_values
from sltproof.terms import Op


def _first(options: Offers) -> Callable[[Context, Op], Proof | None]:
    return lambda context, atom: next(filter(None, options(context, atom)), None)


STRUCTURE_REWRITES: dict[str, Callable[[Context, Op], Proof | None]] = {
    "indicator": lambda context, atom: (
        two_values.indicator(context, atom) or events.without_exponentials(context, atom)
    ),
    "sum": _first(sums.summation),
    "prod": _first(sums.product),
    "sup": _first(sums.supremum),
    "bounded_above": _first(sums.bounded_above),
    "expect": _first(expectations.expectation),
    "conditional": _first(expectations.conditional),
}
