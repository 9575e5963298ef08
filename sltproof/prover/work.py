"""What all parts of one search share: z3, the lemmas on offer, and a budget counted in work."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from sltproof.kernel import Decider, Proof, TooLarge
from sltproof.prover.countermodels import has_countermodel
from sltproof.terms import Oversized, Term

if TYPE_CHECKING:
    from sltproof.prover.context import Context

T = TypeVar("T")

# One unit of work is about a millisecond, but it is counted, not timed, so results repeat.
_Z3_STEPS_PER_UNIT = 3000


class OutOfWork(Exception):
    pass


@dataclass(frozen=True)
class Lemma:
    """A library theorem: `hypotheses → conclusion`, for all values of its symbols."""

    id: str
    title: str
    statement: Term
    searched: bool = True  # if not, it is tried only where a step names it


@dataclass
class Work:
    show: Callable[[Context, Term], Proof | None]
    rewrite: Callable[[Context, Term], Proof | None]
    search: Callable[[Context, Term, int], Proof | None]
    lemmas: Sequence[Lemma] = ()
    reason: str = ""
    limit: float = 0
    spent: float = 0
    nesting: int = 0  # side conditions of side conditions
    unrolling: bool = False  # inside an instance of a rule that could call for more
    hasty: bool = False  # answering the simplifier, which does without the heavy rules
    names: int = 0
    quoting: set[Term] = field(default_factory=set)  # side conditions now being looked up
    comparing: set[Term] = field(default_factory=set)  # patterns of rewrites now being matched
    missing: list[str] = field(default_factory=list)  # why lemmas that nearly applied did not
    answers: dict[object, tuple[Proof | None, list[Proof]]] = field(default_factory=dict)
    decider: Decider = field(default_factory=Decider)

    def spend(self, units: float) -> None:
        self.spent += units
        if self.spent > self.limit:
            raise OutOfWork

    def within(self, units: float, attempt: Callable[[], T | None]) -> T | None:
        """The result of `attempt`, or None if it needs more than `units`, or too large a term."""
        outer, self.limit = self.limit, min(self.limit, self.spent + units)
        try:
            return attempt()
        except (OutOfWork, TooLarge, Oversized, RecursionError):
            if self.spent > outer:
                raise OutOfWork from None
            return None
        finally:
            self.limit = outer

    def decide(
        self, goal: Term, premises: Sequence[Proof], units: float, *, complete: bool = False
    ) -> tuple[Proof | None, list[Proof]]:
        # New contexts ask old questions. A premise may be replaced by one with the same sources.
        question = (goal, units, complete, *((p.conclusion, p.hypotheses) for p in premises))
        if not complete and question in self.answers:
            self.spend(0.05)
            return self.answers[question]
        self.spend(0.3 + 0.03 * len(premises))
        result = self.answers[question] = self._decided(goal, premises, units, complete)
        return result

    def _decided(
        self, goal: Term, premises: Sequence[Proof], units: float, complete: bool
    ) -> tuple[Proof | None, list[Proof]]:
        stated = {premise.conclusion: premise for premise in reversed(premises)}
        if goal in stated:
            return stated[goal], [stated[goal]]
        if has_countermodel(goal, stated):
            return None, []
        before = self.decider.spent
        steps = int(units * _Z3_STEPS_PER_UNIT)
        result = self.decider.decide(goal, premises, steps, complete=complete)
        self.spent += (self.decider.spent - before) / _Z3_STEPS_PER_UNIT
        return result
