"""How much the macros of a document may expand."""

from __future__ import annotations

from collections import Counter

from sltproof.reader.tex import limits
from sltproof.reader.tex.files import Project
from sltproof.reader.tex.tokens import Token


class Runaway(Exception):
    """A use of a macro has cost all that it may."""


class Budget:
    """An expansion has the place of the command that was typed, so costs are kept by place."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._costs: Counter[tuple[str, int, int]] = Counter()
        self._total = 0

    def cost(self, use: Token) -> int:
        return self._costs[use.file, use.line, use.column]

    def charge(self, use: Token, tokens: int) -> None:
        """Raises `Runaway`, and does so again for anything more at that place."""
        earned = limits.EXPANSION_PER_CHARACTER * self._project.characters
        left = min(limits.EXPANSION_PER_DOCUMENT + earned, limits.EXPANSION_IN_ALL) - self._total
        cost = self.cost(use) + tokens
        # No use takes more than a share of what is left, so that small macros go on working.
        if cost > min(limits.EXPANSION_PER_USE, left // 3):
            self.refuse(use)
        self._costs[use.file, use.line, use.column] = cost
        self._total += tokens

    def refuse(self, use: Token) -> None:
        self._costs[use.file, use.line, use.column] = limits.EXPANSION_PER_USE + 1
        raise Runaway
