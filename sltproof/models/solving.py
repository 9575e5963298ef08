"""Solving a relation for a subterm that occurs once in it, or in a simple way."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sltproof.models.memory import remembered
from sltproof.models.syntax import inequality, is_affine, separate
from sltproof.terms import Num, Op, Term, Var, is_op, substitute
from sltproof.theory.build import ONE, TRUE, ZERO, all_of, exp, log, operands, product, total
from sltproof.theory.signatures import op


@dataclass(frozen=True)
class Solution:
    """Where `value` is defined and `valid` holds, putting it for the target makes both sides
    equal. `slope` has the sign of the change in (left - right) as the target rises through it."""

    value: Term
    slope: Term = ONE
    valid: Term = TRUE
    # False for the negative root of |x| = c when an inequality leaves a choice between the two.
    binding: Term = TRUE


def contains(term: Term, target: Term) -> bool:
    if not target.free <= term.free:
        return False
    return term == target or any(contains(child, target) for child in term.children)


@remembered
def solutions(left: Term, right: Term, target: Term) -> list[Solution]:
    if contains(left, target) == contains(right, target):
        return []
    if contains(left, target):
        return list(_invert(left, target, Solution(right)))
    return list(_invert(right, target, Solution(left, Num(-1))))


def boundaries(relation: Term, target: Term) -> list[Solution]:
    """Where an inequality turns; it holds below a solution of positive slope."""
    sides = inequality(relation)
    return solutions(sides[0], sides[1], target) if sides else []


def closed_root(excess: Term, x: Var) -> Term | None:
    """For an affine function, or a sum of two exponentials. It is a root wherever it is defined."""

    def at(term: Term, value: Term) -> Term:
        return substitute(term, {x: value})

    if is_affine(excess, x):
        return at(excess, ZERO) / (at(excess, ZERO) - at(excess, ONE))
    parts = [part for part in operands("add", excess) if part != ZERO]
    factors = [separate("mul", part, x)[1] for part in parts]
    if len(parts) != 2 or not all(is_exponential(f, x) for moving in factors for f in moving):
        return None
    exponents = (total(factor.children[0] for factor in moving) for moving in factors)
    first, second = (at(exponent, ONE) - at(exponent, ZERO) for exponent in exponents)
    return log(-at(parts[0], ZERO) / at(parts[1], ZERO)) / (second - first)


def is_exponential(term: Term, x: Var) -> bool:
    return is_op(term, "exp") and is_affine(term.children[0], x)


def is_even(term: Term) -> bool:
    match term:
        case Op("pow", (_, Num(power))):
            return bool(power.q == 1 and power.p % 2 == 0)
    return is_op(term, "abs")


def _invert(term: Term, target: Term, goal: Solution) -> Iterator[Solution]:
    if term == target:
        yield goal
        return
    if not isinstance(term, Op):
        return
    holding = [arg for arg in term.args if contains(arg, target)]
    others = [arg for arg in term.args if not contains(arg, target)]
    if len(holding) != 1:
        return
    for k, (value, slope, valid) in enumerate(_undo(term, holding[0], others, goal.value)):
        slope = goal.slope if slope == ONE else goal.slope * slope
        binding = all_of([goal.binding, slope < 0 if k else TRUE])
        inner = Solution(value, slope, all_of([goal.valid, valid]), binding)
        yield from _invert(holding[0], target, inner)


def _undo(term: Op, inner: Term, others: list[Term], value: Term) -> list[tuple[Term, Term, Term]]:
    # As a condition, `x² ≥ 0` would itself be solved, and keep x from being negative.
    has_roots = TRUE if is_even(value) else value >= 0
    match term.name, others:
        case "add", _:
            rest = total(others)
            return [(-rest if value == ZERO else value - rest, ONE, TRUE)]
        case "mul", _ if ZERO not in others:
            return [(value / product(others), product(others), TRUE)]
        case "exp", _:
            return [(log(value), ONE, TRUE)]
        case "log", _:
            return [(exp(value), ONE, TRUE)]
        case "abs", _:
            return [(value, ONE, has_roots), (-value, Num(-1), has_roots)]
        case "pow", [base] if inner is term.args[1]:
            return [(log(value) / log(base), log(base), TRUE)]
        case "pow", [Num(exponent) as power] if exponent == -1:
            return [(1 / value, power, TRUE)]
        case "pow", [Num(exponent) as power] if exponent.q == 1 and exponent.p % 2 == 0:
            root = value ** (1 / power)
            return [(root, power, has_roots), (-root, -power, has_roots)]
        case "pow", [power]:
            return [(value ** (1 / power), power, op("ge", value, 0))]
    return []
