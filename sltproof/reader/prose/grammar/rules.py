"""The grammar itself, the rules that match one word or formula, and those of the lexicon."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from sltproof.reader.formulas.syntax import factors, is_a, spell, walk
from sltproof.reader.prose.grammar import lexicon
from sltproof.reader.prose.grammar.patterns import Action, Grammar, Matches
from sltproof.reader.prose.meaning import (
    Math,
    Phrase,
    Qualities,
    Unit,
    gives_a_number,
    said,
    together,
)
from sltproof.reader.prose.words import FUNCTION_WORDS, vocabulary

ENGLISH = Grammar()
add, rule = ENGLISH.add, ENGLISH.rule
UNKNOWN_WORD = 8  # a little less than the cost of leaving a word out of every phrase


def table(name: str, actions: Mapping[str, Any], cost: int = 0) -> None:
    for pattern, action in actions.items():
        add(name, pattern, action, cost)


def giving(names: str) -> Action:
    """The action that gives the qualities of those names, with what was matched as arguments."""
    return lambda *args: said(names, *args)


def always(value: object) -> Action:
    return lambda *_: value


def last_value(*values: Any) -> Any:
    return values[-1]


def terminal(name: str, value: Callable[[Unit], Any]) -> None:
    """A rule for one unit; `value` gives None if the unit does not fit."""
    ENGLISH.terminals[name] = value


def lookaround(name: str, value: Callable[[Sequence[Unit], int], Any]) -> None:
    """A rule that matches no unit, and only looks at those around it."""

    def match(units: Sequence[Unit], at: int) -> Matches:
        found = value(units, at)
        return {} if found is None or found is False else {at: (0, found)}

    ENGLISH.lookarounds[name] = match


def _formula(name: str, fits: Callable[[Math], object]) -> None:
    terminal(name, lambda unit: unit.math if unit.math and fits(unit.math) else None)


def is_inline(unit: Unit) -> bool:
    return unit.math is not None and not unit.stem and not unit.math.display


def is_shown(unit: Unit) -> bool:
    return unit.math is not None and unit.math.display


def as_arrow(math: Math | None) -> Qualities | None:
    """What the formula says in `a function $A → B$`."""
    if math is None or not is_a(math.node, "infix", "→"):
        return None
    source, *_, target = math.node.children
    return said("maps", Phrase((Math(source),)), Phrase((Math(target),)))


def _is_signed(math: Math) -> bool:
    """A letter with its least value, where a value is expected: `at most $R > 0$`."""
    kinds = [part.kind for part in math.node.children]
    is_bound = math.relations in ((">",), ("≥",)) and not math.display
    return is_bound and kinds == ["name", "relation", "number"]


def _is_law(math: Math) -> bool:
    """`D`, `𝒟`, `P` or `N(0, 1)`, as opposed to a set such as `[0, 1]` or `𝒳`."""
    first = next((n.text for n in walk(math.node) if n.kind in ("name", "word", "group")), "")
    is_named = first.isalpha() and (len(first) > 1 or normalize("NFKD", first) in "DPQNFμνρπ")
    return is_named and not math.relations


def _is_notation(math: Math) -> bool:
    """A sign whose usual meaning the formula reader knows, such as `‖·‖`, `𝔼` or `H`."""
    letters = {node.text for node in walk(math.node) if node.kind == "name"}
    return not math.display and (letters <= set("EPHI𝔼ℙ𝕀𝟙") or math.node.kind == "group")


def is_plain_norm(math: Math) -> bool:
    return is_a(math.node, "group", "‖‖") and not any(n.kind == "name" for n in walk(math.node))


def _open_word(unit: Unit) -> str | None:
    return unit.text if unit.stem.isalpha() and unit.stem not in FUNCTION_WORDS else None


_ROLES, _MEASURES = vocabulary(lexicon.ROLES), vocabulary(lexicon.MEASURES)
terminal("anything", _open_word)
terminal("role_word", lambda unit: said("role", unit.stem) if unit.stem in _ROLES else None)
terminal("measure_word", lambda u: said("measure", u.stem) if u.stem in _MEASURES else None)
terminal("arrow", lambda unit: as_arrow(unit.math))
terminal("math", lambda unit: unit.math if is_inline(unit) else None)
_formula("term", lambda math: not math.relations)
_formula("amount", lambda math: not math.display)
_formula("statement", lambda math: math.relations and not math.display)
_formula("display", lambda math: math.display)
_formula("bracketed", lambda math: is_a(math.node, "group", "()"))
_formula("numeral", lambda math: math.node.kind == "number")
_formula("tending", lambda math: is_a(math.node, "infix", "→"))
_formula("one", lambda math: is_a(math.node, "number", "1"))
_formula(
    "event_name",
    lambda math: math.node.kind in ("name", "script") or is_a(math.node, "group", "{}"),
)
terminal("sigma", lambda unit: () if unit.math and unit.math.node.text == "σ" else None)
_formula("call", lambda math: [n.kind for n in factors(math.node)] == ["name", "group"])
_formula("signed", _is_signed)
_formula("law_name", _is_law)
_formula("notation", _is_notation)
_formula("log_sign", lambda math: is_a(math.node, "word", "log"))
_formula("norm_sign", is_plain_norm)
_formula("lp", lambda math: re.fullmatch(r"[ℓlL]_\d", spell(math.node)))
lookaround("next", lambda units, at: units[at] if at < len(units) else None)
lookaround("last", lambda units, at: units[at - 1])
lookaround("number_is_given", lambda units, at: any(map(gives_a_number, units[at : at + 1])))
lookaround("is_of_weights", lambda units, at: units[at - 2].stem == "weight")
lookaround("is_plural", lambda units, at: units[at - 1].text.lower() == "these")
lookaround("after_article", lambda units, at: any(unit.article for unit in units[at : at + 1]))
lookaround("rest", lambda units, at: units[at:])
lookaround("no_name_follows", lambda units, at: not any(map(is_inline, units[at : at + 1])))

for _name, _entries in {
    "adjective": lexicon.ADJECTIVES,
    "law": lexicon.LAWS,
    "known_noun": lexicon.NOUNS,
    "modifier": lexicon.MODIFIERS,
    "verb": lexicon.VERBS,
}.items():
    table(_name, {pattern: giving(names) for pattern, names in _entries.items()})
table("attribute", {pattern: always(name) for pattern, name in lexicon.ATTRIBUTES.items()})
table("comparison", {pattern: always(name) for pattern, name in lexicon.COMPARISONS.items()})
add("adjective", "<law>", together)
