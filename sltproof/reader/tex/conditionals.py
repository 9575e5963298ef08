"""TeX's conditionals, as far as macros and switches for solutions use them."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping

from sltproof.reader.tex.definitions import ABSENT, Macro
from sltproof.reader.tex.tokens import Cursor, Token, swallowing, text_of

Macros = Mapping[str, Macro]
_BRANCHES = ("TF", "T", "F")
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


def _meaning(name: str, macros: Macros) -> str:
    if name in macros:
        return text_of(macros[name].body)
    return (
        "undefined" if name.startswith("\\") and name != "\\empty" else name.replace("\\empty", "")
    )


def _number(cursor: Cursor, macros: Macros) -> int:
    text = _meaning(cursor.name(), macros)
    while cursor and cursor.ahead[-1].text.isdigit():
        text += cursor.next().text
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0


def _compare(cursor: Cursor, macros: Macros) -> bool:
    left, sign, right = _number(cursor, macros), cursor.name(), _number(cursor, macros)
    return bool(_COMPARISONS.get(sign, operator.eq)(left, right))


def _same(cursor: Cursor, macros: Macros) -> bool:
    return _meaning(cursor.name(), macros) == _meaning(cursor.name(), macros)


def _test_holds(cursor: Cursor, macros: Macros) -> bool:
    test = Cursor(cursor.argument())
    is_negated = test.take("\\not")
    if test.take("\\isempty"):
        return is_negated != (not test.name())
    if test.take("\\boolean"):
        return is_negated != (_meaning(f"\\boolean {test.name()}", macros) == "true")
    return is_negated != _same(test, macros) if test.take("\\equal") else True


def _comes_next(cursor: Cursor, text: str) -> bool:
    """Look past the two branches."""
    branches = [cursor.argument(), cursor.argument()]
    found = cursor.take(text) if text == "*" else cursor.peek() == text.replace("\\bgroup", "{")
    cursor.push(branches[not found])
    return found


# These end with `\fi`.
TESTS: dict[str, Callable[[Cursor, Macros], bool]] = {
    "\\iftrue": lambda cursor, macros: True,
    "\\iffalse": lambda cursor, macros: False,
    "\\ifmmode": lambda cursor, macros: True,
    "\\ifdefined": lambda cursor, macros: cursor.name() in macros,
    "\\ifnum": _compare,
    "\\ifx": _same,
    "\\if": _same,
}

# These take their two branches as arguments.
_CHOICES: dict[str, Callable[[Cursor, Macros], bool]] = {
    **{
        f"\\IfBoolean{end}": lambda cursor, _: cursor.name() == "\\BooleanTrue" for end in _BRANCHES
    },
    **{f"\\IfNoValue{end}": lambda cursor, _: cursor.name() == ABSENT for end in _BRANCHES},
    **{f"\\IfValue{end}": lambda cursor, _: cursor.name() != ABSENT for end in _BRANCHES},
    "\\ifstrempty": lambda cursor, macros: not cursor.name(),
    "\\ifblank": lambda cursor, macros: not cursor.name(),
    "\\@ifundefined": lambda cursor, macros: "\\" + cursor.name() not in macros,
    "\\ifthenelse": _test_holds,
}
CONDITIONALS = frozenset({*TESTS, *_CHOICES, "\\@ifstar", "\\@ifnextchar", "\\else", "\\fi"})


def take_branch(token: Token, cursor: Cursor, macros: Macros) -> None:
    """Leave on `cursor` only the branch that the conditional `token` selects."""
    name = token.text
    if name in _CHOICES:
        holds = _CHOICES[name](cursor, macros)
        then = [] if name.endswith("F") and not name.endswith("TF") else cursor.argument()
        otherwise = [] if name.endswith("T") else cursor.argument()
        cursor.push(then if holds else otherwise)
    elif name in ("\\@ifstar", "\\@ifnextchar"):
        _comes_next(cursor, "*" if name == "\\@ifstar" else cursor.name())
    elif name == "\\else" or (name in TESTS and not TESTS[name](cursor, macros)):
        _skip_branch(token, cursor, macros)


def _skip_branch(opener: Token, cursor: Cursor, macros: Macros) -> None:
    depth = 0
    while cursor:
        name = cursor.next().text
        if name in macros and macros[name].is_alias:
            name = text_of(macros[name].body)
        if depth == 0 and name in ("\\else", "\\fi"):
            return
        depth += (name in TESTS) - (name == "\\fi")
    cursor.push([opener.becomes("lost", swallowing(opener.text))])
