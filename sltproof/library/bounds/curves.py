"""The points of a plot: one or several bounds against a parameter, and the exact value."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from flint import ctx

from sltproof.library.bounds import closed_forms
from sltproof.library.bounds.choosing import best, share
from sltproof.library.bounds.estimate import DELTA, EPSILON, Estimate
from sltproof.library.bounds.evaluation import PRECISION, holds_at, value
from sltproof.library.bounds.exact_values import Experiment, supplied
from sltproof.library.bounds.laws import Law, law_named
from sltproof.library.bounds.parsing import parsed
from sltproof.library.bounds.quantities import Parameter, spelled
from sltproof.library.bounds.settings import Settings, with_values
from sltproof.library.bounds.solving import number_for
from sltproof.library.bounds.vacuity import trivial_limit
from sltproof.library.bounds.wording import written
from sltproof.library.errors import LibraryError
from sltproof.numerics.functions import as_float
from sltproof.terms import Term, substitute

_POINTS, _SEARCHED_POINTS, _STEP_POINTS = 120, 30, 400
# The axis of ε ends where a tail is down to 10^-5, or at three times where it is down to 0.1.
_FAR_TAILS = ((1e-5, 1), (0.1, 3))
_RANGE = re.compile(r"(.+?)\s*(?:\.\.\.?|…|:)\s*(.+)")


@dataclass(frozen=True)
class Curve:
    label: str
    xs: Sequence[float]
    ys: Sequence[float]  # not a number where the hypotheses fail
    is_exact: bool = False


@dataclass(frozen=True)
class Chart:
    x: Parameter
    y: Parameter
    curves: list[Curve]
    logarithmic_x: bool
    fixed: list[str]  # such as "δ = 0.05"
    trivial: float | None = None  # the level at which an upper bound becomes vacuous


@dataclass
class _Line:
    """One bound, with the values that stay fixed."""

    estimate: Estimate
    x: Parameter
    y: Parameter
    law: Law | None
    refusals: list[LibraryError] = field(default_factory=list)

    @property
    def fitted(self) -> list[Parameter]:
        """Those that take their values from the law."""
        return [p for p in self.estimate.unknowns if p not in (self.x, self.y)]

    def at(self, values: Mapping[str, Term]) -> tuple[Estimate, Experiment | None]:
        estimate = with_values(self.estimate, values)
        if self.law is None:
            return estimate, None
        numbers = {
            x: as_float(value(term, {})) for x, term in estimate.values.items() if not term.free
        }
        experiment = Experiment(estimate, self.law, numbers)
        if missing := [p.name for p in self.fitted if p.symbol not in experiment.values]:
            raise LibraryError(f"a plot of {estimate.label} needs a value for {missing[0]}")
        own = {p.name: _exactly(experiment.values[p.symbol]) for p in self.fitted}
        return with_values(estimate, own), experiment

    def point(self, x: float) -> tuple[float, float]:
        """The bound and the exact value."""
        try:
            estimate, experiment = self.at({self.x.name: _exactly(x)})
            exact = experiment.true_value(self.y.symbol) if experiment else math.nan
        except LibraryError as refusal:
            self.refusals.append(refusal)
            return math.nan, math.nan
        return _height(estimate, self.y), exact


def _exactly(number: float) -> Term:
    return parsed(f"{number:.12g}")


def _height(estimate: Estimate, y: Parameter) -> float:
    closed = closed_forms.confirmed(estimate, y.symbol)
    if closed is None:
        found = number_for(estimate, y).precise
        return math.nan if found is None else float(found)
    needs = (
        closed.needs + closed.admits
        if y.symbol not in (EPSILON, DELTA)
        else closed_forms.provisos(closed)
    )
    if not all(holds_at(substitute(need, estimate.values), {}) for need in needs):
        return math.nan
    return as_float(value(substitute(closed.value, estimate.values), {}))


def chart(
    choices: Sequence[Sequence[Estimate]],
    settings: Settings,
    solve: str | None = None,
    against: str | None = None,
    exact: str | None = None,
) -> Chart:
    """A setting such as `10..1000` is the range of the horizontal axis."""
    spans = {k: _RANGE.fullmatch(v) for k, v in settings.items() if isinstance(v, str)}
    ranges = {name: span for name, span in spans.items() if span}
    if len({*map(spelled, ranges), *map(spelled, filter(None, [against]))}) > 1:
        raise LibraryError("a plot has one horizontal axis; give only one parameter a range")
    against = next(iter(ranges), against)
    fixed = {name: setting for name, setting in settings.items() if name not in ranges}
    names = [*fixed, *filter(None, [against, solve])]
    law = law_named(exact) if exact else None
    chosen, lines = [best(found, names) for found in choices], []
    for estimate in map(with_values, chosen, share(chosen, fixed)):
        lines.append(_line(estimate, solve, against, law))
        solve, against = solve or lines[0].y.name, against or lines[0].x.name
    first = lines[0]
    with ctx.workprec(PRECISION):
        ends = [
            as_float(value(parsed(end), {})) for span in ranges.values() for end in span.groups()
        ]
        low, high = ends or _usual_range(lines)
        if not -math.inf < low < high < math.inf:
            raise LibraryError(f"the range of {first.x.name} must go from a number to a larger one")
        logarithmic = low > 0 and high / low > 30
        shown, labels = _captions(lines)
        curves = [
            curve
            for line, label in zip(lines, labels, strict=True)
            for curve in _curves(line, label, low, high, logarithmic)
        ]
        trivial = _trivial(first, curves)
    if law and (fitted := {p.symbol.hint: None for line in lines for p in line.fitted}):
        shown.append(f"{', '.join(fitted)} as {law.name} has {'them' if len(fitted) > 1 else 'it'}")
    is_size = first.estimate.kind == "plain" and first.y.symbol == first.estimate.target
    y = replace(first.y, words="the bound") if is_size else first.y
    return Chart(first.x, y, _distinct(curves), logarithmic, shown, trivial)


def _captions(lines: Sequence[_Line]) -> tuple[list[str], list[str]]:
    """The values on which the bounds agree, and a label for each bound with its other values."""
    settings = [
        {x.hint: written(term) for x, term in line.estimate.values.items()} for line in lines
    ]
    pairs = dict.fromkeys(pair for own in settings for pair in own.items())
    uses = Counter(name for name, _ in pairs)
    labels = [
        ", ".join([line.estimate.label, *(f"{x} = {own[x]}" for x in own if uses[x] > 1)])
        for line, own in zip(lines, settings, strict=True)
    ]
    return [f"{name} = {number}" for name, number in pairs if uses[name] == 1], labels


def _line(estimate: Estimate, solve: str | None, against: str | None, law: Law | None) -> _Line:
    axes = [estimate.parameter(name) if name else None for name in (against, solve)]
    if taken := [p for p in axes if p and p.symbol in estimate.values]:
        raise LibraryError(f"{taken[0].name} is set, and so cannot be an axis of the plot")
    decided = supplied(estimate) if law else set()
    free = [p for p in estimate.unknowns if p not in axes and p.symbol not in decided]
    usual = [(p, "1") for p in free if p.is_width] + [
        (p, "0.05") for p in free if p.symbol == DELTA
    ]
    for parameter, number in usual[: max(len(free) - axes.count(None), 0)]:
        estimate = with_values(estimate, {parameter.name: number})
        free.remove(parameter)
    if len(free) != axes.count(None) or (axes[0] and axes[0] == axes[1]):
        names = ", ".join(p.name for p in estimate.unknowns if p.symbol not in decided)
        raise LibraryError(
            f"a plot of {estimate.label} needs two parameters left unset, for its axes, "
            f"and values for the others; unset now: {names or 'none'}"
        )
    # The vertical axis is what the bound is for: a probability, or else a deviation.
    free.sort(key=lambda p: (p.symbol == DELTA, p.symbol in (EPSILON, estimate.target)))
    y = axes[1] or free.pop()
    return _Line(estimate, axes[0] or free.pop(), y, law)


def _usual_range(lines: Sequence[_Line]) -> tuple[float, float]:
    x, estimate = lines[0].x, lines[0].estimate
    if x.symbol == DELTA:
        return 1e-6, 0.5
    if x.symbol == EPSILON and lines[0].y.symbol == DELTA:
        ends = [
            times * _height(line.at({"delta": _exactly(tail)})[0], line.x)
            for line in lines
            for tail, times in _FAR_TAILS
        ]
        return 0, min((end for end in ends if end > 0), default=1)
    if estimate.is_integer(x.symbol):
        return (10, 10**4 if lines[0].law else 10**5) if x == estimate.sample_size else (1, 1000)
    return 0.01, 1 if x.symbol == EPSILON else 10


def _curves(line: _Line, label: str, low: float, high: float, logarithmic: bool) -> list[Curve]:
    has_steps = line.law is not None and line.law.is_discrete and line.x.symbol == EPSILON
    is_slow = line.law is not None and line.y.symbol == EPSILON
    is_slow |= closed_forms.confirmed(line.estimate, line.y.symbol) is None
    count = _SEARCHED_POINTS if is_slow else _STEP_POINTS if has_steps else _POINTS
    grid = (np.geomspace if logarithmic else np.linspace)(low, high, count)
    xs = np.unique(np.round(grid) if line.estimate.is_integer(line.x.symbol) else grid).tolist()
    bounds, truths = zip(*map(line.point, xs), strict=True)
    if not np.isfinite(bounds).any():
        where = f"{line.estimate.label} gives no {line.y.name} for {line.x.name} in this range"
        raise line.refusals[-1] if line.refusals else LibraryError(where)
    curves = [Curve(label, xs, bounds)]
    if line.law is not None:
        curves.append(Curve(f"exact for {line.law.name}", xs, truths, is_exact=True))
    return curves


def _distinct(curves: list[Curve]) -> list[Curve]:
    """One exact curve if the bounds are about one quantity, and otherwise one named for each."""
    bounds, truths = ([c for c in curves if c.is_exact == exact] for exact in (False, True))
    if all(_agree(truths[0], truth) for truth in truths):
        return [*bounds, *truths[:1]]
    pairs = zip(bounds, truths, strict=True)
    return [c for b, t in pairs for c in (b, replace(t, label=f"{b.label}, {t.label}"))]


def _agree(one: Curve, other: Curve) -> bool:
    heights = dict(zip(one.xs, one.ys, strict=True))
    pairs = [(heights[x], y) for x, y in zip(other.xs, other.ys, strict=True) if x in heights]
    return all(math.isclose(a, b, rel_tol=1e-3) for a, b in pairs if not math.isnan(a + b))


def _trivial(line: _Line, curves: Sequence[Curve]) -> float | None:
    """The level above which the first bound is vacuous, if that is one level and is reached."""
    if line.y.symbol == DELTA:
        return 1
    about = line.estimate.comparison
    if line.y.symbol != EPSILON or not about.is_upper or about.right != EPSILON:
        return None
    xs = [x for x, y in zip(curves[0].xs, curves[0].ys, strict=True) if math.isfinite(y)]
    ends = (line.at({line.x.name: _exactly(x)})[0] for x in (xs[0], xs[-1]))
    highest = _exactly(max(y for curve in curves for y in curve.ys if math.isfinite(y)))
    one, other = (trivial_limit(end, {**end.values, EPSILON: highest}) for end in ends)
    return one if one and other and math.isclose(one, other) else None
