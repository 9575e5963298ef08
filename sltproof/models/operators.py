"""What each operator means: as a longer term, or as a function of the values of its arguments."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from sltproof.models import probability
from sltproof.models.arithmetic import objects
from sltproof.models.derivatives import derivative
from sltproof.models.elements import equal, select
from sltproof.models.syntax import internal, local
from sltproof.models.tables import Points
from sltproof.models.values import (
    NO,
    YES,
    Array,
    Function,
    Pair,
    Value,
    listed,
    truth,
)
from sltproof.numerics import UNDEFINED
from sltproof.numerics.tails import is_bounded
from sltproof.terms import BOOL, REAL, Op, Term, Type, lam
from sltproof.theory.build import OUTCOMES, TRUE, ZERO, forall
from sltproof.theory.definitions import pointwise, unfold_once, unfolds
from sltproof.theory.signatures import op

if TYPE_CHECKING:
    from sltproof.models.model import Model


def is_number(term: Term) -> Term:
    """The statement that `term` is defined and finite."""
    return internal("is_number", BOOL, term)


def _sizes(function: Term) -> Term:
    return pointwise(lambda value: op("abs", value), function)


def restricted(members: Term, function: Term) -> Term:
    x = local("i", members.type.domain, members, function)
    return lam(x, op("ite", members(x), function(x), _fixed(function.type.codomain)))


def _fixed(type_: Type) -> Term:
    if type_.is_function:
        return lam(local("x", type_.domain), _fixed(type_.codomain))
    if type_.parts:
        return op("pair", *map(_fixed, type_.parts))
    return ZERO if type_ == REAL else ~TRUE if type_ == BOOL else internal("first_element", type_)


def _proxy(x: Term) -> Term:
    """A variance proxy of a centred variable.

    Hoeffding's lemma gives a quarter of the squared range. If the law is symmetric and |X| <= b,
    then v = max(E X², b²/3) has E X^2k <= (2k-1)!! v^k, which are the moments of a Gaussian.
    """
    top, flipped = op("sup", OUTCOMES, x), pointwise(lambda value: -value, x)
    by_range = (top + op("sup", OUTCOMES, flipped)) ** 2 / 4
    by_moments = op("max", op("expect", pointwise(lambda value: value**2, x)), top**2 / 3)
    return op("ite", op("same_law", x, flipped), by_moments, by_range)


def _all_like_the_first(indices: Term, family: Term) -> Term:
    i = local("i", indices.type.domain, indices, family)
    first = internal("minimizer", i.type, indices, lam(i, ZERO))
    return forall(i, indices, op("same_law", family(i), family(first)))


_EXPANSIONS: dict[str, Callable[..., Term | None]] = {
    "exists": lambda s, f: ~op("forall", s, pointwise(lambda holds: ~holds, f)),
    "derivative": derivative,
    "proxy": _proxy,
    "identically_distributed": _all_like_the_first,
    "chance": lambda value: value,  # marks a sum or an integral that is a probability
    "countable": lambda s: op("finite", s),
    "integrable": lambda x: is_number(op("expect", x)),
    "summable": lambda s, f: is_number(op("sum", s, _sizes(f))),
    "has_integral": lambda s, f: is_number(op("integral", s, _sizes(f))),
    "bounded_above": lambda s, f: is_number(op("sup", s, f)),
    "bounded": lambda s, f: is_number(op("sup", s, _sizes(f))),
}


def expansion(term: Op) -> Term | None:
    if term.name in _EXPANSIONS:
        return _EXPANSIONS[term.name](*term.args)
    return unfold_once(term) if unfolds(term) else None


def _function(model: Model, term: Op, *arguments: Array) -> Array:
    return model.arithmetic.apply(term.name, *arguments)


def _extreme(model: Model, term: Op, *arguments: Array) -> Array:
    return reduce(lambda a, b: model.arithmetic.apply(term.name, a, b), arguments)


def _is_number(model: Model, term: Op, x: Array) -> Array:
    if not model.arithmetic.is_exact:
        return np.where(np.isfinite(x), 1.0, np.nan)
    known = objects(lambda v: np.nan if v is UNDEFINED else float(is_bounded(v)), x)
    return known.astype(float)


def _integer(model: Model, term: Op, x: Array) -> Array:
    arithmetic = model.arithmetic
    return np.sign(arithmetic.compare("eq", arithmetic.apply("floor", x), x))


def _equal(model: Model, term: Op, a: Value, b: Value) -> Array:
    left, right = term.args
    same = equal(model, left.type, a, b)
    if left.type == REAL and model.error.any():  # quadrature is not as exact as floats are
        same = same + model.error
    # A ball is not known to equal itself, but a term is.
    return same * 0 + 1 if left == right else same


def _knots(model: Model, term: Op) -> Function:
    """The numbers at which some table may change its value."""
    axes = [a for table in model.tables.values() for a in table.axes if isinstance(a, Points)]
    knots = np.unique(np.concatenate([[0.0], *(a.points if a.sparse else a.cuts for a in axes)]))
    values = model.arithmetic.from_floats(knots)
    return listed(len(values), lambda k: values[k])


OPERATORS: dict[str, Callable[..., Value]] = {
    "true": lambda *_: YES,
    "false": lambda *_: NO,
    "not": lambda _, __, holds: -holds,
    "and": lambda _, __, *parts: reduce(np.minimum, parts),
    "or": lambda _, __, *parts: reduce(np.maximum, parts),
    "eq": _equal,
    "le": lambda model, _, a, b: model.arithmetic.compare("le", a, b),
    "lt": lambda model, _, a, b: model.arithmetic.compare("lt", a, b),
    "integer": _integer,
    "pair": lambda _, __, a, b: Pair(a, b),
    "first": lambda _, __, pair: pair.first,
    "second": lambda _, __, pair: pair.second,
    "add": lambda model, _, *parts: reduce(model.arithmetic.add, parts),
    "mul": lambda model, _, *parts: reduce(model.arithmetic.mul, parts),
    "max": _extreme,
    "min": _extreme,
    **dict.fromkeys(("pi", "pow", "exp", "log", "abs", "floor", "sin", "cos"), _function),
    **dict.fromkeys(("factorial", "binomial", "normal_cdf"), _function),
    "indicator": lambda m, _, holds: select(m, REAL, holds, m.arithmetic.one, m.arithmetic.zero),
    "expect": probability.expect,
    "conditional": probability.conditional,
    "same_law": probability.same_law,
    "independent_of": probability.independent_of,
    # The evaluator's own.
    "is_number": _is_number,
    "surely": lambda _, __, holds: truth(holds > 0),  # only for building models
    "first_element": lambda *_: np.zeros(1, np.intp),
    "knots": _knots,
    "multinomial": probability.multinomial,
}
