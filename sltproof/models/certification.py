"""The only maker of a `Counterexample`: every condition and the claim, in exact arithmetic."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from flint import ctx

from sltproof.models.arithmetic import Exact
from sltproof.models.counterexample import Counterexample
from sltproof.models.display import describe, sides
from sltproof.models.draft import Condition, Draft
from sltproof.models.model import Model
from sltproof.models.obligations import with_values
from sltproof.models.syntax import Clause
from sltproof.models.values import TooLarge, Unsupported
from sltproof.terms import BOOL, REAL, Term
from sltproof.theory.build import FALSE

# Bits of precision, and how finely the real line is cut.
_ATTEMPTS = ((128, 1), (256, 8), (1024, 1), (64, 96))
_LONGEST_RANGE = 6_500
_DISPLAY_WORK = 2e9


@dataclass(frozen=True)
class Rejection:
    """With nothing in doubt, a hypothesis is false or the claim is true."""

    conditions_in_doubt: tuple[Condition, ...] = ()
    claim_in_doubt: bool = False


def certify(draft: Draft, proposed: Model) -> Counterexample | Rejection:
    """Check one model from scratch: only its tables, sorts and weights are taken over."""
    if not _is_well_formed(proposed):
        return Rejection()
    failure = Condition(Clause((), ~draft.claim), draft.claim)
    doubtful, undefined = [failure, *draft.conditions], list[Condition]()
    arithmetic, share = proposed.arithmetic, proposed.arithmetic.allowance / 2
    for precision, resolution in _ATTEMPTS:
        model = _copy(draft, proposed, resolution)
        arithmetic.allowance = arithmetic.work + share
        with ctx.workprec(precision):
            for condition in list(doubtful):
                holds = _truth(model, condition.clause.term)
                if holds < 0:
                    return Rejection()
                if holds > 0 or (holds == 0 and condition.waivable):
                    doubtful.remove(condition)
                elif math.isnan(holds) and resolution > 1:
                    doubtful.remove(condition)
                    undefined.append(condition)
            if not doubtful and not undefined:
                return _counterexample(draft, model, ())
    left = [*undefined, *doubtful]
    rejection = Rejection(tuple(c for c in left if c is not failure), failure in left)
    # The prover may know what intervals do not, but it would assume that all is defined, and the
    # claim must fail by numbers.
    if undefined or rejection.claim_in_doubt:
        return rejection
    arithmetic.allowance = arithmetic.work + _DISPLAY_WORK
    with ctx.workprec(_ATTEMPTS[1][0]):
        model = _copy(draft, proposed, _ATTEMPTS[1][1])
        try:
            obligations = tuple(with_values(model, condition.clause.term) for condition in doubtful)
        except Unsupported:
            return rejection
        return Rejection() if FALSE in obligations else _counterexample(draft, model, obligations)


def _copy(draft: Draft, proposed: Model, resolution: int) -> Model:
    model = Model(proposed.arithmetic, draft, proposed.sorts, _LONGEST_RANGE, resolution)
    model.weights, model.tables = proposed.weights, dict(proposed.tables)
    return model


def _is_well_formed(model: Model) -> bool:
    arithmetic, weights = model.arithmetic, model.weights
    if not isinstance(arithmetic, Exact) or weights.shape[1] != 1:
        return False
    for table in model.tables.values():
        if table.data.shape != (*(axis.size for axis in table.axes), 1):
            return False
        if table.result not in (REAL, BOOL) and table.data.max() >= model.size_of(table.result):
            return False
    try:
        whole = arithmetic.compare("eq", arithmetic.total(weights), arithmetic.one)
        return bool(whole > 0 and np.all(arithmetic.compare("le", arithmetic.zero, weights) > 0))
    except TooLarge:
        return False


def _truth(model: Model, statement: Term) -> float:
    try:
        return float(model.value(statement).item())
    except Unsupported:
        return 0.0


def _counterexample(draft: Draft, model: Model, obligations: tuple[Term, ...]) -> Counterexample:
    model.arithmetic.allowance = model.arithmetic.work + _DISPLAY_WORK
    values, grids = describe(draft, model)
    where, both = sides(draft, model)
    if both and any(side.text.startswith("between") for side in both):  # look more closely
        model.arithmetic.allowance = model.arithmetic.work + _DISPLAY_WORK / 5
        closer = sides(draft, _copy(draft, model, 16))
        both = closer[1] if closer[1] and model.resolution < 16 else both
    return Counterexample((*values, *where), grids, both, obligations)
