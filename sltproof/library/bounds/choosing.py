"""From `ID` or `ID:CLAIM`, and the names that a user sets, to the bound that is meant."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

from sltproof.library.bounds.closed_forms import proposed
from sltproof.library.bounds.estimate import Estimate, Origin
from sltproof.library.bounds.recognition import estimates
from sltproof.library.bounds.settings import Settings
from sltproof.library.content import Part
from sltproof.library.entries import Catalogue
from sltproof.library.errors import LibraryError
from sltproof.terms import Var, is_op


def _slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.casefold()).strip("-")


def bounds_of(id: str, title: str, claims: Iterable[Part]) -> list[Estimate]:
    return [
        estimate
        for claim in claims
        for estimate in estimates(
            Origin(id, title, _slug(claim.name), claim.auxiliary), claim.problem
        )
    ]


def candidates(reference: str, known: Catalogue) -> list[Estimate]:
    """The bounds that `reference` may mean. There is at least one."""
    id, _, claim = reference.partition(":")
    entry = known.find(id.strip())
    if not entry.content.claims:
        near = [other.id for other in known.search(entry.id) if other is not entry]
        hint = f"; did you mean {' or '.join(near[:3])}?" if near else ""
        raise LibraryError(f"{entry.id} is a definition, and not a bound{hint}")
    return narrowed(entry.id, bounds_of(entry.id, entry.title, entry.content.claims), claim)


def narrowed(id: str, found: Sequence[Estimate], claim: str) -> list[Estimate]:
    if not found:
        raise LibraryError(f"{id} is not a bound: it claims no inequality")
    chosen = [bound for bound in found if not claim or bound.origin.claim == _slug(claim)]
    if not chosen:
        labels = ", ".join(dict.fromkeys(bound.label for bound in found))
        raise LibraryError(f"{id} has no bound called {claim!r}; it has {labels}")
    return chosen


def best(found: Sequence[Estimate], names: Collection[str], form: str | None = None) -> Estimate:
    """The bound that uses the most of `names`, and leaves the least to be set."""

    def cost(estimate: Estimate) -> tuple[int, ...]:
        given = [parameter for name in names if (parameter := estimate.lookup(name))]
        needed = estimate.unknowns
        idle = [p for p in given if p not in needed and not _fixes_a_width(estimate, p.symbol)]
        missing = [p for p in needed if p not in given and not p.is_width]
        claim = estimate.origin.claim
        # "mean" is the usual statement where "mean-upper" and "mean-lower" are its halves.
        is_half = any(claim.startswith(f"{other.origin.claim}-") for other in found)
        return (
            -len(given),
            estimate.origin.auxiliary,
            form is not None and estimate.kind == "plain",
            form == "sample-size" and not _gains_from_samples(estimate),
            len(idle),
            sum(not p.words for p in needed if p.meaning is not None),
            not names and estimate.kind == "plain",
            len(missing) if names else 0,
            estimate.origin.levelled,
            is_half,
            estimate.kind == "confidence" and form == "tail",
        )

    return min(found, key=cost)


def _gains_from_samples(estimate: Estimate) -> bool:
    if estimate.sample_size is None:
        return False
    closed = proposed(estimate, estimate.sample_size.symbol)
    return closed is None or closed.least


def _fixes_a_width(estimate: Estimate, symbol: Var) -> bool:
    return any(is_op(meaning, "add") and symbol in meaning.free for _, meaning in estimate.defined)


def share(estimates: Sequence[Estimate], settings: Settings) -> list[Settings]:
    """For each bound, the values that it has a use for. Each value must have one."""
    for name in settings:
        if not any(estimate.lookup(name) for estimate in estimates):
            estimates[0].parameter(name)
    return [{k: x for k, x in settings.items() if estimate.lookup(k)} for estimate in estimates]
