"""Most questions for z3 have the answer no, and a fixed table of small values usually shows it.

Every unknown has the same values in every question. So a statement is evaluated once, to the set
of points at which it holds, and a question only intersects such sets. They are kept as bits.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from sltproof.prover.scalar.floats import Array, Points, unknowns
from sltproof.terms import BOOL, Op, Term

_POINTS, _POOL = 2048, 1 << 16
_RANDOM = np.random.default_rng(0)
# Mostly what hypotheses ask for: not negative, whole, or between 0 and 1.
_NUMBERS = _RANDOM.choice([0, 0, 1, 1, 1, 2, 2, 3, 4, 8, -1, 0.5, 0.25, 0.125, -0.5], _POOL)
_TRUTHS = _RANDOM.choice([0.0, 1.0], _POOL, p=[0.4, 0.6])
_STRETCHES = _RANDOM.choice([1, 1, 0.25, 4], _POOL)


def _drawn(pool: Array, term: Term) -> Array:
    start = int.from_bytes(term.digest[:4]) % (_POOL - _POINTS)
    return pool[start : start + _POINTS]


class _Stretched(Points):
    """z3 is told little more of exp and log than their signs, so each gets scales of its own."""

    def _computed(self, term: Term) -> Array | float:
        match term:
            case Op("exp", (argument,)) if term.free:
                return np.exp(np.clip(self._value(argument) * _drawn(_STRETCHES, term), -30, 30))
            case Op("log", _) if term.free:
                return super()._computed(term) * _drawn(_STRETCHES, term)
        return super()._computed(term)

    def _exponential_product(self, term: Op) -> list[Array]:
        return []


@lru_cache(maxsize=1 << 15)
def _where(statement: Term, truth: bool) -> int:
    values = {x: _drawn(_TRUTHS if x.type == BOOL else _NUMBERS, x) for x in unknowns(statement)}
    is_so = np.broadcast_to(_Stretched(values)(statement) == truth, _POINTS)
    return int.from_bytes(np.packbits(is_so).tobytes())


def has_countermodel(goal: Term, premises: Iterable[Term]) -> bool:
    """Is there a point at which `premises` hold and `goal` fails? Then z3 need not be asked."""
    points = _where(goal, False)
    for premise in premises:
        if not points:
            break
        points &= _where(premise, True)
    return points != 0
