"""The sympy face of the logic: write statements as a textbook does, and turn them into terms.

    >>> X, a = random_variable("X"), real("a")
    >>> markov = P(X >= a) <= E(X) / a

Besides the names below, every operator of `sltproof.theory.signatures` can be imported from
here under its own name, such as `independent`, `martingale` or `covering_number`.
"""

from __future__ import annotations

import functools  # not `partial` itself, which would hide the operator of that name
from collections.abc import Callable

from sltproof.symbolic.declare import (
    Lambda,
    define,
    element,
    event,
    function,
    member,
    random_family,
    random_variable,
    real,
    sequence,
    set_of,
)
from sltproof.symbolic.from_terms import from_term
from sltproof.symbolic.nodes import Expression, NotExpressible, operate
from sltproof.symbolic.notation import (
    Abs,
    And,
    E,
    Eq,
    Exists,
    ForAll,
    If,
    Implies,
    In,
    Inf,
    Integral,
    Limit,
    Max,
    Min,
    Ne,
    Not,
    Or,
    P,
    Product,
    Reals,
    SetOf,
    Sum,
    Sup,
    between,
    bounded_variable,
    everything,
    iid,
    integers,
    interval,
    joint,
    listed,
    signs,
    sqrt,
    surely,
)
from sltproof.symbolic.to_terms import to_problem, to_term
from sltproof.terms import BOOL, REAL, function_type, pair_type, set_type, sort
from sltproof.theory.signatures import SIGNATURES

__all__ = [
    "BOOL", "REAL", "Abs", "And", "E", "Eq", "Exists", "Expression", "ForAll", "If", "Implies",
    "In", "Inf", "Integral", "Lambda", "Limit", "Max", "Min", "Ne", "Not", "NotExpressible", "Or",
    "P", "Product", "Reals", "SetOf", "Sum", "Sup", "between", "bounded_variable", "define",
    "element", "event", "everything", "from_term", "function", "function_type", "iid", "integers",
    "interval", "joint", "listed", "member", "pair_type", "random_family", "random_variable",
    "real", "sequence", "set_of", "set_type", "signs", "sort", "sqrt", "surely", "to_problem",
    "to_term",
]  # fmt: skip


def __getattr__(name: str) -> Callable[..., Expression]:
    if name not in SIGNATURES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return functools.partial(operate, name)


def __dir__() -> list[str]:
    return sorted({*__all__, *SIGNATURES})
