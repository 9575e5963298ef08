"""Probabilities: inclusion of events, and the union bound."""

from __future__ import annotations

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context, Proofs
from sltproof.prover.derived import instance, obtained
from sltproof.prover.polys import Poly, comparison, deep_atoms, linear_in, read
from sltproof.prover.structure.averages import Average
from sltproof.prover.structure.focus import DOWN, UP, Focus, trend
from sltproof.terms import Op, Term, is_op, lam, open_function, replace
from sltproof.theory.build import OUTCOMES, any_of, conjuncts, eq, exists, log, total
from sltproof.theory.signatures import op

EXPECTATION = Average("expect", OUTCOMES)
_MOST_EVENTS = 10


def without_exponentials(context: Context, indicator: Op) -> Proof | None:
    """The event exp(λX) ≥ exp(λt) is the event X ≥ t."""
    test = comparison(indicator.args[0])
    slack = read(test[1]) if test else Poly()
    if not test or len(slack) != 2 or not any(is_op(atom, "exp") for atom in slack.atoms()):
        return None
    large = Poly({powers: c for powers, c in slack.items() if c > 0})
    sides = (large - slack).term(), large.term()
    if not all(context.show(side > 0) for side in sides):
        return None
    exponents = [context.normal(log(side)) for side in sides]
    simpler = context.simplifier.clear(context.normal(op(test[0], *exponents)))
    order = context.normalized(instance("exp_increasing", *exponents))
    same = eq(indicator, op("indicator", simpler.conclusion.children[1]))
    return context.work.decide(same, [order, simpler], 10)[0]


def event_of(context: Context, atom: Term) -> Term | None:
    """The event, at the context's arbitrary outcome, if `atom` is its probability."""
    if is_op(atom, "expect"):
        value = atom.children[0](EXPECTATION.enter(context)[0])
        if is_op(value, "indicator"):
            return value.children[0]
    return None


def _opposite(event: Term) -> Term:
    return event.children[0] if is_op(event, "not") else ~event


def _indicator(event: Term) -> Term:
    """A complement keeps the atom of its event, where normalising would flip the comparison."""
    return 1 - op("indicator", event.children[0]) if is_op(event, "not") else op("indicator", event)


def unlikely(focus: Focus, atom: Term) -> list[Term]:
    """The events, `atom`'s or its complement, whose probability the goal wants small."""
    event = event_of(focus.context, atom)
    if event is None:
        return []
    wanted = focus.wanted(atom)
    return [event] * (wanted != UP) + [~event] * (wanted != DOWN)


def covers(focus: Focus) -> Proofs:
    """An event that should be unlikely lies in a union of events that are."""
    context = focus.context
    chances = [atom for atom in focus.structured() if event_of(context, atom) is not None][
        :_MOST_EVENTS
    ]
    for atom in chances:
        for event in (
            unlikely(focus, atom) if atom in focus.own or focus.wanted(atom) == DOWN else ()
        ):
            # What the goal wants small, it knows nothing of; the complement is what a fact bounds.
            others = [
                _opposite(e) for other in chances if other != atom for e in unlikely(focus, other)
            ]
            others = [
                e
                for e in dict.fromkeys(others)
                if not e.free.isdisjoint(event.free - {EXPECTATION.enter(context)[0]})
            ] or others
            yield from _covered(context, event, others)
    for atom in focus.structured():
        if chances and atom.name == "expect" and atom not in chances and not context.show(atom > 0):
            yield context.use("expect_zero", *atom.args)


def _covered(context: Context, event: Term, others: list[Term]) -> Proofs:
    _, inner = EXPECTATION.enter(context)

    def included(parts: list[Term]) -> Proof | None:
        return context.work.within(150, lambda: inner.prove(any_of([~event, *parts]), 1))

    singles = [(p, [other]) for other in others if (p := included([other]))]
    if not singles and len(others) > 1 and (proof := included(others)):
        needed = others
        for other in others:
            fewer = [part for part in needed if part != other]
            if len(fewer) > 1 and (smaller := included(fewer)):
                proof, needed = smaller, fewer
        singles = [(proof, needed)]
    for proof, parts in singles:
        claim = _indicator(event) <= total(map(_indicator, parts))
        pointwise = context.work.decide(claim, [proof], 10)[0]
        yield pointwise and EXPECTATION.lift(context, pointwise)


def thresholds(focus: Focus) -> Proofs:
    """Markov's inequality for g(X), where the goal has the event X ≥ t and a fact bounds E g(X)."""
    context = focus.context
    outcome, inner = EXPECTATION.enter(context)
    moments = [
        a.args[0](outcome)
        for a in focus.structured()
        if a.name == "expect" and event_of(context, a) is None
    ]
    for event in (event for atom in focus.own for event in unlikely(focus, atom)):
        found = comparison(inner.normal(event))
        varying = [a for a in read(found[1]).atoms() if outcome in a.free] if found else []
        parts = linear_in(read(found[1]), varying[0]) if found and len(varying) == 1 else None
        if parts:
            level = -parts[1].term() / parts[0].term()
            value = varying[0].children[0] if is_op(varying[0], "abs") else varying[0]
            for moment in moments:
                if outcome not in (at_level := replace(moment, value, level)).free:
                    pointwise = inner.prove(at_level * _indicator(event) <= moment, 1)
                    yield pointwise and EXPECTATION.lift(context, pointwise)


def complements(focus: Focus) -> Proofs:
    """An event that should be likely has a complement that should not."""
    context = focus.context
    for atom in focus.own:
        if (
            (event := event_of(context, atom)) is not None
            and focus.wanted(atom) != DOWN
            and comparison(event)
        ):
            yield from _covered(context, ~event, [EXPECTATION.enter(context)[1].normal(~event)])


def closures(focus: Focus) -> Proofs:
    """Named results speak of X ≥ t, and goals often of X > t."""
    context = focus.context
    drawn = [event_of(context, atom) for atom in deep_atoms(focus.found[-1].conclusion)]
    for atom in focus.structured():
        event = event_of(context, atom)
        if event is not None and event not in drawn:
            for other in drawn:
                if other is not None and set(deep_atoms(event)) & set(deep_atoms(other)):
                    for small, large in ((event, other), (other, event)):
                        claim = op("indicator", small) <= op("indicator", large)
                        if pointwise := EXPECTATION.enter(context)[1].show(claim):
                            yield EXPECTATION.lift(context, pointwise)


def unions(focus: Focus) -> Proofs:
    """Split an event into simpler ones: over a maximum, an ∃, an ∨, or the sign inside |·|."""
    context = focus.context
    outcome, inner = EXPECTATION.enter(context)
    for atom in focus.own:
        for event in unlikely(focus, atom):
            if is_op(event, "not") and is_op(event.children[0], "forall"):
                domain, predicate = event.children[0].children
                member, test = open_function(predicate, event)
                yield from _through_exists(
                    context,
                    event,
                    exists(member, domain, ~test),
                    instance("forall_or_exception", domain, predicate),
                )
            elif is_op(event, "exists"):
                yield from _through_exists(context, event, event, kernel.conjoin())
            elif is_op(event, "or") or (is_op(event, "not") and is_op(event.children[0], "and")):
                parts = (
                    event.children
                    if is_op(event, "or")
                    else [~p for p in event.children[0].children]
                )
                yield from _covered(context, event, [inner.normal(part) for part in parts])
            elif (found := comparison(inner.normal(event))) and found[0] != "eq":
                for part in read(found[1]).atoms():
                    if outcome in part.free and trend(inner, found[1], part) == UP:
                        if is_op(part, "sup") and outcome not in part.children[0].free:
                            yield from _through_maximum(context, event, part)
                        elif is_op(part, "abs"):
                            sides = [
                                replace(event, part, sign * part.children[0]) for sign in (1, -1)
                            ]
                            yield from _covered(
                                context, event, [inner.normal(side) for side in sides]
                            )


def _through_exists(context: Context, event: Term, union: Term, link: Proof) -> Proofs:
    outcome, _ = EXPECTATION.enter(context)
    domain, predicate = union.children
    member, test = open_function(predicate, union, outcome)
    if outcome not in domain.free and (
        bound := context.use("union_bound", domain, lam(member, lam(outcome, test)))
    ):
        pointwise = context.work.decide(_indicator(event) <= _indicator(union), [link], 10)[0]
        yield from (bound, pointwise and EXPECTATION.lift(context, pointwise))


def _through_maximum(context: Context, event: Term, maximum: Term) -> Proofs:
    _, inner = EXPECTATION.enter(context)
    domain, function = maximum.children
    existence = inner.use("sup_attained", domain, function)
    if not existence:
        return
    point = context.new_symbol("k", domain.type.domain)
    each = lam(point, replace(event, maximum, function(point)))
    union = op("exists", domain, each)
    have = [
        kernel.assume(part)
        for part in (*conjuncts(domain(point)), existence.conclusion.children[1](point))
    ]
    link = context.work.decide(
        op("implies", event, union), [*have, instance("exists_intro", domain, each, point)], 20
    )[0]
    if link:
        yield from _through_exists(context, event, union, obtained(existence, point, link))
