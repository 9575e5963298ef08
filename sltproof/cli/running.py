"""Running the checking commands: results as they come, the report's destination, the status."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from sltproof.checker import (
    Checker,
    Claim,
    File,
    Options,
    Pending,
    Piped,
    Source,
    sources_at,
)
from sltproof.checker.sources import SUFFIXES
from sltproof.cli.checking import FORMATS
from sltproof.cli.console import echo, errors_reported, fail, progress
from sltproof.report import Report, terminal
from sltproof.report.wording import printable, tally

_POLL_SECONDS = 0.1
_SOURCE_SUFFIXES = SUFFIXES | {".sty", ".cls", ".py"}


@dataclass
class _Destination:
    form: str
    file: Path | None

    @classmethod
    def of(cls, form: str | None, file: Path | None) -> _Destination:
        if file is None or file == Path("-"):
            return cls(form or "text", None)
        if file.suffix.lower() in _SOURCE_SUFFIXES:
            fail(f"{file} is named like a source, so no report is written over it")
        if not file.parent.is_dir():
            fail(f"there is no folder {file.parent} to write the report in")
        ending = file.suffix.lower().removeprefix(".")
        return cls(form or (ending if ending in FORMATS else "text"), file)

    @property
    def is_live(self) -> bool:
        return self.form == "text" and self.file is None

    def deliver(self, report: Report) -> None:
        if self.is_live:
            echo(report.lines())
            return
        for result in report.documents:
            if result.failure:
                click.echo(printable(f"{result.path}: error: {result.failure}"), err=True)
        content = getattr(report, self.form)()
        if self.file is None:
            click.echo(content, nl=False)
            return
        try:
            # Spreadsheets take a file for UTF-8 only if it starts with a byte-order mark.
            self.file.write_text(content, "utf-8-sig" if self.form == "csv" else "utf-8")
        except OSError as error:
            fail(f"cannot write {self.file}: {error.strerror}")
        click.echo(printable(f"{tally(report.documents)} Wrote {self.file}."), err=True)


@contextmanager
def _session(jobs: int | None, settings: dict[str, Any]) -> Iterator[tuple[Checker, Options]]:
    with errors_reported(), Checker(jobs) as checker:
        yield checker, Options.of(**settings)


def claim(
    latex: str, given: Sequence[str], form: str | None, strict: bool, **settings: Any
) -> None:
    with _session(1, settings) as (checker, options):
        results = checker.check([Claim(latex, " ".join(given))], options)
    report = Report(tuple(results), in_full=True)
    _Destination.of(form, None).deliver(report)
    sys.exit(report.exit_status(strict=strict))


def explain(
    place: str, form: str | None, output: Path | None, strict: bool, **settings: Any
) -> None:
    destination = _Destination.of(form, output)
    parts = re.fullmatch(r"(.+?):([0-9]{1,9})(?::[0-9]*)?", place)
    if parts is None:
        fail(f"{place} is not a file and a line, such as hw2.tex:33")
    with _session(1, settings) as (checker, options):
        result = checker.check_line(File(parts[1]), int(parts[2]), options)
    report = Report((result,), in_full=True)
    destination.deliver(report)
    sys.exit(report.exit_status(strict=strict))


def check(
    paths: Sequence[str],
    form: str | None,
    output: Path | None,
    strict: bool,
    quiet: bool,
    watch: bool,
    jobs: int | None,
    **settings: Any,
) -> None:
    destination = _Destination.of(form, output)
    if watch and "-" in paths:
        fail("standard input cannot be watched")
    settings["repairs"] = destination.form != "csv"  # which has no column for them
    with _session(jobs, settings) as (checker, options):
        while True:
            named = [*paths, *options.preambles, *options.theorems]
            seen = _stamps(named) if watch else {}
            sources = list(_sources(paths))
            with progress("reading", len(sources)) as advance:
                documents = checker.start(sources, options, advance)
            included = [file for pending in documents for file in pending.document.sources]
            seen = _stamps(included) | seen if watch else {}
            report = _collect(documents, destination, quiet)
            if not watch:
                break
            click.echo("Waiting for a change. Ctrl-C stops.", err=True)
            while _stamps(named + included) == seen:
                time.sleep(_POLL_SECONDS)
            if destination.is_live:
                click.clear()
    sys.exit(report.exit_status(strict=strict))


def _sources(paths: Iterable[str]) -> Iterator[Source]:
    for path in dict.fromkeys(paths):
        if path == "-":
            yield Piped.from_standard_input()
        else:
            yield from sources_at([path])


def _stamps(paths: Iterable[str]) -> dict[str, tuple[int, int]]:
    stamps = {}
    for source in sources_at(paths):
        try:
            status = Path(source.name).stat()
        except OSError:
            continue
        stamps[source.name] = status.st_mtime_ns, status.st_size
    return stamps


def _collect(documents: Sequence[Pending], destination: _Destination, quiet: bool) -> Report:
    futures = [future for pending in documents for future in pending.futures]
    with progress("checking", len(futures)) as advance:
        for future in futures:
            future.add_done_callback(advance)
        for pending in documents if destination.is_live else ():
            echo(terminal.opening(pending.document, pending.failure))
            for result in pending:
                if result.verdict.is_flag or not quiet:
                    echo(terminal.step(pending.document, result))
            echo(terminal.closing(pending.result()))
            echo([""] * (len(documents) > 1))
        report = Report(tuple(pending.result() for pending in documents))
    if not destination.is_live:
        destination.deliver(report)
    elif len(documents) > 1:
        echo(terminal.overview(report.documents))
    return report
