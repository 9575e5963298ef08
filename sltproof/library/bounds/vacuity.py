"""Whether a bound says no more than its hypotheses already do, such as that a risk is at most 1."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sltproof.library.bounds.algebra import factors, is_scalar, multiplied, tidy
from sltproof.library.bounds.comparisons import stripped
from sltproof.library.bounds.estimate import Estimate
from sltproof.library.bounds.evaluation import value
from sltproof.numerics.functions import as_float
from sltproof.terms import App, Num, Op, Term, Var, is_op, spine, substitute
from sltproof.theory.build import ONE, ZERO, all_of, conjuncts, open_binder, operands
from sltproof.theory.sets import as_range, extent
from sltproof.theory.signatures import op

_ROUNDING = 1e-12


class Span(NamedTuple):
    low: float = -math.inf
    high: float = math.inf


def trivial_limit(estimate: Estimate, values: Mapping[Var, Term]) -> float | None:
    """How far the left side can go in any case, if the bound at these values allows that much."""
    values = dict(values)
    for parameter in estimate.parameters:
        if parameter.is_width and parameter.symbol in values and parameter.meaning is not None:
            high, low = sorted(operands("add", parameter.meaning), key=lambda x: factors(x)[0] < 0)
            (start,), (end,) = low.free, high.free
            values.setdefault(start, ZERO)
            values.setdefault(end, values[start] + values[parameter.symbol])
    about, ranges = estimate.comparison, _Ranges(estimate, values)
    left, right = ranges.of(about.left), ranges.of(about.right)
    if about.is_upper:
        limit, margin = left.high, right.low - left.high
    else:
        limit, margin = left.low, left.low - right.high
    if not math.isfinite(margin) or margin < -_ROUNDING * abs(limit):
        return None
    # A tail such as P(X ≥ 1) still says something when 1 is the most that X can be.
    return None if about.order in ("lt", "gt") and margin <= _ROUNDING * abs(limit) else limit


class _Ranges:
    def __init__(self, estimate: Estimate, values: Mapping[Var, Term]) -> None:
        self.estimate, self.values = estimate, values
        facts = all_of(map(stripped, estimate.instance.hypotheses))
        self.facts = conjuncts(facts)

    def of(self, term: Term) -> Span:
        number = substitute(self.estimate.abbreviated(term), self.values)
        if is_scalar(number) and not number.free:
            return Span(*[as_float(value(number, {}))] * 2)
        match term:
            case Op("add", parts):
                spans = [self.of(part) for part in parts]
                return Span(sum(span.low for span in spans), sum(span.high for span in spans))
            case Op("mul", parts):
                return self.product(parts)
            case Op("prob" | "indicator", _):
                return Span(0, 1)
            case Op("abs", (inner,)):
                low, high = self.of(inner)
                return Span(max(low, -high, 0), max(high, -low))
            case Op("expect", (quantity,)):
                return self.of(quantity(Var("%:ω", quantity.type.domain)))
            case Op("sup" | "inf", _):
                return self.of(open_binder(term)[2])
            case Op("sum", _):
                return self.sum(term, ONE)
        return self.stated(term) if isinstance(term, Var | App) else Span()

    def product(self, parts: Iterable[Term]) -> Span:
        parts = list(parts)
        sums = [part for part in parts if is_op(part, "sum")]
        if len(sums) == 1 and len(parts) > 1:
            # The count of a mean cancels, whether or not it has a value.
            scale = op("mul", *(part for part in parts if part != sums[0]))
            return self.sum(sums[0], scale)
        return _times(map(self.of, parts))

    def sum(self, term: Term, scale: Term) -> Span:
        domain, body = term.children[0], open_binder(term)[2]
        coefficient, powers = factors(body)
        for weight in powers:
            if self.sums_to_one(weight, domain):
                rest = multiplied(coefficient, {b: k for b, k in powers.items() if b != weight})
                return _times([self.of(scale), self.of(rest)])
        count = _count(domain)
        if count is None:
            return Span()
        return _times([self.of(tidy(scale * count)), self.of(body)])

    def sums_to_one(self, weight: Term, domain: Term) -> bool:
        for fact in self.facts:
            match fact:
                case Op("eq", (Op("sum", (over, _)) as mass, Num(one))) if over == domain:
                    same = spine(open_binder(mass)[2])[0] == spine(weight)[0]
                    if one == 1 and same and self.stated(weight).low >= 0:
                        return True
        return False

    def stated(self, term: Term) -> Span:
        """From the hypotheses on every value of this function."""
        head, spans = spine(term)[0], [Span()]

        def is_it(side: Term) -> bool:
            function, arguments = spine(side)
            is_general = all(isinstance(x, Var) and x.is_made_up for x in arguments)
            return side == term or (function == head and is_general)

        for fact in self.facts:
            match fact:
                case Op("le" | "lt", (small, large)) | Op("ge" | "gt", (large, small)):
                    if is_it(small) and is_scalar(large):
                        spans.append(Span(high=self.number(large).high))
                    elif is_it(large) and is_scalar(small):
                        spans.append(Span(low=self.number(small).low))
                    elif is_op(small, "abs") and is_it(small.children[0]) and is_scalar(large):
                        spans.append(Span(-self.number(large).high, self.number(large).high))
                case Op("or", cases) if all(is_op(x, "eq") and is_it(x.children[0]) for x in cases):
                    ends = [self.number(case.children[1]) for case in cases]
                    spans.append(Span(min(x.low for x in ends), max(x.high for x in ends)))
                case Op("eq", (Op("expect", _) as mean, centre)) if centre == term:
                    spans.append(self.of(mean))
                case Op("rademacher_law", (sign,)) if is_it(sign(Var("%:ω", sign.type.domain))):
                    spans.append(Span(-1, 1))
        return Span(max(span.low for span in spans), min(span.high for span in spans))

    def number(self, term: Term) -> Span:
        return Span() if substitute(term, self.values).free else self.of(term)


def _count(domain: Term) -> Term | None:
    """The size of a range, or of a range without a subset of it."""
    if ends := as_range(domain):
        return ends[1] - ends[0] + 1
    found = extent(domain)
    match found.lower, found.upper, found.rest:
        case [low], [high], [Op("not", (App(subset, _),))] if found.integer:
            return high.value - low.value + 1 - op("card", subset)
    return op("card", domain) if isinstance(domain, Var) else None


def _times(spans: Iterable[Span]) -> Span:
    result = Span(1, 1)
    for span in spans:
        corners = [a * b if a and b else 0 for a in result for b in span]
        result = Span(min(corners), max(corners))
    return result
