"""The Python front. Its functions share one set of workers, which ends with the interpreter."""

from __future__ import annotations

import atexit
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from sltproof.checker import (
    Checker,
    Claim,
    File,
    Options,
    Source,
    Stated,
    Text,
    Verdict,
    sources_at,
)
from sltproof.report import Report

if TYPE_CHECKING:
    from sltproof.library.entries import Catalogue
    from sltproof.report.entries import Shown
    from sltproof.report.graphs import Graph

__all__ = ["Report", "Verdict", "check", "check_text", "claim", "explain", "graph", "show"]

FilePath = str | os.PathLike[str]


def check(*paths: FilePath, **options: Any) -> Report:
    """Check LaTeX, Markdown or notebook files, and folders of them.

    The options are `preambles`, `assume`, `theorems`, `effort`, `cache` and `repairs`. A file that
    cannot be read has a `failure` in the report, and costs the others nothing.
    """
    return _report(sources_at(os.fspath(path) for path in paths), options)


def check_text(latex: str, name: str = "<input>", **options: Any) -> Report:
    """Check a document, or a piece of one, that is given as a string."""
    return _report([Text(latex, name)], options)


def claim(statement: Any, given: Any = (), **options: Any) -> Report:
    r"""Check one claim, in LaTeX with `given` in English, or in sympy with `given` a list.

    >>> claim(r"\sqrt{x^2} = x", given="Let $x$ be a real number.").verdict
    <Verdict.REFUTED: 'refuted'>
    """
    if unused := options.keys() & {"assume", "preambles"}:
        raise TypeError(f"claim() takes `given`, not `{min(unused)}`")
    given = list(given) if isinstance(given, list | tuple) else [given]
    source: Source
    if not isinstance(statement, str):
        from sltproof.symbolic import to_problem

        source = Stated(to_problem(statement, given))
    elif all(isinstance(sentence, str) for sentence in given):
        source = Claim(statement, " ".join(given))
    else:
        raise TypeError("a claim in LaTeX takes its hypotheses as text, such as 'Let $x > 0$.'")
    return _report([source], options, in_full=True)


def explain(path: FilePath, line: int, **options: Any) -> Report:
    """The steps on one line, each as it was read, with its hypotheses and its proof or model.

    Raises `ValueError` if the line holds no step.
    """
    settings = Options.of(**options)
    with _checker() as checker:
        return Report((checker.check_line(File(os.fspath(path)), line, settings),), in_full=True)


def graph(
    first: Any = None,
    second: Any = None,
    *,
    used_by: bool = False,
    depth: int | None = None,
    topic: str | None = None,
    **options: Any,
) -> Graph:
    """What rests on what: in the library, below one theorem, or between two.

    `first` may also be a file, FILE:LINE or the report of one document. The options are those of
    `check`. Raises `ValueError` for an unknown id, line or topic, and for an unreadable file.
    """
    from sltproof.report.graphs.building import asked_for

    def named(value: Any) -> str | None:
        return None if value is None else str(getattr(value, "id", value))

    if isinstance(first, Report) and len(first.documents) != 1:
        raise ValueError(f"a graph is of one document, and this report has {len(first.documents)}")
    return asked_for(
        first.documents[0] if isinstance(first, Report) else named(first),
        named(second),
        _catalogue(options, first, second),
        lambda path: _report([File(path)], options).documents[0],
        used_by=used_by,
        depth=depth,
        topic=topic,
    )


def show(theorem: Any, theorems: FilePath | Iterable[FilePath] = ()) -> Shown:
    """A theorem with its proof and wrong versions: one named by its id, or a `Theorem` of yours."""
    from sltproof.report.entries import Shown

    known = _catalogue({"theorems": theorems}, theorem)
    return Shown(known.find(getattr(theorem, "id", theorem)), known)


def _catalogue(options: dict[str, Any], *things: Any) -> Catalogue:
    """The library, with the user's files and with each `Theorem` among `things` that it lacks."""
    from sltproof.library import catalogue

    known = catalogue(files := Options.of(**options).theorems)
    theorems = [thing for thing in things if hasattr(thing, "claims")]
    own = [t for t in theorems if t.id not in known or known[t.id].theorem is not t]
    return catalogue([*files, *own]) if own else known


def _report(sources: Iterable[Source], options: dict[str, Any], in_full: bool = False) -> Report:
    settings = Options.of(**options)
    with _checker() as checker:
        return Report(tuple(checker.check(sources, settings)), in_full)


@cache
def _shared() -> Checker:
    checker = Checker()
    atexit.register(checker.close)
    return checker


@contextmanager
def _checker() -> Iterator[Checker]:
    try:
        yield _shared()
    except KeyboardInterrupt:
        _shared().close()
        _shared.cache_clear()
        raise
