"""The distributions under which a plot can show the exact value beside a bound."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import scipy  # which loads scipy.stats only when that is used

from sltproof.library.bounds.evaluation import value
from sltproof.library.bounds.parsing import parsed
from sltproof.library.errors import LibraryError
from sltproof.numerics.functions import as_float

Frozen = Any  # a distribution of scipy.stats


@dataclass(frozen=True)
class Law:
    """The law of `scale * Y + shift`, where a sum of n copies of Y has the law `total(n)`."""

    name: str
    single: Frozen
    total: Callable[[int], Frozen] | None
    scale: float = 1
    shift: float = 0
    proxy: float = math.inf  # the least sub-Gaussian variance proxy
    is_discrete: bool = False

    @cached_property
    def mean(self) -> float:
        return float(self.scale * self.single.mean() + self.shift)

    @cached_property
    def variance(self) -> float:
        return float(self.scale**2 * self.single.var())

    @cached_property
    def ends(self) -> list[float]:
        return [float(self.scale * end + self.shift) for end in self.single.support()]


def _bernoulli(p: float = 0.5) -> Law:
    return Law(
        f"Bernoulli({p:g})",
        scipy.stats.bernoulli(p),
        lambda n: scipy.stats.binom(n, p),
        is_discrete=True,
    )


def _signs() -> Law:
    return Law(
        "fair signs",
        scipy.stats.bernoulli(0.5),
        lambda n: scipy.stats.binom(n, 0.5),
        2,
        -1,
        1,
        True,
    )


def _normal(mean: float = 0, variance: float = 1) -> Law:
    def total(n: int) -> Frozen:
        return scipy.stats.norm(n * mean, math.sqrt(max(n * variance, 0)))

    proxy = variance if mean == 0 else math.inf
    return Law(f"N({mean:g}, {variance:g})", total(1), total, proxy=proxy)


def _uniform(low: float = 0, high: float = 1) -> Law:
    proxy = high**2 / 3 if low == -high else math.inf
    return Law(
        f"Uniform({low:g}, {high:g})", scipy.stats.uniform(low, high - low), None, proxy=proxy
    )


def _exponential(rate: float = 1) -> Law:
    def total(n: int) -> Frozen:
        return scipy.stats.gamma(n, scale=1 / rate if rate else 0)

    return Law(f"Exponential({rate:g})", total(1), total)


def _poisson(mean: float = 1) -> Law:
    single = scipy.stats.poisson(mean)
    return Law(
        f"Poisson({mean:g})", single, lambda n: scipy.stats.poisson(n * mean), is_discrete=True
    )


_LAWS: dict[str, Callable[..., Law]] = {
    "bernoulli": _bernoulli, "signs": _signs, "rademacher": _signs, "normal": _normal,
    "gaussian": _normal, "uniform": _uniform, "exponential": _exponential, "poisson": _poisson,
}  # fmt: skip
_USAGE = (
    "use bernoulli(p), signs, normal(mean, variance), uniform(a, b), exponential(rate) "
    "or poisson(mean)"
)


def law_named(text: str) -> Law:
    found = re.fullmatch(r"\s*([a-z]+)\s*(?:\((.*)\)|[:=](.*))?\s*", text, re.I)
    if not found or (make := _LAWS.get(found[1].lower())) is None:
        raise LibraryError(f"there is no distribution {text!r}; {_USAGE}")
    listed = found[2] or found[3]
    numbers = [as_float(value(parsed(part), {})) for part in listed.split(",")] if listed else []
    if len(numbers) > make.__code__.co_argcount:
        raise LibraryError(f"{text} has too many parameters; {_USAGE}")
    law = make(*numbers)
    law = replace(law, total=law.total and cache(law.total))
    if not 0 < law.variance < math.inf:
        raise LibraryError(f"{text} is not a distribution with a positive variance")
    return law
