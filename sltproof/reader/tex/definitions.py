"""The ways to define a macro, and what each leaves behind."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sltproof.reader.tex.tokens import Cursor, Token, text_of, tokenize

Tokens = Sequence[Token]
ABSENT = "-NoValue-"
_LONGEST_PARAMETER_TEXT = 100
_FAMILIES = dict.fromkeys(("bbold", "bbm", "dsrom", "msb", "BOONDOX-ds"), "\\mathbb")
_FAMILIES |= dict.fromkeys(("pzc", "rsfs", "cmsy", "eus", "BOONDOX-cal"), "\\mathcal")


class Unfinished(Exception):
    """What a command reads up to does not come. It holds the text that was looked for."""


class Parameter(NamedTuple):
    # argument, option, group (optional, in braces), script (optional, after `_` or `^`),
    # star, delimited, or literal: text that must come next
    kind: str
    tokens: Tokens = ()  # an option's default, or the delimiter


class Macro(NamedTuple):
    body: Tokens
    parameters: tuple[Parameter, ...] = ()
    is_alias: bool = False  # for a built-in command, whatever that name is later made to mean

    def arguments(self, cursor: Cursor, use: Token) -> list[Tokens]:
        found: list[Tokens] = []
        for kind, tokens in self.parameters:
            if kind == "argument":
                found.append(cursor.argument())
            elif kind == "option":
                given = cursor.option()
                found.append(moved(tokens, use) if given is None else given)
            elif kind in ("group", "script"):
                is_given = cursor.take(tokens[0].text) if tokens else cursor.peek() == "{"
                found.append(cursor.argument() if is_given else moved(_tex(ABSENT), use))
            elif kind == "star":
                truth = "\\BooleanTrue" if cursor.take("*") else "\\BooleanFalse"
                found.append([use.becomes("command", truth)])
            else:
                if kind == "delimited":
                    found.append(_delimited(cursor, tokens[0].text))
                for token in tokens[kind == "delimited" :]:
                    cursor.take(token.text)
        return found

    def applied(self, arguments: list[Tokens], use: Token) -> list[Token]:
        """Its body at the place of `use`. The arguments keep their own places."""
        result: list[Token] = []
        for token in self.body:
            if token.kind != "parameter":
                result.append(use.becomes(token.kind, token.text))
            elif token.text[1:].isdigit() and int(token.text[1]) <= len(arguments):
                result += arguments[int(token.text[1]) - 1]
            elif token.text == "##":
                result.append(use.becomes("parameter", "#"))
            else:
                result.append(use.becomes("parameter", token.text))
        return _renumbered(result) if any(t.text == "##" for t in self.body) else result

    def length(self, arguments: list[Tokens]) -> int:
        sizes = {f"#{number}": len(tokens) for number, tokens in enumerate(arguments, 1)}
        return sum(sizes.get(token.text, 1) for token in self.body)


def _delimited(cursor: Cursor, delimiter: str) -> list[Token]:
    last = cursor.ahead[:1]
    taken = cursor.until(delimiter)
    if taken and not cursor and taken[-1] is last[0]:
        cursor.push(taken)
        raise Unfinished(delimiter)
    return taken


def _renumbered(tokens: list[Token]) -> list[Token]:
    """`##1` in a body becomes the parameter `#1` of a definition inside it."""
    joined: list[Token] = []
    for token in tokens:
        if joined and joined[-1].text == "#" and token.text in "123456789":
            joined[-1] = token.becomes("parameter", "#" + token.text)
        else:
            joined.append(token)
    return joined


def moved(tokens: Tokens, use: Token) -> list[Token]:
    return [use.becomes(token.kind, token.text) for token in tokens]


def _tex(text: str) -> list[Token]:
    return tokenize(text, "")


ARGUMENT = Parameter("argument")
Defined = Iterator[tuple[str, Macro]]


def _counted_parameters(cursor: Cursor) -> tuple[Parameter, ...]:
    count, default = text_of(cursor.option() or ()), cursor.option()
    parameters = [ARGUMENT] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if parameters and default is not None:
        parameters[0] = Parameter("option", default)
    return tuple(parameters)


def _specified_parameters(cursor: Cursor) -> tuple[Parameter, ...] | None:
    specification = Cursor(cursor.argument())
    parameters = []
    while specification.peek():
        letter = specification.name()
        if letter in ("o", "O"):
            default = specification.argument() if letter == "O" else _tex(ABSENT)
            parameters.append(Parameter("option", default))
        elif letter in ("m", "s"):
            parameters.append(ARGUMENT if letter == "m" else Parameter("star"))
        elif letter == "g":
            parameters.append(Parameter("group"))
        elif letter == "e":
            parameters += [Parameter("script", [mark]) for mark in specification.argument()]
        elif letter not in ("+", "!"):
            return None
    return tuple(parameters)


def _command(cursor: Cursor) -> Defined:
    name, parameters = cursor.name(), _counted_parameters(cursor)
    yield name, Macro(cursor.argument(), parameters)


def _document_command(cursor: Cursor) -> Defined:
    name, parameters, body = cursor.name(), _specified_parameters(cursor), cursor.argument()
    if parameters is None:
        cause = f"the arguments of {name} are of a kind that is not supported"
        body = [Token("error", cause, "", 0, 0, 0)]
    yield name, Macro(body, parameters or ())


def _def(cursor: Cursor) -> Defined:
    name = cursor.name()
    if not cursor.is_near("{", _LONGEST_PARAMETER_TEXT):
        raise Unfinished("{")
    parameters: list[Parameter] = []
    for token in cursor.until("{"):
        if token.kind == "parameter":
            parameters.append(ARGUMENT)
        elif not parameters:
            parameters.append(Parameter("literal", [token]))
        else:
            kind, tokens = parameters[-1]
            parameters[-1] = Parameter(kind.replace("argument", "delimited"), [*tokens, token])
    yield name, Macro(cursor.until("}"), tuple(parameters))


def _operator(cursor: Cursor) -> Defined:
    name = cursor.name()
    yield name, Macro([*_tex("\\operatorname{"), *cursor.argument(), *_tex("}")])


def _paired_delimiter(cursor: Cursor, has_body: bool = False, has_ends: bool = False) -> Defined:
    """The star and the size come first, so the parameters of the body move up by two."""
    name = cursor.name()
    parameters = _counted_parameters(cursor) if has_body else (ARGUMENT,)
    before = cursor.argument() if has_ends else []
    left, right = cursor.argument(), cursor.argument()
    after = cursor.argument() if has_ends else []
    inside = cursor.argument() if has_body else _tex("#1")
    body = [
        token._replace(text=f"#{int(token.text[1]) + 2}")
        if re.fullmatch("#[1-7]", token.text)
        else token
        for token in (*before, *_tex("\\left"), *left, *inside, *_tex("\\right"), *right, *after)
    ]
    yield name, Macro(body, (Parameter("star"), Parameter("option"), *parameters))


def _environment(cursor: Cursor, is_specified: bool = False) -> Defined:
    name = cursor.name()
    parameters = _specified_parameters(cursor) if is_specified else _counted_parameters(cursor)
    yield f"begin {name}", Macro(cursor.argument(), parameters or ())
    yield f"end {name}", Macro(cursor.argument())


def _environment_around_body(cursor: Cursor) -> Defined:
    name, parameters = cursor.name(), _counted_parameters(cursor)
    body = cursor.argument()
    at = next((at for at, token in enumerate(body) if token.text == "\\BODY"), len(body))
    yield f"begin {name}", Macro(body[:at], parameters)
    yield f"end {name}", Macro(body[at + 1 :])


def _alphabet(cursor: Cursor) -> Defined:
    name, _, family, series, _ = (cursor.name() for _ in range(5))
    font = _FAMILIES.get(family, "\\mathbf" if series.startswith("b") else "\\mathrm")
    yield name, Macro(_tex(font))


def _switch(cursor: Cursor) -> Defined:
    name = cursor.name()
    yield name, Macro(_tex("\\iffalse"), is_alias=True)
    for value in ("true", "false"):
        yield f"\\{name[3:]}{value}", Macro(_tex(f"\\global\\let{name}\\if{value}"))


DEFINERS: dict[str, Callable[[Cursor], Defined]] = {
    "\\newcommand": _command,
    "\\renewcommand": _command,
    "\\providecommand": _command,
    "\\DeclareRobustCommand": _command,
    "\\newrobustcmd": _command,
    "\\NewDocumentCommand": _document_command,
    "\\RenewDocumentCommand": _document_command,
    "\\DeclareDocumentCommand": _document_command,
    "\\def": _def,
    "\\gdef": _def,
    "\\edef": _def,
    "\\xdef": _def,
    "\\DeclareMathOperator": _operator,
    "\\DeclarePairedDelimiter": _paired_delimiter,
    "\\DeclarePairedDelimiterX": lambda cursor: _paired_delimiter(cursor, has_body=True),
    "\\DeclarePairedDelimiterXPP": lambda cursor: _paired_delimiter(cursor, True, has_ends=True),
    "\\DeclareMathAlphabet": _alphabet,
    "\\NewDocumentEnvironment": lambda cursor: _environment(cursor, is_specified=True),
    "\\NewEnviron": _environment_around_body,
    "\\newenvironment": _environment,
    "\\renewenvironment": _environment,
    "\\newif": _switch,
}
