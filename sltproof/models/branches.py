"""The same problem, written so that solving a hypothesis finds its other branch.

`x² = 4` is met by putting 2 for x, `1/x < 1` by keeping x above 1, and `xy = xz` by dividing by x.
Each branch adds a hypothesis, or replaces a term by one with the same value and the same domain,
so its counterexamples are the problem's own.
"""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import replace

from sltproof.models.solving import is_even
from sltproof.models.syntax import inequality
from sltproof.terms import (
    REAL,
    Lam,
    Num,
    Op,
    Term,
    Var,
    is_op,
    map_children,
    spine,
    substitute,
    subterms,
)
from sltproof.theory.build import ZERO, conjuncts, eq, forall, open_binder
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import op


def other_branches(problem: Problem) -> Iterator[Problem]:
    """For each hypothesis taken on one side of 0 alone, then each factor that may be cancelled."""
    stated = [part for hypothesis in problem.hypotheses for part in conjuncts(hypothesis)]
    ordered = list(filter(None, map(inequality, stated)))
    signed = {high for low, high, _ in ordered if isinstance(low, Num) and low.value >= 0}
    for at, hypothesis in enumerate(stated):
        if (mirrored := _in_statement(hypothesis, signed)) != hypothesis:
            yield replace(problem, hypotheses=(*stated[:at], mirrored, *stated[at + 1 :]))
    solved = filter(_is_implicit_equation, stated)
    products = (part for each in solved for part in subterms(each) if is_op(part, "mul", "pow"))
    factors = (factor for part in products for factor in part.children if isinstance(factor, Var))
    for factor in dict.fromkeys(factors):
        if factor.type == REAL and not any(factor == high for _, high, strict in ordered if strict):
            rest = (substitute(each, {factor: ZERO}) for each in stated)
            yield replace(problem, hypotheses=(eq(factor, 0), *rest))


def _in_statement(statement: Term, signed: Set[Term]) -> Term:
    if is_op(statement, "forall"):
        domain, (variable, _, body) = statement.children[0], open_binder(statement)
        mirrored = _in_statement(body, signed)
        return statement if mirrored == body else forall(variable, domain, mirrored)
    sides = inequality(statement)
    if sides is not None and is_even(sides[0]):  # `|x| ≤ c` is solved on both sides
        return statement
    if sides is None and not _is_implicit_equation(statement):
        return statement
    return map_children(statement, lambda side: _mirrored(side, signed))


def _is_implicit_equation(statement: Term) -> bool:
    """One with a symbol for its left side only defines that symbol."""
    if not is_op(statement, "eq") or statement.children[0].type != REAL:
        return False
    return not isinstance(spine(statement.children[0])[0], Var)


def _mirrored(term: Term, signed: Set[Term]) -> Term:
    if not isinstance(term, Op) or any(isinstance(child, Lam) for child in term.children):
        return term
    if term.args and not _is_nonnegative(inner := term.args[0], signed):
        if is_even(term):
            return op(term.name, -inner, *term.args[1:])
        if term.name == "pow" and term.args[1] == Num(-1):
            return inner / inner**2  # it occurs twice, so it is sampled and not solved for
    return map_children(term, lambda child: _mirrored(child, signed))


def _is_nonnegative(term: Term, signed: Set[Term]) -> bool:
    if term in signed or not term.free or is_op(term, "exp", "abs", "norm", "prob", "variance"):
        return True
    if is_op(term, "add", "mul"):
        return all(
            part.value >= 0 if isinstance(part, Num) else _is_nonnegative(part, signed)
            for part in term.children
        )
    return is_op(term, "pow") and _is_nonnegative(term.children[0], signed)
