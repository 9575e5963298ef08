"""Instances of the Cauchy–Schwarz and Jensen inequalities that a goal suggests."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context, Proofs
from sltproof.prover.derived import applied, instance, spelled_out, undischarged
from sltproof.prover.polys import (
    Poly,
    as_rational,
    comparison,
    deep_atoms,
    divided,
    monomial_term,
    read,
    separated,
)
from sltproof.prover.structure.averages import Average, averages_in, has_structure
from sltproof.prover.structure.finiteness import sole_arguments
from sltproof.prover.structure.focus import DOWN, UP, Focus
from sltproof.prover.structure.lifting import bodies
from sltproof.terms import REAL, App, Op, Term, is_op, lam, open_function, replace, subterms
from sltproof.theory.build import HALF, ONE, sqrt, total
from sltproof.theory.definitions import unfolds
from sltproof.theory.signatures import op


def cauchy_schwarz(focus: Focus) -> Proofs:
    context = focus.context
    for average in averages_in(focus.structured()):
        if average.name == "conditional":
            continue
        variable, inner = average.enter(context)
        under = list(bodies(focus, average).values())
        wanted = {separated(powers, variable)[0] for body in under for powers in read(body)}
        roots = dict.fromkeys([*_square_roots(focus, average, under), ONE])
        for first, second in combinations(list(roots)[-7:], 2):
            for f, g in ((first, second), (op("abs", first), op("abs", second))):
                terms = {separated(powers, variable)[0] for powers in inner.poly(f * g)} - {()}
                if (
                    terms & wanted or (f == first and second != ONE and len(roots) <= 4)
                ) and inner.poly(f * g) != inner.poly(f * f):
                    yield context.use(
                        f"{average.name}_cauchy_schwarz",
                        *average.indices,
                        lam(variable, f),
                        lam(variable, g),
                    )


def factor_pairs(focus: Focus) -> Proofs:
    """Cauchy–Schwarz on the factors of one average, for when its squares are known by value."""
    context = focus.context
    for average in averages_in(focus.own):
        variable, _ = average.enter(context)
        for atom, body in bodies(focus, average).items():
            if atom in focus.own and average.name != "conditional" and len(read(body)) == 1:
                ((powers, _),) = read(body).items()
                for cut in range(min(len(powers), 2)):
                    factors = (
                        lam(variable, monomial_term(part)) for part in (powers[:cut], powers[cut:])
                    )
                    yield context.use(f"{average.name}_cauchy_schwarz", *average.indices, *factors)


def holder(focus: Focus) -> Proofs:
    """With the exponents to which the goal raises two averages, or one."""
    context = focus.context
    slack = comparison(focus.statement)
    for average in averages_in(focus.own):
        if not slack or average.name == "conditional":
            continue
        variable, inner = average.enter(context)
        under = {
            a: body
            for a, body in bodies(focus, average).items()
            if a in focus.own and inner.show(body >= 0)
        }
        sizes = {a: abs(Fraction(e)) for powers in read(slack[1]) for a, e in powers if a in under}
        shares = [
            (under[a], under[b], sizes[a] / (sizes[a] + sizes[b]))
            for a, b in combinations(sizes, 2)
        ]
        shares += [(under[a], ONE, e) for a, e in sizes.items()]
        shares += [(under[a], ONE, sizes[a] / sizes[b]) for a, b in permutations(sizes, 2)]
        for f, g, share in dict.fromkeys(shares):
            if 0 < share < 1 and share != Fraction(1, 2):
                functions = lam(variable, f), lam(variable, g)
                yield context.use(
                    f"{average.name}_holder", *average.indices, *functions, as_rational(share)
                )


def _square_roots(focus: Focus, average: Average, under: list[Term]) -> Iterator[Term]:
    """Functions whose square is averaged: in an atom, or multiplied out under a root."""
    variable, inner = average.enter(focus.context)
    statements = [focus.statement, *(proof.conclusion for proof in focus.facts)]
    radicands = [
        inner.normal(average.split(focus.context, part.children[0])[0])
        for statement in statements
        for part in subterms(statement)
        if is_op(part, "pow") and is_op(part.children[0], "add") and not part.reach
    ]
    for square in dict.fromkeys([*under, *radicands]):
        if is_op(square, "pow") and square.children[1] == HALF:
            yield square
        elif variable in square.free and inner.show(square >= 0):
            root = inner.poly(sqrt(square))
            if any(e.denominator > 1 and has_structure(a) for powers in root for a, e in powers):
                continue
            if len(root) == 1:
                powers = separated(next(iter(root)), variable)[0]
                yield monomial_term(
                    tuple(
                        (a.children[0] if is_op(a, "abs") and e == 1 else a, e) for a, e in powers
                    )
                )
            else:
                yield root.term()


def jensen(focus: Focus) -> Proofs:
    """For functions that a hypothesis says are convex."""
    context = focus.context
    for rule in context.known.headed("convex"):
        if rule.variables or not unfolds(rule.body):
            continue
        domain, function = rule.body.children
        point, value = open_function(function, focus.statement)
        head = context.normal(-value if is_op(value, "mul") else value)  # concave, or convex
        if not isinstance(head, App) or head.argument != point:
            continue
        uses = [
            a.argument for a in focus.atoms() if isinstance(a, App) and a.function == head.function
        ]
        yield from _at_averages(focus, domain, function, head.function, uses)
        yield from _at_mixtures(context, rule.proof, uses)
        for here, there in permutations(uses, 2):
            if any(
                is_op(part, "derivative", "partial") and here in part.children
                for part in subterms(focus.statement)
            ):
                if point.type == REAL:
                    yield context.use("convex_tangent", domain, function, here, there)
                elif is_op(space := domain(point), "vector"):
                    yield context.use("convex_gradient", space.children[0], function, here, there)


def _at_averages(
    focus: Focus, domain: Term, function: Term, symbol: Term, uses: list[Term]
) -> Proofs:
    context = focus.context
    for argument in uses:
        if argument.type == REAL:
            for average in averages_in(deep_atoms(argument)):
                if average.name != "sum":
                    variable, _ = average.enter(context)
                    inside = total(average.split(context, argument))
                    yield context.use(
                        f"jensen_{average.name}",
                        domain,
                        function,
                        lam(variable, inside),
                        *average.given,
                    )
    for average in averages_in(focus.structured()):
        variable, inner = average.enter(context)
        for body in bodies(focus, average).values():
            for atom in read(body).atoms():
                if not (
                    isinstance(atom, App) and atom.function == symbol and variable in atom.free
                ):
                    continue
                points = lam(variable, atom.argument)
                if average.name == "sum":
                    weight = inner.normal(replace(body, atom, ONE))
                    weights = lam(variable, weight / average.of(lam(variable, weight)))
                    name = "jensen_sum" if atom.argument.type == REAL else "jensen_vectors"
                    yield context.use(
                        name,
                        domain,
                        function,
                        average.domain,
                        weights,
                        points,
                        by=context.prover(1),
                    )
                elif atom.argument.type == REAL:
                    yield context.use(
                        f"jensen_{average.name}", domain, function, points, *average.given
                    )


def _at_mixtures(context: Context, convexity: Proof, uses: list[Term]) -> Proofs:
    """The definition of convexity, where one argument lies between two others."""
    for middle in uses[:6]:
        for first, second in combinations([use for use in uses[:6] if use != middle], 2):
            probe = context.new_symbol("j", REAL)
            a, b, m = (t if t.type == REAL else t(probe) for t in (first, second, middle))
            weight = _cancelled(context, m - b, a - b)
            if weight is not None and probe not in weight.free:
                yield context.at(spelled_out(convexity), first, second, weight)


def _cancelled(context: Context, numerator: Term, denominator: Term) -> Term | None:
    """The quotient, with common factors struck out even where they may be zero."""
    top, bottom = (
        read(context.simplifier.factorize(t).conclusion.children[1])
        for t in (numerator, denominator)
    )
    return (
        context.normal(divided(top, *next(iter(bottom.items()))).term())
        if len(bottom) == 1
        else None
    )


def tangents(focus: Focus) -> Proofs:
    """Jensen's inequality for an explicit function, through its tangent at the mean."""
    context = focus.context
    for average in averages_in(focus.structured()):
        variable, inner = average.enter(context)
        for atom, body in bodies(focus, average).items():
            if atom not in focus.own or len(read(body)) != 1:
                continue
            ((powers, _),) = read(body).items()
            for power in powers:
                curved = monomial_term((power,))
                weight = monomial_term(tuple(p for p in powers if p != power))
                if variable in curved.free and inner.show(weight >= 0):
                    yield from _tangent(focus, average, curved, weight, focus.wanted(atom))


def _tangent(focus: Focus, average: Average, curved: Term, weight: Term, wanted: int) -> Proofs:
    context = focus.context
    variable, inner = average.enter(context)
    argument = next(iter(sole_arguments(curved, variable)), None)
    if argument is None or is_op(curved, "indicator", "abs") or not isinstance(curved, Op):
        return
    hole = context.new_symbol("x", REAL)
    outer = lam(hole, replace(curved, argument, hole))
    mean = context.normal(
        average.of(lam(variable, weight * argument)) / average.of(lam(variable, weight))
    )
    if variable in outer.free or mean.free.isdisjoint(focus.statement.free):
        return
    derivative = undischarged(kernel.differentiate(outer, hole))
    slope = kernel.other_side(kernel.split(derivative)[1], op("derivative", outer, hole))
    gap = outer(hole) - outer(mean) - lam(hole, slope)(mean) * (hole - mean)
    for sign in [wanted] if wanted else [UP, DOWN]:
        if above := inner.prove(sign * lam(hole, gap)(argument) >= 0, 1):
            yield _weighted(context, average, weight, above)
            return


def logarithms(focus: Focus) -> Proofs:
    """Gibbs' inequality: average w·log r ≥ w·(1 - 1/r), with all of the goal's logarithms in r."""
    context = focus.context
    slack = comparison(focus.statement)
    if not slack or slack[0] != "le":
        return
    for average in averages_in(focus.own):
        variable, inner = average.enter(context)
        inside, rest = average.split(context, slack[1])
        poly = inner.poly(inside)
        weights = {
            tuple(p for p in separated(powers, variable)[0] if not is_op(p[0], "log"))
            for powers in poly
            if any(is_op(a, "log") and variable in a.free for a, _ in powers)
        }
        if len(weights) != 1:
            continue
        weight = monomial_term(weights.pop())
        mass = average.of(lam(variable, weight))
        leading = next(
            Poly({separated(m, variable)[1]: abs(c)})
            for m, c in poly.items()
            if any(is_op(a, "log") and variable in a.free for a, _ in m)
        )
        exponent = inner.normal((inside / weight + rest / mass) / leading.term())
        tangent = kernel.split(instance("exp_tangent", -exponent, 0))[0]
        yield _weighted(context, average, weight, tangent)


def _weighted(context: Context, average: Average, weight: Term, pointwise: Proof) -> Proof | None:
    """Multiply a pointwise inequality by a nonnegative weight, and average it."""
    sign = average.enter(context)[1].show(weight >= 0)
    if not sign:
        return None
    a, b, c = (context.new_symbol(hint, REAL) for hint in "abc")
    law = context.work.decide(op("implies", (a <= b) & (c >= 0), c * (b - a) >= 0), [], 5)[0]
    assert law
    small, large = pointwise.conclusion.children
    return average.lift(
        context, applied(kernel.instantiate(law, {a: small, b: large, c: weight}), pointwise, sign)
    )
