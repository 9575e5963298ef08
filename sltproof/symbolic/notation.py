"""The textbook's notation, where it differs from an operator's plain signature."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce

import sympy

from sltproof.symbolic.assumptions import assumed_of
from sltproof.symbolic.nodes import (
    Expression,
    Function,
    Holds,
    NotExpressible,
    OfOutcome,
    Root,
    Variable,
    checked,
    operate,
)
from sltproof.terms import OUTCOME, REAL, Type

Abs, Max, Min = (partial(operate, name) for name in ("abs", "max", "min"))
Eq, Ne, Implies = (partial(operate, name) for name in ("eq", "ne", "implies"))
And, Or, Not = (partial(operate, name) for name in ("and", "or", "not"))
If = partial(operate, "ite")

# No declared name holds a space, so these capture nothing.
_INDEX, _POINT = Variable("i "), Variable("x ")


def sqrt(value: Expression) -> Expression:
    return Root(checked(value))


def In(point: Expression, domain: Expression) -> Expression:
    return Holds(checked(domain), checked(point))


def between(low: Expression, value: Expression, high: Expression) -> Expression:
    return And(operate("le", low, value), operate("le", value, high))


def everything(type_: Type) -> Expression:
    """The set of all values of a type."""
    return Function(Variable("x ", type_), sympy.true)


def _limits(point: Expression, low: Expression, high: Expression, *less: str) -> list[Expression]:
    above = [] if low in (None, -sympy.oo) else [operate(less[0], low, point)]
    return above + ([] if high in (None, sympy.oo) else [operate(less[1], point, high)])


def integers(low: Expression = None, high: Expression = None) -> Expression:
    """The integers from `low` to `high`, both included. An end left out is unbounded."""
    return Function(
        _INDEX, And(operate("integer", _INDEX), *_limits(_INDEX, low, high, "le", "le"))
    )


def interval(low: Expression = None, high: Expression = None, ends: str = "[]") -> Expression:
    """A real interval; `ends` is one of `[]`, `()`, `[)` and `(]`."""
    if ends not in ("[]", "()", "[)", "(]"):
        raise NotExpressible(f"the ends of an interval are [], (), [) or (], not {ends!r}")
    less = ("le" if end in "[]" else "lt" for end in ends)
    return Function(_POINT, And(sympy.true, *_limits(_POINT, low, high, *less)))


def listed(*numbers: Expression) -> Expression:
    return Function(_POINT, Or(*(Eq(_POINT, number) for number in numbers)))


Reals, Outcomes = everything(REAL), everything(OUTCOME)


def scope(
    limit: Expression, span: Callable[..., Expression] = integers
) -> tuple[Expression, Expression]:
    """The variable and the set of `i`, `(i, set)` or `(i, first, last)`."""
    variable, *extent = limit if isinstance(limit, tuple) else (limit,)
    if not isinstance(variable, sympy.Symbol) or len(extent) > 2:
        raise NotExpressible(f"expected i, (i, set) or (i, first, last), not {limit!r}")
    if extent:
        return variable, span(*extent) if len(extent) == 2 else checked(extent[0])
    if not isinstance(variable, Variable):
        return variable, Function(variable, assumed_of(variable, variable))
    return variable, everything(variable.type) if variable.domain is None else variable.domain


def SetOf(limit: Expression, *conditions: Expression) -> Expression:
    """The members of a range that meet `conditions`."""
    variable, domain = scope(limit)
    return Function(variable, And(In(variable, domain), *conditions))


def _binder(name: str, span: Callable[..., Expression] = integers) -> Callable[..., Expression]:
    def bind(body: Expression, *limits: Expression) -> Expression:
        for limit in reversed(limits):
            variable, domain = scope(limit, span)
            body = operate(name, domain, Function(variable, checked(body)))
        return body

    return bind


# The body comes first, as in sympy, then the ranges, outermost first.
Sum, Product, Sup, Inf, Limit = map(_binder, ("sum", "prod", "sup", "inf", "limit"))
Integral = _binder("integral", interval)


def ForAll(*limits_then_body: Expression) -> Expression:
    return _binder("forall")(limits_then_body[-1], *limits_then_body[:-1])


def Exists(*limits_then_body: Expression) -> Expression:
    return _binder("exists")(limits_then_body[-1], *limits_then_body[:-1])


def joint(*quantities: Expression) -> Expression:
    """Several random quantities as one."""
    return reduce(partial(operate, "pair"), quantities)


def E(value: Expression, given: Expression = None) -> Expression:
    """The expectation, conditional on the random quantity `given` if there is one."""
    return operate("expect", value) if given is None else operate("conditional", value, given)


def P(event: Expression, given: Expression = None) -> Expression:
    """The probability, conditional on the random quantity `given` if there is one."""
    return operate("prob", event) if given is None else E(operate("indicator", event), given)


def surely(statement: Expression) -> Expression:
    """That a statement holds almost surely. Only needed inside another statement."""
    return operate("forall", Outcomes, OfOutcome(checked(statement)))


def bounded_variable(value: Expression) -> Expression:
    return operate("bounded", Outcomes, OfOutcome(checked(value)))


def iid(indices: Expression, family: Expression) -> Expression:
    return And(
        operate("independent", indices, family),
        operate("identically_distributed", indices, family),
    )


def signs(index: Expression, family: Expression) -> Expression:
    """That `family` holds independent uniform signs, one for each value of `index`."""
    variable, domain = scope(index)
    uniform = ForAll(index, operate("rademacher_law", family[variable]))
    return And(operate("independent", domain, family), uniform)
