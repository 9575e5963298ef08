"""Words that open a sentence as a heading would: `Problem 2.`, `Case 1:`, `Inductive step`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from sltproof.reader.prose.meaning import Move, Unit, gives_a_number
from sltproof.reader.prose.sentences import Block, Sentence
from sltproof.reader.tex.items import Formula, Heading, Mark, Word

_STATEMENTS = ("Claim", "Lemma", "Proposition", "Theorem", "Corollary", "Fact", "Proof")
_DIRECTION = re.compile(
    r"([(“\"`]+|(?=.*:))\s*\\((Long)?([Rr]ight|[Ll]eft)arrow|implies|impliedby)\s*[)”\"':]"
)
# The cue that a heading gives to the sentence under it.
_ANNOUNCEMENTS = {
    "goal": re.compile(r"wts|rtp|aim|goal|conjecture|(want |need )?to (show|prove)|show|prove"),
    "waived": re.compile(r"true or false|prove or disprove"),
}
_NUMBERING = re.compile(r"[\d.]+|[IVXivx]+|[A-Da-d]|[:(),-]|one|two|three")
_STAGE = re.compile(r"(for )?(base case|(inductive|induction) (step|case))\b")


def _numbering(units: Sequence[Unit]) -> tuple[Unit, ...]:
    return tuple(takewhile(lambda unit: _NUMBERING.fullmatch(unit.text), units))


def is_stage_of_induction(units: Sequence[Unit]) -> bool:
    return bool(_STAGE.match(" ".join(unit.stem for unit in units[:3])))


def case(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """The label of a case whose condition comes next, if the text opens with one."""
    words = [unit.text for unit in units[:2]]
    if words == ["Base", "case"]:
        label = (*units[:2], *_numbering(units[2:]))
        return label if any(map(gives_a_number, units[len(label) :][:1])) else ()
    if words[:1] != ["Case"]:
        return ()
    label = (units[0], *_numbering(units[1:]))
    rest = units[len(label) :]
    is_marked = label[-1].text in ":),-"
    opens = is_marked or not rest or rest[0].math or rest[0].stem in ("if", "when", "assume")
    return label if opens else ()


def is_bare_case(units: Sequence[Unit]) -> bool:
    """As in a list item that reads `x < 0: then …`."""
    if len(units) < 3 or units[0].math is None or not units[0].math.relations:
        return False
    goes_on = units[2].stem in ("then", "we", "here", "in") or units[2].math is not None
    return units[1].stem == ":" and goes_on


def announced(title: Sequence[Unit]) -> tuple[Move, ...]:
    words = " ".join(unit.text.lower() for unit in title if unit.text.isalpha())
    kinds = (kind for kind, pattern in _ANNOUNCEMENTS.items() if pattern.fullmatch(words))
    return tuple(Move(kind, units=tuple(title)) for kind in kinds)


def _opens_a_direction(sentence: Sentence) -> bool:
    """As `(⇐)` does, in the proof of an equivalence."""
    opening = takewhile(lambda item: isinstance(item, Mark | Formula), sentence.source[:4])
    return bool(_DIRECTION.match("".join(getattr(item, "text", "") for item in opening)))


def with_plain_headings(blocks: Iterable[Block]) -> Iterator[Block]:
    """`Lemma 2.` and `Proof.` are headings in any type, or the lemma would be assumed."""
    for block in blocks:
        if isinstance(block, Sentence) and _opens_a_direction(block):
            yield Heading(7, (), block.place)  # a part, below any that has a letter or a number
        if isinstance(block, Sentence) and block.units[0].text in _STATEMENTS:
            word, *numbering = label = (block.units[0], *_numbering(block.units[1:]))
            rest = block.units[len(label) :]
            if not rest or (label[-1].text == ":" and (numbering[:-1] or word.text != "Claim")):
                yield Heading(5, tuple(Word(u.text, u.place) for u in label), word.place)
                yield from [replace(block, units=rest)] if rest else ()
                continue
        yield block


def exercise(units: Sequence[Unit]) -> tuple[Unit, ...]:
    label = (units[0], *_numbering(units[1:]))
    is_whole = len(label) == len(units) or label[-1].text == ":"
    is_numbered = units[0].text in ("Problem", "Exercise", "Question") and len(label) > 1
    return label if is_numbered and is_whole else ()
