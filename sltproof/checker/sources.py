"""What there is to read: files, folders of them, and text."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sltproof import reader
from sltproof.checker.options import Options
from sltproof.reader.steps import Document, Fact, Place, Step
from sltproof.theory.problem import Problem

SUFFIXES = frozenset({".tex", ".md", ".ipynb"})


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))  # `Path.resolve` raises on a loop of links


@dataclass(frozen=True)
class File:
    name: str
    folder: str | None = None  # where it was found, if it was not named itself

    def was_found_among(self, files: set[Path]) -> bool:
        return self.folder is not None and _real(self.name) in files

    def read(self, options: Options) -> Document:
        if self.folder and not _real(self.name).is_relative_to(_real(self.folder)):
            raise OSError("it is a link that leads out of the folder")
        return reader.read_file(self.name, options.preambles, options.assume)


@dataclass(frozen=True)
class Text:
    text: str
    name: str = "<input>"

    def read(self, options: Options) -> Document:
        return reader.read_text(self.text, self.name, options.preambles, options.assume)


@dataclass(frozen=True)
class Piped:
    data: bytes
    name: str = "<stdin>"

    @classmethod
    def from_standard_input(cls) -> Piped:
        from sltproof.reader.tex.limits import FILE_BYTES

        return cls(sys.stdin.buffer.read(FILE_BYTES + 1))

    def read(self, options: Options) -> Document:
        from sltproof.reader.tex import files

        return Text(files.decode(self.data, self.name), self.name).read(options)


@dataclass(frozen=True)
class Stated:
    """A claim that is a term already."""

    problem: Problem
    name: str = "<claim>"

    def read(self, options: Options) -> Document:
        place = Place(self.name, 1, 1)
        facts = tuple(Fact(term, place, "hypothesis") for term in self.problem.hypotheses)
        step = Step(place, True, self.problem.claim, facts=facts, constants=self.problem.constants)
        return Document(self.name, (step,), (), (), {})


@dataclass(frozen=True)
class Claim:
    latex: str
    given: str = ""
    name: str = "<claim>"

    def read(self, options: Options) -> Document:
        return reader.read_claim(self.latex, self.given)


@dataclass(frozen=True)
class EmptyFolder:
    name: str

    def read(self, options: Options) -> Document:
        raise OSError(f"the folder holds no {', '.join(sorted(SUFFIXES))} file")


Source = File | Text | Piped | Stated | Claim | EmptyFolder


def sources_at(paths: Iterable[str]) -> Iterator[Source]:
    for path in paths:
        if not Path(path).is_dir():
            yield File(path)
            continue
        found: list[Source] = [File(str(file), path) for file in sorted(_below(path))]
        yield from found or [EmptyFolder(path)]


def _below(top: str) -> list[Path]:
    """The sources in a folder, and whatever may hide some: reading that says what is wrong."""
    found: list[Path] = []
    locked: list[OSError] = []
    for folder, inner, files in os.walk(top, onerror=locked.append):
        inner[:] = [name for name in inner if not name.startswith(".") and name != "__MACOSX"]
        paths = (Path(folder, name) for name in files if not name.startswith("."))
        found += [path for path in paths if path.suffix.lower() in SUFFIXES]
        paths = (Path(folder, name) for name in inner)
        found += [path for path in paths if not _real(path).is_relative_to(_real(top))]
    return found + [Path(error.filename) for error in locked]


def read(source: Source, options: Options) -> Document | str:
    """The document, or why there is none."""
    try:
        return source.read(options)
    except OSError as error:
        cause = error.strerror[0].lower() + error.strerror[1:] if error.strerror else str(error)
        is_another = error.filename is not None and Path(error.filename) != Path(source.name)
        return f"{error.filename}: {cause}" if is_another else cause


def parts_of_others(documents: Iterable[Document]) -> set[Path]:
    """The fragments that one of `documents` includes, and that do not include it in turn.

    A whole document is never one, so a submission cannot hide another by including it.
    """
    included = {
        (_real(document.path), _real(file))
        for document in documents
        for file, text in document.sources.items()
        if "\\documentclass" not in text
    }
    return {part for whole, part in included if (part, whole) not in included}
