"""The search that keeps a goal's shape: quote a statement, follow a chain, or go inside."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.planning.selection import formulas
from sltproof.prover.context import Context
from sltproof.prover.derived import congruent, cut
from sltproof.prover.knowledge import head_of
from sltproof.prover.literal import descent
from sltproof.prover.literal.clauses import Clause, is_relation, of_hypothesis
from sltproof.prover.literal.laws import laws
from sltproof.prover.literal.links import closed, links, quantities, reachable
from sltproof.prover.literal.patterns import (
    alike,
    bared,
    pieces,
    upright,
)
from sltproof.prover.literal.quoting import CONDITION_UNITS, PLAIN_SIZE
from sltproof.prover.literal.tuning import Tuning
from sltproof.prover.matching import Match
from sltproof.prover.polys import atoms
from sltproof.prover.scalar import induction
from sltproof.prover.structure.averages import Average, has_structure
from sltproof.terms import (
    BOOL,
    Lam,
    Op,
    Term,
    Var,
    fresh,
    is_op,
    lam,
    open_function,
    spine,
    subterms,
)
from sltproof.terms import replace as replace_subterm
from sltproof.theory.build import all_of, conjuncts, implies
from sltproof.theory.signatures import op

_MOST_DETOURS = 3
_HURRIED_UNITS, _TUNING_UNITS = 40, 100
_LEAF_SHARE = 0.8  # of the remaining work


def literally(
    context: Context,
    goal: Term,
    statements: Sequence[Term],
    hypotheses: Sequence[Term],
    theorems: Sequence[Clause],
    units: float,
) -> Proof | None:
    """`goal`, by quoting `statements` and `theorems`. The rest is left to the general search."""
    clauses = tuple(clause for statement in statements for clause in of_hypothesis(statement))
    definitions = formulas(statement for statement in statements if statement in hypotheses)
    hurried = _Place(context, clauses, tuple(theorems), definitions, 2, is_hurried=True)
    thorough = replace(hurried, is_hurried=False)
    # A hurried pass first, so that a hopeless part cannot starve the others.
    proof = context.work.within(units, lambda: hurried.prove(goal) or thorough.prove(goal))
    return proof or thorough.by_induction(goal)


@dataclass(frozen=True)
class _Place(Tuning):
    def prove(self, goal: Term) -> Proof | None:
        context = self.context
        match goal:
            case Op("ge" | "gt", _):
                return context.by_definition(goal, self.prove)
            case Op("and", _):
                proofs = []
                for part in conjuncts(goal):
                    if not (proof := self.prove(part)):
                        return None
                    proofs.append(proof)
                return kernel.regroup(goal, *proofs)
            case Op("forall", (domain, _)):
                variable, inner, body = context.inside(goal)
                proof = self._given(inner, domain(variable)).prove(body)
                return proof and kernel.generalize(variable, domain, proof)
            case Op("implies", (condition, consequence)):
                proof = self._given(context.given(condition), condition).prove(consequence)
                return proof and kernel.discharge(condition, proof)
            case Op("eq", (left, right)) if left.type.is_function:
                return self._quoted(goal) or context.use(
                    "extensionality", left, right, by=self.prove
                )
            case Op(name, sides) if is_relation(goal) and sides != tuple(map(bared, sides)):
                proof = self.prove(op(name, *map(bared, sides)))
                return proof and descent.by_outline(context, goal, [proof])
        tried: dict[Term, Proof | None] = context.remember(
            ("literal", self.detours, self.is_hurried), dict
        )
        if goal not in tried:
            tried[goal] = None  # also keeps a goal from being its own subgoal
            tried[goal] = next(filter(None, self._options(goal)), None)
        return tried[goal]

    def _options(self, goal: Term) -> Iterator[Proof | None]:
        context = self.context
        if not (isinstance(goal, Op) and is_relation(goal)):
            yield self._quoted(goal)
            yield self._cited(goal)
            yield self._conditioned(goal)
            yield context.show(goal)
            if is_op(goal, "eq") and goal.children[0].type == BOOL:
                one, other = goal.children
                both = self._within.prove(implies(one, other) & implies(other, one))
                yield both and context.work.decide(goal, [both], 5)[0]
            elif self.is_part:
                yield self._searched(goal, self._of_its_kind(goal))
            yield self._by_written_induction(goal)
            return
        if goal.args[0] == goal.args[1]:
            yield descent.by_outline(context, goal, [])
        yield context.work.within(CONDITION_UNITS, lambda: self._by_algebra(goal))
        yield self._quoted(goal)
        found = self._links(goal)
        if found:
            yield context.work.decide(goal, found, 10)[0]
        if goal.name != "eq" and self.is_hurried and not self.is_part:
            yield context.work.within(_TUNING_UNITS, lambda: self._tuned(goal))
        yield self._by_written_cases(goal)
        yield self._by_written_induction(goal)
        yield self._cited(goal)
        new = [link for link in found if not link.hypotheses <= self._learned]
        inward = False
        for proof in self._inward(goal):
            inward = True
            yield proof
        # Without a binder, a goal says little more than the parts that were just tried.
        if inward and not has_binder(goal) and (self.is_part or self.is_hurried):
            return
        if self.detours and found:
            yield self._between_ends(goal, found)
        if needed := [link for link in closed(found, goal) if link in new]:
            yield descent.sealed(context, goal, closed(found, goal), _HURRIED_UNITS)
            yield self._searched(goal, needed, hurry=True)
        if self.detours:
            yield from islice(self._detours(goal, found), _MOST_DETOURS)
            if averaged := list(islice(self._averaged(goal, found), _MOST_DETOURS)):
                new = [link for link in closed([*found, *averaged], goal) if link in new] + averaged
                yield self._searched(goal, new, hurry=True)
        if (self.is_part or new) and not (self.is_hurried and needed):
            yield self._searched(goal, new)

    def _conditioned(self, goal: Term) -> Proof | None:
        """E[X | G] is integrable if X is, whatever it would simplify to."""
        outcome, value = (
            open_function(goal.children[0]) if is_op(goal, "integrable") else (goal, goal)
        )
        match value:
            case Op("conditional", (inside, given, at)) if at == outcome and at not in (
                inside.free | given.free
            ):
                one = lam(fresh("ω", at.type), 1)
                tower = self.context.use("tower", inside, one, given, by=self._evident)
                return self.context.restated(tower and kernel.split(tower)[1], goal)
        return None

    def _links(self, goal: Term) -> list[Proof]:
        # Bounds on plain numbers are many, and the quick prover has them already.
        clauses = [
            clause
            for clause in self.clauses
            if clause.body.size > PLAIN_SIZE or not clause.proof.hypotheses <= self._learned
        ]
        found = partial(links, self.context.work, clauses, goal, self._instance)
        return self.context.remember(("links", goal), found)

    def _by_algebra(self, goal: Term) -> Proof | None:
        if has_binder(goal):
            return self.context.in_normal_form(goal, self.context.known.facts.get)
        return self.context.show(goal)

    # Going inside

    def _inward(self, goal: Op) -> Iterator[Proof | None]:
        """The outcome of each way of reducing `goal` to its parts."""
        context, prove = self.context, self._within.prove
        yield from descent.cancelled(context, goal, prove, self._evident)
        yield from descent.termwise(context, goal, prove)
        heads = {head_of(part) for side in goal.args for part in pieces("mul", side)}
        for law in (law for law in laws() if law.heads <= heads):
            start = Match(law.unknowns, {}, {})
            for match in islice(alike(context.work, law.conclusion, goal, start), 1):
                if not law.unknowns <= match.values.keys():
                    continue
                rule = partial(law.proof, context.work)
                proof = self._applied(law.conditions, match, rule, law.main)
                yield proof and (
                    descent.by_outline(context, goal, [proof]) or context.restated(proof, goal)
                )
        yield from descent.by_arguments(context, goal, prove)

    def _between_ends(self, goal: Op, found: list[Proof]) -> Proof | None:
        """Where chains lead from both sides to formulas, compare those."""
        usable = _usable(found, goal)
        ends = [reachable(usable, side, k)[-1] for k, side in enumerate(goal.args)]
        if not has_binder(goal) or any(map(has_binder, ends)):
            return None
        proof = replace(self._within, detours=0).prove(op(goal.name, *ends))
        return proof and self.context.work.decide(goal, [proof, *usable], 10)[0]

    def _detours(self, goal: Op, found: list[Proof]) -> Iterator[Proof | None]:
        """Trade the goal for another by way of the links."""
        further = replace(self._within, detours=self.detours - 1)
        left, right = goal.args
        usable = _usable(found, goal)
        for pair in product(reachable(usable, left, 0)[::-1], reachable(usable, right, 1)[::-1]):
            heads = [{head_of(p) for p in pieces("mul", side) if has_binder(p)} for side in pair]
            if pair != goal.args and heads[0] & heads[1]:
                proof = next(filter(None, further._inward(op(goal.name, *pair))), None)
                yield proof and self._joined(goal, [proof, *usable])
        for link in (link for link in found if is_op(link.conclusion, "eq") and has_binder(goal)):
            for old, new in (link.conclusion.children, link.conclusion.children[::-1]):
                sides = [side for side in goal.args if old in quantities(side)]
                # At the top, arithmetic has tried this already.
                hidden = old not in atoms(goal) and old not in goal.args
                hidden = hidden and not link.hypotheses <= self._learned
                if (
                    len(sides) == 1
                    and hidden
                    and old not in quantities(new)
                    and new.free <= goal.free
                ):
                    hole = fresh("x", old.type, goal)
                    same = congruent(lam(hole, replace_subterm(goal, old, hole)), link)
                    proof = further.prove(kernel.other_side(same, goal))
                    yield proof and kernel.convert(same, proof)

    def _averaged(self, goal: Op, found: list[Proof]) -> Iterator[Proof]:
        """Sum an earlier result over its index, or take its expectation."""
        context = self.context
        defined = (p.conclusion for p in found if _defines(p.conclusion))
        statements = [goal, *(s for s in defined if s.children[0] in atoms(goal))]
        for atom in dict.fromkeys(atom for statement in statements for atom in atoms(statement)):
            if not (average := Average.at_root(atom)):
                continue
            variable, inner = average.enter(context)
            body = atom.children[atom.name == "sum"](variable)  # type: ignore[attr-defined]
            inside = self._given(inner, average.domain(variable))._links(body)
            inside = [link for link in inside if variable in link.conclusion.free]
            equations = [link for link in inside if is_op(link.conclusion, "eq")]
            ends = {reachable(inside, body, side)[-1]: side for side in (0, 1)}
            for end, side in (item for item in ends.items() if item[0] != body):
                sides = [atom, average.of(lam(variable, end))][:: -1 if side else 1]
                relation = "eq" if end in reachable(equations, body, 0) else "le"
                lifted = replace(self, detours=0)._inward(op(relation, *sides))
                yield from islice(filter(None, lifted), 1)

    def by_induction(self, goal: Term) -> Proof | None:
        """Where the reason says so, or a statement takes a quantity from one index to the next."""
        context = self.context
        is_invited = "induct" in context.work.reason or any(
            clause.is_recursion and clause.symbols & goal.free
            for clause in self.clauses
            if not clause.proof.hypotheses <= self._learned
        )
        if not (is_invited and is_relation(upright(goal)) and has_binder(goal)):
            return None

        def case(inner: Context, statement: Term) -> Proof | None:
            supposed = all_of(source.conclusion for source in inner.sources[len(context.sources) :])
            return replace(self._given(inner, supposed), is_part=True, detours=1).prove(statement)

        return induction.on_counters(context, goal, goal, case)

    def _joined(self, goal: Term, proofs: list[Proof]) -> Proof | None:
        return self.context.work.decide(goal, proofs, 10)[0] or self._searched(
            goal, proofs, hurry=True
        )

    def _searched(self, goal: Term, known: list[Proof], *, hurry: bool = False) -> Proof | None:
        """The general search, which also knows `known`. It puts in what these define."""
        context, work, hurry = self.context, self.context.work, hurry or self.is_hurried
        defining = closed([link for link in known if _defines(link.conclusion)], goal)
        others = [link for link in known if link not in defining]

        def extended() -> Context:
            inner = context.given(all_of(p.conclusion for p in defining)) if defining else context
            return inner.knowing(others) if others else inner

        def search() -> Proof | None:
            inner = context.remember(("knowing", *(p.conclusion for p in known)), extended)
            depth = 0 if hurry else 1 if has_structure(inner.normal(goal)) else 3
            proof = inner.prove(goal, depth)
            return proof and cut(proof, *defining)

        share = _LEAF_SHARE * (work.limit - work.spent)
        return work.within(min(share, _HURRIED_UNITS) if hurry else share, search)


def _usable(found: list[Proof], goal: Op) -> list[Proof]:
    return [link for link in found if goal.name != "eq" or is_op(link.conclusion, "eq")]


def _defines(statement: Term) -> bool:
    return is_op(statement, "eq") and isinstance(spine(statement.children[0])[0], Var)


def has_binder(term: Term) -> bool:
    return any(isinstance(part, Lam) for part in subterms(term))
