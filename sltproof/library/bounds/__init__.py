"""Theorems read as bounds, to be converted, solved and combined.

`recognition` reads a claim as an `Estimate`, `choosing` picks the one that is meant, and
`settings` gives it values. `forms`, `solving` and `curves` then work on it, without sympy.
Only `proofs`, `union` and `chaining` need that: they build theorems through `derivations`.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from sltproof.library.bounds.choosing import best, candidates
from sltproof.library.bounds.forms import Form, form
from sltproof.library.bounds.parsing import assignments
from sltproof.library.bounds.settings import with_values
from sltproof.library.entries import catalogue

__all__ = ["stated"]


def stated(
    reference: str, name: str | None, settings: Iterable[str] = (), files: Iterable[str | Path] = ()
) -> Form:
    """A form of the bound `ID` or `ID:CLAIM`, with the values that `NAME=VALUE` texts set."""
    values = assignments(settings)
    estimate = best(candidates(reference, catalogue(files)), values, name)
    return form(with_values(estimate, values), name)
