"""A document with its preambles, its root and all that it includes."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sltproof.reader.steps import Message, Place
from sltproof.reader.tex import limits
from sltproof.reader.tex.files import Project, Refused, read_text
from sltproof.reader.tex.items import Source
from sltproof.reader.tex.macros import Expander
from sltproof.reader.tex.markdown import (
    markdown_tokens,
    mathjax_macros,
    notebook_text,
    without_pictures,
)
from sltproof.reader.tex.notation import VARIANTS
from sltproof.reader.tex.stream import Stream
from sltproof.reader.tex.tokens import Cursor, Token

_MARKDOWN = (".md", ".markdown", ".rmd", ".qmd", ".ipynb")
_FOR_MACROS = "a file of macros can be passed with --preamble"
_ROOT = re.compile(
    r"(?im)^%\s*!\s*TEX\s+root\s*=\s*(.+?)\s*$|^\\documentclass\[(.+?)\]\{subfiles\}"
)
_INPUT = re.compile(r"\\(?:input|include|subfile)\b\s*(?:\{([^{}\n]+)\}|([^\s{}]+))")


def load_file(path: str | Path, preambles: Iterable[str | Path] = ()) -> Source:
    """Raises `OSError` if the file or a preamble cannot be read as text."""
    name, preambles = str(path), list(preambles)
    if name.lower().endswith(".ipynb"):
        text = notebook_text(read_text(path, limits.NOTEBOOK_BYTES), name)
    else:
        text = read_text(path)
    folder, errors = Path(path).parent, []
    if named := _ROOT.search(text[:2000]):
        root = folder / _with_suffix(named[1] or named[2])
        if _includes(root, Path(path)):
            folder, preambles = root.parent, [*preambles, root]
        elif os.path.normpath(root) != os.path.normpath(path):
            place = Place(name, text.count("\n", 0, named.start()) + 1, 1, len(named[0]))
            cause = f"{named[1] or named[2]} is not a TeX file that includes this one"
            errors.append(Message(place, cause, _FOR_MACROS))
    source = _load(text, name, preambles, Expander(Project(folder, preambles)))
    return replace(source, errors=(*errors, *source.errors))


def load_text(
    text: str,
    name: str = "<input>",
    preambles: Iterable[str | Path] = (),
    macros_of: Source | None = None,
) -> Source:
    """Text that stands in no folder, so that it can include nothing."""
    macros = None if macros_of is None else macros_of.macros
    return _load(text, name, [] if macros else list(preambles), Expander(Project(None), macros))


def _with_suffix(name: str) -> str:
    return name.strip('" ').removesuffix(".tex") + ".tex"


def _includes(root: Path, part: Path) -> bool:
    """A file cannot widen its own project by naming a stranger as its root."""
    project, found = Project(root.parent), [root]
    for path in found:  # which grows
        with suppress(Refused, OSError, ValueError):
            source = project.find(os.path.relpath(path, root.parent), ".tex", str(root))
            if source is None:
                continue
            if source.samefile(part) and path != root:
                return True
            asked = _INPUT.findall(project.add(str(source), read_text(source)))
            paths = (root.parent / _with_suffix("".join(name)) for name in asked[: limits.FILES])
            found += [each for each in paths if each not in found][: limits.FILES - len(found)]
    return False


def _load(text: str, name: str, preambles: list[str | Path], expander: Expander) -> Source:
    errors: list[Message] = []
    shared: list[Token] = []
    try:
        for preamble in preambles:
            definitions = read_text(preamble)
            if str(preamble).lower().endswith((".html", ".js")):
                definitions = mathjax_macros(definitions)
            tokens = expander.tokens_of(str(preamble), definitions)
            shared += _directives(expander.expand(tokens[: _document_start(tokens)]))
        if name.lower().endswith(_MARKDOWN):
            tokens = markdown_tokens(expander.project.add(name, without_pictures(text)), name)
        else:
            tokens = expander.tokens_of(name, text)
    except Refused as refusal:
        return Source((), (Message(Place(name, 1, 1), str(refusal)),), {name: ""})
    body = _one_spelling(shared + _body(expander.expand(tokens)))
    items = Stream(expander, errors).read(body)
    refusals = [Message(token.place, token.text, _FOR_MACROS) for token in expander.refusals]
    by_line: dict[tuple[str, int, str], Message] = {}
    for error in refusals + errors:
        by_line.setdefault((error.place.file, error.place.line, error.cause), error)
    unique = tuple(by_line.values())
    if len(unique) > limits.ERRORS:
        more = f"{len(unique) - limits.ERRORS} more errors from here on are not listed"
        unique = (*unique[: limits.ERRORS], Message(unique[limits.ERRORS].place, more))
    return Source(tuple(items), unique, expander.project.texts, expander.macros)


def _document_marks(tokens: list[Token], command: str) -> list[int]:
    marks = (at for at, token in enumerate(tokens) if token.text == command)
    return [at for at in marks if Cursor(tokens[at + 1 : at + 14]).name() == "document"]


def _document_start(tokens: list[Token]) -> int | None:
    return next(iter(_document_marks(tokens, "\\begin")), None)


def _body(tokens: list[Token]) -> list[Token]:
    """What is printed. Directives count in the preamble too."""
    start = _document_start(tokens)
    if start is None:
        return tokens
    ends = _document_marks(tokens, "\\end")
    end = next((at for at in ends if tokens[at].file == tokens[start].file), len(tokens))
    body = Cursor(tokens[start + 1 : end])
    body.argument()
    return _directives(tokens[:start]) + body.ahead[::-1]


def _directives(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kind == "directive"]


def _one_spelling(tokens: list[Token]) -> list[Token]:
    """Where only the variant of a letter is used, it is that letter."""
    used = {token.text for token in tokens}
    for variant, plain in VARIANTS.items():
        if variant in used and plain not in used:
            tokens = [t._replace(text=plain) if t.text == variant else t for t in tokens]
    return tokens
