"""Induction on an integer that ends a sum, indexes a sequence, or is an exponent.

The hypotheses keep speaking of that integer, n. What is carried from k to k + 1 is the goal alone,
for k below n.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context
from sltproof.prover.derived import cut, instance
from sltproof.prover.goal import Goal
from sltproof.prover.polys import comparison, deep_atoms, linear_in, operators, read
from sltproof.prover.scalar.inference import infer
from sltproof.prover.scalar.solve import evidently_false
from sltproof.terms import REAL, App, Num, Op, Term, Var, is_op, lam, spine, substitute, subterms
from sltproof.theory.build import ZERO, all_of
from sltproof.theory.sets import as_range
from sltproof.theory.signatures import op

_MOST_VARIABLES = 2


def early(goal: Goal) -> Proof | None:
    return induction(goal) if _invites_induction(goal.normal) else None


def late(goal: Goal) -> Proof | None:
    return None if _invites_induction(goal.normal) else induction(goal)


def _invites_induction(statement: Term) -> bool:
    """Is nothing unspecified, or does a sum's last index or a running total show in the goal?"""
    own = deep_atoms(statement)
    sums = [atom for atom in own if is_op(atom, "sum", "prod")]
    lasts = {v for atom in sums if (ends := as_range(atom.children[0])) for v in ends[1].free}
    places = [atom.argument for atom in own if isinstance(atom, App)]
    places += [atom.children[0] for atom in own if is_op(atom, "integral")]
    running = any(
        is_op(part, "sum") and part.children[0].reach for atom in sums for part in subterms(atom)
    )
    closed = all(symbol.type == REAL for symbol in statement.free)
    return closed or running or any(not lasts.isdisjoint(place.free) for place in places)


def induction(goal: Goal) -> Proof | None:
    def case(inner: Context, statement: Term) -> Proof | None:
        return inner.prove(statement, max(goal.depth, 1))

    return on_counters(goal.context, goal.written, goal.normal, case)


def on_counters(
    context: Context, written: Term, normal: Term, prove: Callable[[Context, Term], Proof | None]
) -> Proof | None:
    counters = _counters(context, normal)[:_MOST_VARIABLES]
    if not counters or evidently_false(context, context.normal(normal)):
        return None
    for n in counters:
        # As written, a parameter such as a step size stays fixed even if it is defined from n.
        statement = written if n in written.free else normal
        for start in _starts(context, n):
            if proof := by_induction(context, lam(n, statement), n, start, prove):
                return proof
    return None


def by_induction(
    context: Context,
    claim: Term,
    n: Term,
    start: Term,
    prove: Callable[[Context, Term], Proof | None],
) -> Proof | None:
    def base(case: Term) -> Proof | None:
        return prove(context, case)

    def step(universal: Term) -> Proof | None:
        domain, body = universal.children
        k = context.new_symbol("k", REAL)
        hypothesis, conclusion = body(k).children

        def peeled(inner: Context) -> Proof | None:
            equations = list(_last_terms(inner, inner.normal(conclusion), k))
            # No older fact speaks of k, so none need be simplified anew.
            inner = inner.given(all_of(equation.conclusion for equation in equations))
            if "exists" in operators(hypothesis):
                proof = inner.supposing(hypothesis, lambda last: prove(last, conclusion))
            else:
                proof = prove(inner.given(hypothesis), conclusion)
            return proof and cut(proof, *equations)

        proof = peeled(context.given(domain(k)))
        return proof and kernel.generalize(k, domain, kernel.discharge(hypothesis, proof))

    principle = instance("induction", claim, start, n)
    return infer(context, principle, context.show, context.show, context.show, base, step)


def _last_terms(context: Context, statement: Term, k: Var) -> Iterator[Proof]:
    """Equations that take the last term off each sum and product that grows with `k`."""
    for atom in deep_atoms(statement):
        ends = as_range(atom.children[0]) if is_op(atom, "sum", "prod") else None
        if ends and k in ends[1].free:
            function, (first, last) = atom.children[1], ends
            growth = context.poly(substitute(last, {k: k + 1}) - last).constant()
            if is_op(atom, "prod"):
                proof = context.use("product_last", function, first, last)
            elif growth is not None:
                proof = context.use("sum_split", function, first, last - Num(growth), last)
            else:
                proof = None
            if proof:
                yield proof


def _counters(context: Context, statement: Term) -> list[Var]:
    """The integers on which induction may help, the likeliest first."""
    recursive = set()
    for rule in context.known.rules:
        heads = [spine(trigger)[0] for trigger in rule.triggers if isinstance(trigger, App)]
        recursive |= {head for head in heads if heads.count(head) > 1}
    places: list[tuple[int, Term]] = []
    for part in subterms(statement):
        match part:
            case Op("sum" | "prod", (domain, _)) if not domain.reach and (ends := as_range(domain)):
                places.append((0, ends[1]))
            case App(_, argument) if spine(part)[0] in recursive:
                places.append((1, argument))
            case Op("factorial" | "binomial", arguments):
                places.append((2, arguments[-1]))
            case Op("pow", (_, exponent)):
                places.append((3, exponent))
    numbers = [(rank, v) for rank, place in places for v in place.free if v.type == REAL]
    found = dict.fromkeys(v for _, v in sorted(numbers, key=lambda pair: (pair[0], pair[1].name)))
    fresh = [v for v in found if not (v.name.startswith("%n") and v.hint == "k")]
    return [v for v in fresh if context.show(op("integer", v))]


def _starts(context: Context, n: Var) -> list[Term]:
    """The greatest number known to be below `n`, or else a symbol."""
    numbers, symbols = [], []
    for fact in context.known.about.get(n, ()):
        relation, difference = comparison(fact.conclusion) or ("eq", ZERO)
        parts = linear_in(read(difference), n)
        if relation != "eq" and parts and (slope := parts[0].constant()) and slope > 0:
            bound = parts[1].scaled(-1 / slope)
            if (value := bound.constant()) is not None:
                numbers.append(value.floor() + 1 if relation == "lt" else value.ceil())
            elif n not in bound.term().free:
                symbols.append(bound.term() + 1 if relation == "lt" else bound.term())
    numbers += [start for start in (1, 0) if not numbers and context.show(n >= start)][:1]
    return [*symbols[:1], Num(max(numbers))] if numbers else symbols[:1]
