"""A source file as one flat stream, in reading order. A sentence can run through a display."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from sltproof.reader.steps import Message, Place
from sltproof.reader.tex.definitions import Macro
from sltproof.reader.tex.tokens import Token


@dataclass(frozen=True)
class Word:
    """Letters and digits as typed, with any inner apostrophe, and the dots of `i.i.d.` or `0.5`."""

    text: str
    place: Place


@dataclass(frozen=True)
class Mark:
    """One punctuation mark. A hyphen is `-`, and any longer dash is `—`."""

    text: str
    place: Place


@dataclass(frozen=True, eq=False)
class Formula:
    """Mathematics with its macros expanded, and without the punctuation that follows it."""

    tokens: tuple[Token, ...]
    place: Place

    @property
    def text(self) -> str:
        return "".join(token.source for token in self.tokens).strip()


@dataclass(frozen=True)
class Reference:
    kind: Literal["ref", "cite"]
    label: str
    place: Place


Piece: TypeAlias = Word | Mark | Formula | Reference
NoteKind: TypeAlias = Literal["over", "side", "tag", "intertext", "label"]


@dataclass(frozen=True)
class Note:
    """What stands beside a relation of a display: a reason, a side condition or a label.

    `over` is written on the relation sign, `side` after the formula on its row, `tag` in the
    margin, and `intertext` between that row and the next. A `label` has one word.
    """

    kind: NoteKind
    pieces: tuple[Piece, ...]
    relation: Place | None  # of the last outermost relation sign up to there


@dataclass(frozen=True)
class Statement:
    """One formula of a display, with the rows that continue it by a relation, arrow or operator."""

    formula: Formula
    lead: tuple[Piece, ...] = ()  # words that stand before it in the display
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Display:
    statements: tuple[Statement, ...]
    place: Place


@dataclass(frozen=True)
class Begin:
    """The start of an environment. `title` is what it prints: `lemma` for `\\begin{lem}`."""

    name: str
    title: str
    option: tuple[Piece, ...]
    place: Place


@dataclass(frozen=True)
class End:
    name: str
    place: Place


@dataclass(frozen=True)
class ListItem:
    label: tuple[Piece, ...]
    place: Place


@dataclass(frozen=True)
class Heading:
    """Level 0 is a chapter, 1 a section, 4 a `\\paragraph`, and 5 bold words that open one."""

    level: int
    title: tuple[Piece, ...]
    place: Place


@dataclass(frozen=True)
class Paragraph:
    """A break between paragraphs."""

    place: Place


@dataclass(frozen=True)
class Label:
    name: str
    place: Place


@dataclass(frozen=True)
class Directive:
    """A `% sltproof: VERB …` comment. One inside a display comes just before that display."""

    verb: str
    pieces: tuple[Piece, ...]
    text: str
    place: Place


@dataclass(frozen=True)
class Lost:
    """Where text is missing, such as a file that was refused. It may have said anything."""

    cause: str
    place: Place


Structure: TypeAlias = Begin | End | ListItem | Heading | Paragraph | Label | Directive | Lost
Item: TypeAlias = Piece | Display | Structure


@dataclass(frozen=True)
class Source:
    items: tuple[Item, ...]
    errors: tuple[Message, ...]
    texts: dict[str, str]  # of each file read, by `Place.file`
    macros: dict[str, Macro] = field(default_factory=dict)
