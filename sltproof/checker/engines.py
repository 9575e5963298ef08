"""The tasks that workers perform. Each asks an engine, checks its answer, and returns plain data.

Engines are imported inside the tasks, so that the process that only hands them out stays light.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from itertools import filterfalse, islice
from typing import TYPE_CHECKING

from sltproof.checker.results import Coverage, Derivation, Disproof, Repair, Verdict
from sltproof.models import Counterexample
from sltproof.planning.stages import Stage, stages
from sltproof.terms import Term, is_op
from sltproof.theory import definedness
from sltproof.theory.build import all_of, eq, exists, forall, interval, universe
from sltproof.theory.printing import show
from sltproof.theory.problem import Problem

if TYPE_CHECKING:
    from sltproof.prover import Attempt, Lemma
    from sltproof.theory.mutations import Mutant

# The user's own files of theorems, each with its content, so that no cache outlives an edit.
Theorems = tuple[tuple[str, bytes], ...]

GLANCE, SHORT = 0.03, 0.1  # shares of the full effort
_MOST_CANDIDATES = 10  # of each kind
_MOST_FULL_CHECKS = 2  # of each kind


@dataclass(frozen=True)
class Outcome:
    """What came of an attempt at a proof."""

    proof: Derivation | None = None
    hypotheses: frozenset[Term] = frozenset()  # those that the proof used
    assumed: tuple[Term, ...] = ()  # definedness conditions that do not follow
    contradictory: bool = False
    note: str = ""


@dataclass(frozen=True)
class Finding:
    """What came of a search for a counterexample."""

    counterexample: Counterexample | None = None  # with every obligation proved
    coverage: Coverage | None = None
    unmet: tuple[Term, ...] = ()  # hypotheses that the search had to leave out
    cause: str = ""  # why nothing was tested


@cache
def known_lemmas(theorems: Theorems) -> tuple[Lemma, ...]:
    from sltproof.library import lemmas

    return lemmas([path for path, _ in theorems])


def load_engines() -> None:
    """What an idle worker can do while another one reads."""
    import_module("sltproof.refuter")
    known_lemmas(())


def plan(
    theorems: Theorems, problem: Problem, earlier: tuple[Term, ...], is_false: bool
) -> tuple[Stage, ...]:
    """Each stage is a task of its own, so editing a line redoes only the stages that use it."""
    return stages(problem, earlier, is_false)


def attempt(
    theorems: Theorems, problem: Problem, effort: float, stage: Stage, reason: str
) -> Outcome:
    from sltproof.prover import prove_stage

    known = known_lemmas(theorems)
    found = prove_stage(problem, stage, known, reason=reason, effort=effort)
    return _examined(found, problem, stage.earlier, known)


def _attempt_alone(theorems: Theorems, problem: Problem, effort: float) -> Outcome:
    from sltproof.prover import prove

    known = known_lemmas(theorems)
    return _examined(prove(problem, known, effort=effort), problem, (), known)


def _examined(
    found: Attempt, problem: Problem, earlier: tuple[Term, ...], known: tuple[Lemma, ...]
) -> Outcome:
    outcome = Outcome(assumed=tuple(found.assumed), contradictory=found.contradictory)
    if found.proof is None:
        return replace(outcome, note=found.missing)
    if not found.certifies(problem, earlier, known):
        return replace(outcome, note="internal error: the prover's proof is not one of this step")
    chosen = [f"{show(symbol)} = {show(value)}" for symbol, value in found.constants.items()]
    summary = found.summary + (f", with {', '.join(chosen)}" if chosen else "")
    derivation = Derivation(summary, tuple(found.outline), tuple(sorted(found.proof.uses)))
    return replace(outcome, proof=derivation, hypotheses=found.proof.hypotheses)


def search(theorems: Theorems, problem: Problem, effort: float) -> Finding:
    from sltproof.refuter import refute

    found = refute(problem, effort)
    for obligation in found.counterexample.obligations if found.counterexample else ():
        outcome = _attempt_alone(theorems, Problem((), obligation), 1.0)
        if outcome.proof is None or outcome.assumed or outcome.contradictory:
            needs = show(obligation)
            return Finding(cause=f"a likely counterexample needs {needs}, which was not proved")
    margin = None if is_op(problem.claim, "eq") else found.margin
    is_tested = found.models > 0 and found.partial is None
    coverage = Coverage(found.models, found.sizes, margin) if is_tested else None
    return Finding(found.counterexample, coverage, found.unmet, found.cause)


def disprove_constants(theorems: Theorems, problem: Problem) -> tuple[Disproof, ...]:
    from sltproof.kernel import Proof
    from sltproof.prover.scalar.unbounded import disprove

    match disprove(problem):
        case (Proof() as proof, description) if not (proof.hypotheses or proof.cited):
            if proof.conclusion == _no_constant_suffices(problem):
                return (Disproof(description),)
    return ()


def _no_constant_suffices(problem: Problem) -> Term:
    written = [*problem.hypotheses, problem.claim]
    defined = [condition for term in written for condition in definedness.conditions(term)]
    statement = all_of([*problem.hypotheses, *defined, ~problem.claim])
    constants = [constant.symbol for constant in problem.constants]
    held = {symbol for constant in problem.constants for symbol in constant.may_depend_on}
    others = sorted(statement.free.difference(constants), key=lambda symbol: symbol.name)
    for symbol in (symbol for symbol in others if symbol not in held):
        statement = exists(symbol, universe(symbol.type), statement)
    for constant in constants:
        statement = forall(constant, interval(0, None, open_low=True), statement)
    for symbol in (symbol for symbol in others if symbol in held):
        statement = exists(symbol, universe(symbol.type), statement)
    return statement


def find_repair(theorems: Theorems, problem: Problem, kind: int) -> tuple[Repair, ...]:
    """The first variant of one kind that holds, if a refuted claim has any."""
    from sltproof.refuter import seems_false
    from sltproof.theory.mutations import repairs

    def survives(candidate: Mutant, effort: float) -> bool:
        found = search(theorems, candidate.problem, effort)
        return found.counterexample is None and not found.unmet and found.coverage is not None

    def is_degenerate(candidate: Mutant) -> bool:
        """Whether an added hypothesis mends an inequality only by making it say nothing."""
        claim = candidate.problem.claim
        if candidate.kind != "hypothesis" or not is_op(claim, "le", "ge"):
            return False
        collapses = [eq(*claim.children), *(eq(side, 0) for side in claim.children if side.free)]
        problems = (replace(candidate.problem, claim=collapse) for collapse in collapses)
        return not all(
            seems_false(each) or search(theorems, each, SHORT).counterexample for each in problems
        )

    candidates = islice(repairs(problem)[kind], _MOST_CANDIDATES)
    likely = (candidate for candidate in candidates if not seems_false(candidate.problem))
    survivors = (candidate for candidate in likely if survives(candidate, SHORT))
    for candidate in islice(filterfalse(is_degenerate, survivors), _MOST_FULL_CHECKS):
        # Except between plain numbers, a search fails several times sooner than a proof does.
        if not (problem.is_numeric or survives(candidate, 1.0)):
            continue
        outcome = _attempt_alone(theorems, candidate.problem, 3 * SHORT)
        if outcome.proof is not None and not outcome.contradictory:
            return (_repair(candidate, Verdict.PROVED),)
        if not outcome.contradictory and (not problem.is_numeric or survives(candidate, 1.0)):
            return (_repair(candidate, Verdict.TESTED),)
    return ()


def _repair(mutant: Mutant, verdict: Verdict) -> Repair:
    problem = mutant.problem
    change = problem.hypotheses[-1] if mutant.kind == "hypothesis" else problem.claim
    return Repair(mutant.kind, mutant.description, verdict, change)
