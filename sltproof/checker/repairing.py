"""What the author of a refuted step may have meant. No verdict waits for this."""

from __future__ import annotations

from dataclasses import replace

from sltproof.checker import engines
from sltproof.checker.judge import Ask, Foresee
from sltproof.checker.results import Repair, StepResult
from sltproof.checker.workers import TaskFailed

_MOST_REPAIRS = 2
_LIKELY_KINDS, _LAST_RESORT = (0, 1, 2), 3  # places in the list of `mutations.repairs`


def with_repairs(result: StepResult, ask: Ask, foresee: Foresee = lambda _: None) -> StepResult:
    """At most one repair of each kind. Each kind is a task, so idle workers can share them."""
    if result.to_repair is None:
        return result
    questions = [(engines.find_repair, result.to_repair, kind) for kind in _LIKELY_KINDS]
    found: tuple[Repair, ...] = ()
    try:
        while questions and len(found) < _MOST_REPAIRS:
            foresee(questions)
            found += ask(*questions.pop(0))
        found = found or ask(engines.find_repair, result.to_repair, _LAST_RESORT)
    except TaskFailed as failure:
        result = replace(result, notes=(*result.notes, f"the search for a repair {failure}"))
    return replace(result, repairs=found)
