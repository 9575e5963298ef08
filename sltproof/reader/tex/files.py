"""Files: their text, and which of them a document may read."""

from __future__ import annotations

import errno
import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

from sltproof.reader.tex import limits

_SOURCE_SUFFIXES = (".tex", ".sty", ".cls", ".ltx", ".def")
# What is often handed in under a source's name. Some of these hold no zero byte.
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"%!PS": "PostScript",
    b"PK\x03\x04": "a zip archive or a Word document",
    b"<!DOCTYPE html": "a web page",
}


class Refused(Exception):
    """A document asked for a file that it does not get."""


def read_text(path: str | Path, limit: int = limits.FILE_BYTES) -> str:
    mode = os.stat(path).st_mode
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):  # opening a pipe would wait for ever
        raise OSError(errno.EINVAL, "not a regular file", str(path))
    with open(path, "rb") as file:
        return decode(file.read(limit + 1), str(path), limit)


def decode(data: bytes, name: str, limit: int = limits.FILE_BYTES) -> str:
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise OSError(errno.EILSEQ, f"this is {kind}, not a source file", name)
    if len(data) > limit:
        raise OSError(errno.EFBIG, f"larger than the limit of {limit // 10**6} MB", name)
    text = data.decode("utf-8-sig", errors="replace")
    if "\ufffd" in text:
        text = _detected(data)
    if "\0" in text:
        raise OSError(errno.EILSEQ, "not a text file", name)
    return text


def _detected(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # it takes as long to import as a homework takes to read

    # A fixed order, after any byte-order mark: statistical detectors misjudge short formulas.
    encodings = ["utf-8", "cp1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


class Project:
    """The folder that a document may read from. Without one, it may read nothing."""

    def __init__(self, folder: Path | None, given: Iterable[str | Path] = ()) -> None:
        self.folder = folder
        self.texts: dict[str, str] = {}
        self._given = {os.path.realpath(path) for path in given}
        self._files = self.characters = 0

    def add(self, name: str, text: str) -> str:
        self._files += 1
        self.characters += len(text)
        if self._files > limits.FILES or self.characters > limits.FILE_BYTES:
            raise Refused(
                f"the document is past the limit of {limits.FILES} files"
                f" or {limits.FILE_BYTES // 10**6} MB"
            )
        self.texts[name] = with_plain_line_ends(text)
        return self.texts[name]

    def find(self, name: str, suffix: str, beside: str) -> Path | None:
        """The source that `name` means in the file `beside`, if there is one."""
        if self.folder is None or not name or "\0" in name:
            return None
        inside = os.path.realpath(self.folder)
        names = [name] if name.endswith(_SOURCE_SUFFIXES) else [name + suffix, name]
        paths = [folder / each for folder in (self.folder, Path(beside).parent) for each in names]
        allowed = [path for path in paths if self._allows(os.path.realpath(path), inside)]
        if not allowed:
            raise Refused(f"{name} is not a TeX source inside the document's folder")
        return next((path for path in allowed if os.path.isfile(path)), None)

    def _allows(self, real: str, inside: str) -> bool:
        is_source = real.endswith(_SOURCE_SUFFIXES) and Path(real).is_relative_to(inside)
        return is_source or real in self._given
