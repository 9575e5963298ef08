"""That a set is finite, and that a function is bounded or has a finite sum."""

from __future__ import annotations

from collections.abc import Iterator

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context, Proofs, within
from sltproof.prover.derived import instance
from sltproof.prover.polys import divided, read
from sltproof.prover.structure.bounds import range_of
from sltproof.prover.structure.counting import with_ends
from sltproof.terms import REAL, App, Op, Term, Var, is_op, lam, open_function, replace
from sltproof.theory.build import REALS, all_of, any_of, conjuncts, operands, product, total
from sltproof.theory.sets import extent
from sltproof.theory.signatures import op


def finite(context: Context, goal: Op) -> Proofs:
    (domain,) = goal.args
    bounds = extent(domain)
    member, test = open_function(domain)
    if bounds.members and len(bounds.members) == 1 and is_op(test, "eq"):
        yield context.use("finite_singleton", bounds.members[0])
    if is_op(test, "or"):
        first, *others = operands("or", test)
        yield context.use("finite_union", lam(member, first), lam(member, any_of(others)))
    for part in conjuncts(test):
        if (
            is_op(part, "forall")
            and part.children[0] == member
            and member not in part.children[1].free
        ):
            subsets = context.use("finite_subsets", with_ends(part.children[1]))
            yield subsets and context.use(
                "finite_subset", domain, *subsets.conclusion.children, have=[subsets]
            )
    larger: list[Term] = [
        lam(member, part) for part in conjuncts(test) if part != test and is_op(part, "or", "eq")
    ]
    if bounds.integer and bounds.lower and bounds.upper:
        whole = context.use("finite_range", bounds.lower[0].value, bounds.upper[0].value)
        assert whole
        superset = whole.conclusion.children[0]
        yield (
            whole
            if superset == domain
            else context.use("finite_subset", domain, superset, have=[whole])
        )
    larger += [
        lam(member, part) for part in conjuncts(test) if part != test and isinstance(part, App)
    ]
    larger += [
        rule.body.children[0] for rule in context.known.headed("finite") if not rule.variables
    ]
    stated = (source.conclusion for source in context.sources)
    larger += [
        with_ends(statement.children[1])
        for statement in stated
        if is_op(statement, "subset", "forall") and statement.children[0] == domain
    ]
    for superset in larger:
        if superset.type == domain.type and superset != domain:
            yield context.use("finite_subset", domain, superset)


def countable(context: Context, goal: Op) -> Proofs:
    yield context.use("finite_countable", *goal.args)


def summable(context: Context, goal: Op) -> Proofs:
    domain, function = goal.args
    yield context.use("finite_summable", domain, function)
    index, inner, body = context.inside(goal)
    for rule in context.known.headed("summable"):
        if rule.variables or rule.body.children[0] != domain:
            continue
        known = rule.body.children[1]
        leading = next(iter(read(known(index)).items()), None)
        for term in operands("add", body) if leading else ():
            ratio = divided(read(term), *leading).term()  # type: ignore[misc]
            rest = inner.poly(body - ratio * known(index))
            if index not in ratio.free and not rest:
                yield context.use("summable_add", domain, known, known, ratio - 1)
            elif index not in ratio.free and len(rest) < len(read(body)):
                yield context.use("summable_add", domain, lam(index, rest.term()), known, ratio)


def bounded_above(context: Context, goal: Op) -> Proofs:
    domain, function = goal.args
    yield context.use("finite_bounded_above", domain, function)
    yield context.use("bounded_above_by", domain, function, 0)
    member, inner, body = context.inside(goal)
    high = range_of(inner, body, frozenset([member])).high
    if high is not None:
        yield context.use("bounded_above_by", domain, function, high, by=context.prover(2))
    if size := context.show(op("bounded", domain, function)):
        yield within(context.work, [size], lambda c: _above_by_size(c, goal), context.depth + 1)


def _above_by_size(context: Context, goal: Op) -> Proof | None:
    member, inner, body = context.inside(goal)
    high = range_of(inner, inner.normal(body), frozenset([member])).high
    return None if high is None else context.use("bounded_above_by", *goal.args, high)


def bounded(context: Context, goal: Op) -> Proofs:
    domain, function = goal.args
    point, inner, body = context.inside(goal)
    if point not in body.free:
        yield context.use("bounded_between", domain, function, body, body)
        return
    match body:
        case Op("add" | "mul" as name, (first, *others)):
            rest = (total if name == "add" else product)(others)
            yield context.use(f"bounded_{name}", domain, lam(point, first), lam(point, rest))
        case Op("sum" | "sup" as name, (indices, terms)) if point not in indices.free:
            index, term = open_function(terms, point)
            each = lam(index, lam(point, term))
            yield context.use(
                "bounded_sum" if name == "sum" else "bounded_max", domain, indices, each
            )
        case Op("conditional", (value, given, outcome)) if outcome == point:
            if point not in value.free | given.free:
                yield context.use("conditional_bounded", value, given)
        case Op("indicator", _):
            yield context.use("bounded_between", domain, function, 0, 1)
    hole = context.new_symbol("x", REAL)
    for argument in sole_arguments(body, point):
        outer = lam(hole, replace(body, argument, hole))
        if point not in outer.free:
            yield context.use("bounded_continuous", domain, lam(point, argument), outer)
    if not is_op(body, "add") and (ends := range_of(inner, body, frozenset([point])).ends):
        yield context.use("bounded_between", domain, function, *ends, by=context.prover(2))


def sole_arguments(term: Term, point: Var) -> Iterator[Term]:
    """Ever deeper subterms through which alone `term` depends on `point`."""
    while len(varying := {child for child in term.children if point in child.free}) == 1:
        (term,) = varying
        if term.type != REAL:
            return
        if not is_op(term, "add", "mul") or len([c for c in term.children if point in c.free]) > 1:
            yield term


def continuous(context: Context, goal: Op) -> Proofs:
    domain, function = goal.args
    if domain.type.domain != REAL:
        return
    if isinstance(open_function(function)[1], App) and domain != REALS:
        yield context.use("continuous_on_subset", domain, REALS, function)
    for rule in context.known.headed("convex", "lipschitz"):
        if not rule.variables and function in rule.body.children and domain == REALS:
            constant = rule.body.children[3:]
            yield context.use(
                "lipschitz_continuous" if constant else "convex_continuous", function, *constant
            )
    yield context.satisfy(kernel.continuity(domain, function))


def vector(context: Context, goal: Op) -> Proofs:
    """Off the coordinates, all the vectors that this one is made of are zero."""
    supports = []
    for rule in context.known.headed("vector"):
        if rule.body.children[0] == goal.args[0] and not rule.body.children[1].free.isdisjoint(
            goal.free
        ):
            proof = kernel.convert(instance("vector_support", *rule.body.children), rule.proof)
            for variable in reversed(rule.variables):
                own = [g for g in rule.guards if g in proof.hypotheses and variable in g.free]
                proof = kernel.generalize(variable, lam(variable, all_of(own)), proof)
            supports.append(proof)
    unfolding = instance("vector_support", *goal.args)
    vanishing = kernel.other_side(unfolding, goal)
    ranges = [s for s in context.sources if not any(v.type.is_function for v in s.conclusion.free)]
    sources = [*supports, *ranges]
    shown = within(context.work, sources, lambda inner: inner.show(vanishing), context.depth + 1)
    yield shown and kernel.convert(unfolding, shown)
