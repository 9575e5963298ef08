"""Closed forms that the kernel has confirmed. Each is kept in the user's cache."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from hashlib import blake2b
from itertools import pairwise

from sltproof.library import compiled
from sltproof.library.bounds.algebra import tidy
from sltproof.library.bounds.estimate import DELTA, EPSILON, Estimate
from sltproof.library.bounds.inversion import ClosedForm, propose
from sltproof.terms import Term, Var, substitute
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import op

ACTUAL = Var("q'")  # the true value of a quantity whose letter only bounds it
_QUICK = 0.03  # of the prover's usual effort, before it is shown the steps

_Finder = Callable[[Var, Term, tuple[Term, ...]], ClosedForm | None]


def general_goal(estimate: Estimate, x: Var) -> tuple[Term, tuple[Term, ...]]:
    """The goal and the conditions on it. Of the values, only formulas in `x` are put in."""
    formulas = {symbol: term for symbol, term in estimate.values.items() if x in term.free}
    goal = substitute(estimate.goal, formulas)
    facts = (substitute(fact, formulas) for fact in estimate.conditions)
    # A form puts a closed form for ε or δ in its place, and must see every hypothesis on it.
    replaced = {x} & {EPSILON, DELTA}
    return goal, tuple(f for f in facts if f.free & replaced or (f.free and f.free <= goal.free))


def proposed(estimate: Estimate, x: Var) -> ClosedForm | None:
    """A closed form for `x` that nothing has confirmed yet."""
    goal, conditions = general_goal(estimate, x)
    if is_direct(estimate, x):
        return ClosedForm(x, goal.children[not estimate.is_upper], estimate.is_upper, (), ())
    return _proposed(x, goal, conditions)


def confirmed(estimate: Estimate, x: Var) -> ClosedForm | None:
    """A closed form for `x` with a kernel proof that it is enough for the goal.

    It keeps its `trail` only if the proof needs those steps.
    """
    goal, conditions = general_goal(estimate, x)
    return proposed(estimate, x) if is_direct(estimate, x) else _confirmed(x, goal, conditions)


def is_direct(estimate: Estimate, x: Var) -> bool:
    """Whether the bound's own formula gives `x`."""
    return x == estimate.target and x not in substitute(estimate.formula, estimate.values).free


def _kept(compute: _Finder) -> _Finder:
    @cache
    def finder(x: Var, goal: Term, conditions: tuple[Term, ...]) -> ClosedForm | None:
        name = _name(compute.__name__.strip("_"), x, goal, *conditions)
        # In a list, since the cache takes None for a miss.
        return compiled.kept(name, lambda: [compute(x, goal, conditions)])[0]

    return finder


@_kept
def _proposed(x: Var, goal: Term, conditions: tuple[Term, ...]) -> ClosedForm | None:
    small, large = goal.children
    return propose(x, small, large, conditions)


@_kept
def _confirmed(x: Var, goal: Term, conditions: tuple[Term, ...]) -> ClosedForm | None:
    if (form := _proposed(x, goal, conditions)) is None:
        return None
    known = (*conditions, *form.needs)
    if follows(goal, (*known, form.statement), _QUICK):
        form = replace(form, trail=())
    else:
        links = pairwise([form.statement, *form.trail, goal])
        if not all(follows(after, (*known, before)) for before, after in links):
            return None
    if x not in (EPSILON, DELTA):
        return form
    others = (*(fact for fact in known if x not in fact.free), *form.admits)
    own = (substitute(fact, {x: form.value}) for fact in conditions if x in fact.free)
    unproved = [tidy(fact) for fact in own if not follows(fact, others)]
    return replace(form, admits=(*form.admits, *unproved))


def provisos(form: ClosedForm) -> list[Term]:
    """What it takes for the closed form to hold, and for ε or δ to be just that value."""
    if form.symbol not in (EPSILON, DELTA):
        return list(form.needs)
    # A probability is at most 1 in any case.
    trivial = tidy(form.value < 1) if form.symbol == DELTA else None
    return [*form.needs, *(fact for fact in form.admits if fact != trivial)]


def slack(estimate: Estimate, quantity: Var) -> Problem | None:
    """That the formula is no worse at a value on one side of `quantity`, if the kernel agrees.

    The first hypothesis says which side. That value is called `ACTUAL`.
    """
    general = replace(estimate, values={})
    goal, conditions = general_goal(general, quantity)
    form = _proposed(quantity, goal, conditions)
    if form is None or not estimate.is_upper:
        return None
    conditions = tuple(fact for fact in conditions if estimate.target not in fact.free)
    is_inside = any(quantity in fact.free for fact in estimate.domain)
    own = [substitute(fact, {quantity: ACTUAL}) for fact in conditions if quantity in fact.free]
    side = op("ge" if form.least else "le", ACTUAL, quantity)
    problem = Problem(
        (side, *own * is_inside, *(f for f in conditions if is_inside or quantity not in f.free)),
        substitute(estimate.formula, {quantity: ACTUAL}) <= estimate.formula,
    )
    name = _name("slack", problem.claim, *problem.hypotheses)
    return (
        problem if compiled.kept(name, lambda: follows(problem.claim, problem.hypotheses)) else None
    )


def _name(kind: str, *terms: Term) -> str:
    question = b"".join(term.digest for term in terms)
    return f"bound-{kind}-{blake2b(question, digest_size=12).hexdigest()}"


def follows(claim: Term, hypotheses: tuple[Term, ...], effort: float = 1) -> bool:
    from sltproof.prover import prove

    problem = Problem(hypotheses, claim)
    attempt = prove(problem, effort=effort)
    return attempt.certifies(problem) and not attempt.assumed and not attempt.contradictory
