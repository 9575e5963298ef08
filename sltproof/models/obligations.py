"""A statement with one model's numbers put in, for the prover to settle."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import numpy as np
from flint import fmpq

from sltproof.models.listing import lister, listing, without_repeats
from sltproof.models.model import Model
from sltproof.models.operators import expansion
from sltproof.models.syntax import is_local, opened
from sltproof.models.values import Environment, Unsupported
from sltproof.terms import BOOL, REAL, Lam, Num, Op, Term, Var, fresh, is_op, lam
from sltproof.theory.build import FALSE, TRUE, all_of, product, total
from sltproof.theory.signatures import SIGNATURES, VARIADIC, op

_MAX_SIZE = 2_000
_JOIN: dict[str, Callable[[Iterable[Term]], Term]] = {
    "forall": all_of,
    "sum": total,
    "prod": product,
    "sup": lambda parts: op("max", *parts),
}


def with_values(model: Model, term: Term, environment: Environment | None = None) -> Term:
    """A term about real numbers alone that means what `term` means in `model`.

    Raises `Unsupported` if there is no short one.
    """
    result = _written(model, term, environment or {})
    if result.size > _MAX_SIZE:
        raise Unsupported("the statement left to prove is too long")
    return result


def _is_unknown(variable: Var) -> bool:
    return variable.is_made_up and variable.hint.startswith("?") and not is_local(variable)


def _written(model: Model, term: Term, environment: Environment) -> Term:
    endless = is_op(term, "forall", "exists") and not lister(term.children[0])
    if term.type in (REAL, BOOL) and not endless and not any(map(_is_unknown, term.free)):
        value = model.value(term, environment).item()
        if isinstance(value, fmpq):
            return Num(value)
        if term.type == BOOL and abs(value) > 0:
            return TRUE if value > 0 else FALSE
    match term:
        case Num():
            return term
        case Var() if _is_unknown(term):
            return term
        case Lam() if term.type.domain == REAL:
            x = fresh(f"?{term.hint}", REAL, term)
            return Lam(REAL, lam(x, with_values(model, term(x), environment)).body, term.hint)
        case Op(name, (domain, _)) if name in _JOIN and lister(domain):
            return _JOIN[name](_unrolled(model, term, environment))
        case Op("expect", (x,)):
            w, body = opened(x)
            return total(
                Num(weight) * with_values(model, body, {**environment, w.name: np.full(1, k)})
                for k, weight in enumerate(model.weights[:, 0])
                if _rational(weight) > 0
            )
        case Op() if (longer := expansion(term)) is not None:
            return _written(model, longer, environment)
        case Op(name, args) if name in SIGNATURES or name in VARIADIC:
            return op(name, *(with_values(model, arg, environment) for arg in args))
    raise Unsupported("the statement left to prove is not about numbers alone")


def _rational(weight: object) -> fmpq:
    if not isinstance(weight, fmpq):
        raise Unsupported("a probability is not rational")
    return weight


def _unrolled(model: Model, binder: Op, environment: Environment) -> list[Term]:
    domain, function = binder.args
    if any(map(_is_unknown, domain.free)):
        raise Unsupported("a set depends on a real variable")
    x, body = opened(function)
    found = listing(model, x.type, model.value(domain, environment))
    found = without_repeats(model, x.type, found)
    candidates = [found.at(np.full(1, k)) for k in range(found.size)]
    if not all(abs(member.item()) > 0 for _, member in candidates):
        raise Unsupported("the members of a set are not known")
    parts = [
        with_values(model, body, {**environment, x.name: value})
        for value, member in candidates
        if member.item() > 0
    ]
    if not parts and binder.name == "sup":
        raise Unsupported("a supremum is over the empty set")
    return parts
