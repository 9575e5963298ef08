"""Reading normal forms. Arithmetic here is formal: it only proposes terms to the kernel."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from flint import fmpq

from sltproof.kernel.polynomial import (
    Exponent,
    Monomial,
    Poly,
    as_exponent,
    as_rational,
    monomial,
    monomial_term,
)
from sltproof.terms import BOOL, REAL, Num, Op, Term, Type, Var, subterms
from sltproof.theory.build import ZERO, operands

__all__ = ["Exponent", "Monomial", "Poly", "as_rational", "monomial_term"]

_TRANSPARENT = frozenset(
    {"add", "mul", "abs", "indicator", "le", "lt", "and", "or", "not", "implies", "true", "false"}
)


@lru_cache(maxsize=1 << 14)
def read(term: Term) -> Poly:
    """The polynomial that a normal form spells."""
    pairs = []
    for summand in operands("add", term):
        coefficient, powers = fmpq(1), {}
        for factor in operands("mul", summand):
            match factor:
                case Num(value):
                    coefficient *= value
                case Op("pow", (base, Num(value))):
                    powers[base] = as_exponent(value)
                case _:
                    powers[factor] = 1
        pairs.append((monomial(powers.items()), coefficient))
    return Poly.of(sorted(pairs, key=lambda pair: [(a.digest, e) for a, e in pair[0]]))


def times(*polys: Poly) -> Poly:
    result = Poly.number(1)
    for poly in polys:
        result = Poly.of(
            (merged(left, right), a * b) for left, a in result.items() for right, b in poly.items()
        )
    return result


def merged(left: Monomial, right: Monomial) -> Monomial:
    powers = dict(left)
    for atom, exponent in right:
        powers[atom] = powers.get(atom, 0) + exponent
    return monomial(powers.items())


def raised(powers: Monomial, exponent: Exponent) -> Monomial:
    return tuple((atom, e * exponent) for atom, e in powers)


def divided(poly: Poly, powers: Monomial, coefficient: fmpq | int = 1) -> Poly:
    return times(poly, Poly({raised(powers, -1): 1 / fmpq(coefficient)}))


def mentions(powers: Monomial, variable: Var) -> bool:
    return any(variable in atom.free for atom, _ in powers)


def separated(powers: Monomial, variable: Var) -> tuple[Monomial, Monomial]:
    """The factors that mention `variable`, and the others."""
    varying = tuple(power for power in powers if variable in power[0].free)
    return varying, tuple(power for power in powers if variable not in power[0].free)


def linear_in(poly: Poly, atom: Term) -> tuple[Poly, Poly] | None:
    """The slope and the rest, if `atom` is a factor only to the first power."""
    if any(a == atom and e != 1 for powers in poly for a, e in powers):
        return None
    with_atom = poly.where(lambda powers: (atom, 1) in powers)
    return divided(with_atom, ((atom, 1),)), poly - with_atom


def comparison(statement: Term) -> tuple[str, Term] | None:
    """The relation (le, lt or eq) in which 0 stands to a term, if the statement is one."""
    match statement:
        case Op("le" | "lt" | "eq" as name, (left, right)) if left.type == REAL:
            if left == ZERO:
                return name, right
            return name, left if name == "eq" and right == ZERO else right - left
        case Op("ge" | "gt" as name, (left, right)):
            return {"ge": "le", "gt": "lt"}[name], left - right
    return None


@lru_cache(maxsize=1 << 14)
def atoms(term: Term) -> tuple[Term, ...]:
    """The subterms that arithmetic treats as unknowns, in a fixed order."""
    return tuple(sorted(set(_atoms(term)), key=lambda atom: atom.digest))


def _atoms(term: Term) -> Iterator[Term]:
    match term:
        case Num():
            return
        case Op("pow", (base, Num())):
            yield from atoms(base)
        case Op(name, args) if name in _TRANSPARENT or (
            name == "eq" and args[0].type in (REAL, BOOL)
        ):
            for arg in args:
                yield from atoms(arg)
        case Op("integer", (number,)):
            yield from atoms(number)
        case _:
            yield term


@lru_cache(maxsize=1 << 14)
def deep_atoms(term: Term) -> tuple[Term, ...]:
    """`atoms`, and those of the arguments of exp, log and the like, but none under a binder."""
    found: dict[Term, None] = {}
    for atom in atoms(term):
        found[atom] = None
        for child in atom.children:
            if child.type == REAL:
                found.update(dict.fromkeys(deep_atoms(child)))
    return tuple(found)


@lru_cache(maxsize=1 << 12)
def operators(term: Term) -> frozenset[str]:
    return frozenset(part.name for part in subterms(term) if isinstance(part, Op))


def argument_types(type_: Type) -> list[Type]:
    return [type_.domain, *argument_types(type_.codomain)] if type_.is_function else []
