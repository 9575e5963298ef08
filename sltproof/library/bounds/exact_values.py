"""The true value of what a bound bounds, for independent draws from one law. All in floats.

A statistic that is linear in the draws depends only on their mean, so its coefficients are found
by giving every draw the same value.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
import scipy  # which loads scipy.stats only when that is used
from flint import fmpq

from sltproof.library.bounds.algebra import ARITHMETIC, ORDERS, tidy
from sltproof.library.bounds.comparisons import stripped
from sltproof.library.bounds.estimate import DELTA, EPSILON, Estimate
from sltproof.library.bounds.evaluation import value
from sltproof.library.bounds.laws import Frozen, Law
from sltproof.library.errors import LibraryError
from sltproof.models.syntax import is_random
from sltproof.numerics.functions import as_float
from sltproof.terms import (
    OUTCOME,
    REAL,
    App,
    Num,
    Op,
    Term,
    Var,
    function_type,
    is_op,
    lam,
    random_type,
    spine,
    subterms,
)
from sltproof.theory.build import REALS, bind, conjuncts, integer_range, open_binder
from sltproof.theory.printing import show
from sltproof.theory.sets import as_range
from sltproof.theory.signatures import op

_ALWAYS_MET = (
    "independent", "identically_distributed", "integrable", "filtration", "measurable", "finite",
    "nonempty", "integer",
)  # fmt: skip
_DRIFTS = {"martingale": (0, 0), "submartingale": (0, math.inf), "supermartingale": (-math.inf, 0)}
_CLOSE, _FAR = 1e-9, 1e150
_QUANTILES = 20_000
_AT = Var("%:ω", OUTCOME)


def _sides(fact: Term) -> Iterator[tuple[Term, Term]]:
    """The pairs (small, large) that a comparison puts in order."""
    if is_op(fact, "le", "lt", "eq"):
        yield fact.children[0], fact.children[1]
    if is_op(fact, "ge", "gt", "eq"):
        yield fact.children[1], fact.children[0]


def _is_random(term: Term) -> bool:
    return any(map(is_random, term.free))


def _statements(estimate: Estimate) -> list[Term]:
    return [part for fact in estimate.instance.hypotheses for part in conjuncts(stripped(fact))]


def supplied(estimate: Estimate) -> set[Var]:
    """The parameters that a law decides: moments, and limits that the hypotheses put on draws."""
    found = {p.symbol for p in estimate.parameters if p.is_width}
    found |= {symbol for symbol, meaning in estimate.defined if _is_random(meaning)}
    for fact in _statements(estimate):
        if is_op(fact, *ORDERS, "eq", "normal_law", "sub_gaussian") and any(
            _is_random(part) or part.type != REAL for part in fact.children
        ):
            found |= {part for part in fact.children if isinstance(part, Var) and part.type == REAL}
    return found


class Experiment:
    """The bound's setting, with independent draws from `law` and with these values."""

    def __init__(self, estimate: Estimate, law: Law, values: dict[Var, float]) -> None:
        self.estimate, self.law, self.values = estimate, law, dict(values)
        self.mean, self.spread = law.mean, math.sqrt(law.variance)
        self.is_walk = any(is_op(fact, *_DRIFTS) for fact in estimate.instance.hypotheses)
        for fact in _statements(estimate):
            if not self._meets(fact):
                raise LibraryError(
                    f"{law.name} is outside the hypothesis {show(fact)} of {estimate.label}"
                )
        for parameter in estimate.parameters:
            if parameter.meaning is not None and parameter.symbol in supplied(estimate):
                own = self.at(parameter.meaning, 0)
                stated = self.values.setdefault(parameter.symbol, own)
                if not (math.isclose(own, stated) or (parameter.is_width and own < stated)):
                    raise LibraryError(
                        f"{parameter.name} is {own:g} for {law.name}, not {stated:g}"
                    )

    def _unknown(self, term: Term) -> LibraryError:
        label, parameters = self.estimate.label, self.estimate.parameters
        if missing := [p.name for p in parameters if p.symbol == term]:
            return LibraryError(f"the exact value for {label} needs a value for {missing[0]}")
        sums = [p.name for p in parameters if p.meaning is not None and is_op(p.meaning, "sum")]
        hint = f"; set n, and not {sums[0]}" if sums and isinstance(term, App) else ""
        return LibraryError(f"no exact value is known for {label} with {self.law.name}{hint}")

    def _meets(self, fact: Term) -> bool:
        """Whether the law meets `fact`. A limit that has no value yet gets the best one."""
        match fact:
            case Op(name, _) if name in _DRIFTS:
                return _DRIFTS[name][0] <= self.mean <= _DRIFTS[name][1]
            case Op("rademacher_law", _):
                return self.law.is_discrete and self.law.ends == [-1, 1]
            case Op("sub_gaussian", (_, proxy)):
                return self._fits(self.law.proxy, proxy, 1)
            case Op("normal_law", (_, mean, variance)):
                pairs = ((self.mean, mean), (self.law.variance, variance))
                fitting = all(self._fits(*pair, sign) for pair in pairs for sign in (1, -1))
                return fitting and self.law.ends[0] == -math.inf
            case Op(name, _) if name in _ALWAYS_MET or fact in self.estimate.conditions:
                return True
        if not is_op(fact, *ORDERS, "eq"):
            raise self._unknown(fact)
        ends = [max(-_FAR, min(end, _FAR)) for end in self.law.ends]
        for small, large in _sides(fact):
            if _is_random(large):
                met = self._fits(min(self.at(large, end) for end in ends), small, -1)
            else:
                met = self._fits(max(self.at(small, end) for end in ends), large, 1)
            if not met:
                return False
        return True

    def _fits(self, number: float, limit: Term, sign: int) -> bool:
        if isinstance(limit, Var):
            self.values.setdefault(limit, number)
        within = sign * (self.at(limit, 0) - number) >= -_CLOSE * abs(number)
        return within and abs(number) < _FAR / 2

    def at(self, term: Term, draw: float) -> float:
        """The value of `term` if every draw is `draw`."""
        match term:
            case Num(number):
                return float(number)
            case Var() if term in self.values:
                return self.values[term]
            case Var() if term.is_made_up:
                return 1  # an index: all draws are alike
            case App() if term.argument.type == OUTCOME and term.type == REAL:
                return draw * (self.at(spine(term)[1][0], draw) if self.is_walk else 1)
            case Op("expect" | "conditional", (quantity, *_)) if self._degree(quantity(_AT)) <= 2:
                # Two points with the law's mean and variance are exact for a quadratic.
                ends = (self.mean - self.spread, self.mean + self.spread)
                return sum(self.at(quantity(_AT), end) for end in ends) / 2
            case Op("variance", (quantity,)) if self._degree(quantity(_AT)) <= 1:
                return (self.at(quantity(_AT), self.spread) - self.at(quantity(_AT), 0)) ** 2
            case Op("sum", (domain, _)) if ends_ := as_range(domain):
                return self.at(ends_[1] - ends_[0] + 1, 0) * self.at(open_binder(term)[2], draw)
            case Op(name, args) if name in ARITHMETIC:
                numbers = tuple(Num(fmpq(*self.at(arg, draw).as_integer_ratio())) for arg in args)
                return as_float(value(Op(name, numbers, REAL), {}))
        raise self._unknown(term)

    def _degree(self, term: Term) -> float:
        match term:
            case _ if not any(symbol.type == OUTCOME for symbol in term.free):
                return 0
            case App() if term.argument.type == OUTCOME:
                return 1
            case Op("add", parts):
                return max(map(self._degree, parts))
            case Op("mul", parts):
                return sum(map(self._degree, parts))
            case Op("pow", (base, Num(power))) if power == 2 and not self._sums(base):
                return 2 * self._degree(base)
            case Op("sum", _):
                return self._degree(open_binder(term)[2])
        return math.inf

    def _sums(self, term: Term) -> list[Term]:
        """How many draws are added up, for each sum in `term`."""
        parts = [x for x in subterms(term) if not x.reach and _is_random(x)]
        if self.is_walk:
            return [spine(x)[1][0] for x in parts if isinstance(x, App)]
        ranges = [as_range(x.children[0]) for x in parts if is_op(x, "sum")]
        return [high - low + 1 for low, high in filter(None, ranges)]

    def _linear(self, term: Term) -> tuple[Frozen, float, float]:
        """A law, a start and a step, such that `term` is start + step · Y with Y of that law."""
        count = round(max((self.at(size, 0) for size in self._sums(term)), default=1))
        if self._degree(term) != 1 or (count > 1 and self.law.total is None):
            raise self._unknown(term)
        total = self.law.total(count) if self.law.total and count > 1 else self.law.single
        start = self.at(term, self.law.shift)
        return total, start, (self.at(term, self.law.shift + self.law.scale) - start) / count

    def _tail(self, term: Term, strict: bool) -> Callable[[float], float]:
        """The chance that `term` is above a level, or at it unless `strict`."""
        if (size := _kolmogorov_size(term)) is not None and not self.law.is_discrete:
            law = scipy.stats.kstwo(round(self.at(size, 0)))
            return lambda level: float(law.sf(level))
        if is_op(term, "abs"):
            halves = [self._tail(sign * term.children[0], strict) for sign in (1, -1)]
            return lambda level: min(1, sum(half(level) for half in halves))
        total, start, step = self._linear(term)

        def chance(level: float) -> float:
            edge = (level - start) / step
            if self.law.is_discrete:
                edge += _CLOSE * max(1, abs(edge)) * (1 if strict == (step > 0) else -1)
            return float(total.sf(edge) if step > 0 else total.cdf(edge))

        return chance

    def _mean(self, term: Term) -> float:
        """As the integral of the quantiles, for a maximum of draws or an absolute value."""
        count, size = 1.0, abs if is_op(term, "abs") else lambda number: number
        if is_op(term, "sup"):
            count = self.at(self.estimate.abbreviated(op("card", term.children[0])), 0)
        inner = open_binder(term)[2] if is_op(term, "sup") else term
        total, start, step = self._linear(inner.children[0] if is_op(term, "abs") else inner)
        if step < 0 and count > 1:
            raise self._unknown(term)
        if self.law.is_discrete:
            points = np.arange(total.ppf(1e-15), total.isf(1e-15 / count) + 1)
            weights = np.diff(total.cdf(points) ** count, prepend=0)
            return float(size(start + step * points) @ weights)
        levels = (np.arange(_QUANTILES) + 0.5) / _QUANTILES
        return float(np.mean(size(start + step * total.isf(-np.expm1(np.log(levels) / count)))))

    def true_value(self, symbol: Var) -> float:
        """The best that any bound could give for `symbol`: the target, ε or δ."""
        about, is_plain = self.estimate.comparison, self.estimate.kind == "plain"
        if symbol not in (EPSILON, DELTA, self.estimate.target):
            raise LibraryError("an exact value is drawn for epsilon or delta, not for another name")
        if about.ranges or about.guards or (is_plain and not is_op(about.left, "expect")):
            raise self._unknown(about.left)
        if not is_plain and self._degree(about.right) != 0:
            raise self._unknown(about.right)
        if is_plain:
            return self._mean(about.left.children[0](_AT))
        sign = 1 if about.is_upper else -1
        tail = self._tail(about.left if sign > 0 else -about.left, about.order in ("le", "ge"))

        def failure(deviation: float) -> float:
            self.values[EPSILON] = deviation
            return tail(sign * self.at(about.right, 0))

        if symbol == DELTA:
            return failure(self.values[EPSILON])
        low, high = 0.0, 1.0
        while failure(high) > self.values[DELTA] and high < _FAR:
            low, high = high, 2 * high
        while high - low > 1e-4 * high > 1e-20:
            middle = (low + high) / 2
            low, high = (middle, high) if failure(middle) > self.values[DELTA] else (low, middle)
        return high


def _kolmogorov_size(term: Term) -> Term | None:
    """m, if `term` is the largest gap between a distribution function and its estimate."""
    if not is_op(term, "sup") or term.children[0] != REALS:
        return None
    t, _, gap = open_binder(term)
    families = [symbol for symbol in gap.free if symbol.type == function_type(REAL, random_type())]
    for m in (symbol for symbol in term.free if symbol.type == REAL):
        for X, at in product(families, (symbol for symbol in gap.free if symbol.type == OUTCOME)):
            i, other = Var("%:i"), Var("%:other", OUTCOME)
            count = bind("sum", i, integer_range(1, m), op("indicator", X(i, at) <= t))
            error = count / m - op("prob", lam(other, X(1, other) <= t))
            if is_op(gap, "abs") and tidy(gap.children[0]) in (tidy(error), tidy(-error)):
                return m
    return None
