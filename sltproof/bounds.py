"""Bounds in Python: their forms, solving, plotting, and new bounds that the kernel proves.

>>> int(bound("dkw").solve("m", epsilon=0.05, delta=0.05))
738
"""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sympy

from sltproof import latex
from sltproof.library.bounds import chaining, choosing, forms, proofs, settings, solving, union
from sltproof.library.bounds.derivations import Derived, Fact, theorem_of
from sltproof.library.bounds.estimate import Estimate, Origin
from sltproof.library.bounds.parsing import letter, parsed
from sltproof.library.bounds.quantities import spelled
from sltproof.library.bounds.recognition import estimates, specialised
from sltproof.library.bounds.search import DECADES
from sltproof.library.content import Part
from sltproof.library.entries import catalogue
from sltproof.library.errors import LibraryError
from sltproof.library.theorem import Claim, Theorem
from sltproof.report import bounds as report
from sltproof.report.mathml import prose
from sltproof.report.templating import render
from sltproof.symbolic import Expression, from_term, to_term
from sltproof.terms import REAL, Term

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["Answer", "Bound", "Statement", "bound", "plot_bounds"]

_FROM_CITED = "proved from a cited result"

Values = Mapping[Any, Any]  # by name or by sympy symbol


@dataclass(frozen=True)
class _Source:
    """The theorem behind a bound."""

    fact: Callable[[Estimate], Fact]
    status: str = ""  # empty for a `Theorem` passed in, which nothing has verified
    abbreviations: tuple[tuple[str, Term], ...] = ()


def bound(theorem: str | Theorem | Claim | Bound, theorems: Iterable[str | Path] = ()) -> Bound:
    """The bound `"ID"` or `"ID:CLAIM"` of the library or of the files `theorems`, or your own."""
    if isinstance(theorem, Bound):
        return theorem
    if isinstance(theorem, str):
        known = catalogue(theorems)
        found = choosing.candidates(theorem, known)
        entry = known[found[0].origin.id]
        status = known.settled([entry.id])[entry.id].status
        source = _Source(lambda x: _claim(entry.theorem, x), status, entry.content.abbreviations)
        return Bound(tuple(found), source, {})
    if not isinstance(theorem, Theorem | Claim):
        raise TypeError(f"a bound is named by an id, a Theorem or a Claim, not by {theorem!r}")
    whole, claims = (
        (theorem.theorem, [theorem]) if isinstance(theorem, Claim) else (theorem, theorem.claims)
    )
    parts = [Part(claim.name, claim.problem, auxiliary=claim.auxiliary) for claim in claims]
    found = choosing.narrowed(whole.id, choosing.bounds_of(whole.id, whole.title, parts), "")
    return Bound(tuple(found), _Source(lambda x: _claim(whole, x)), {})


def _claim(theorem: Theorem, estimate: Estimate) -> Claim:
    return next(claim for claim in theorem.claims if claim.problem == estimate.instance.source)


def _setting(value: Any) -> str | Term:
    match value:
        case str():
            return value
        case bool():
            raise TypeError(f"{value} is not a number")
        case (low, high):
            return f"{low}..{high}"
        case sympy.Basic():
            return to_term(value)
        case numbers.Real():
            return str(value)
    raise TypeError(f"a value is a number, a sympy expression or text, not {value!r}")


def _settings(values: Values | None, named: Values) -> dict[str, str | Term]:
    return {str(name): _setting(value) for name, value in {**(values or {}), **named}.items()}


class _Shown:
    """Text in a terminal, and typeset in Jupyter."""

    _source: _Source

    def _lines(self) -> list[report.Line]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(report.as_text(self._lines(), self._source.abbreviations))

    def _repr_html_(self) -> str:
        return report.as_html(self._lines(), self._source.abbreviations)


@dataclass(frozen=True, repr=False)
class Bound(_Shown):
    """A theorem read as a bound. Of several claims, the names that you use pick one."""

    _choices: tuple[Estimate, ...]
    _source: _Source
    _values: settings.Settings

    def _estimate(self, names: Iterable[str] = (), form: str | None = None) -> Estimate:
        chosen = choosing.best(self._choices, [*self._values, *names], form)
        return settings.with_values(chosen, self._values)

    def _lines(self) -> list[report.Line]:
        return report.summary(self._estimate(), None, self._choices, self._source.status)

    @property
    def formula(self) -> Expression:
        """The probability of a tail bound, and the right side of any other."""
        estimate = self._estimate()
        return from_term(estimate.at_values(estimate.formula))

    @property
    def symbols(self) -> dict[str, sympy.Symbol]:
        """The parameters that have no value yet, by name."""
        return {p.name: from_term(p.symbol) for p in self._estimate().unknowns}

    def form(self, name: str | None = None) -> Statement:
        """`"tail"`, `"confidence"` or `"sample-size"`; by default as the theorem has it."""
        return Statement(forms.form(self._estimate(form=name), name), self._source)

    @property
    def tail(self) -> Statement:
        return self.form("tail")

    @property
    def confidence(self) -> Statement:
        return self.form("confidence")

    @property
    def sample_size(self) -> Statement:
        return self.form("sample-size")

    def theorem(self, id: str | None = None, title: str | None = None) -> Theorem:
        """This bound as a theorem that the kernel has proved."""
        return self.form().theorem(id, title)

    def subs(self, values: Values | None = None, /, **named: Any) -> Bound:
        """With numbers or formulas for parameters, or with expressions for its other symbols."""
        given, choices = _settings(values, named), self._choices
        others = {
            name: term
            for name, term in given.items()
            if isinstance(term, Term)
            and (term.type != REAL or not any(x.lookup(name) for x in choices))
        }
        if others:
            choices = (specialised(choosing.best(choices, [*self._values, *given]), others),)
        given = {name: value for name, value in given.items() if name not in others}
        if twice := {*map(spelled, given)} & {*map(spelled, self._values)}:
            raise LibraryError(f"{min(twice)} already has a value")
        result = Bound(choices, self._source, {**self._values, **given})
        result._estimate()  # so that a value outside the hypotheses is refused here
        return result

    def solve(self, name: Any = None, values: Values | None = None, /, **named: Any) -> Answer:
        """A closed form or a number for `name`, or for the one parameter that has no value."""
        known, name = self.subs(values, **named), None if name is None else str(name)
        solution = solving.answer(known._estimate(filter(None, [name])), name)
        if solution is None:
            raise LibraryError(f"name what to solve for: one of {', '.join(known.symbols)}")
        return Answer(solution, self._source)

    def union(self, count: Any) -> Bound:
        """For `count` instances at once, which may depend on each other."""
        number = _setting(count)
        number = parsed(number, letter) if isinstance(number, str) else number
        general = replace(self._estimate(), values={})
        derived = union.union(general, self._source.fact(general), number)
        origin = Origin(f"{general.origin.id}-union", f"{general.origin.title} for {count} events")
        return self._derived(derived, origin, self._source.abbreviations, self._values)

    def using(self, other: str | Theorem | Claim | Bound) -> Bound:
        """With what `other` says of one of this bound's quantities put in its place."""
        inner, general = bound(other), replace(self._estimate(), values={})
        fit = chaining.fitting(general, inner._choices)
        sources = self._source.fact(general), inner._source.fact(fit.lemma)
        derived = chaining.chained(general, sources[0], fit, sources[1])
        one, two = general.origin, fit.lemma.origin
        origin = Origin(f"{one.id}-{two.id}", f"{one.title} with {two.title}")
        shared = tuple(
            (dict(inner._source.abbreviations) | dict(self._source.abbreviations)).items()
        )
        return self._derived(derived, origin, shared, {**inner._values, **self._values}, inner)

    def _derived(
        self,
        derived: Derived,
        origin: Origin,
        abbreviations: tuple[tuple[str, Term], ...],
        values: settings.Settings,
        *others: Bound,
    ) -> Bound:
        theorem_of(derived, origin.id, origin.title, "")  # raises unless the kernel proves it
        statuses = {part._source.status for part in (self, *others)}
        weakest = next(
            (s for s in ("partial", "", "cited", _FROM_CITED) if s in statuses), "proved"
        )
        status = _FROM_CITED if weakest == "cited" else weakest
        source = _Source(lambda _: derived, status, abbreviations)
        return Bound(tuple(estimates(origin, derived.problem)), source, {}).subs(values)

    def plot(self, **options: Any) -> Figure:
        """As `plot_bounds`, of this bound alone."""
        return plot_bounds(self, **options)


@dataclass(frozen=True, repr=False)
class Statement:
    """One form of a bound."""

    _form: forms.Form
    _source: _Source

    @property
    def claim(self) -> Expression:
        return from_term(self._form.claim)

    @property
    def hypotheses(self) -> list[Expression]:
        return [from_term(hypothesis) for hypothesis in self._form.hypotheses]

    @property
    def conditions(self) -> list[Expression]:
        """Those of the hypotheses that this form adds, such as m ≥ log(2/δ)/(2ε²)."""
        return [from_term(condition) for condition in self._form.conditions]

    @cached_property
    def _passage(self) -> latex.Passage:
        shown = self._form
        return latex.statement(
            shown.hypotheses, shown.claim, abbreviations=self._source.abbreviations
        )

    @property
    def latex(self) -> str:
        return str(self._passage)

    def theorem(self, id: str | None = None, title: str | None = None) -> Theorem:
        """This form as a theorem that the kernel has proved."""
        shown = self._form
        derived = proofs.proved(shown, self._source.fact(shown.estimate))
        id = id or f"{shown.id}-{shown.name}"
        return theorem_of(derived, id, title or shown.title, f"Derived from {shown.title}")

    def __repr__(self) -> str:
        return report.text(report.form_line(self._form), self._source.abbreviations)

    def _repr_html_(self) -> str:
        return str(render("fragment.html", content=prose(self._passage)))


@dataclass(frozen=True, repr=False)
class Answer(_Shown):
    """What `Bound.solve` found. `int` and `float` give its number."""

    _solution: solving.Solution
    _source: _Source

    def _lines(self) -> list[report.Line]:
        return report.summary(self._solution.estimate, self._solution, (), self._source.status)

    @property
    def formula(self) -> Expression | None:
        """The closed form, with your values in it. For an integer it is not yet rounded."""
        closed = self._solution.closed
        return closed and from_term(self._solution.estimate.at_values(closed.value))

    @property
    def value(self) -> Expression | None:
        """The number, rounded to the safe side at ten digits, or else the closed form."""
        number = self._solution.precise
        if number is None:
            return self.formula
        whole = number == number.to_integral_value() and number.adjusted() <= DECADES
        return sympy.Integer(int(number)) if whole else sympy.Float(str(number), 15)

    @property
    def vacuous(self) -> bool:
        return self._solution.vacuous

    def __float__(self) -> float:
        if self._solution.precise is None:
            raise LibraryError(f"the answer is not a number:\n{self!r}")
        return float(self._solution.precise)

    def __int__(self) -> int:
        if not isinstance(self.value, sympy.Integer):
            raise LibraryError(f"the answer is not an integer:\n{self!r}")
        return int(self.value)


def plot_bounds(
    *bounds: str | Theorem | Claim | Bound,
    against: Any = None,
    solve: Any = None,
    exact: str | None = None,
    **values: Any,
) -> Figure:
    """The bounds against one parameter. A value `(low, high)` makes its name the axis.

    `exact` names a law, such as `"bernoulli(0.3)"`, for which the true value is drawn as well.
    """
    from sltproof.library.bounds.curves import chart
    from sltproof.report.plots import drawn

    if not bounds:
        raise TypeError("plot_bounds() needs a bound to draw")
    given = _settings(None, values)
    solve, against = (None if name is None else str(name) for name in (solve, against))
    names = [*given, *filter(None, [solve, against])]
    choices = [[bound(each)._estimate(names)] for each in bounds]
    return drawn(chart(choices, given, solve, against, exact))
