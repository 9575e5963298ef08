"""What `verify` found for the shipped theorems, kept in `theorems/record.json`.

The record saves readers from proving. It is believed only for a theorem whose digests match.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from sltproof.library.compiled import digest_of_sources, folder_of
from sltproof.library.findings import Attack, Checked, Searched
from sltproof.models import Counterexample, Grid, Side


@dataclass(frozen=True)
class Heading:
    id: str
    title: str
    topic: str
    purpose: str
    source: str


@dataclass(frozen=True)
class Noted:
    """What the record holds of one theorem."""

    heading: Heading
    statements: str  # the digest of what was searched
    proofs: str  # the digest of what was checked
    checked: Checked
    searched: Searched


@dataclass(frozen=True)
class Record:
    sources: str  # the digest of the files that the theorems were read from
    theorems: dict[str, Noted]

    @property
    def is_current(self) -> bool:
        """Whether no theorem can have changed, which is known without loading one."""
        return self.sources == _sources()


def _sources() -> str:
    return digest_of_sources("theorems").hex()


def _path() -> Path:
    return folder_of("theorems") / "record.json"


def read() -> Record:
    data = json.loads(_path().read_bytes())
    return Record(data["sources"], {e["heading"]["id"]: _noted(e) for e in data["theorems"]})


def write(theorems: Iterable[Noted]) -> None:
    entries = list(map(asdict, theorems))
    for entry in entries:  # a record is written only if there are none
        del entry["searched"]["faults"], entry["searched"]["false_claims"]
    data = {"sources": _sources(), "theorems": entries}
    _path().write_text(_laid_out(data) + "\n", "utf-8", newline="\n")


def _laid_out(value: object, indent: str = "") -> str:
    """JSON with one line for each field and each mutant, so that a change makes a small diff."""
    inner = indent + " "
    if isinstance(value, dict) and "counterexample" not in value:
        fields = (f'{inner}"{key}": {_laid_out(part, inner)}' for key, part in value.items())
        return "{\n" + ",\n".join(fields) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        items = (inner + _laid_out(item, inner) for item in value)
        return "[\n" + ",\n".join(items) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def _noted(data: dict[str, Any]) -> Noted:
    checked, searched = data["checked"], data["searched"]
    status = checked.pop("status")
    return Noted(
        Heading(**data["heading"]),
        data["statements"],
        data["proofs"],
        Checked(status, **{name: tuple(items) for name, items in checked.items()}),
        Searched(
            searched["models"],
            refutations=tuple(map(_attack, searched["refutations"])),
            wrong_versions=tuple(map(_attack, searched["wrong_versions"])),
        ),
    )


def _attack(data: dict[str, Any]) -> Attack:
    found = data["counterexample"]
    model = _counterexample(found) if found else None
    return Attack(data["claim"], data["kind"], data["description"], model)


def _counterexample(data: dict[str, Any]) -> Counterexample:
    grids = (Grid(tuple(g["header"]), tuple(map(tuple, g["rows"]))) for g in data["grids"])
    sides = data["sides"] and (Side(**data["sides"][0]), Side(**data["sides"][1]))
    return Counterexample(tuple(data["values"]), tuple(grids), sides)
