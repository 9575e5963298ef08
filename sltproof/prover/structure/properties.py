"""Which prover serves each property. It offers proofs, of which the first that fits is used."""

from __future__ import annotations

from collections.abc import Callable

from sltproof.kernel import Proof
from sltproof.prover.context import Context, Offers
from sltproof.prover.structure import finiteness, independence, integrability, measurability
from sltproof.terms import Op


def _first(options: Offers) -> Callable[[Context, Op], Proof | None]:
    def prove(context: Context, goal: Op) -> Proof | None:
        found = (context.restated(proof, goal) for proof in options(context, goal) if proof)
        return next(filter(None, found), None)

    return prove


STRUCTURE_PROPERTIES = {
    "finite": _first(finiteness.finite),
    "countable": _first(finiteness.countable),
    "summable": _first(finiteness.summable),
    "bounded": _first(finiteness.bounded),
    "bounded_above": _first(finiteness.bounded_above),
    "continuous": _first(finiteness.continuous),
    "vector": _first(finiteness.vector),
    "integrable": _first(integrability.integrable),
    "measurable": _first(measurability.measurable),
    "independent": _first(independence.independent),
    "independent_of": _first(independence.independent_of),
    "same_law": _first(independence.same_law),
}
