"""Expanded tokens to words, formulas and structure."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import takewhile

from sltproof.reader.steps import Message, Place
from sltproof.reader.tex import limits
from sltproof.reader.tex.displays import carries_on, statements_of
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
    Piece,
    Reference,
    Word,
)
from sltproof.reader.tex.macros import Expander
from sltproof.reader.tex.notation import ROW_BREAKS, SPOKEN, TEXT_COMMANDS, THIN_SPACES, WIDE_SPACES
from sltproof.reader.tex.rows import DISPLAYS, formula_of, split_punctuation
from sltproof.reader.tex.tokens import Cursor, Token, mark_stray_braces, text_of, tokenize


def _commands(names: str) -> list[str]:
    return ["\\" + name for name in names.split()]


_HEADINGS = dict(
    zip(_commands("chapter section subsection subsubsection paragraph"), range(5), strict=True)
)
_HEADINGS |= {"\\subparagraph": 4, "\\frametitle": 2}
_REFERENCES = _commands("ref eqref cref Cref autoref pageref nameref vref")
_CITATIONS = _commands("cite citep citet citealp parencite textcite autocite")
_ITEMS = _commands("item question part subpart State STATE")
# Commands that print nothing of the argument, by how many arguments they take.
_SILENT = {
    **dict.fromkeys(
        _commands("""noindent indent maketitle centering raggedright raggedleft tableofcontents
        bf it em rm sf tt sc sl bfseries itshape rmfamily sffamily ttfamily scshape upshape
        normalfont hline toprule midrule bottomrule appendix textbf textit emph textrm textsf
        texttt textsc textsl textup textnormal text mbox hbox underline uline hl mathrm
        mathbf mathit mathsf @ / - ! hrule hrulefill sloppy today leavevmode nopagebreak
        linebreak pause printbibliography footnotemark selectfont"""),
        0,
    ),
    **dict.fromkeys(
        _commands("""vspace hspace title author date thanks index pagestyle thispagestyle
        includegraphics bibliography bibliographystyle theoremstyle caption linespread todo
        pagenumbering marginpar hypersetup geometry lhead rhead chead lfoot cfoot rfoot
        graphicspath newcounter usetikzlibrary lstinputlisting nocite sout xout"""),
        1,
    ),
    **dict.fromkeys(_commands("setlength addtolength numberwithin markboth fontsize"), 2),
    **dict.fromkeys(_commands("addcontentsline definecolor"), 3),
}
_BREAKS = _commands("par newpage clearpage pagebreak medskip bigskip smallskip vfill")
_ACCENTS = {"\\`": "\u0300", "\\'": "\u0301", "\\^": "\u0302", "\\~": "\u0303", "\\=": "\u0304"}
_ACCENTS |= {"\\u": "\u0306", "\\.": "\u0307", '\\"': "\u0308", "\\H": "\u030b", "\\v": "\u030c"}
_ACCENTS |= {"\\c": "\u0327"}
_PRINTED = {
    **{"\\" + char: char for char in "%&#_${}"},
    **dict(zip(_commands("ss o O l L i ae aa S"), "ßøØłŁiæå§", strict=True)),
    **dict.fromkeys(_commands("dots ldots"), "…"),
    "\\textendash": "–",
    "\\textemdash": "—",
}
_MARKS = {"−": "-", "–": "—", "‐": "-", "‑": "-", "’": "'", "‘": "'", "`": "'", "“": '"', "”": '"'}
_PICTURES = ("tikzpicture", "picture", "thebibliography", "circuitikz", "tikzcd", "pspicture")
_ENVIRONMENT_ARGUMENTS = {"minipage": 1, "tabular": 1, "multicols": 1, "wrapfigure": 2, "CJK": 2}
_HOLD_TEXT = {*TEXT_COMMANDS, *_commands("tag intertext footnote")}
_LONGEST_CONTINUED = 2_000  # in tokens: a display is split anew each time that it grows
_CLOSERS = {"$": "$", "\\(": "\\)", "\\[": "\\]"}
_ABBREVIATION = re.compile(r"(?:[^\W\d_]\.){2,}(?:[^\W\d_](?![^\W\d_]))?|[^\W\d_]\.[^\W\d_](?!\w)")
_WORD = re.compile(rf"{_ABBREVIATION.pattern}|\d+\.\d+|[^\W_]+(?:'[^\W\d_]+)?")
_TEXT = re.compile(rf"(?P<word>{_WORD.pattern})|--+|''|\.\.\.|\S")


class Stream:
    """Reads the body of a document, or a stretch of words inside it."""

    def __init__(self, expander: Expander, errors: list[Message], depth: int = 0) -> None:
        self.expander, self.errors, self.depth = expander, errors, depth
        self.cursor = Cursor()
        self.items: list[Item] = []
        self.letters: list[Token] = []
        self.footnotes: list[Item] = []
        self.displayed: list[Token] = []  # the last display
        self.actions: dict[str, Callable[[Token], None]] = {
            **dict.fromkeys(_CLOSERS, self.mathematics),
            **dict.fromkeys(_HEADINGS, self.heading),
            **dict.fromkeys(_REFERENCES + _CITATIONS, self.reference),
            **dict.fromkeys(_ITEMS, lambda t: self.add(ListItem(self.option(), t.place))),
            **dict.fromkeys([*_BREAKS, "\n\n"], self.paragraph),
            "\\ensuremath": lambda token: self.inline(self.cursor.argument()),
            "\\label": lambda token: self.add(Label(self.cursor.name(), token.place)),
            "\\footnote": lambda token: self.footnotes.extend(self.nested(self.cursor.argument())),
            "\\begin": self.begin,
            "\\end": lambda token: self.add(End(self.cursor.name(), token.place)),
        }

    def read(self, tokens: Sequence[Token]) -> list[Item]:
        self.cursor = Cursor(tokens)
        while self.cursor:
            token = self.cursor.next()
            if token.kind in ("error", "lost"):
                self.error(token)
            elif token.kind == "directive":
                self.directive(token)
            elif token.text in self.actions:
                self.actions[token.text](token)
            elif token.kind == "command":
                self.command(token)
            elif token.kind == "space":
                self.flush()
            elif token.text not in ("{", "}"):
                self.letters.append(token)
            elif token.text == "{" and self.cursor.peek() in ("\\bf", "\\bfseries"):
                self.cursor.push([token])
                self.bold(token)
        self.flush()
        return self.items + self.footnotes

    def error(self, token: Token) -> None:
        if token.kind == "lost":
            self.add(Lost(token.text, token.place))
        if token not in self.expander.refusals:  # a file is no word, and is reported already
            self.errors.append(Message(token.place, token.text))
            self.add(Word("\ufffd", token.place))

    def add(self, *items: Item) -> None:
        self.flush()
        self.items += items

    def flush(self) -> None:
        """Cut the characters since the last space into words and marks."""
        if not self.letters:
            return
        letters: list[Token] = []
        for token in self.letters:
            if letters and unicodedata.combining(token.text[0]):
                joined = unicodedata.normalize("NFC", letters[-1].text + token.text)
                letters[-1] = letters[-1]._replace(text=joined[0])
            else:
                letters.append(token)
        self.letters = []
        for match in _TEXT.finditer("".join(_MARKS.get(t.text, t.text[0]) for t in letters)):
            first, last, text = letters[match.start()], letters[match.end() - 1], match.group()
            place = Place(
                first.file,
                first.line,
                first.column,
                max(last.column - first.column, 0) + last.width,
            )
            if match.group("word"):
                self.items.append(Word(unicodedata.normalize("NFKC", text), place))  # ligatures
            else:
                text = "—" if text.startswith("--") else {"''": '"', "...": "…"}.get(text, text)
                self.items.append(Mark(text, place))
                if text == ".":  # a footnote is read after its sentence
                    self.items += self.footnotes
                    self.footnotes = []

    def nested(self, tokens: Sequence[Token]) -> list[Item]:
        if tokens and self.depth >= limits.NESTING:
            tokens = [tokens[0].becomes("lost", "the text nests too deeply")]
        return Stream(self.expander, self.errors, self.depth + 1).read(tokens)

    def pieces(self, tokens: Sequence[Token]) -> tuple[Piece, ...]:
        found = self.nested(tokens)
        return tuple(item for item in found if isinstance(item, Word | Mark | Formula | Reference))

    def option(self) -> tuple[Piece, ...]:
        return self.pieces(self.cursor.option() or ())

    def command(self, token: Token) -> None:
        name = token.text
        if name == "\\textbf":
            self.bold(token)
        elif name in _ACCENTS:
            letter = _PRINTED.get(base := self.cursor.name(), base)[:1] or " "
            self.letters += [token.becomes("char", letter), token.becomes("char", _ACCENTS[name])]
        elif name in _PRINTED:
            self.letters.append(token.becomes("char", _PRINTED[name]))
        elif name in _SILENT:
            if _SILENT[name]:
                self.cursor.take("*")
                self.cursor.option()
            for _ in range(_SILENT[name]):
                self.cursor.argument()
        elif name in THIN_SPACES or name in WIDE_SPACES or name in ROW_BREAKS:
            self.flush()
            if name in ROW_BREAKS:
                self.cursor.skip_row_spacing()
        else:
            self.add(Word(name, token.place))

    def bold(self, token: Token) -> None:
        """Bold words that open a paragraph are its heading."""
        words = self.cursor.argument()
        last = self.items[-1] if self.items else None
        opens = isinstance(last, Paragraph | Heading | Begin | End | None) and not self.letters
        if opens and self.depth == 0 and len(words) < 200:
            self.add(Heading(5, self.pieces(words), token.place))
        else:
            self.cursor.push(words)

    def paragraph(self, token: Token) -> None:
        self.flush()
        if self.items and not isinstance(self.items[-1], Paragraph):
            self.items.append(Paragraph(token.place))

    def heading(self, token: Token) -> None:
        self.cursor.take("*")
        self.cursor.option()
        self.add(Heading(_HEADINGS[token.text], self.pieces(self.cursor.argument()), token.place))

    def reference(self, token: Token) -> None:
        self.cursor.take("*")
        while self.cursor.option() is not None:
            pass
        is_citation = token.text in _CITATIONS
        self.add(Reference("cite" if is_citation else "ref", self.cursor.name(), token.place))

    def directive(self, token: Token) -> None:
        verb, _, rest = token.text.replace("\t", " ").partition(" ")
        tokens = tokenize(rest, token.file, token.line, token.column + len(verb) + 1)
        pieces = self.pieces(self.expander.expand(mark_stray_braces(tokens)))
        self.add(Directive(verb.lower(), pieces, rest.strip(), token.place))

    def begin(self, token: Token) -> None:
        name = self.cursor.name()
        plain = name.rstrip("*")
        if plain in DISPLAYS or plain in _PICTURES or plain == "math":
            body = self.cursor.environment(name)
            if body is None:
                body = self.unclosed(token, f"\\begin{{{name}}}", self.cursor.until("\n\n"))
            if plain == "math":
                self.inline(body)
            elif plain in DISPLAYS:
                inside = Cursor(body)
                for _ in range(DISPLAYS[plain]):
                    inside.option()
                    inside.argument()
                self.display(inside.ahead[::-1], token, is_one_formula=plain == "multline")
            return
        title = self.expander.titles.get(name, plain).strip().lower()
        self.add(Begin(name, title, self.option(), token.place))
        for _ in range(_ENVIRONMENT_ARGUMENTS.get(plain, 0)):
            self.cursor.argument()

    def unclosed(self, token: Token, opener: str, body: list[Token]) -> list[Token]:
        return [*body, token.becomes("error", f"this {opener} is never closed")]

    def mathematics(self, token: Token) -> None:
        ahead, closer = self.cursor.ahead, _CLOSERS[token.text]
        doubled = closer == "$" and bool(ahead) and ahead[-1].text == "$"
        doubled = doubled and ahead[-1].line == token.line and ahead[-1].column <= token.column + 1
        if doubled:
            ahead.pop()
        is_display = doubled or closer == "\\]"
        body: list[Token] = []
        while ahead and ahead[-1].text != closer and not self.ends_mathematics(is_display):
            body.append(ahead.pop())
            if body[-1].text in _HOLD_TEXT and (self.cursor.take("*") or self.cursor.peek() == "{"):
                braces = body[-1].becomes("char", "{"), body[-1].becomes("char", "}")
                body += [braces[0], *self.cursor.argument(), braces[1]]
        if ahead and ahead[-1].text == closer:
            ahead.pop()
            if doubled:
                self.cursor.take("$")
        else:
            body = self.unclosed(token, "$$" if doubled else token.text, body)
        if is_display or _lays_out(body):
            self.display(body, token)
        else:
            self.inline(body)

    def ends_mathematics(self, is_display: bool) -> bool:
        """Whether what comes next cannot be inside a formula, so that one was left open."""
        text = self.cursor.ahead[-1].text
        if text == "\\end":
            return Cursor(self.cursor.ahead[-2:-20:-1]).name() in ("document", "proof")
        return text in ("\n\n", "\\[", "\\item") or (text == "\\(" and not is_display)

    def note_errors(self, body: list[Token]) -> list[Token]:
        body = [t.becomes("error", t.text) if t.kind == "lost" else t for t in body]
        for token in body:
            if token.kind == "error":
                self.errors.append(Message(token.place, token.text))
            elif token.kind == "directive":
                self.directive(token)
        return [token for token in body if token.kind not in ("directive", "par")]

    def inline(self, body: list[Token]) -> None:
        opening = list(takewhile(lambda t: t.kind == "space" or t.text in SPOKEN, body))
        self.add(*(Word(SPOKEN[t.text], t.place) for t in opening if t.text in SPOKEN))
        kept, marks = split_punctuation(self.note_errors(body[len(opening) :]))
        self.add(*([formula_of(kept)] if kept else []), *marks)

    def display(self, body: list[Token], opener: Token, *, is_one_formula: bool = False) -> None:
        body, place = self.note_errors(body), opener.place
        self.flush()
        follows = self.items and isinstance(self.items[-1], Display)
        if follows and len(self.displayed) < _LONGEST_CONTINUED and carries_on(body):
            body = [*self.displayed, opener.becomes("command", "\\\\"), *body]
            place = self.items.pop().place
        statements, after = statements_of(body, self.pieces, is_one_formula=is_one_formula)
        if statements:
            self.displayed = body
            self.add(Display(statements, place))
        self.add(*after)


def _lays_out(body: list[Token]) -> bool:
    cursor = Cursor(body[:40])
    return cursor.take("\\begin") and text_of(cursor.argument()).rstrip("*") in DISPLAYS
