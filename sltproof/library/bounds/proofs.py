"""The proof of a form of a bound, from the claim that the bound was read from."""

from __future__ import annotations

from itertools import pairwise

from sltproof.library.bounds import closed_forms, comparisons
from sltproof.library.bounds.comparisons import Chance
from sltproof.library.bounds.derivations import (
    Derived,
    Fact,
    Writer,
    at_hand,
    have,
    implication,
    is_provable,
    suppose,
    weakening,
)
from sltproof.library.bounds.estimate import DELTA, EPSILON, Estimate
from sltproof.library.bounds.forms import Form
from sltproof.library.bounds.instances import Instance
from sltproof.library.bounds.recognition import chance_of
from sltproof.library.steps import Step
from sltproof.symbolic.to_terms import AMBIENT
from sltproof.terms import Term, Var, substitute
from sltproof.theory.build import eq
from sltproof.theory.problem import Problem


def instance_of(source: Fact, instance: Instance) -> Fact:
    problem = Problem(instance.hypotheses, instance.claim)
    if problem == source.problem:
        return source
    return Derived(problem, lambda w: [w.use(source, instance.values, sorts=instance.sorts)])


def _sufficiency(form: Form) -> Derived | None:
    """The lemma in numbers that the form rests on, as `closed_forms` confirmed it."""
    closed = form.closed
    if closed is None or closed_forms.is_direct(form.estimate, closed.symbol):
        return None
    goal, conditions = closed_forms.general_goal(form.estimate, closed.symbol)
    known = (*conditions, *closed.needs)
    if not closed.trail:
        return Derived(Problem((*known, closed.statement), goal))
    links = [
        Derived(Problem((*known, before), after))
        for before, after in pairwise([closed.statement, *closed.trail, goal])
    ]
    return Derived(
        Problem((*known, closed.statement), goal), lambda w: [w.use(x, {}) for x in links]
    )


def in_full(estimate: Estimate) -> Term:
    """The formula with its quantities written out."""
    return substitute(estimate.formula, dict(estimate.defined))


def proved(form: Form, source: Fact) -> Derived:
    """The form with its proof. What the prover cannot show of a quantity becomes a hypothesis."""
    estimate, values = form.estimate, form.values
    general, lemma = instance_of(source, estimate.instance), _sufficiency(form)
    hypotheses = list(form.hypotheses)
    for parameter in estimate.parameters:
        for fact in parameter.facts if lemma and parameter.is_own_notation else ():
            fact = substitute(fact, values)
            hypotheses += [fact] * (bool(fact.free) and not is_provable(fact, hypotheses))

    def steps(writer: Writer) -> list[Step]:
        opening = [writer.use(lemma, values)] if lemma else []
        opening.append(writer.use(general, _own(form)))
        formula = _same_formula(form, writer)
        if estimate.kind == "plain":
            known = comparisons.asserted(estimate.instance.claim)
            assert known is not None
            return [*opening, *implication(known.at(_own(form)), form.comparison, *formula)]
        moved = EPSILON if estimate.kind == "tail" else DELTA
        stated, level, of_failure = chance_of(estimate.instance.claim, moved)
        given = Chance(stated.at(_own(form)), substitute(level, _own(form)), of_failure)
        wanted = Chance(form.comparison, values[DELTA], form.name == "tail")
        if estimate.kind == "tail":
            return [*opening, *formula, *weakening(given, wanted)]
        done = [*opening, *weakening(given, wanted, *formula)]
        if lemma and form.closed and form.closed.symbol == DELTA:
            certain = values[DELTA] >= 1
            return [suppose(c, *s, have(form.claim)) for c, s in ((~certain, done), (certain, []))]
        return done

    return Derived(Problem(tuple(hypotheses), form.claim), steps)


def _own(form: Form) -> dict[Var, Term]:
    """The values of the symbols that the theorem itself has."""
    return {p.symbol: form.values[p.symbol] for p in form.estimate.parameters if p.meaning is None}


def _same_formula(form: Form, writer: Writer) -> list[Step]:
    """That the theorem's formula is no worse than the form's, in which quantities have letters."""
    estimate, outcome = form.estimate, form.comparison.outcome
    here: dict[Var, Term] = {} if outcome is None else {outcome: AMBIENT}
    values = {symbol: substitute(term, here) for symbol, term in form.values.items()}
    meanings = {x: substitute(substitute(m, _own(form)), here) for x, m in estimate.defined}
    steps, guards = list[Step](), at_hand(form.comparison).guards
    reached = {**values, **meanings}
    for symbol, meaning in meanings.items():
        if meaning == values[symbol]:
            continue
        before, reached = reached, {**reached, symbol: values[symbol]}
        is_local = not estimate.comparison.local.isdisjoint(dict(estimate.defined)[symbol].free)
        room = (
            is_local
            and eq(meaning, values[symbol]) not in guards
            and closed_forms.slack(estimate, symbol)
        )
        if room:
            monotony = Derived(room)
            steps.append(writer.use(monotony, {**reached, closed_forms.ACTUAL: meaning}))
        else:
            steps.append(have(eq(*(substitute(estimate.formula, x) for x in (before, reached)))))
    return steps
