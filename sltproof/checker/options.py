"""How to check."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Options:
    preambles: tuple[str, ...] = ()
    assume: tuple[str, ...] = ()
    theorems: tuple[str, ...] = ()  # Python files of the user's own theorems
    effort: float = 1.0  # multiplies the work budget of both engines
    cache: bool = True
    repairs: bool = True
    # For each task at an effort of 1. Budgets end a task long before; this catches a hang.
    backstop_seconds: float = 300.0

    @classmethod
    def of(cls, **given: Any) -> Options:
        """Options as a user gives them, with one item or several wherever a list is expected."""
        for name in ("preambles", "assume", "theorems"):
            value = given.get(name, ())
            items = [value] if isinstance(value, str | os.PathLike) else value
            given[name] = tuple(map(os.fspath, items))
        options = cls(**given)
        if not 0 < options.effort < float("inf"):
            raise ValueError(f"the effort must be a positive number, not {options.effort}")
        return options
