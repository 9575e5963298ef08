"""One problem from start to finish: definedness, consistency, the search, and the result."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.planning.stages import Stage, stages
from sltproof.prover import conditions, explanation
from sltproof.prover.context import Context, within
from sltproof.prover.granted import Granted, is_closed, underived
from sltproof.prover.instances import at_members
from sltproof.prover.lemmas import lookalikes, named_theorems
from sltproof.prover.literal.search import literally
from sltproof.prover.relevance import gather
from sltproof.prover.rewriting import rewrite
from sltproof.prover.scalar.constants import exhibit
from sltproof.prover.scalar.solve import solve
from sltproof.prover.search import deepening, search
from sltproof.prover.work import Lemma, Work
from sltproof.terms import Term, Var, substitute
from sltproof.theory.build import FALSE, all_of
from sltproof.theory.printing import show
from sltproof.theory.problem import Problem

_LEARNING_UNITS = 150  # for putting the facts of one stage in normal form
_LITERAL_SHARES = {True: 0.75, False: 0.5}  # of the first stage, and of a later one
_CHAIN_UNITS = 150
_MOST_RETRIES = 6
_RECURSION_LIMIT = 4000  # side conditions nest inside normalisation, many frames at a time


@dataclass(frozen=True)
class Attempt:
    proof: Proof | None = None
    # Conditions for the formulas to be defined that do not follow from the hypotheses.
    assumed: tuple[Term, ...] = ()
    # The hypotheses and `assumed` contradict each other, so a proof from them says nothing.
    contradictory: bool = False
    constants: dict[Var, Term] = field(default_factory=dict)
    summary: str = ""
    outline: tuple[str, ...] = ()
    missing: str = ""  # the condition that kept a named result from applying

    def certifies(
        self, problem: Problem, earlier: Iterable[Term] = (), lemmas: Iterable[Lemma] = ()
    ) -> bool:
        """Is this a kernel proof of just that claim, from nothing but what it may use?"""
        granted, steps = Granted(problem), list(earlier)
        defined = [*granted.of(problem.hypotheses), *granted.for_claim, *granted.by_steps(steps)]
        return (
            isinstance(self.proof, Proof)
            and self.proof.conclusion == claim_with(problem, self.constants)
            and self.proof.hypotheses <= {*problem.hypotheses, *steps, *defined}
            and self.proof.cited <= {lemma.statement for lemma in lemmas}
            and all(
                c.symbol in self.constants and self.constants[c.symbol].free <= c.may_depend_on
                for c in problem.constants
            )
        )


def claim_with(problem: Problem, constants: dict[Var, Term]) -> Term:
    """The claim with values for its unspecified constants, which must be positive."""
    positive = [value > 0 for value in constants.values()]
    claim = substitute(problem.claim, constants)
    return all_of([*positive, claim]) if constants else claim


def prove(
    problem: Problem,
    lemmas: Sequence[Lemma] = (),
    *,
    earlier: Sequence[Term] = (),
    reason: str = "",
    effort: float = 1.0,
) -> Attempt:
    """Search for a proof. `earlier` are steps that may be used, though they may be false."""
    found, missing = Attempt(), ""
    for stage in stages(problem, earlier):
        found = prove_stage(problem, stage, lemmas, reason=reason, effort=effort)
        if found.proof or found.contradictory:
            return found
        missing = missing or found.missing
    return replace(found, missing=missing)


def prove_stage(
    problem: Problem,
    stage: Stage,
    lemmas: Sequence[Lemma] = (),
    *,
    reason: str = "",
    effort: float = 1.0,
) -> Attempt:
    """One of the `stages` of a search. Its result depends on nothing but its arguments."""
    run = _Run(problem, new_work(lemmas, reason), stage, _units(stage, effort))
    proof = run.work.within(_LEARNING_UNITS + 1.5 * run.units, run.consistent)
    if not (proof or stage.is_last or run.contradictory):
        return Attempt(missing=next(iter(run.work.missing), ""))
    used = proof.hypotheses if proof else frozenset()
    needed = [c for c in run.granted.of(problem.hypotheses) if c in used] + run.granted.for_claim
    assumed = underived(run.work, list(dict.fromkeys(needed)), problem.hypotheses)
    # A condition with no symbol in it is true or false, so there is nothing to assume.
    if proof and (doubtful := [condition for condition in assumed if is_closed(condition)]):
        return Attempt(None, tuple(assumed), missing=f"a proof would need {show(doubtful[0])}")
    return Attempt(
        proof,
        tuple(assumed),
        run.contradictory,
        run.constants if proof else {},
        explanation.summary(proof, lemmas) if proof else "",
        explanation.outline(proof, lemmas) if proof else (),
        "" if proof else next(iter(run.work.missing), ""),
    )


def _units(stage: Stage, effort: float) -> float:
    """However low the effort, a step that only continues a chain should be seen to."""
    return max(stage.units * effort, _CHAIN_UNITS if stage.quoted and stage.is_first else 0)


def new_work(lemmas: Sequence[Lemma] = (), reason: str = "") -> Work:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    return Work(conditions.show, rewrite, search, lemmas, reason, limit=float("inf"))


@dataclass
class _Run:
    problem: Problem
    work: Work
    stage: Stage
    units: float
    constants: dict[Var, Term] = field(default_factory=dict)
    contradictory: bool = False

    @cached_property
    def granted(self) -> Granted:
        return Granted(self.problem)

    def consistent(self) -> Proof | None:
        """A proof, but never one from a contradiction that a false earlier step makes.

        A step that only carries a mistake forward still follows once some statement that clashes
        with the mistake is set aside. A second, independent mistake does not.
        """
        stage = self.stage
        learned = self._with_conditions(stage.facts, stage.steps)
        symbols = {
            s for term in (self.problem.claim, *stage.facts, *stage.steps) for s in term.free
        }
        learned = [term for term in learned if term.free <= symbols]
        quoted = self._with_conditions(self.problem.hypotheses, stage.quoted)
        pending: list[frozenset[Term]] = [frozenset()]
        for aside in pending:
            known, stated = ([t for t in terms if t not in aside] for terms in (learned, quoted))
            units = self.units / 2 if aside else self.units
            proof = self.work.within(
                units + _LEARNING_UNITS, partial(self._attempt, known, stated, units)
            )
            absurd = proof and self._absurdity(proof)
            if not absurd:
                if proof:
                    return proof
                continue
            clash = sorted(absurd.hypotheses, key=lambda term: (-term.size, term.digest))
            steps = [term for term in clash if term in stage.earlier]
            if not steps:
                self.contradictory = True
                return proof
            if len(pending) < _MOST_RETRIES:
                others = [term for term in clash if term not in steps]
                pending.extend(aside | {term} for term in [*others[:3], *steps[:2]])
        return None

    def _with_conditions(self, facts: Sequence[Term], steps: Sequence[Term]) -> list[Term]:
        defined = [*self.granted.of(facts), *self.granted.for_claim]
        return list(dict.fromkeys([*facts, *defined, *steps, *self.granted.by_steps(steps)]))

    def _attempt(self, learned: list[Term], quoted: list[Term], units: float) -> Proof | None:
        work, stage, claim = self.work, self.stage, self.problem.claim

        def found(context: Context) -> Proof | None:
            if stage.is_literal:
                share = _LITERAL_SHARES[stage.is_first] * units
                unnamed = lookalikes(work, claim) if stage.depth > 2 else []
                stated = quoted, self.problem.hypotheses, named_theorems(work) or unnamed
                if proof := literally(context, claim, *stated, share):
                    return proof
            return work.within(stage.general_units, partial(self._search, context, stage.depth))

        def searched(context: Context) -> Proof | None:
            absurd = None if stage.steps else work.within(60, partial(_evident_absurdity, context))
            if not absurd:
                return work.within(units, partial(found, context))
            self.contradictory = True
            return None if self.problem.constants else work.decide(claim, [absurd], 5)[0]

        return within(work, [*map(kernel.assume, learned)], searched)

    def _search(self, context: Context, depth: int) -> Proof | None:
        if not self.problem.constants:
            return deepening(context, self.problem.claim, depth)
        found = exhibit(
            context,
            self.problem,
            lambda values: deepening(context, claim_with(self.problem, values), depth),
        )
        self.constants, proof = found or ({}, None)
        return proof

    def _absurdity(self, proof: Proof) -> Proof | None:
        """A contradiction among the statements that `proof` rests on."""

        def searched(context: Context) -> Proof | None:
            facts = [*context.known.facts.values(), *at_members(context)]
            return _evident_absurdity(context) or solve(context, FALSE, facts)

        sources = [kernel.assume(t) for t in sorted(proof.hypotheses, key=lambda t: t.digest)]
        return self.work.within(200, lambda: within(self.work, sources, searched))


def _evident_absurdity(context: Context) -> Proof | None:
    known = [*context.known.facts.values(), *at_members(context)]
    linked = gather(context, [proof.conclusion for proof in known], 2)
    premises = {proof.conclusion: proof for proof in (*known, *linked)}
    return context.work.decide(FALSE, list(premises.values()), 15)[0]
