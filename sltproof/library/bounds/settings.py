"""Giving values to a bound's parameters, and holding them to its hypotheses."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from flint import ctx

from sltproof.library.bounds.algebra import is_scalar, tidy
from sltproof.library.bounds.estimate import Estimate
from sltproof.library.bounds.evaluation import PRECISION, holds_at, value
from sltproof.library.bounds.parsing import letter, parsed
from sltproof.library.bounds.quantities import Parameter, spelled
from sltproof.library.bounds.wording import written
from sltproof.library.errors import LibraryError
from sltproof.numerics import UNDEFINED
from sltproof.terms import Term, Var, substitute
from sltproof.theory.build import eq
from sltproof.theory.signatures import op

Settings = Mapping[str, str | Term]


def with_values(estimate: Estimate, settings: Settings) -> Estimate:
    """`estimate` with these values as well. Raises `LibraryError` if they break a hypothesis."""

    def symbol(name: str) -> Term | None:
        known = estimate.lookup(name)
        exact = known and (known.name == spelled(name) or known not in chosen)
        return known.symbol if known and exact else letter(name)

    chosen = [estimate.parameter(name) for name in settings]
    values, parameters = dict(estimate.values), list(estimate.parameters)
    for parameter, setting in zip(chosen, settings.values(), strict=True):
        term = parsed(setting, symbol) if isinstance(setting, str) else setting
        if not is_scalar(term) or term.type != parameter.symbol.type:
            raise LibraryError(f"{parameter.name} must be a number, or a formula in numbers")
        if not term.free and value(term, {}) is UNDEFINED:
            raise LibraryError(f"{parameter.name} = {written(term)} is not a real number")
        term = tidy(substitute(term, {x: _known(x, estimate, chosen) for x in term.free}))
        if values.setdefault(parameter.symbol, term) != term:
            earlier = written(values[parameter.symbol])
            raise LibraryError(
                f"{parameter.name} is set twice, to {earlier} and to {written(term)}"
            )
        for new in sorted(term.free - {p.symbol for p in parameters}, key=repr):
            facts = (op("integer", new),) * estimate.is_integer(parameter.symbol)
            parameters.append(Parameter(new, spelled(new.name), facts=facts))
    for quantity, meaning in estimate.defined:
        if is_scalar(meaning) and meaning.free <= values.keys():
            values.setdefault(quantity, meaning)
    result = replace(estimate, parameters=tuple(parameters), values=_resolved(values))
    check(result)
    return result


def _known(symbol: Var, estimate: Estimate, chosen: list[Parameter]) -> Var:
    known = estimate.lookup(symbol.name)
    return known.symbol if known and known not in chosen else symbol


def _resolved(values: dict[Var, Term]) -> dict[Var, Term]:
    for _ in values:
        for symbol, term in values.items():
            if symbol in term.free:
                raise LibraryError(f"the value of {spelled(symbol.name)} depends on itself")
        values = {symbol: tidy(substitute(term, values)) for symbol, term in values.items()}
    return values


def check(estimate: Estimate) -> None:
    """Refuses values for which a hypothesis fails, or cannot be decided."""
    values = estimate.values
    equations = [eq(meaning, x) for x, meaning in estimate.defined if is_scalar(meaning)]
    with ctx.workprec(PRECISION):
        for fact in (*estimate.conditions, *equations, *estimate.domain):
            instance = substitute(fact, values)
            if instance.free or (truth := holds_at(instance, {})):
                continue
            used = [p for p in estimate.parameters if p.symbol in fact.free]
            given = ", ".join(f"{p.name} = {written(values[p.symbol])}" for p in used)
            verb = "cannot be shown to meet" if truth is None else "is outside"
            raise LibraryError(f"{given} {verb} a hypothesis of {estimate.label}: {written(fact)}")
