"""sympy's assumptions, such as `positive=True`, as statements."""

from __future__ import annotations

from collections.abc import Callable

import sympy
from sympy.core.function import AppliedUndef

from sltproof.symbolic.nodes import (
    Expression,
    Function,
    NotExpressible,
    Variable,
    operate,
)

_ASSUMPTIONS: dict[str, Callable[[Expression], Expression]] = {
    "integer": lambda x: operate("integer", x),
    "even": lambda x: operate("integer", x / 2),
    "odd": lambda x: operate("integer", (x + 1) / 2),
    "positive": lambda x: operate("gt", x, 0),
    "negative": lambda x: operate("lt", x, 0),
    "nonnegative": lambda x: operate("ge", x, 0),
    "nonpositive": lambda x: operate("le", x, 0),
    "nonzero": lambda x: operate("ne", x, 0),
    "zero": lambda x: operate("eq", x, 0),
}
_TRUE_OF_ALL_REALS = frozenset({"commutative", "real", "extended_real", "finite"})


def assumed_of(value: Expression, symbol: Expression) -> Expression:
    """What the sympy assumptions on `symbol` say of `value`."""
    stated = dict(symbol._assumptions_orig if symbol.is_Symbol else symbol.func._kwargs)
    facts = []
    for name, holds in stated.items():
        if holds and name in _ASSUMPTIONS:
            facts.append(_ASSUMPTIONS[name](value))
        elif holds is False and name in _ASSUMPTIONS:
            facts.append(operate("not", _ASSUMPTIONS[name](value)))
        elif holds is not None and not (holds and name in _TRUE_OF_ALL_REALS):
            raise NotExpressible(f"the assumption {name}={holds} on {symbol} is not supported")
    return operate("and", sympy.true, *facts)


def declarations(whole: Expression) -> list[Expression]:
    """What the symbols, indices and functions in `whole` were declared to be."""
    symbols = sorted(whole.atoms(sympy.Symbol), key=lambda symbol: symbol.name)
    facts = [assumed_of(x, x) for x in symbols if not isinstance(x, Variable)]
    for index in sorted(whole.atoms(sympy.Idx), key=str):
        facts.append(operate("integer", index.label))
        ends = [(index.lower, index.label), (index.label, index.upper)]
        facts += [operate("le", *end) for end in ends if None not in end and sympy.oo not in end]
    for entry in sorted(whole.atoms(sympy.Indexed, AppliedUndef), key=str):
        indexed = isinstance(entry, sympy.Indexed)
        places = [Variable(f"i{k} ") for k in range(len(entry.indices if indexed else entry.args))]
        general = entry.base[tuple(places)] if indexed else entry.func(*places)
        fact = assumed_of(general, _carrier(entry.base) if indexed else entry)
        if len(fact.args) > 2:
            for place in places:
                fact = operate("forall", sympy.Reals, Function(place, fact))
            facts.append(fact)
    return list(dict.fromkeys(facts))


def _carrier(base: Expression) -> Expression:
    """A symbol with the supported assumptions of an IndexedBase, which keeps only their closure."""
    known = base.assumptions0
    for name in ("prime", "composite", "irrational", "imaginary", "transcendental", "rational"):
        if known.get(name) and not (name == "rational" and known.get("integer")):
            raise NotExpressible(f"the assumption {name}=True on {base} is not supported")
    return sympy.Dummy(**{name: known[name] for name in _ASSUMPTIONS if name in known})
