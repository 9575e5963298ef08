"""`A implies B` and `A only if B`, said again as `if A then B`."""

from __future__ import annotations

from collections.abc import Sequence

from sltproof.reader.prose.meaning import Move, Unit
from sltproof.reader.prose.reach import kind_at

_LEADS = ("goal", "so", "have", ",", "")


def as_conditional(moves: Sequence[Move]) -> list[Move]:
    """For a goal only. Within an argument, `A implies B` most often asserts A as well."""
    for at, move in enumerate(moves):
        is_only_if = [u.stem for u in move.units] == ["only"] and kind_at(moves, at + 1) == "if"
        if not (is_only_if or (move.kind == "so" and move.units[0].stem == "imply")):
            continue
        first = at - 1
        while kind_at(moves, first - 1) == "and" and kind_at(moves, first - 2) == "clause":
            first -= 2
        if kind_at(moves, first) == "clause" and (not first or moves[first - 1].kind in _LEADS):
            if_ = Move("if", units=(_worded(moves[first], "if"),))
            then = Move("so", units=(_worded(move, "then"),))
            return [*moves[:first], if_, *moves[first:at], then, *moves[at + 1 + is_only_if :]]
    return list(moves)


def _worded(move: Move, word: str) -> Unit:
    return Unit(word, word, move.units[0].place)
