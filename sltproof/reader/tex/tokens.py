"""TeX's tokens, each with the place where the user typed it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from sltproof.reader.steps import Place
from sltproof.reader.tex import limits

_TOO_LONG = f"more than the limit of {limits.RUN} characters stand here without a space"
_LONGEST_OPTION, _LONGEST_NAME = 600, 40
_TOO_DEEP = f"braces nest deeper than the limit of {limits.GROUP_NESTING}"

# An `error` stands for malformed LaTeX, and `lost` for text that is missing. Each holds the cause.
Kind = Literal["command", "char", "space", "par", "parameter", "directive", "error", "lost"]


class Token(NamedTuple):
    kind: Kind
    text: str  # a command keeps its backslash
    file: str
    line: int
    column: int
    width: int

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.column, self.width)

    @property
    def source(self) -> str:
        """Text that would give this token back."""
        if self.kind in ("error", "lost", "directive"):
            return ""
        return self.text + " " if self.kind == "command" and self.text[-1].isalpha() else self.text

    def is_at(self, other: Token) -> bool:
        return self[2:5] == other[2:5]

    def becomes(self, kind: Kind, text: str) -> Token:
        return Token(kind, text, self.file, self.line, self.column, self.width)


_VERBATIM = "verbatim|Verbatim|lstlisting|minted|comment|filecontents|alltt"
_PIECE = re.compile(
    rf"""(?P<plain>[^\\%\s\#~]+)
    |(?P<skipped>\\begin\{{(?P<name>(?:{_VERBATIM})\*?)\}}.*?(?:\\end\{{(?P=name)\}}|(?P<unended>\Z))
        |\\verb\*?(?P<fence>[^a-zA-Z\s])[^\n]{{0,500}}?(?P=fence)
        |\\(?:url|href)\{{[^{{}}\n]{{0,500}}\}})
    |(?P<command>\\(?:[a-zA-Z@]+|.|\Z))
    |(?P<comment>%[^\n]*)
    |(?P<parameter>\#[1-9\#]?)
    |(?P<space>[\s~]+)""",
    re.VERBOSE | re.DOTALL,
)
_ROW_SPACING = re.compile(r"\[-?[\d.]+ ?(pt|em|ex|mm|cm|in|\\)")
_DIRECTIVE = re.compile(r"%+\s*sltproof\s*:\s*", re.IGNORECASE)


def tokenize(text: str, file: str, line: int = 1, column: int = 1) -> list[Token]:
    """The tokens of `text`, which starts at `line` and `column` of `file`."""
    tokens: list[Token] = []
    line_start, after_comment, swallow = 1 - column, False, False
    for match in _PIECE.finditer(text):
        kind, piece = match.lastgroup, match.group()
        column = match.start() - line_start + 1
        if kind == "plain" and len(piece) > limits.RUN:
            tokens.append(Token("lost", _TOO_LONG, file, line, column, 1))
        elif kind == "plain":
            tokens += [
                Token("char", char, file, line, at, 1)
                for at, char in enumerate(piece, column)
                if char.isascii() or unicodedata.category(char) != "Cf"
            ]
        elif kind == "command":
            name = piece if piece[1:].strip() else "\\ "
            tokens.append(Token("command", name, file, line, column, len(piece)))
        elif kind == "parameter":
            tokens.append(Token("parameter", piece, file, line, column, len(piece)))
        elif kind == "comment" and (start := _DIRECTIVE.match(piece)):
            words = piece[start.end() :]
            tokens.append(Token("directive", words, file, line, column + start.end(), len(words)))
        elif kind == "skipped" and match["unended"] is not None:
            cause = swallowing(f"\\begin{{{match['name']}}}")
            tokens.append(Token("lost", cause, file, line, column, len("\\begin")))
        elif kind == "space":
            if piece.count("\n") > 1:
                tokens.append(Token("par", "\n\n", file, line, column, 1))
            elif "~" in piece:
                tokens += [Token("space", "~", file, line, column, 1)] * piece.count("~")
            elif not (swallow or after_comment):
                tokens.append(Token("space", " ", file, line, column, 1))
        after_comment = kind == "comment"
        swallow = kind == "command" and piece[-1].isalpha()
        if "\n" in piece:
            line += piece.count("\n")
            line_start = match.start() + piece.rindex("\n") + 1
    return tokens


def swallowing(opener: str) -> str:
    return f"this {opener} is never closed, so nothing after it is read"


def mark_stray_braces(tokens: list[Token]) -> list[Token]:
    """Turn each brace without a partner into an error, so that no group runs away."""
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if token.text == "{":
            opened.append(at)
        elif token.text == "}" and len(opened) > limits.GROUP_NESTING:
            for end in (opened.pop(), at):
                tokens[end] = tokens[end].becomes("error", _TOO_DEEP)
        elif token.text == "}" and opened:
            opened.pop()
        elif token.text == "}":
            tokens[at] = token.becomes("error", "this } closes no {")
    for at in opened:
        tokens[at] = tokens[at].becomes("error", "this { is never closed")
    return tokens


def text_of(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens if token.kind not in ("error", "lost")).strip()


class Cursor:
    """Tokens still to be read. More can be put in front of them."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self.ahead = list(reversed(tokens))
        self._unended: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self.ahead)

    def next(self) -> Token:
        return self.ahead.pop()

    def push(self, tokens: Sequence[Token]) -> None:
        self.ahead.extend(reversed(tokens))

    def peek(self) -> str:
        """The text of the next token that is not a space."""
        return next((token.text for token in reversed(self.ahead) if token.kind != "space"), "")

    def skip_spaces(self) -> None:
        while self.ahead and self.ahead[-1].kind == "space":
            self.ahead.pop()

    def take(self, text: str) -> bool:
        """Pass over `text` if it comes next."""
        if self.peek() != text:
            return False
        self.skip_spaces()
        self.ahead.pop()
        return True

    def until(self, *closers: str) -> list[Token]:
        """What precedes the first of `closers` outside braces, which is passed over too."""
        taken: list[Token] = []
        depth = 0
        while self.ahead:
            token = self.ahead.pop()
            if depth == 0 and token.text in closers:
                break
            depth += (token.text == "{") - (token.text == "}")
            if depth < 0:
                self.ahead.append(token)
                break
            taken.append(token)
        return taken

    def argument(self) -> list[Token]:
        """One token, or the inside of one group."""
        self.skip_spaces()
        if not self.ahead or self.ahead[-1].text == "}":
            return []
        token = self.ahead.pop()
        return self.until("}") if token.text == "{" else [token]

    def is_near(self, text: str, within: int = _LONGEST_OPTION) -> bool:
        return any(token.text == text for token in islice(reversed(self.ahead), within))

    def option(self) -> list[Token] | None:
        """What stands in square brackets, if they come next and close soon."""
        if self.peek() != "[" or not self.is_near("]"):
            return None
        self.take("[")
        return self.until("]")

    def skip_row_spacing(self) -> None:
        """Pass over the `[2pt]` after a row break. Any other bracket starts the next row."""
        self.take("*")
        if _ROW_SPACING.match(text_of(self.ahead[:-12:-1])):
            self.option()

    def name(self) -> str:
        return text_of(self.argument())

    def environment(self, name: str) -> list[Token] | None:
        """The body of an environment just begun; None, with nothing read, if it never ends."""
        body: list[Token] = []
        depth = 0
        while self.ahead and name not in self._unended:
            token = self.ahead.pop()
            if token.text in ("\\begin", "\\end") and self.upcoming_name() == name:
                depth += 1 if token.text == "\\begin" else -1
                if depth < 0:
                    self.argument()
                    return body
            body.append(token)
        self.push(body)
        self._unended.add(name)
        return None

    def upcoming_name(self) -> str:
        return Cursor(self.ahead[:-_LONGEST_NAME:-1]).name()
