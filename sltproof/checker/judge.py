"""One step to one verdict. Every rule about verdicts is here, and neither engine is believed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from sltproof.checker import engines
from sltproof.checker.asking import Question
from sltproof.checker.context import carries_forward, collapse, definitions_behind
from sltproof.checker.engines import GLANCE, SHORT, Finding, Outcome
from sltproof.checker.options import Options
from sltproof.checker.results import Disproof, StepResult, Verdict
from sltproof.checker.workers import TaskFailed
from sltproof.models import Counterexample
from sltproof.reader.steps import Earlier, Fact, Message, Place, Step
from sltproof.terms import Term
from sltproof.theory import definedness
from sltproof.theory.build import all_of
from sltproof.theory.printing import show
from sltproof.theory.problem import Problem

T = TypeVar("T")
Foresee = Callable[[Sequence[Question]], None]  # told what may be asked next, in order

_DEFINED = " (for the formula to be defined)"
_SAY_WHICH = "add brackets, or repeat the condition, to say which is meant"
_REPORT_IT = "please report this step"
_STATE_IT = "say what it is in the text, or with `% sltproof: assume ...`"


class Ask(Protocol):
    """Performs a task of `engines` somewhere, given its arguments after `theorems`."""

    def __call__(self, task: Callable[..., T], *arguments: Any) -> T: ...


def judge(
    step: Step,
    result_of: Callable[[int], StepResult],
    ask: Ask,
    options: Options,
    foresee: Foresee = lambda _: None,
) -> StepResult:
    """`result_of` waits for an earlier step's result, so it is called as late as possible."""
    if step.claim is None:
        failure = step.failure or Message(step.place, "this formula was not read")
        return StepResult(step, Verdict.UNCHECKED, causes=(failure,))
    try:
        return _Case(step, step.claim, result_of, ask, options, foresee).decide()
    except CancelledError:
        raise
    except Exception as error:
        cause = Message(step.place, f"internal error ({type(error).__name__}: {error})", _REPORT_IT)
        return StepResult(step, Verdict.UNCHECKED, causes=(cause,))


def _lines(places: Iterable[Place]) -> str:
    numbers = sorted({place.line for place in places})
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


class _Case:
    def __init__(
        self,
        step: Step,
        claim: Term,
        result_of: Callable[[int], StepResult],
        ask: Ask,
        options: Options,
        foresee: Foresee,
    ) -> None:
        self.step, self.claim, self.options = step, claim, options
        self.result_of, self.ask, self.foresee = result_of, ask, foresee
        self.problem = Problem(tuple(fact.term for fact in step.facts), claim, step.constants)
        # Under a proof by contradiction, it is no longer safe to suppose that idle facts can hold.
        self.facts = [fact for fact in step.facts if step.by_contradiction or not fact.idle]
        self.failures: list[str] = []

    def decide(self) -> StepResult:
        # A longer look pays where models are cheap, or where the first try at a proof is long.
        first_look = SHORT if self.problem.is_numeric or not self.step.earlier else GLANCE
        found = self.search(first_look)
        is_stuck = bool(self.failures)
        if not (is_stuck or found.counterexample or found.coverage):
            found = self.search(SHORT)  # a glance that met no model has checked nothing
        if found.counterexample is not None:
            outcome = self.prove(self.step.earlier, self.effort_despite_a_model(), is_false=True)
        else:
            outcome = self.best_proof()
            if not (is_stuck or outcome.contradictory or self.is_complete(outcome)):
                found = self.search(self.options.effort * self.share_of_search(outcome))

        if outcome.contradictory:
            is_expected = self.step.by_contradiction and outcome.proof is not None
            return self.derived(outcome) if is_expected else self.contradiction(outcome)
        is_open = bool(self.step.constants) and not self.is_complete(outcome)
        if model := found.counterexample or (self.disproof(self.claim) if is_open else None):
            return self.counterexample(model, outcome)
        if outcome.proof is not None:
            return self.derived(outcome)
        if found.coverage is not None:
            return self.tested(found, outcome)
        return self.unchecked(outcome, self.why_untested(found))

    # Asking the engines.

    def focused(self, claim: Term) -> Problem:
        return Problem(tuple(fact.term for fact in self.facts), claim, self.step.constants)

    def search(self, effort: float, claim: Term | None = None) -> Finding:
        problem = self.focused(self.claim if claim is None else claim)
        try:
            return self.ask(engines.search, problem, effort)
        except TaskFailed as failure:
            self.failures.append(f"the search for a counterexample {failure}")
            return Finding(cause=self.failures[-1])

    def prove(
        self,
        earlier: Iterable[Earlier],
        effort: float,
        problem: Problem | None = None,
        failing_that: Sequence[Question] = (),
        most_stages: int | None = None,
        is_false: bool = False,
    ) -> Outcome:
        terms = tuple(dict.fromkeys(entry.term for entry in earlier))
        problem = problem or self.problem
        outcome, note = Outcome(), ""
        try:
            stages = self.ask(engines.plan, problem, terms, is_false)[:most_stages]
            tries = [(engines.attempt, problem, effort, each, self.step.reason) for each in stages]
            for number, question in enumerate(tries):
                if number:  # most steps are proved at once, and nothing more is wanted
                    self.foresee([question, *failing_that, *tries[number + 1 :]])
                outcome = self.ask(*question)
                if outcome.proof is not None or outcome.contradictory:
                    return outcome
                note = note or outcome.note
        except TaskFailed as failure:
            self.failures.append(f"the search for a proof {failure}")
        return replace(outcome, note=note)

    def effort_despite_a_model(self) -> float:
        """A full attempt is worth its cost only if it might trace the step to an unproved line."""
        step = self.step
        if all(map(self.is_proved, step.earlier)):
            return SHORT if step.earlier else GLANCE
        is_excused = step.opaque or step.unread or step.other_readings
        is_traceable = is_excused or self.mistakes_taken_up(list(step.earlier), together=True)
        return self.options.effort if is_traceable else SHORT

    def disproof(self, claim: Term) -> Disproof | None:
        """No one model refutes a claim with an unspecified constant, but a proof can."""
        try:
            return next(iter(self.ask(engines.disprove_constants, self.focused(claim))), None)
        except TaskFailed as failure:
            self.failures.append(f"the search for a disproof {failure}")
            return None

    def best_proof(self) -> Outcome:
        """A proof from proved steps alone if there is one, else any."""
        full_search = (engines.search, self.focused(self.claim), self.options.effort)
        outcome = self.prove(self.step.earlier, self.options.effort, failing_that=[full_search])
        if outcome.proof is None or self.is_complete(outcome):
            return outcome
        # The step was meant to rest on those, so another proof is either short or not there.
        unaided = self.prove(self.proved_earlier(), 3 * SHORT * self.options.effort, most_stages=2)
        return outcome if unaided.proof is None else unaided

    # What a proof rests on.

    def is_proved(self, entry: Earlier) -> bool:
        return self.result_of(entry.step).verdict is Verdict.PROVED

    def proved_earlier(self) -> list[Earlier]:
        return list(filter(self.is_proved, self.step.earlier))

    def premises(self, outcome: Outcome) -> list[Earlier]:
        """The earlier steps that a proof used. Of two that say the same, a proved one counts."""
        used = outcome.hypotheses.difference(self.problem.hypotheses)
        chosen: dict[Term, list[Earlier]] = {}
        for entry in self.step.earlier:
            if entry.term in used:
                chosen.setdefault(entry.term, []).append(entry)
        return [next(filter(self.is_proved, same), same[0]) for same in chosen.values()]

    def is_complete(self, outcome: Outcome) -> bool:
        return outcome.proof is not None and all(map(self.is_proved, self.premises(outcome)))

    def share_of_search(self, outcome: Outcome) -> float:
        """Little is left to find in a step that follows from ones that survived a full search."""
        premises = [self.result_of(entry.step) for entry in self.premises(outcome)]
        is_safe = premises and not any(premise.is_tainted for premise in premises)
        return 3 * SHORT if is_safe else 1

    def mistakes_taken_up(self, entries: list[Earlier], *, together: bool) -> list[Earlier]:
        definitions = definitions_behind(self.step.facts, self.claim)

        def is_taken_up(entry: Earlier) -> bool:
            others = [other.term for other in entries if together and other is not entry]
            return carries_forward(entry.term, self.claim, definitions + others)

        return [e for e in entries if self.result_of(e.step).is_tainted and is_taken_up(e)]

    def collapses_in(self, outcome: Outcome) -> bool:
        """Whether a proof gets the claim only because its false premises force a side to be 0."""
        premises = self.premises(outcome)
        vanishes = collapse(self.claim, (entry.term for entry in premises))
        if vanishes is None:
            return False
        used = tuple(term for term in self.problem.hypotheses if term in outcome.hypotheses)
        return self.prove(premises, 5 * SHORT, Problem(used, vanishes)).proof is not None

    # Verdicts.

    def result(self, verdict: Verdict, outcome: Outcome) -> StepResult:
        is_derived = verdict in (Verdict.PROVED, Verdict.FOLLOWS)
        used = [fact for fact in self.step.facts if fact.term in outcome.hypotheses]
        assumes = [
            *self.conventions(used if is_derived else self.facts),
            *(show(condition) + _DEFINED for condition in outcome.assumed),
            *self.step.guesses,
        ]
        if is_derived:
            for premise in self.premises(outcome):
                assumes += self.result_of(premise.step).assumes
        notes = [outcome.note] if outcome.note and not verdict.is_flag else []
        return StepResult(
            self.step,
            verdict,
            assumes=tuple(dict.fromkeys(assumes)),
            notes=tuple(dict.fromkeys(notes + self.failures)),
        )

    def conventions(self, facts: list[Fact]) -> Iterator[str]:
        """Those among `facts`, each told together with the others about the same symbols."""
        guessed = [fact.term for fact in self.step.facts if fact.kind == "convention"]
        for symbols in (fact.term.free for fact in facts if fact.kind == "convention"):
            yield f"{show(all_of(t for t in guessed if t.free == symbols))} (by convention)"

    def unchecked(self, outcome: Outcome, *causes: Message) -> StepResult:
        result = self.result(Verdict.UNCHECKED, outcome)
        notes = tuple(note for note in result.notes if note not in [c.cause for c in causes])
        return replace(result, causes=causes, notes=notes)

    def derived(self, outcome: Outcome) -> StepResult:
        premises = [self.result_of(entry.step) for entry in self.premises(outcome)]
        roots = {
            root
            for premise in premises
            if premise.verdict is not Verdict.PROVED
            for root in premise.rests_on or [(premise.place, premise.verdict)]
        }
        return replace(
            self.result(Verdict.FOLLOWS if roots else Verdict.PROVED, outcome),
            proof=outcome.proof,
            premises=tuple(sorted({premise.place for premise in premises})),
            rests_on=tuple(sorted(roots)),
        )

    def tested(self, found: Finding, outcome: Outcome) -> StepResult:
        result = self.result(Verdict.TESTED, outcome)
        unmet = [f"the models ignore the hypothesis {show(term)}" for term in found.unmet]
        return replace(result, coverage=found.coverage, notes=(*unmet, *result.notes))

    def contradiction(self, outcome: Outcome) -> StepResult:
        used = [fact for fact in self.step.facts if fact.term in outcome.hypotheses]
        facts = used or list(self.step.facts)
        culprits = [show(fact.term) for fact in facts]
        culprits += [show(condition) + _DEFINED for condition in outcome.assumed]
        cause = f"the hypotheses contradict each other: {'; '.join(culprits)}"
        place = facts[-1].place if facts else self.step.place
        return self.unchecked(outcome, Message(place, cause, "correct or remove one of them"))

    def why_untested(self, found: Finding) -> Message:
        for fact in self.facts:
            if fact.term in found.unmet:
                cause = f"no proof was found, and no model in which {show(fact.term)}"
                return Message(fact.place, cause, "add a line between this step and the last")
        cause = found.cause or "no proof was found, and no model met the hypotheses"
        return Message(self.step.place, cause)

    def counterexample(self, model: Counterexample | Disproof, outcome: Outcome) -> StepResult:
        if self.is_complete(outcome):
            return self.disagreement(outcome)
        premises = self.premises(outcome)
        if self.mistakes_taken_up(premises, together=True) and not self.collapses_in(outcome):
            return replace(self.derived(outcome), counterexample=model)

        void, doubts = self.reasons_it_counts_for_nothing(), self.doubts()
        if outcome.proof is not None and (void or doubts):
            return self.derived(outcome)
        if void or (doubts and self.step.by_contradiction):
            return self.unchecked(outcome, *(void or doubts))
        verdict = Verdict.SUSPECT if doubts else Verdict.REFUTED
        result, echoes = self.result(verdict, outcome), self.relation_to_earlier_steps(premises)
        is_repairable = self.options.repairs and not (doubts or self.step.constants or echoes)
        return replace(
            result,
            counterexample=model,
            causes=doubts,
            premises=tuple(sorted({self.result_of(entry.step).place for entry in premises})),
            notes=(*result.notes, *echoes),
            to_repair=self.focused(self.claim) if is_repairable else None,
        )

    def disagreement(self, outcome: Outcome) -> StepResult:
        inherited = [
            assumption.removesuffix(_DEFINED)
            for premise in self.premises(outcome)
            for assumption in self.result_of(premise.step).assumes
            if assumption.endswith(_DEFINED)
        ]
        unsearched = [fact.term for fact in self.step.facts if fact not in self.facts]
        implicit = {condition for term in unsearched for condition in definedness.conditions(term)}
        inherited += [show(condition) for condition in outcome.assumed if condition in implicit]
        if inherited:
            needs = " and ".join(dict.fromkeys(inherited))
            cause = f"this holds only if {needs}, as an earlier line needs"
            return self.unchecked(outcome, Message(self.step.place, cause, "state that"))
        cause = "internal error: the prover and the refuter disagree"
        return self.unchecked(outcome, Message(self.step.place, cause, _REPORT_IT))

    def reasons_it_counts_for_nothing(self) -> tuple[Message, ...]:
        """Why a counterexample says nothing about what the author meant."""
        terms = [self.claim, *definitions_behind(self.facts, self.claim)]
        if unknown := self.unknown_in(terms, self.step.place):
            return self.step.unread[:1] or unknown
        if self.step.by_contradiction and not self.claim.free:
            return (Message(self.step.place, "the contradiction was not derived"),)
        for reading in self.step.other_readings:
            unknown = self.unknown_in([reading], self.step.place)
            if unknown or not self.also_fails(reading):
                cause = f"this fails as read, but may mean: {show(reading)}"
                return (Message(self.step.place, cause, _SAY_WHICH),)
        return ()

    def also_fails(self, reading: Term) -> bool:
        if self.step.constants:
            return self.disproof(reading) is not None
        return self.search(self.options.effort, reading).counterexample is not None

    def unknown_in(self, terms: list[Term], place: Place) -> tuple[Message, ...]:
        names = sorted({show(symbol) for term in terms for symbol in term.free & self.step.opaque})
        return tuple(
            Message(place, f"the meaning of {name} is unknown", _STATE_IT) for name in names
        )

    def doubts(self) -> tuple[Message, ...]:
        """What was not understood, and might exclude a counterexample."""
        murky = (doubt for fact in self.facts for doubt in self.unknown_in([fact.term], fact.place))
        return (*self.step.unread, *murky)

    def relation_to_earlier_steps(self, premises: list[Earlier]) -> list[str]:
        unproved = [self.result_of(entry.step) for entry in premises if not self.is_proved(entry)]
        if unproved and not any(result.is_tainted for result in unproved):
            places = _lines(result.place for result in unproved)
            return [f"this follows from {places}, so there is a mistake there too"]
        if repeated := self.mistakes_taken_up(list(self.step.earlier), together=False):
            places = _lines(self.result_of(entry.step).place for entry in repeated)
            return [f"this may only repeat the mistake of {places}"]
        return []
