"""From the stream of a source to sentences, with the structure that stands between them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import TypeAlias, TypeGuard

from sltproof.reader.formulas import parse
from sltproof.reader.formulas.syntax import Node, items, joined, letters, walk
from sltproof.reader.prose.meaning import Math, Unit
from sltproof.reader.prose.words import (
    ABBREVIATIONS,
    ALTERING,
    ARTICLES,
    FILLERS,
    LINKS,
    NUMBERS,
    PROPERTIES,
    RESTRICTING,
    stem,
    vocabulary,
)
from sltproof.reader.steps import Place
from sltproof.reader.tex import limits, load_text
from sltproof.reader.tex.items import (
    Begin,
    Directive,
    Display,
    End,
    Formula,
    Heading,
    Item,
    Label,
    ListItem,
    Lost,
    Mark,
    Paragraph,
    Reference,
    Statement,
    Structure,
    Word,
)

_SIGN_WORDS = {
    "∀": "for all", "∃": "there exists", "∴": "therefore", "∵": "because", "⇒": "so",
    "⇔": "if and only if", "≥": "at least", "≤": "at most", ">": "greater than", "<": "less than",
    "=": "equal to", "∈": "in", "∼": "distributed as", "≠": "different from",
}  # fmt: skip
# A note beside a formula that starts with one of these is part of the sentence, not a reason.
_CONDITIONS = vocabulary(
    "for if when whenever where with provided almost and such subject unless on otherwise assuming"
)
_MODES = ("in distribution", "in probability", "in expectation", "approximately", "eventually")
_TAGGED = {("tag", word) for word in vocabulary("for if when whenever provided assuming")}
_CONTINUATIONS = vocabulary("where")
_ADDING = vocabulary("also addition additionally further furthermore moreover too")
_PROPER = vocabulary("bernoulli rademacher gaussian normal poisson binomial uniform lipschitz")
_PART_LABEL = re.compile(r"(\d\d?[.)]|\(\d\d?\))|\(?([a-h]|i{1,3}|iv)\)")
_QUALIFYING = re.compile(
    rf"This (holds|is true|is valid) ({'|'.join(sorted(LINKS))}) (?!\w+ such)"
    r"|The (last|final) (line|step|inequality|bound) (holds|is true|is valid) (if|provided|when)"
    r"|Here we (have )?used? |Here $"
)
_REASONS = vocabulary("as since because")
_LAYOUT = frozenset({"center", "small", "footnotesize", "minipage", "subequations", "flushleft"})


@dataclass(frozen=True)
class Sentence:
    units: tuple[Unit, ...]
    end: str  # `.`, `?`, `;`, or nothing if it was cut short by a list or a break
    adds: bool = False  # whether it says `also` or `moreover`
    source: tuple[Item, ...] = ()

    @property
    def place(self) -> Place:
        return self.units[0].place


Block: TypeAlias = Sentence | Structure


def text_of(units: Iterable[Unit]) -> str:
    words = (f"{unit.article} {unit.text}".strip() for unit in dict.fromkeys(units))
    return re.sub(r" (?=[,;:)-])|(?<=[(-]) ", "", " ".join(words))


def blocks(stream: Sequence[Item]) -> Iterator[Block]:
    pending: list[Item] = []
    depth = 0

    def flush(end: str = "") -> Iterator[Sentence]:
        units, source = units_of(pending), tuple(pending)
        adds = any(isinstance(item, Word) and stem(item.text) in _ADDING for item in pending)
        pending.clear()
        if any(unit.math or unit.stem[:1].isalpha() for unit in units):
            yield Sentence(units, end, adds, source)

    resume = 0
    for at, item in enumerate(stream):
        if at < resume:
            continue
        if not pending and (label := _part_label(stream, at)):
            resume = at + len(label.title)
            yield label
            continue
        after = _next_content(stream, at + 1)
        if (
            pending
            and isinstance(pending[-1] if _is_stop(item) else item, Display)
            and _qualifies(stream, at + 1)
        ):
            pending.append(item if isinstance(item, Display) else Mark(",", item.place))
            continue
        if isinstance(item, Begin | End) and item.name in _LAYOUT:
            continue
        if isinstance(item, Paragraph) and pending and _runs_on(pending[-1], after):
            continue
        if isinstance(item, Directive) and pending and isinstance(pending[-1], Display):
            yield from flush()
        if isinstance(item, Label | Directive | Lost):
            yield item
        elif isinstance(item, Begin | End | ListItem | Heading | Paragraph):
            depth = 0
            yield from flush()
            yield item
        elif isinstance(item, Mark) and item.text in ".?!;" and (not depth or item.text == "."):
            previous = pending[-1] if pending else None
            if _is_abbreviation(previous) and item.text == "." and not _opens_sentence(after):
                continue
            if not (isinstance(previous, Display) and _runs_on(previous, after, after_stop=True)):
                depth = 0
                yield from flush("." if item.text == "!" else item.text)
        else:
            pending.append(item)
            if isinstance(item, Mark):
                depth = max(depth + (item.text == "(") - (item.text == ")"), 0)
            dotted = isinstance(item, Word) and item.text.endswith(".")
            if (dotted or isinstance(item, Display)) and _opens_sentence(after):
                yield from flush(".")
    yield from flush()


def _part_label(stream: Sequence[Item], at: int) -> Heading | None:
    """`(a)`, `b)` or `2.` in plain type, where a sentence would begin."""
    pieces = list(takewhile(lambda item: isinstance(item, Word | Mark), stream[at : at + 4]))
    opens_paragraph = at == 0 or isinstance(stream[at - 1], Paragraph | Heading | Begin | End)
    for end in range(len(pieces), 0, -1):
        title = tuple(piece for piece in pieces[:end] if isinstance(piece, Word | Mark))
        label = _PART_LABEL.fullmatch("".join(piece.text for piece in title))
        after = _next_content(stream, at + end)
        is_set_off = _opens_sentence(after) or isinstance(after, Formula | Display)
        if label and is_set_off and (opens_paragraph or (label[2] and _opens_sentence(after))):
            return Heading(4 if label[1] else 6 if label[2][0] == "i" else 5, title, title[0].place)
    return None


def _is_stop(item: Item) -> TypeGuard[Mark]:
    return isinstance(item, Mark) and item.text == "."


def _qualifies(stream: Sequence[Item], start: int) -> bool:
    """Whether a sentence only gives the display before it a condition: `This holds if …`."""
    words = takewhile(lambda item: isinstance(item, Word), stream[start : start + 7])
    if isinstance(_next_content(stream, start + 1), Display):
        return False
    return bool(_QUALIFYING.match(" ".join(getattr(word, "text", "") for word in words) + " "))


def _next_content(stream: Sequence[Item], start: int) -> Item | None:
    later = (stream[at] for at in range(start, len(stream)))
    return next((item for item in later if not isinstance(item, Paragraph | Label)), None)


def _opens_sentence(item: Item | None) -> bool:
    return (
        isinstance(item, Word)
        and item.text[0].isupper()
        and stem(item.text) not in _PROPER | _CONTINUATIONS
    )


def _runs_on(last: Item, after: Item | None, *, after_stop: bool = False) -> bool:
    if isinstance(last, Display):
        if not isinstance(after, Word):
            return False
        return stem(after.text) in _CONTINUATIONS or (after.text.islower() and not after_stop)
    return isinstance(after, Display)


def _expansion(text: str) -> str | None:
    bare = text.lower().replace("’", "'").rstrip(".")
    return ABBREVIATIONS.get(bare) or ABBREVIATIONS.get(bare.replace(".", "").replace("v's", "vs"))


def _is_abbreviation(item: Item | None) -> bool:
    return isinstance(item, Word) and len(item.text) > 1 and _expansion(item.text) is not None


@cache
def node_of(latex: str) -> Node:
    """The tree of a formula of our own."""
    (formula,) = (item for item in load_text(f"${latex}$").items if isinstance(item, Formula))
    return parse(formula)


def units_of(pieces: Iterable[Item]) -> tuple[Unit, ...]:
    kept: list[Unit] = []
    article = ""
    for unit in _without_brackets(unit for piece in pieces for unit in _units(piece)):
        if len(kept) > 2 * limits.SENTENCE:  # it will be refused, whatever else it holds
            break
        if unit.stem in ARTICLES:
            article = ARTICLES[unit.stem]
        elif _is_idle(unit, kept[-1] if kept else None):
            continue
        elif unit.text in ("always", "ever") and kept and kept[-1].stem == "as":
            kept.append(unit._replace(stem="usual"))
        elif unit.stem == "us" and kept and kept[-1].stem == "let":
            kept[-1] = kept[-1]._replace(stem="we")
        elif unit.stem == "that" and [u.stem for u in kept[-2:]] == [",", "so"]:
            continue  # after a comma, `so that` brings a consequence, not a condition
        elif len(kept) > 1 and kept[-1].stem == "," and _runs_over(unit, kept[-2]):
            kept[-2:] = _with_range(kept[-2], unit)
        elif (
            len(kept) > 1
            and kept[-1].stem == ","
            and is_a_range(unit)
            and not _names(unit, kept)
            and any(_runs_over(unit, u) for u in kept)
        ):
            kept[-1:] = [*_words("for", unit.place), unit]
        elif unit.stem not in FILLERS:
            kept.append(unit._replace(article=article))
            article = ""
    return tuple(kept)


def _runs_over(range_: Unit, family: Unit) -> bool:
    """As in `$X_t$, $t ∈ T$,` or `$a_i > 0$, $i = 1, …, n$`."""
    if range_.math is None or family.math is None or not is_range(range_.math.node):
        return False
    letter, sign, values = range_.math.node.children[:3]
    scripts = (node.children[1] for node in walk(family.math.node) if node.kind == "script")
    indexes = any(
        item.kind == "name" and item.text == letter.text for s in scripts for item in items(s)
    )
    listed = any(
        item.kind == "sign"
        for side in (family.math.node, *family.math.node.children)
        for item in items(side)
    )
    return indexes and not listed and letter.kind == "name" and sign.text in "∈="


def _names(range_: Unit, before: Sequence[Unit]) -> bool:
    """Whether the letter of a range has already been given one in this sentence."""
    firsts = [
        u.math.node.children[0].text for u in (range_, *before) if u.math and u.math.relations
    ]
    return firsts[0] in firsts[1:] if firsts else False


def _with_range(family: Unit, range_: Unit) -> list[Unit]:
    assert family.math is not None and range_.math is not None
    if family.math.relations:
        return [family, *_words("for", range_.place), range_]
    place, nothing = family.place, Node("empty", "", (), family.place)
    whole = (Node("group", "()", (family.math.node,), place), range_.math.node, nothing)
    text = f"{family.text}, {range_.text}"
    return [family._replace(text=text, math=Math(Node("script", "", whole, place)))]


def _without_brackets(units: Iterable[Unit]) -> Iterator[Unit]:
    """Round brackets become commas; what they hold goes if it cannot bear on any symbol."""
    inside: list[Unit] | None = None
    before = ""
    for unit in units:
        if unit.stem == "(" and inside is None:
            inside = []
        elif inside is None:
            before = unit.stem
            yield unit
        elif unit.stem != ")":
            inside.append(unit)
        elif before in _PROPER and (parameters := _as_parameters(inside)):
            yield parameters
            inside = None
        else:
            alters = any(u.text in ALTERING for u in inside[:1])
            if alters or any(not u.stem or u.stem in PROPERTIES | RESTRICTING for u in inside):
                comma = Unit(",", ",", unit.place)
                yield from (comma, *inside, comma)
            inside = None
    yield from inside or ()


def _as_parameters(inside: Sequence[Unit]) -> Unit | None:
    """The one formula that the brackets of `Binomial($n$, $p$)` would be inside dollar signs."""
    given = [unit for unit in inside if unit.stem != ","]
    nodes = [unit.math.node for unit in given if unit.math and not unit.math.relations]
    if not given or len(nodes) < len(given):
        return None
    group = Node("group", "()", (joined("list", nodes),), given[0].place)
    return Unit("", f"({text_of(inside)})", given[0].place, Math(group))


def _words(text: str, place: Place) -> Iterator[Unit]:
    for word in text.split():
        number = NUMBERS.get(word.lower()) or (word if re.fullmatch(r"[0-9.]*[0-9]", word) else "")
        math = Math(node_of(number)._replace(place=place)) if number else None
        yield Unit(stem(word), word, place, math)


def _units(piece: Item) -> Iterator[Unit]:
    match piece:
        case Word(text, place):
            yield from _words(_expansion(text) or text, place)
        case Mark(text, place) if text not in "\"'`“”‘’":
            yield Unit("," if text in "—;" else text, text, place)
        case Reference(_, label, place):
            yield Unit("reference", label, place)
        case Formula():
            yield from _formula(Math(parse(piece)), piece)
        case Display(statements):
            for at, statement in enumerate(statements):
                yield from _statement(statement, statements[:at])


def _formula(math: Math, source: Formula) -> Iterator[Unit]:
    """Signs that do the work of words become words, so that one grammar reads both."""
    node = math.node

    def part(inner: Node) -> Iterator[Unit]:
        return _formula(Math(inner, math.display, math.notes), source)

    if node.kind == "quantifier":
        bound, body = node.children
        yield from _words(_SIGN_WORDS[node.text], node.place)
        yield from _formula(Math(bound), source)
        if body.kind != "empty":
            yield from _words("it holds that", node.place)
            yield from part(body)
    elif node.kind == "list" and all(Math(item).relations for item in node.children):
        for at, item in enumerate(node.children):
            first = node.children[0]
            if math.display and _is_side_condition(item, first) and not _is_about(first, item):
                yield from _words(", for", item.place)
                yield from _formula(Math(item), source)
            else:
                yield from _words("and" if at else "", item.place)
                yield from part(item)
    elif node.kind in ("sign", "relation") and node.text in _SIGN_WORDS:
        yield from _words(_SIGN_WORDS[node.text], node.place)
    elif _is_half_relation(math):
        yield from _words(_SIGN_WORDS[math.relations[0]], node.place)
        yield from part(node.children[2])
    elif node.kind != "empty":
        yield Unit("", f"${source.text}$", source.place, math)


def _is_half_relation(math: Math) -> bool:
    """As in `with probability $\\ge 1 - \\delta$`."""
    signs = math.relations
    short = math.node.kind == "chain" and len(signs) == 1 and not math.display
    return short and signs[0] in _SIGN_WORDS and math.node.children[0].kind == "empty"


def _statement(statement: Statement, before: Sequence[Statement]) -> Iterator[Unit]:
    formula = statement.formula
    node = parse(formula)
    lead = list(units_of(statement.lead))
    if before and not lead and _is_side_condition(node, parse(before[-1].formula)):
        yield from _words(", for", formula.place)
        yield from _formula(Math(node), formula)
    else:
        yield from lead if lead or not before else _words("and", formula.place)
        yield from _formula(Math(node, True, statement.notes), formula)
    for note in statement.notes:
        units = units_of(p for p in note.pieces if not (isinstance(p, Mark) and p.text in "()[]."))
        if not units or note.kind != "side" and (note.kind, units[0].stem) not in _TAGGED:
            continue
        is_range_used = units[0].stem in _REASONS and len(units) == 2 and is_a_range(units[1])
        is_mode = " ".join(unit.stem for unit in units) in _MODES
        if units[0].stem in _CONDITIONS or is_range_used or is_mode or _alters(units):
            yield from (*_words(",", units[0].place), *units)
        elif len(units) == 1 and is_a_range(units[0]):
            yield from (*_words(", for", units[0].place), *units)


def _alters(note: Sequence[Unit]) -> bool:
    """`times two` is part of the formula. `multiplied by n` is how it was arrived at."""
    return note[0].text in ALTERING and not note[0].text.endswith(("ed", "ing"))


def is_a_range(unit: Unit) -> bool:
    return unit.math is not None and is_range(unit.math.node)


def is_range(node: Node) -> bool:
    """A short condition on a letter: `t > 0`, `0 ≤ x ≤ 1`, `λ ∈ ℝ` or `i = 1, …, n`."""
    signs = set(Math(node).relations)
    if node.kind != "chain" or sum(1 for _ in walk(node)) > 16:
        return False
    if signs == {"="}:
        return node.children[-1].kind == "list"
    sides = node.children[::2]
    return signs <= set("<≤>≥∈≠") and any(p.kind == "name" for s in sides for p in items(s))


def _is_side_condition(node: Node, previous: Node) -> bool:
    if not is_range(node) or is_range(previous):
        return False
    named = {part.text for side in node.children for part in items(side) if part.kind == "name"}
    return not named.isdisjoint(letters(previous))


def _is_about(statement: Node, range_: Node) -> bool:
    """After `y = x²`, a `y ≥ 0` is one more statement."""
    return any(side.kind == "name" and side.text in letters(range_) for side in statement.children)


def _is_idle(unit: Unit, before: Unit | None) -> bool:
    """A hyphen between words, or a comma with nothing before it."""
    if unit.stem == "-":
        return before is None or before.math is None
    return unit.stem == "," and (before is None or before.stem == ",")
