"""Normal forms of expectations: sums come out, and what is independent or known splits off."""

from __future__ import annotations

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context, Proofs
from sltproof.prover.derived import instance
from sltproof.prover.instances import no_match
from sltproof.prover.matching import matches
from sltproof.prover.polys import Monomial, monomial_term, read
from sltproof.prover.structure import factoring, two_values
from sltproof.prover.structure.independence import abstracted, copies
from sltproof.prover.structure.measurability import sources
from sltproof.terms import Op, Term, Var, is_op, lam, open_function, subterms
from sltproof.theory.build import ONE, OUTCOMES, all_of, listed_set
from sltproof.theory.signatures import op


def expectation(context: Context, atom: Op) -> Proofs:
    outcome, _ = context.enter(OUTCOMES, "ω")
    value = atom.args[0](outcome)
    if value == ONE:
        yield instance("expect_one")
        return
    (powers,) = read(value)
    yield two_values.lower_powers(context, atom)
    if terms := _sum_outside(powers, outcome):
        yield context.use("expect_sum", *terms)
    for power in powers:
        match power:
            case (Op("conditional", (inside, given, at)), 1) if (
                at == outcome and outcome not in inside.free
            ):
                yield _first(
                    context.use("tower", inside, _without(powers, (power,), outcome), given)
                )
    for factored in factoring.by_independence(context, powers, outcome):
        yield _first(factored)
    for element, standard in copies(context, value, outcome):
        shape = abstracted(context, value, outcome, element)
        if set(sources(shape(outcome), outcome)).isdisjoint(sources(standard(outcome), outcome)):
            yield _first(context.use("expect_same_law", shape, element, standard))
    yield from _known_conditional(context, powers, outcome)
    yield from _by_cases(context, value, outcome)


def _first(proof: Proof | None) -> Proof | None:
    return proof and kernel.split(proof)[0]


def _without(powers: Monomial, taken: Monomial, outcome: Var) -> Term:
    return lam(outcome, monomial_term(tuple(power for power in powers if power not in taken)))


def _sum_outside(powers: Monomial, outcome: Var) -> tuple[Term, Term] | None:
    """The product as one sum. Higher powers of sums stay: expanding them buries their shape."""
    sums = [(a, e) for a, e in powers if is_op(a, "sum") and outcome not in a.children[0].free]
    if not sums or any(e not in (1, 2) for _, e in sums) or sum(e for _, e in sums) > 2:
        return None
    atom, exponent = sums[0]
    domain, terms = atom.children
    index, term = open_function(terms, monomial_term(powers))
    rest = _without(powers, (sums[0],), outcome)(outcome) * atom ** (int(exponent) - 1)
    return domain, lam(index, lam(outcome, term * rest))


def _known_conditional(context: Context, powers: Monomial, outcome: Var) -> Proofs:
    """Condition a factor whose conditional expectation a hypothesis gives."""
    for rule, pattern, _ in context.known.rewrites:
        if not is_op(pattern, "conditional"):
            continue
        for part in dict.fromkeys([powers, *((power,) for power in powers)]):
            inside, rest = lam(outcome, monomial_term(part)), _without(powers, part, outcome)
            if pattern.children[0].free.difference(rule.variables) <= inside.free:
                for match in matches(context, pattern.children[0], inside, no_match(rule)):
                    given = match.fill(pattern.children[1])
                    if given.free.isdisjoint(rule.variables) and _simplifies(
                        context, inside, given
                    ):
                        yield _first(context.use("tower", inside, rest, given))
                    break


def _simplifies(context: Context, inside: Term, given: Term) -> bool:
    outcome, inner = context.enter(OUTCOMES, "ω")
    known = inner.normal(op("conditional", inside, given, outcome))
    return not any(is_op(part, "conditional") for part in subterms(known)) and known != inside(
        outcome
    )


def _by_cases(context: Context, value: Term, outcome: Var) -> Proofs:
    """Average over a variable with finitely many values, where the chance of each is known."""
    _, inner = context.enter(OUTCOMES, "ω")
    for source in sources(value, outcome):
        if source.reach or source == value or _is_level_set(value, source, outcome):
            continue
        element = lam(outcome, source)
        listed = two_values.values_of(inner, source)
        values = listed_set(*listed[0]) if listed else _support(context, element)
        if values is not None:
            yield context.use(
                "expect_by_cases", abstracted(context, value, outcome, element), element, values
            )


def _is_level_set(value: Term, source: Term, outcome: Var) -> bool:
    """Is `value` the indicator that `source` equals something fixed?"""
    if not is_op(value, "indicator") or not is_op(test := value.children[0], "eq"):
        return False
    plain = any(source == side or ((source, 1),) in read(side) for side in test.children)
    return plain and len(sources(test, outcome)) == 1


def _support(context: Context, element: Term) -> Term | None:
    outcome, _ = context.enter(OUTCOMES, "ω")
    # The library knows this law's moments; a sum over its values would only hide them.
    if any(rule.body.children[0] == element for rule in context.known.headed("binomial_law")):
        return None
    for rule, pattern, _ in context.known.rewrites:
        if is_op(pattern, "expect") and len(rule.variables) == 1:
            event = pattern.children[0](outcome)
            is_a_value = rule.variables[0].type == element.type.codomain
            if is_a_value and _is_level_set(event, element(outcome), outcome):
                return lam(rule.variables[0], all_of(rule.guards))
    return None


def conditional(context: Context, atom: Op) -> Proofs:
    function, given, at = atom.args
    outcome, _ = context.enter(OUTCOMES, "ω")
    value = function(outcome)
    if value == ONE:
        yield instance("conditional_one", given, at)
        return
    (powers,) = read(value)
    known = tuple(p for p in powers if context.show(op("measurable", lam(outcome, p[0]), given)))
    if known:
        factor = lam(outcome, monomial_term(known))
        yield context.use("conditional_known", _without(powers, known, outcome), factor, given, at)
    if terms := _sum_outside(powers, outcome):
        yield context.use("conditional_sum", *terms, given, at)
    match value:
        case Op("conditional", (inside, finer, _)) if outcome not in inside.free | finer.free:
            yield context.use("conditional_tower", inside, finer, given, at)
    for frozen in factoring.freezing(context, value, outcome, given, at):
        yield _first(frozen)
