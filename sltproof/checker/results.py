"""Verdicts, with the evidence for each. All of it is plain data, ready to be shown."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from sltproof.models import Counterexample
from sltproof.reader.steps import Document, Message, Place, Step
from sltproof.terms import Term
from sltproof.theory.problem import Problem


class Verdict(StrEnum):
    PROVED = "proved"
    FOLLOWS = "follows"
    TESTED = "tested"
    UNCHECKED = "unchecked"
    SUSPECT = "suspect"
    REFUTED = "refuted"

    @property
    def is_flag(self) -> bool:
        return self in (Verdict.SUSPECT, Verdict.REFUTED)


@dataclass(frozen=True)
class Derivation:
    """What is left to tell of a proof that the kernel accepted."""

    summary: str
    outline: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Disproof:
    """A kernel proof that every value of a claim's unspecified constants has a counterexample."""

    description: str


@dataclass(frozen=True)
class Coverage:
    """The models that met the hypotheses and were not trivial."""

    models: int
    sizes: str = ""
    margin: float | None = None


@dataclass(frozen=True)
class Repair:
    kind: str
    text: str
    verdict: Verdict  # proved or tested
    change: Term  # the new claim or hypothesis, with which `text` ends


@dataclass(frozen=True)
class StepResult:
    step: Step
    verdict: Verdict
    proof: Derivation | None = None
    counterexample: Counterexample | Disproof | None = None
    coverage: Coverage | None = None
    assumes: tuple[str, ...] = ()
    # The earlier steps that the proof used.
    premises: tuple[Place, ...] = ()
    # Where the trouble starts for a step that `follows`: lines with neither proof nor derivation.
    rests_on: tuple[tuple[Place, Verdict], ...] = ()
    # What keeps the step `unchecked` or `suspect`.
    causes: tuple[Message, ...] = ()
    to_repair: Problem | None = None  # the false claim, if repairs are to be sought for it
    repairs: tuple[Repair, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def place(self) -> Place:
        return self.step.place

    @property
    def is_tainted(self) -> bool:
        """Whether this step is flagged, or follows from one that is."""
        return self.verdict.is_flag or any(verdict.is_flag for _, verdict in self.rests_on)


@dataclass(frozen=True)
class DocumentResult:
    document: Document
    steps: tuple[StepResult, ...] = ()
    failure: str = ""  # why the file could not be read at all

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(result.verdict for result in self.steps)

    @property
    def goals(self) -> list[StepResult]:
        return [result for result in self.steps if result.step.is_goal]

    @property
    def goals_established(self) -> int:
        return sum(goal.verdict is Verdict.PROVED for goal in self.goals)

    @property
    def first_flag(self) -> StepResult | None:
        """Where the document first goes wrong, in the order that the argument runs."""
        return next((result for result in self.steps if result.verdict.is_flag), None)

    def blockers(self) -> list[tuple[Message, int]]:
        """Each cause of an undecided step with how many it blocks, the worst first."""
        first: dict[tuple[str, str], Message] = {}
        blocked: Counter[tuple[str, str]] = Counter()
        for result in self.steps:
            for key, cause in {(c.cause, c.help): c for c in result.causes}.items():
                first.setdefault(key, cause)
                blocked[key] += 1
        return [(first[key], count) for key, count in blocked.most_common()]
