"""Products, powers, exp, log and abs of polynomials, in a canonical form.

Every function is total: 0 to a negative power is 0, and so is a fractional power of a negative
number. Users never see these values, since what they write must be defined. A law that needs a
sign is used only when `holds` has a proof of it.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import floor, lcm

from flint import fmpq, fmpq_mpoly_ctx, fmpz

from sltproof.kernel.polynomial import (
    Exponent,
    Monomial,
    Poly,
    as_exponent,
    as_rational,
    monomial,
    monomial_term,
)
from sltproof.terms import Num, Term, Var, is_op, substitute
from sltproof.theory.build import ZERO, eq
from sltproof.theory.signatures import op

MOST_MONOMIALS = 1500
MOST_BITS = 8000
_HIGHEST_EXPANDED = 12
_HIGHEST_FACTORED = 60

Factors = list[tuple[Poly, Exponent]]


class TooLarge(Exception):
    """A normal form would be too large to be of use."""


class Algebra:
    def __init__(self, holds: Callable[[Term], bool], expand: Callable[[Term], Poly]) -> None:
        self._holds, self._expand = holds, expand

    def positive(self, poly: Poly) -> bool:
        return self._signed(poly, strict=True)

    def nonnegative(self, poly: Poly) -> bool:
        return self._signed(poly, strict=False)

    def _signed(self, poly: Poly, strict: bool) -> bool:
        if (value := poly.constant()) is not None:
            return bool(value > 0 if strict else value >= 0)
        return self._holds(op("lt" if strict else "le", ZERO, poly.term()))

    def _atom_nonnegative(self, atom: Term) -> bool:
        plain = isinstance(atom, Num) or is_op(atom, "exp", "abs", "indicator")
        return plain or self._holds(atom >= 0)

    def _atom_nonzero(self, atom: Term) -> bool:
        plain = isinstance(atom, Num) or is_op(atom, "exp")
        return plain or self._holds(atom > 0) or self._holds(~eq(atom, 0))

    def product(self, *polys: Poly) -> Poly:
        result = polys[0]
        for poly in polys[1:]:
            if len(result) * len(poly) > 4 * MOST_MONOMIALS:
                raise TooLarge
            result = Poly.of(
                (powers, a * b * c)
                for left, a in result.items()
                for right, b in poly.items()
                for powers, c in self._times(left, right).items()
            )
            if len(result) > MOST_MONOMIALS:
                raise TooLarge
        return result

    def _times(self, left: Monomial, right: Monomial) -> Poly:
        powers, guards, merged = dict(left), [], False
        for atom, exponent in right:
            if atom not in powers:
                powers[atom] = exponent
                continue
            powers[atom] = total = powers[atom] + exponent
            merged = True
            # x^a x^b is x^(a+b) except where one side is 0 by convention and the other is not.
            if (
                exponent.denominator > 1
                and total.denominator == 1
                and not self._atom_nonnegative(atom)
            ):
                guards.append(atom >= 0)
            if total == 0 and not self._atom_nonzero(atom):
                guards.append(~eq(atom, 0))
        if not merged:
            return Poly({monomial(powers.items()): fmpq(1)})
        indicators = [self._expand(op("indicator", guard)) for guard in guards]
        return self.product(self._reduced(powers), *indicators)

    def _reduced(self, powers: dict[Term, Exponent]) -> Poly:
        """The monomial, with whole powers of numbers, sums and absolute values multiplied out."""
        kept: dict[Term, Exponent] = {}
        coefficient, expanded = fmpq(1), []
        for atom, exponent in powers.items():
            whole = floor(exponent)
            if isinstance(atom, Num):
                coefficient *= _rational_power(atom.value, whole)
                kept[atom] = exponent - whole
            elif is_op(atom, "indicator") and exponent:
                kept[atom] = 1
            elif is_op(atom, "abs") and exponent and exponent % 2 == 0:
                expanded.append(self.power(self._expand(atom.children[0]), whole))
            elif is_compound(atom) and 1 <= whole <= _HIGHEST_EXPANDED:
                if exponent == whole or self._atom_nonnegative(atom):
                    expanded += [self._expand(atom)] * whole
                    exponent -= whole
                kept[atom] = exponent
            else:
                kept[atom] = exponent
        return self.product(Poly({monomial(kept.items()): coefficient}), *expanded)

    def _raised(self, base: Poly, exponent: Exponent) -> Poly:
        """`base` as one atom, to a power."""
        return self._reduced({base.term(): exponent})

    def power(self, base: Poly, exponent: Exponent) -> Poly:
        if exponent == 0:
            return Poly.number(1)
        if not base or exponent == 1:
            return base
        whole = exponent.denominator == 1
        if whole and 0 < exponent <= _HIGHEST_EXPANDED:
            return self.product(*[base] * int(exponent))
        coefficient, factors = self.factor(base)
        if coefficient == 0:
            return Poly()
        if whole:
            parts = [self._raised(factor, k * exponent) for factor, k in factors]
            return self.product(Poly.number(_rational_power(coefficient, int(exponent))), *parts)
        evident = coefficient > 0 and all(k % 2 == 0 or self.nonnegative(f) for f, k in factors)
        if not evident and not self.nonnegative(base):
            # A negative number is no atom: its fractional powers are 0.
            return Poly() if base.constant() is not None else self._raised(base, exponent)
        parts = [self._raised(self._size(factor), k * exponent) for factor, k in factors]
        primes = _prime_powers(abs(coefficient))
        return self.product(self._reduced({Num(p): k * exponent for p, k in primes}), *parts)

    def _size(self, factor: Poly) -> Poly:
        return factor if self.nonnegative(factor) else Poly.atom(op("abs", factor.term()))

    def absolute(self, poly: Poly) -> Poly:
        coefficient, factors = self.factor(poly)
        parts = [self._raised(self._size(factor), k) for factor, k in factors]
        return self.product(Poly.number(abs(coefficient)), *parts)

    def same_sign(self, poly: Poly) -> Poly:
        """A polynomial with the sign of `poly`, rid of denominators and of positive factors."""
        coefficient, factors = self.factor(poly)
        parts = [
            self.power(factor, 2 if k % 2 == 0 else 1)
            for factor, k in factors
            if not self.positive(factor)
        ]
        return self.product(Poly.number(coefficient), *parts)

    def logarithm(self, poly: Poly) -> Poly:
        coefficient, factors = self.factor(poly)
        evident = coefficient > 0 and all(self.positive(factor) for factor, _ in factors)
        if not evident and (coefficient == 0 or not self.positive(poly)):
            return Poly.atom(op("log", poly.term()))
        result = Poly()
        for prime, k in _prime_powers(abs(coefficient)):
            result += Poly.atom(op("log", prime)).scaled(k)
        for factor, exponent in factors:
            base = self._size(factor).term()
            value = self._expand(base.children[0]) if is_op(base, "exp") else None
            if value is None:
                value = Poly.atom(op("log", base))
            result += value.scaled(as_rational(exponent))
        return result

    def exponential(self, poly: Poly) -> Poly:
        parts = [Poly.number(1)]
        for powers, coefficient in poly.items():
            argument, exponent = monomial_term(powers), as_exponent(coefficient)
            if is_op(argument, "log") and self.positive(base := self._expand(argument.children[0])):
                parts.append(self.power(base, exponent))
            else:
                parts.append(Poly.atom(op("exp", argument), exponent))
        return self.product(*parts)

    def factor(self, poly: Poly) -> tuple[fmpq, Factors]:
        """`poly` as a rational times powers of factors, positive where that is known.

        Only a nonnegative factor has a fractional exponent.
        """
        factors: Factors = []
        seen: set[Term] = set()
        while atoms := [atom for atom in poly.atoms() if atom not in seen]:
            atom = max(atoms, key=lambda candidate: candidate.size)
            seen.add(atom)
            exponents = [dict(powers).get(atom, 0) for powers in poly]
            least = min(exponents)
            if least < 0 and len(poly) > 1 and is_compound(atom):
                least = floor(least)
            if least == 0 or not self._can_take_out(atom, exponents):
                continue
            factors.append((self._expand(atom) if is_compound(atom) else Poly.atom(atom), least))
            poly = Poly.of(
                pair
                for (powers, c), exponent in zip(poly.items(), exponents, strict=True)
                for pair in self._reduced({**dict(powers), atom: exponent - least})
                .scaled(c)
                .items()
            )
        if not poly:
            return fmpq(0), []
        coefficient, irreducible = self._irreducible_factors(poly)
        result: Factors = []
        for factor, k in factors + irreducible:
            if k.denominator == 1 and self._faces_backwards(factor):
                factor, coefficient = -factor, -coefficient if k % 2 else coefficient
            result.append((factor, k))
        return coefficient, result

    def _can_take_out(self, atom: Term, exponents: list[Exponent]) -> bool:
        if any(e.denominator > 1 for e in exponents) and not self._atom_nonnegative(atom):
            return False
        return 0 not in exponents or self._atom_nonzero(atom)

    def _faces_backwards(self, factor: Poly) -> bool:
        if self.nonnegative(factor):
            return False
        return self.nonnegative(-factor) or leads_negative(factor)

    def _irreducible_factors(self, poly: Poly) -> tuple[fmpq, Factors]:
        if (value := poly.constant()) is not None:
            return value, []
        # Each atom gives one generator, a root of it, if all its powers are powers of that root.
        steps: dict[Term, Exponent] = {}
        for atom in poly.atoms():
            exponents = [e for powers in poly for a, e in powers if a == atom]
            root = lcm(*(e.denominator for e in exponents))
            small = min(exponents) > 0 and max(exponents) * root <= _HIGHEST_FACTORED
            if not small or (root > 1 and not self._atom_nonnegative(atom)):
                return poly.content(), [(poly.scaled(1 / poly.content()), 1)]
            steps[atom] = Fraction(1, root) if root > 1 else 1
        ring = fmpq_mpoly_ctx.get(("x", len(steps)))
        degrees = {
            tuple(dict(powers).get(atom, 0) // step for atom, step in steps.items()): c
            for powers, c in poly.items()
        }
        coefficient, found = ring.from_dict(degrees).factor()

        def restored(degree: tuple[int, ...]) -> Poly:
            pairs = zip(steps.items(), degree, strict=True)
            return self._reduced({atom: step * int(d) for (atom, step), d in pairs})

        return coefficient, [
            (sum((restored(d).scaled(c) for d, c in factor.terms()), Poly()), int(k))
            for factor, k in found
        ]


def is_compound(atom: Term) -> bool:
    """Is this atom a polynomial that a power keeps from being multiplied out?"""
    if is_op(atom, "pow"):
        return isinstance(atom.children[1], Num)
    return is_op(atom, "add", "mul")


def leads_negative(poly: Poly) -> bool:
    """Exactly one of a nonzero polynomial and its negative does."""
    return bool(poly[min(poly, key=lambda powers: _anonymous(monomial_term(powers)))] < 0)


def _rational_power(base: fmpq, exponent: int) -> fmpq:
    if (base.height_bits() - 1) * abs(exponent) > MOST_BITS:
        raise TooLarge
    return base**exponent


def _prime_powers(number: fmpq) -> list[tuple[fmpq, int]]:
    """A positive rational as a product of powers. A hard cofactor is left whole."""
    return [
        (fmpq(prime), sign * int(k))
        for part, sign in ((number.p, 1), (number.q, -1))
        for prime, k in fmpz(part).factor_smooth(12)
    ]


@lru_cache(maxsize=4096)
def _anonymous(term: Term) -> bytes:
    """An ordering that does not depend on the name under which a binder was opened."""
    opened = {v: Var("%", v.type) for v in term.free if v.is_made_up}
    return substitute(term, opened).digest + term.digest
