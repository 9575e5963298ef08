"""One bound put into another, such as Massart's lemma into the Rademacher bound."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from sltproof import terms
from sltproof.library.bounds import closed_forms, comparisons
from sltproof.library.bounds.algebra import tidy
from sltproof.library.bounds.closed_forms import ACTUAL
from sltproof.library.bounds.comparisons import Chance
from sltproof.library.bounds.derivations import (
    Derived,
    Fact,
    Writer,
    at_hand,
    have,
    implication,
    is_provable,
    rule,
    weakening,
)
from sltproof.library.bounds.estimate import DELTA, EPSILON, Estimate
from sltproof.library.bounds.matching import match, scaled
from sltproof.library.bounds.proofs import in_full, instance_of
from sltproof.library.bounds.recognition import chance_of
from sltproof.library.errors import LibraryError
from sltproof.library.steps import Step, Surely, Use
from sltproof.models.syntax import is_random
from sltproof.symbolic.nodes import Verbatim
from sltproof.symbolic.to_terms import AMBIENT
from sltproof.terms import OUTCOME, Term, Type, Var, is_op, lam, retype, substitute
from sltproof.theory.build import OUTCOMES, ZERO, all_of, forall
from sltproof.theory.printing import show
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import op

_GLANCE = 0.1  # of the prover's effort, to see whether a hypothesis follows from the others


@dataclass(frozen=True)
class _View:
    """A quantity is `inner`, or else its mean, if that is integrable and after `steps`."""

    inner: Term
    is_mean: bool = False
    steps: tuple[Step, ...] = ()
    needs: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Fit:
    """`lemma`, at these sorts and values, bounds the inner part of `quantity` by `limit`."""

    quantity: Var
    view: _View
    lemma: Estimate
    sorts: dict[Type, Type]
    values: dict[Var, Term]
    limit: Term


def _meanings(estimate: Estimate) -> dict[Var, Term]:
    outcome = estimate.comparison.outcome
    here: dict[Var, Term] = {} if outcome is None else {outcome: AMBIENT}
    return {symbol: substitute(meaning, here) for symbol, meaning in estimate.defined}


def _integrable(quantity: Term) -> Term:
    return op("integrable", lam(AMBIENT, quantity))


def _views(quantity: Term, hypotheses: Sequence[Term]) -> Iterator[_View]:
    yield _View(quantity)
    if not is_op(quantity, "expect") or AMBIENT in quantity.free:
        return
    body = quantity.children[0](AMBIENT)
    yield _View(body, True, needs=(_integrable(body),))
    # Of two independent samples, one is held fixed while the other is averaged.
    for fact in hypotheses:
        for held, free in permutations(fact.children) if is_op(fact, "independent_of") else ():
            if (function := _of_samples(body, held, free)) is not None:
                other = Var("%other:ω", OUTCOME)
                (family,) = filter(is_random, free.free)
                index = Var("%index:i", family.type.domain)
                moved = lam(index, lam(Var("%unused:ω", OUTCOME), family(index, other)))
                inner = op("expect", lam(other, substitute(body, {family: moved})))
                values = {"U": Verbatim(held), "V": Verbatim(free), "f": Verbatim(function)}
                step = Use(rule("freezing", "mean"), **values)
                yield _View(inner, True, (step,), (_integrable(body),))


def _of_samples(body: Term, *samples: Term) -> Term | None:
    """`body` as a function of these two samples, if nothing else in it is random."""
    arguments = []
    for place, sample in enumerate(samples):
        families = list(filter(is_random, sample.free))
        if len(families) != 1 or not is_op(sample(AMBIENT), "restrict"):
            return None
        arguments.append(values := Var(f"%{place}:u", sample.type.codomain))
        index = Var("%index:i", values.type.domain)
        body = substitute(body, {families[0]: lam(index, lam(AMBIENT, values(index)))})
    return None if AMBIENT in body.free else lam(arguments[0], lam(arguments[1], body))


def _fits(outer: Estimate, lemma: Estimate) -> Iterator[Fit]:
    about = lemma.comparison
    own_scale, pattern = scaled(about.left)
    is_simple = lemma.kind == "plain" and about.is_upper and not (about.ranges or about.guards)
    if not is_simple or isinstance(pattern, Var):
        return
    for quantity, meaning in _meanings(outer).items():
        for view in _views(meaning, outer.instance.hypotheses):
            scale, core = scaled(view.inner)
            if (found := match(pattern, core)) is None:
                continue
            sorts, values = dict(found.sorts), dict[Var, Term]()
            for symbol in all_of([*lemma.instance.hypotheses, lemma.instance.claim]).free:
                type_, name = retype(symbol, sorts).type, symbol.name
                spare = Var(name + "'" * (name in outer.instance.names), type_)
                values[Var(name, type_)] = found.values.get(symbol, spare)
            limit = substitute(retype(in_full(lemma) / own_scale, sorts), values)
            yield Fit(quantity, view, lemma, sorts, values, tidy(scale * limit))


def fitting(outer: Estimate, lemmas: Sequence[Estimate]) -> Fit:
    """The first of `lemmas` that is about a quantity of `outer`."""
    fit = next((fit for lemma in lemmas for fit in _fits(outer, lemma)), None)
    if fit is None:
        wanted = " or ".join(show(meaning) for _, meaning in outer.defined)
        reason = f"it would have to bound {wanted}" if wanted else "it has only symbols; use subs"
        raise LibraryError(f"{lemmas[0].origin.id} cannot be put into {outer.label}: {reason}")
    return fit


def chained(outer: Estimate, source: Fact, fit: Fit, lemma_source: Fact) -> Derived:
    """`outer` with the lemma's limit for its quantity.

    What that takes, and the hypotheses of `outer` do not give, becomes a further hypothesis.
    """
    room = closed_forms.slack(outer, fit.quantity)
    if room is None or not is_op(room.hypotheses[0], "le"):
        name = outer.named(fit.quantity).name
        raise LibraryError(f"{outer.label} is not known to grow with {name}, so a limit is no help")
    view, whole, limit = fit.view, _meanings(outer)[fit.quantity], fit.limit
    needed = [substitute(retype(x, fit.sorts), fit.values) for x in fit.lemma.instance.hypotheses]
    needed += view.needs
    if view.is_mean and AMBIENT in limit.free:
        needed.append(_integrable(limit))
        limit = op("expect", lam(AMBIENT, limit))
    numbers = {**_meanings(outer), ACTUAL: whole, fit.quantity: limit}
    needed += [substitute(fact, numbers) for fact in room.hypotheses[1:]]
    hypotheses, implied = list(outer.instance.hypotheses), list[Derived]()
    for fact in needed:
        fact = forall(AMBIENT, OUTCOMES, fact) if AMBIENT in fact.free else fact
        if fact in hypotheses or not fact.free.isdisjoint(outer.comparison.local):
            continue
        if _follows(fact, hypotheses):
            # A lemma of its own, since among more facts the same search may run out of work.
            implied.append(Derived(Problem(tuple(hypotheses), fact)))
        else:
            hypotheses.append(fact)

    general = instance_of(source, outer.instance)
    lemma, monotony = instance_of(lemma_source, fit.lemma.instance), Derived(room)
    local = {AMBIENT, *outer.comparison.local}
    is_local = any(not local.isdisjoint(number.free) for number in numbers.values())
    known, wanted = _statements(outer, whole, limit)

    def steps(writer: Writer) -> list[Step]:
        limiting = [writer.use(lemma, fit.values, sorts=fit.sorts), have(view.inner <= fit.limit)]
        if view.is_mean:
            sides = {"X": Verbatim(view.inner), "Y": Verbatim(fit.limit)}
            monotone = Use(rule("expectation-rules", "monotone"), **sides)
            limiting = [*view.steps, Surely(*limiting), monotone, have(whole <= limit)]
        limiting.append(writer.use(monotony, numbers))
        before, within = ([], limiting) if is_local else (limiting, [])
        opening = [*(writer.use(fact, {}) for fact in (*implied, general)), *before]
        if outer.kind == "plain":
            return [*opening, *implication(known.comparison, wanted.comparison, *within)]
        return [*opening, *weakening(known, wanted, *within)]

    claim = wanted.comparison.holding() if outer.kind == "plain" else wanted.statement
    return Derived(Problem(tuple(hypotheses), claim), steps)


def _statements(outer: Estimate, quantity: Term, limit: Term) -> tuple[Chance, Chance]:
    """What `outer` says, and the same with `limit` for `quantity`. A sure bound has no level."""

    def improved(term: Term) -> Term:
        return tidy(terms.replace(term, quantity, limit))

    if outer.kind == "plain":
        stated = comparisons.asserted(outer.instance.claim)
        assert stated is not None
        known = Chance(stated, ZERO, False)
    else:
        known = chance_of(outer.instance.claim, EPSILON if outer.kind == "tail" else DELTA)
    about = at_hand(known.comparison)
    if outer.kind == "tail":
        return known, known._replace(level=improved(known.level))
    if outer.kind == "confidence" and DELTA in about.left.free:
        return known, known._replace(comparison=replace(about, left=improved(about.left)))
    return known, known._replace(comparison=replace(about, right=improved(about.right)))


def _follows(fact: Term, hypotheses: list[Term]) -> bool:
    if not fact.free <= all_of(hypotheses).free:
        return False
    return closed_forms.follows(fact, tuple(hypotheses), _GLANCE) and is_provable(fact, hypotheses)
