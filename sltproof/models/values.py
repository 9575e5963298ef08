"""What terms evaluate to.

A number, a truth and an element of a sort are arrays. The last axis runs over a batch of models,
and each enclosing binder adds an axis on the left, so numpy's broadcasting does all the loops.

A truth is a float: positive for true, negative for false, zero for not known, and NaN for
undefined. In floating point its size is the margin. An outcome or an element of a sort is an
index, and -1 if undefined.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from sltproof.terms import Term

if TYPE_CHECKING:
    from sltproof.models.tables import Points

Array: TypeAlias = np.ndarray[Any, Any]
Value: TypeAlias = Any  # an Array, a Pair or a Function, as the term's type says
Environment: TypeAlias = dict[str, Value]  # bound variables, by name

YES, NO = np.ones(1), -np.ones(1)
VACUOUS = 2.0  # the margin of a statement about nothing; no comparison reaches it


class Unsupported(Exception):
    """The term cannot be evaluated in this model. The message tells the user why."""


class Infinite(Unsupported):
    """A set cannot be listed."""


class TooLarge(Unsupported):
    """Evaluation would pass the limit on memory or work."""


class Pair(NamedTuple):
    first: Value
    second: Value


@dataclass(frozen=True)
class Listing:
    """Every member of a finite set. `at(index)` gives a candidate, and whether it is a member."""

    size: int
    at: Callable[[Array], tuple[Value, Array]]
    distinct: bool = True
    _spreads: dict[int, tuple[Value, Array]] = field(default_factory=dict)

    def spread(self, rank: int) -> tuple[Value, Array]:
        """All candidates, on a new axis to the left of `rank` others."""
        if rank not in self._spreads:
            self._spreads[rank] = self.at(axis(self.size, rank))
        return self._spreads[rank]


@dataclass(slots=True)
class Function:
    call: Callable[[Value], Value]
    rank: int = 1  # the most axes of any array that it captures
    source: tuple[Term, Environment] | None = None  # the lambda that it came from
    listing: Callable[[], Listing] | None = None  # for a set that is not a lambda
    support: Function | None = None  # a set off which it has the fixed value of `restrict`
    unrestricted: Function | None = None  # it agrees with this on its support
    cells: Points | None = None  # it is constant on each cell of this axis


def listed(size: int, at: Callable[[Array], Value]) -> Function:
    """A set that is only ever listed."""

    def refuse(_: Value) -> Value:
        raise Unsupported("this set can only be listed")

    return Function(refuse, listing=lambda: Listing(size, lambda index: (at(index), YES)))


@lru_cache(256)
def axis(size: int, rank: int) -> Array:
    places = np.arange(size).reshape((size,) + (1,) * rank)
    places.flags.writeable = False
    return places


def least(array: Array) -> Any:
    """The same as `array.min()`, which takes several times as long on a small array."""
    return array.item(array.argmin())


def rank_of(value: Value) -> int:
    if isinstance(value, np.ndarray):
        return value.ndim
    return value.rank if isinstance(value, Function) else max(map(rank_of, value))


def along(array: Array, size: int, rank: int) -> Array:
    """`array` with a first axis of `size`, even if it does not vary along it."""
    if array.ndim <= rank:
        array = array.reshape((1,) * (rank + 1 - array.ndim) + array.shape)
    return array if len(array) == size else stretched(array, (size, *array.shape[1:]))


def stretched(array: Array, shape: tuple[int, ...]) -> Array:
    """For reading only. Up to some size, a copy is quicker to make than a view."""
    if array.shape == shape:
        return array
    if math.prod(shape) > 4096:
        return np.broadcast_to(array, shape)
    copy = np.empty(shape, array.dtype)
    copy[...] = array
    return copy


def take(array: Array, index: Array) -> Array:
    """For each place in the other axes, the entry that `index` picks from the first."""
    others = (axis(size, array.ndim - 2 - k) for k, size in enumerate(array.shape[1:]))
    return np.asarray(array[(index, *others)])


def truth(holds: Array) -> Array:
    return np.where(holds, 1.0, -1.0)


def implied(condition: Array, consequence: Array) -> Array:
    """A false condition shields an undefined consequence."""
    if least(condition) > 0:
        return consequence
    unsure = np.maximum(consequence, 0) + condition
    return np.where(condition > 0, consequence, np.where(condition < 0, VACUOUS, unsure))


def both(condition: Array, further: Array) -> Array:
    return -implied(condition, -further)
