"""Signs and ranges of elementary functions."""

from __future__ import annotations

from sltproof.prover.context import Offers
from sltproof.prover.derived import instance


def _by(axiom: str) -> Offers:
    return lambda _, atom: iter([instance(axiom, *atom.args)])


def _where_defined(axiom: str) -> Offers:
    return lambda context, atom: iter([context.use(axiom, *atom.args)])


SCALAR_FACTS = {
    "exp": _by("exp_sign"),
    "log": _by("log_sign"),
    "floor": _by("floor_bounds"),
    "pow": _by("power_nonnegative"),
    "sin": _by("circle"),
    "cos": _by("circle"),
    "factorial": _where_defined("factorial_sign"),
    "binomial": _where_defined("binomial_sign"),
}
