"""Normal forms of sums, products and suprema."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context, Proofs
from sltproof.prover.derived import instance
from sltproof.prover.instances import could_match
from sltproof.prover.polys import (
    comparison,
    divided,
    linear_in,
    mentions,
    monomial_term,
    read,
    separated,
)
from sltproof.prover.structure import counting, two_values
from sltproof.terms import (
    REAL,
    Op,
    Term,
    Var,
    is_op,
    lam,
    open_function,
    subterms,
)
from sltproof.theory.build import ONE, ZERO, any_of, eq, listed_set
from sltproof.theory.sets import as_range, extent
from sltproof.theory.signatures import op

_MOST_WRITTEN_OUT = 6


def summation(context: Context, atom: Op) -> Proofs:
    domain, function = atom.args
    index, inner, body = context.inside(atom)
    ends = as_range(domain)
    if ends and body == ONE:
        yield context.use("count_range", *ends)
    yield from counting.reduced(context, atom)
    yield from _written_out(context, domain, function)
    yield from _swapped(context, domain, index, body)
    yield two_values.lower_powers(context, atom)
    for special in dict.fromkeys(_special_indices(context, domain, index, body)):
        yield _except_at(context, atom, special)


def _written_out(context: Context, domain: Term, function: Term) -> Proofs:
    """A sum with a few known terms."""
    members = extent(domain).members
    if ends := as_range(domain):
        length = context.poly(ends[1] - ends[0]).constant()
        if length is not None and 0 < length < _MOST_WRITTEN_OUT:
            yield context.use("sum_split", function, ends[0], ends[1] - 1, ends[1])
        members = [ends[0]] if length == 0 else None
    if members and len(members) == 1:
        nothing = lam(open_function(function)[0], ZERO)
        yield context.use("sum_except", domain, function, nothing, members[0])
    elif members and is_op(open_function(domain)[1], "or"):
        yield context.use("sum_insert", listed_set(*members[1:]), function, members[0])


def _swapped(context: Context, domain: Term, index: Var, body: Term) -> Proofs:
    """Nested sums over unrelated sets go in one fixed order."""
    (powers,) = read(body)
    for atom, exponent in powers:
        if exponent == 1 and is_op(atom, "sum") and index not in atom.children[0].free:
            other, terms = atom.children
            if other.digest < domain.digest:
                second, term = open_function(terms, body)
                rest = monomial_term(tuple(power for power in powers if power[0] != atom))
                yield context.use("sum_swap", domain, other, lam(index, lam(second, rest * term)))


def _special_indices(context: Context, domain: Term, index: Var, body: Term) -> Iterator[Term]:
    """Indices at which the summand may behave unlike all the others."""
    for part in subterms(body):
        if is_op(part, "eq") and not part.reach and index in part.free:
            if part.children[0].type == REAL:
                found = comparison(part)
                solved = found and linear_in(read(found[1]), index)
                if solved and (slope := solved[0].constant()):
                    yield solved[1].scaled(-1 / slope).term()
            else:
                yield from (side for side in part.children if index not in side.free)
    for part in subterms(body):
        if is_op(part, "expect", "conditional") and index in part.free:
            yield from sorted(
                (
                    v
                    for v in part.free
                    if v != index and v.type == index.type and v.name.startswith("%d")
                ),
                key=lambda v: v.name,
            )
    varying = [part for part in subterms(body) if index in part.free]
    for rule, pattern, _ in context.known.rewrites:
        if rule.variables and any(could_match(rule, pattern, part) for part in varying):
            yield from as_range(domain) or ()
            for guard in rule.guards:
                if is_op(guard, "not", "ne"):
                    yield from (
                        v for v in guard.free.difference(rule.variables) if v.type == index.type
                    )


def _except_at(context: Context, atom: Op, special: Term) -> Proof | None:
    domain, function = atom.args
    index, inner, body = context.inside(atom)
    if index in special.free or special.type != index.type or not context.show(domain(special)):
        return None
    elsewhere = ~eq(index, special)
    generic = inner.given(elsewhere).normal(body)
    if (
        generic == body
        and index.type == REAL
        and any(is_op(p, "conditional") for r in context.known.rewrites for p in [r.pattern])
    ):
        before, after = (
            inner.given(side).normal(body) for side in (index < special, index > special)
        )
        if before == after != body:
            sides = [
                kernel.discharge(s, inner.given(s).simplifier.normalize(body))
                for s in (index < special, index > special)
            ]
            each = context.work.decide(op("implies", elsewhere, eq(body, before)), sides, 5)[0]
            return each and context.use(
                "sum_except",
                domain,
                function,
                lam(index, before),
                special,
                have=[kernel.generalize(index, domain, each)],
            )
    if generic == body:
        return None
    each = kernel.discharge(elsewhere, inner.given(elsewhere).simplifier.normalize(body))
    everywhere = kernel.generalize(index, domain, each)
    return context.use(
        "sum_except", domain, function, lam(index, generic), special, have=[everywhere]
    )


def product(context: Context, atom: Op) -> Proofs:
    domain, function = atom.args
    if ends := as_range(domain):
        length = context.poly(ends[1] - ends[0]).constant()
        if length is not None and 0 <= length < _MOST_WRITTEN_OUT:
            yield context.use("product_last", function, *ends)
    yield context.use("product_as_sum", domain, function)


def _affine(context: Context, atom: Op) -> tuple[Term, Term, Term] | None:
    """The body of a supremum as c·f + d, with c nonnegative and as much as possible in c and d."""
    member, _, body = context.inside(atom)
    poly = read(body)
    varying = poly.where(lambda powers: mentions(powers, member))
    if not varying:
        return atom.args[1], ZERO, body
    shapes = {separated(powers, member)[0] for powers in varying}
    if len(varying) > 1 and len(shapes) == 1:
        # As in (1 − t)·f, which has been multiplied out.
        (shape,) = shapes
        weight = divided(varying, shape).term()
        for signed in (1, -1):
            if context.show(signed * weight >= 0):
                function = lam(member, monomial_term(shape, fmpq(signed)))
                return function, signed * weight, (poly - varying).term()
    common, sign = [], 1
    for factor, exponent in separated(next(iter(varying)), member)[1]:
        if all((factor, exponent) in powers for powers in varying):
            power = monomial_term(((factor, exponent),))
            if context.show(power >= 0) or context.show(power <= 0):
                common.append((factor, exponent))
                sign *= 1 if context.show(power >= 0) else -1
    size = sign * varying.content()
    scale = monomial_term(tuple(common), size)
    if scale == ONE and varying == poly:
        return None
    return lam(member, divided(varying, tuple(common), size).term()), scale, (poly - varying).term()


def _of_few(context: Context, atom: Op) -> Proof | None:
    """A supremum of two or three values is their maximum."""
    domain, function = atom.args
    members = extent(domain).members if is_op(open_function(domain)[1], "or") else None
    if ends := as_range(domain):
        length = context.poly(ends[1] - ends[0]).constant()
        members = [ends[0] + k for k in range(int(length) + 1)] if length in (1, 2) else None
    if not members or len(members) > 3 or domain.type.domain != REAL:
        return None
    largest = op("max", *map(function, members))
    member, inner, body = context.inside(atom)
    listed = inner.show(any_of(eq(member, value) for value in members))
    below = [context.show(function(value) <= largest) for value in members]
    same = [instance("congruence", function, member, value) for value in members]
    lower = [context.use("le_sup", domain, function, value) for value in members]
    if not (listed and all(below) and all(lower)):
        return None
    each = context.work.decide(body <= largest, [listed, *same, *filter(None, below)], 10)[0]
    have = [kernel.generalize(member, domain, each)] if each else []
    upper = each and context.use("sup_le", domain, function, largest, have=have)
    attained = context.show(any_of(largest <= function(value) for value in members))
    facts = [upper, attained, *lower]
    return context.work.decide(eq(atom, largest), [*filter(None, facts)], 10)[0]


def supremum(context: Context, atom: Op) -> Proofs:
    if parts := _affine(context, atom):
        yield context.use("sup_affine", atom.args[0], *parts)
    yield _of_few(context, atom)


def bounded_above(context: Context, atom: Op) -> Proofs:
    if parts := _affine(context, atom):
        yield context.use("bounded_above_affine", atom.args[0], *parts)
