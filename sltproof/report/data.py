"""Reports for programs: JSON with every step, and CSV with a row for each document."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sltproof.checker import DocumentResult, StepResult, Verdict
from sltproof.checker.results import Disproof
from sltproof.models import Counterexample
from sltproof.reader.steps import Message, Place
from sltproof.report import wording
from sltproof.theory.printing import show


def _place(place: Place) -> dict[str, Any]:
    return {"file": place.file, "line": place.line, "column": place.column}


def _message(message: Message) -> dict[str, Any]:
    return _place(message.place) | {"cause": message.cause, "help": message.help}


def _counterexample(model: Counterexample | Disproof) -> dict[str, Any]:
    if isinstance(model, Disproof):
        return {"values": [model.description], "tables": [], "sides": None}
    return {
        "values": model.values,
        "tables": [asdict(grid) for grid in model.grids],
        "sides": model.sides and [side.text for side in model.sides],
    }


def _step(result: StepResult) -> dict[str, Any]:
    proof = result.proof
    return _place(result.place) | {
        "display": result.step.display,
        "goal": result.step.is_goal,
        "verdict": result.verdict,
        "summary": wording.headline(result),
        "read_as": wording.read_as(result),
        "hypotheses": [
            _place(fact.place) | {"kind": fact.kind, "read_as": show(fact.term)}
            for fact in result.step.facts
        ],
        "assumes": result.assumes,
        "unread": list(map(_message, result.step.unread)),
        "uses": proof.uses if proof else [],
        "proof": proof.outline if proof else [],
        "premises": list(map(_place, result.premises)),
        "rests_on": [_place(place) | {"verdict": verdict} for place, verdict in result.rests_on],
        "counterexample": result.counterexample and _counterexample(result.counterexample),
        "tested": result.coverage and asdict(result.coverage),
        "causes": list(map(_message, result.causes)),
        "repairs": [
            {"kind": repair.kind, "text": repair.text, "verdict": repair.verdict}
            for repair in result.repairs
        ],
        "notes": result.notes,
    }


def _document(result: DocumentResult) -> dict[str, Any]:
    return {
        "path": result.path,
        "failure": result.failure or None,
        "counts": {verdict: result.counts[verdict] for verdict in Verdict},
        "steps": list(map(_step, result.steps)),
        "asides": [
            _place(aside.place) | {"role": aside.role, "text": aside.text}
            for aside in result.document.asides
        ],
        "errors": list(map(_message, result.document.errors)),
    }


def as_json(results: Sequence[DocumentResult]) -> str:
    # Escaping all but ASCII keeps control characters off a terminal, and suits any locale.
    return json.dumps({"documents": list(map(_document, results))}, indent=1) + "\n"


def _cell(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = wording.printable(value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(results: Sequence[DocumentResult]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    flagged = ("first_flagged_file", "first_flagged_line")
    writer.writerow(
        ("path", "steps", *Verdict, *flagged, "goals", "goals_established", "directives", "errors")
    )
    for result in results:
        flag = result.first_flag
        errors = [
            f"{wording.lines([e.place], result.path)}: {e.cause}" for e in result.document.errors
        ]
        row = (
            result.path,
            len(result.steps),
            *(result.counts[verdict] for verdict in Verdict),
            *((flag.place.file, flag.place.line) if flag else ("", "")),
            len(result.goals),
            result.goals_established,
            "; ".join(
                f"line {aside.place.line}: {aside.role} {aside.text}"
                for aside in wording.directives(result.document)
            ),
            result.failure or "; ".join(errors),
        )
        writer.writerow(map(_cell, row))
    return out.getvalue()
