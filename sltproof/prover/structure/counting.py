"""Sums over sets that are cut out of others: a complement, or the subsets of one size."""

from __future__ import annotations

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context, Proofs
from sltproof.prover.derived import chained, congruent
from sltproof.prover.polys import comparison, linear_in, read
from sltproof.prover.structure.averages import Average
from sltproof.terms import REAL, App, Op, Term, Var, fresh, lam, open_function
from sltproof.theory.build import ONE, all_of, conjuncts, eq, implies
from sltproof.theory.signatures import op


def reduced(context: Context, atom: Op) -> Proofs:
    domain, function = atom.args
    member, test = open_function(domain, function)
    counts = function(member) == ONE
    for part in conjuncts(test):
        rest = lam(member, all_of(other for other in conjuncts(test) if other != part))
        match part:
            case Op("not", (Op("eq", _) as excluded,)):
                yield _masked(context, atom, rest, lam(member, excluded))
            case Op("not", (App(removed, point),)) if (
                counts and point == member not in removed.free
            ):
                yield _complement(context, atom, rest, removed)
            case Op("forall", (inside, whole)) if counts and inside == member:
                yield from _subsets(context, domain, with_ends(whole), member)


def _masked(context: Context, atom: Op, whole: Term, removed: Term) -> Proof | None:
    """A sum over `whole` without `removed`, as one over `whole` with an indicator."""
    domain, function = atom.args
    if not (masked := context.use("sum_over_subset", domain, whole, function)):
        return None
    average, old = Average("sum", whole), kernel.other_side(masked, atom)
    member, _ = average.enter(context)
    new = lam(member, (1 - op("indicator", removed(member))) * function(member))
    inside = [kernel.assume(part) for part in conjuncts(whole(member))]
    each = context.work.decide(eq(old.children[1](member), new(member)), inside, 5)[0]
    same = each and average.congruence(context, old.children[1], new, each)
    same = context.restated(same, eq(old, average.of(new)))
    return same and chained(masked, old, same)


def _complement(context: Context, atom: Op, whole: Term, removed: Term) -> Proof | None:
    lost = context.use("sum_over_subset", removed, whole, atom.args[1])
    kept = lost and _masked(context, atom, whole, removed)
    if not (lost and kept):
        return None
    rest, part = kernel.other_side(kept, atom), lost.conclusion.children[1]
    split = context.show(eq(rest, op("card", whole) - part))
    claim = eq(atom, op("card", whole) - lost.conclusion.children[0])
    return split and context.work.decide(claim, [split, kept, lost], 5)[0]


def _subsets(context: Context, domain: Term, whole: Term, member: Var) -> Proofs:
    for part in conjuncts(domain(member)):
        found = comparison(part)
        count = context.normal(op("card", member)) if found and found[0] == "eq" else None
        parts = linear_in(read(found[1]), count) if found and count is not None else None
        if not (parts and (slope := parts[0].constant())):
            continue
        size = parts[1].scaled(-1 / slope).term()
        if member in size.free | whole.free or not (
            counted := context.use("count_subsets", whole, size)
        ):
            continue
        family = counted.conclusion.children[0].children[0]
        if equal := _same_members(context, family, domain):
            hole = fresh("S", domain.type)
            shape = lam(hole, eq(op("card", hole), counted.conclusion.children[1]))
            yield kernel.convert(congruent(shape, equal), counted)


def _same_members(context: Context, one: Term, other: Term) -> Proof | None:
    """By the quick prover, since the search would learn anew the very facts that led here."""

    def both_ways(inner: Context, statement: Term) -> Proof | None:
        p, q = statement.children
        shown = inner.show(implies(p, q) & implies(q, p))
        return shown and context.work.decide(statement, [shown], 5)[0]

    return context.use("extensionality", one, other, by=lambda c: context.for_all(c, both_ways))


def with_ends(tests: Term) -> Term:
    """The set with 1 ≤ i where `tests` has 0 ≤ i − 1, so that a range shows as one."""
    member, whole = open_function(tests)

    def solved(test: Term) -> Term:
        found = comparison(test)
        parts = linear_in(read(found[1]), member) if found and found[0] != "eq" else None
        if not (found and parts and (slope := parts[0].constant())):
            return test
        end = parts[1].scaled(-1 / slope).term()
        return op(found[0], *((end, member) if slope > 0 else (member, end)))

    return lam(member, all_of(map(solved, conjuncts(whole)))) if member.type == REAL else tests
