"""The theorem library. Names load on first use, so that `lemmas` does not pay for sympy."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sltproof.library.compiled import lemmas
    from sltproof.library.content import Line, Part
    from sltproof.library.entries import Catalogue, Entry, catalogue
    from sltproof.library.errors import LibraryError
    from sltproof.library.findings import Checked, Searched
    from sltproof.library.loading import Library, load
    from sltproof.library.steps import (
        AtLeast,
        AtMost,
        By,
        Chain,
        Equals,
        Exhibit,
        For,
        Gap,
        Have,
        Hence,
        Induction,
        Let,
        Obtain,
        Only,
        Step,
        Suppose,
        Surely,
        Take,
        Unfold,
        Use,
    )
    from sltproof.library.theorem import Claim, Definition, Theorem
    from sltproof.library.verifier import Verifier

__all__ = [
    "AtLeast", "AtMost", "By", "Catalogue", "Chain", "Checked", "Claim", "Definition", "Entry",
    "Equals", "Exhibit", "For", "Gap", "Have", "Hence", "Induction", "Let", "Library",
    "LibraryError", "Line", "Obtain", "Only", "Part", "Searched", "Step", "Suppose", "Surely",
    "Take", "Theorem", "Unfold", "Use", "Verifier", "catalogue", "lemmas", "load",
]  # fmt: skip

# Searched in this order, so that no name costs a heavier import than its own module.
_MODULES = (
    "errors", "compiled", "findings", "content", "entries", "theorem", "loading", "steps",
    "verifier",
)  # fmt: skip


def __getattr__(name: str) -> object:
    if name in __all__:
        for module in _MODULES:
            if name in (names := vars(import_module(f"{__name__}.{module}"))):
                return names[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
