"""The main loop: take a goal apart logically, then try the tactics, cheapest first."""

from __future__ import annotations

from functools import partial
from itertools import islice

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover import named
from sltproof.prover.context import Context
from sltproof.prover.goal import Goal, Tactic
from sltproof.prover.instances import combined, members
from sltproof.prover.polys import atoms, comparison, deep_atoms, linear_in, operators, read
from sltproof.prover.scalar.solve import evidently_false, solve
from sltproof.prover.scalar.tactics import SCALAR_TACTICS
from sltproof.prover.structure.averages import is_abstract
from sltproof.prover.structure.focus import Focus
from sltproof.prover.structure.suprema import candidates
from sltproof.prover.structure.tactics import STRUCTURE_TACTICS
from sltproof.terms import BOOL, REAL, Op, Term, is_op, open_function
from sltproof.theory.build import FALSE, TRUE, conjuncts
from sltproof.theory.definitions import unfolds
from sltproof.theory.sets import extent_of
from sltproof.theory.signatures import op

_DEAR = 49


def search(context: Context, goal: Term, depth: int) -> Proof | None:
    """Depth 0 allows side conditions and arithmetic, and each level above it one more tactic."""
    proved: dict[Term, Proof] = context.remember("proved", dict)
    failed: dict[Term, int] = context.remember("failed", dict)
    if goal in proved or failed.get(goal, -1) >= depth:
        return proved.get(goal)
    failed[goal] = depth  # also keeps a goal from being its own subgoal
    proof = _decomposed(context, goal, depth)
    if proof:
        proved[goal] = proof
    return proof


def deepening(context: Context, goal: Term, depth: int) -> Proof | None:
    """Short proofs first, so that one hopeless line of attack cannot use up the budget."""
    levels = sorted({1, 2, depth}) if is_abstract(context.normal(goal)) else [depth]
    return next(filter(None, (context.prove(goal, level) for level in levels)), None)


def _decomposed(context: Context, goal: Term, depth: int) -> Proof | None:
    if proof := context.known.facts.get(goal):
        return proof
    match goal:
        case Op("and", parts):
            proofs = []
            for part in parts:
                if not (proof := context.prove(part, depth)):
                    return None
                proofs.append(proof)
            return kernel.regroup(goal, *proofs)
        case Op("forall", _):
            return context.for_all(goal, partial(_at_member, goal.children[0], depth))
        case Op("implies", (condition, consequence)):
            proof = context.supposing(condition, lambda inner: inner.prove(consequence, depth))
            return proof and kernel.discharge(condition, proof)
        case Op("not", (statement,)) if atoms(statement) == (statement,):
            absurd = context.supposing(statement, lambda inner: inner.prove(FALSE, depth))
            return absurd and context.work.decide(goal, [kernel.discharge(statement, absurd)], 5)[0]
        case Op("eq", (left, right)) if left.type == BOOL:
            both = context.prove(op("implies", left, right) & op("implies", right, left), depth)
            return both and context.work.decide(goal, [both], 5)[0]
        case Op("eq", (left, right)) if left.type.is_function:
            return context.use("extensionality", left, right, by=context.prover(depth))
    return context.in_normal_form(
        goal, lambda normal: _attack(Goal(context, goal, normal, depth - 1))
    )


def _at_member(domain: Term, depth: int, context: Context, body: Term) -> Proof | None:
    if "exists" in operators(domain):
        # A member of an image is the image of something, which a new context names.
        return context.supposing(TRUE, lambda inner: inner.prove(body, depth))
    return context.prove(body, depth)


def _attack(goal: Goal) -> Proof | None:
    context = goal.context
    if goal.normal != goal.written and is_op(goal.normal, "and", "forall", "implies"):
        return context.prove(goal.normal, goal.depth + 1)
    if proof := context.show(goal.normal):
        return proof
    if goal.depth >= 0 and goal.relation and evidently_false(context, goal.normal):
        return None
    if goal.normal == FALSE:
        # Only a case that cannot arise gets here with any hope.
        facts = list(context.known.facts.values())
        return (
            context.work.within(100, lambda: solve(context, FALSE, facts))
            if goal.written == FALSE
            else context.work.decide(FALSE, facts, 3)[0]
        )
    # On goals about unspecified sequences, the dear tactics wait for the last and deepest round.
    highest = 0 if goal.depth < 0 else _DEAR if goal.depth < 2 and is_abstract(goal.normal) else 100
    for tactic in _TACTICS:
        if tactic.rank <= highest and (
            proof := context.work.within(tactic.units, partial(tactic.run, goal))
        ):
            return context.restated(proof, goal.normal)
    return None


def _arithmetic(goal: Goal) -> Proof | None:
    return solve(goal.context, goal.normal, combined(goal.context, deep_atoms(goal.normal)))


def _both_directions(goal: Goal) -> Proof | None:
    if goal.relation != "eq":
        return None
    left, right = goal.written.children if is_op(goal.written, "eq") else goal.normal.children
    if left.type != REAL:
        return None
    both = goal.context.prove((left <= right) & (right <= left), goal.depth + 1)
    return both and goal.context.work.decide(goal.normal, [goal.context.normalized(both)], 5)[0]


def _definition(goal: Goal) -> Proof | None:
    """A property such as convexity, spelled out."""
    if isinstance(goal.normal, Op) and unfolds(goal.normal):
        proof = named.for_property(goal.context, goal.normal)
        return proof or goal.context.by_definition(goal.normal, goal.context.prover(goal.depth + 1))
    return None


def _witness(goal: Goal) -> Proof | None:
    if not is_op(goal.normal, "exists"):
        return None
    context, (domain, predicate) = goal.context, goal.normal.children
    member, test = open_function(predicate, domain)
    listed = extent_of(member, test).members or []
    solved = [
        parts[1].scaled(-1 / slope).term()
        for part in conjuncts(test)
        if (found := comparison(part))
        and (parts := linear_in(read(found[1]), member))
        and (slope := parts[0].constant())
        and member not in parts[1].term().free
    ]
    sighted = candidates(Focus(context, goal.normal, 0), member.type)
    for value in dict.fromkeys(
        [*listed, *solved, *sighted[:6], *islice(members(context, domain), 3)]
    ):
        if proof := context.use("exists_intro", domain, predicate, value, by=goal.prove):
            return proof
    return None


_TACTICS = sorted(
    [
        Tactic(_arithmetic, 250, 0),
        Tactic(_definition, 3000, 5),
        Tactic(_witness, 1000, 6),
        Tactic(_both_directions, 3000, 48),
        *SCALAR_TACTICS,
        *STRUCTURE_TACTICS,
    ],
    key=lambda tactic: tactic.rank,
)
