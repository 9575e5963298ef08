"""That a random variable has a finite expectation."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context, Proofs
from sltproof.prover.derived import applied, instance
from sltproof.prover.instances import instantiated, no_match
from sltproof.prover.matching import matches
from sltproof.prover.polys import (
    Monomial,
    Poly,
    deep_atoms,
    monomial_term,
    operators,
    read,
    separated,
)
from sltproof.prover.structure import factoring
from sltproof.prover.structure.independence import abstracted, copies
from sltproof.prover.structure.measurability import sources
from sltproof.terms import Op, Term, Var, lam, open_function, spine, substitute
from sltproof.theory.build import ONE, OUTCOMES, ZERO, total
from sltproof.theory.signatures import op

_DOMINATION_UNITS = 30


def integrable(context: Context, goal: Op) -> Proofs:
    outcome, _ = context.enter(OUTCOMES, "ω")
    poly = read(goal.args[0](outcome))
    groups = _grouped(poly, outcome)
    if list(groups.values()) == [Poly.number(1)] or not groups:
        yield from _monomial(context, next(iter(groups), ()), outcome, goal.args[0])
        return
    shown = {powers: _shown(context, outcome, monomial_term(powers)) for powers in groups}
    if all(shown.values()):
        yield _combination([(groups[p].term(), proof) for p, proof in shown.items() if proof])
        return
    hardest = max((p for p in groups if not shown[p]), key=lambda p: monomial_term(p).size)
    yield from _reduced(context, poly, hardest, outcome)


def _grouped(poly: Poly, outcome: Var) -> dict[Monomial, Poly]:
    """The coefficient of each product of random factors."""
    groups: dict[Monomial, Poly] = {}
    for powers, coefficient in poly.items():
        varying, fixed = separated(powers, outcome)
        groups[varying] = groups.get(varying, Poly()) + Poly({fixed: coefficient})
    return groups


def _shown(context: Context, outcome: Var, value: Term) -> Proof | None:
    return context.show(op("integrable", lam(outcome, value)))


def _combination(parts: list[tuple[Term, Proof]]) -> Proof:
    weight, result = parts[0]
    for other_weight, other in parts[1:] or [(ZERO, result)]:
        functions = (proof.conclusion.children[0] for proof in (result, other))
        step = instance("integrable_combination", *functions, weight, other_weight)
        weight, result = ONE, applied(step, result, other)
    return result


def _known(context: Context, target: Monomial, outcome: Var) -> Iterator[Proof]:
    """Integrable quantities that have `target` among their terms."""
    wanted = lam(outcome, monomial_term(target))
    for rule in context.known.headed("integrable"):
        for powers in _grouped(read(rule.body.children[0](outcome)), outcome):
            if powers == target and not rule.variables:
                yield rule.proof
            elif rule.variables and powers:
                pattern = lam(outcome, monomial_term(powers))
                if pattern.free.difference(rule.variables) <= wanted.free:
                    for match in matches(context, pattern, wanted, no_match(rule)):
                        if proof := instantiated(context, rule, match):
                            yield context.normalized(proof)
                        break


def _reduced(context: Context, poly: Poly, target: Monomial, outcome: Var) -> Proofs:
    """Take away a multiple of something integrable, so that `target` drops out."""
    _, inner = context.enter(OUTCOMES, "ω")
    for known in _known(context, target, outcome):
        value = known.conclusion.children[0](outcome)
        if slope := _grouped(read(value), outcome).get(target):
            ratio = inner.normal(_grouped(poly, outcome)[target].term() / slope.term())
            rest = inner.poly(poly.term() - ratio * value)
            if target not in _grouped(rest, outcome) and (
                other := _shown(context, outcome, rest.term())
            ):
                yield _combination([(ratio, known), (ONE, other)])


def _monomial(context: Context, powers: Monomial, outcome: Var, function: Term) -> Proofs:
    def random(term: Term) -> Term:
        return lam(outcome, term)

    value = monomial_term(powers)
    yield context.use("integrable_bounded", function)
    yield from _reduced(context, read(value), powers, outcome)
    parts = [(power, monomial_term(tuple(p for p in powers if p != power))) for power in powers]
    for (atom, exponent), others in parts:
        factor = monomial_term(((atom, exponent),))
        if others != ONE and context.show(op("bounded", OUTCOMES, random(factor))):
            yield context.use("integrable_times_bounded", random(others), random(factor))
            break
        match atom:
            case Op("sum", (domain, terms)) if outcome not in domain.free and exponent in (1, 2):
                index, term = open_function(terms, value)
                rest = others * atom ** (int(exponent) - 1)
                yield context.use("integrable_sum", domain, lam(index, random(term * rest)))
            case Op("sup", (domain, terms)) if outcome not in domain.free and atom == value:
                index, term = open_function(terms, value)
                yield context.use("integrable_max", domain, lam(index, random(term)))
            case Op("conditional", (inside, given, _)) if (
                exponent == 1 and outcome not in inside.free
            ):
                proof = context.use("tower", inside, random(others), given)
                yield proof and kernel.split(proof)[1]
            case Op("abs", (inside,)) if exponent == 1 and others == ONE:
                yield context.use("integrable_abs", random(inside))
    for element, standard in copies(context, value, outcome):
        shape = abstracted(context, value, outcome, element)
        proof = context.use("expect_same_law", shape, standard, element)
        yield proof and kernel.split(proof)[1]
    for factored in factoring.by_independence(context, powers, outcome):
        yield kernel.split(factored)[1]
    yield from _frozen(context, value, outcome)
    if len(powers) == 2 and all(exponent == 1 for _, exponent in powers):
        yield context.use("integrable_product", random(powers[0][0]), random(powers[1][0]))
    yield from _dominated(context, value, outcome)


def _frozen(context: Context, value: Term, outcome: Var) -> Proofs:
    """A quantity with some of its randomness fixed at another outcome, by Fubini's theorem."""
    fixed = [v for v in value.free if v.type == outcome.type and v != outcome]
    if len(fixed) == 1 and (held := factoring.elements_of(value, fixed[0])):
        whole = substitute(value, {fixed[0]: outcome})
        given = factoring.together(held, fixed[0])
        for proof in factoring.freezing(context, whole, outcome, given, fixed[0]):
            yield kernel.split(proof)[1]


def _dominated(context: Context, value: Term, outcome: Var) -> Proofs:
    """Lower powers of what is known to be integrable."""
    own = {spine(source)[0] for source in sources(value, outcome)}
    sizes = []
    for rule in context.known.headed("integrable"):
        larger = rule.body.children[0](outcome)
        heads = {spine(source)[0] for source in sources(larger, outcome)}
        if not rule.variables and not heads.isdisjoint(own):
            sizes.append(larger)
    for source in sources(value, outcome):
        if not source.reach and source.type == value.type:
            for larger in (source, source**2, source**4):
                square = next(iter(context.enter(OUTCOMES, "ω")[1].poly(larger)), ())
                sizes += [
                    k.conclusion.children[0](outcome) for k in _known(context, square, outcome)
                ]
    sizes = [size for size in sizes if not set(deep_atoms(value)).isdisjoint(deep_atoms(size))]
    # No power dominates an exponential.
    sizes = [
        s
        for s in dict.fromkeys(sizes)
        if s != value and ("exp" in operators(s) or "exp" not in operators(value))
    ]
    if sizes:
        bound = lam(outcome, total([ONE, *(op("abs", size) for size in sizes[:4])]))
        if finite := context.show(op("integrable", bound)):
            dominated = partial(
                context.use,
                "integrable_dominated",
                lam(outcome, value),
                bound,
                by=context.prover(0),
                have=[finite],
            )
            yield context.work.within(_DOMINATION_UNITS, dominated)
