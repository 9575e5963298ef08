"""Documents to results: every step is judged in a thread that hands its work to the workers."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from typing import Self, TypeVar

from sltproof.checker.asking import Asker
from sltproof.checker.engines import load_engines
from sltproof.checker.judge import judge
from sltproof.checker.options import Options
from sltproof.checker.repairing import with_repairs
from sltproof.checker.results import DocumentResult, StepResult
from sltproof.checker.sources import File, Source, parts_of_others, read
from sltproof.checker.workers import TaskFailed, Workers
from sltproof.reader.steps import Document

S = TypeVar("S")
T = TypeVar("T")

_MOST_JOBS_BY_DEFAULT = 8
# A step that waits for an earlier one holds a thread, so there are spare ones to feed the workers.
_THREADS_PER_WORKER = 16


@dataclass(frozen=True)
class Pending:
    """A document whose steps are being checked."""

    document: Document
    futures: tuple[Future[StepResult], ...] = ()
    failure: str = ""

    def __iter__(self) -> Iterator[StepResult]:
        return (future.result() for future in self.futures)

    def result(self) -> DocumentResult:
        return DocumentResult(self.document, tuple(self), self.failure)


def default_jobs() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_JOBS_BY_DEFAULT)


class Checker:
    """Owns the worker processes. Close it, or use it in a `with` statement."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or default_jobs()
        self._workers = Workers(self._jobs)
        self._turns = count()  # earlier steps go first: they are printed first, and others wait
        self._threads = ThreadPoolExecutor(self._jobs * _THREADS_PER_WORKER)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.stop()

    def map(self, function: Callable[[S], T], items: Iterable[S]) -> list[T]:
        """Call `function` on each item at once. It should leave its real work to the workers."""
        return list(self._threads.map(function, items))

    def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Call `function` in a worker, and wait."""
        return self._workers.run(function, arguments, Options.backstop_seconds)

    def check(self, sources: Iterable[Source], options: Options) -> list[DocumentResult]:
        return [pending.result() for pending in self.start(sources, options)]

    def start(
        self,
        sources: Iterable[Source],
        options: Options,
        on_read: Callable[[], None] = lambda: None,
    ) -> list[Pending]:
        """Read every source, and start on the steps."""
        sources = list(sources)

        def read_one(source: Source) -> Pending:
            pending = self._read(source, options)
            on_read()
            return pending

        reading = self._threads.map(read_one, sources)
        if len(sources) < self._jobs:
            self._threads.submit(self._workers.run, load_engines, (), options.backstop_seconds)
        ask, unstarted = self.asker(options), list(reading)
        parts = parts_of_others(pending.document for pending in unstarted)
        return [
            pending if pending.failure else self._start(pending.document, ask, options)
            for source, pending in zip(sources, unstarted, strict=True)
            if not (isinstance(source, File) and source.was_found_among(parts))
        ]

    def _read(self, source: Source, options: Options) -> Pending:
        try:
            found = self._workers.run(read, (source, options), options.backstop_seconds)
        except TaskFailed as failure:
            found = f"reading it {failure}"
        if isinstance(found, str):
            return Pending(Document(source.name, (), (), (), {}), failure=found)
        return Pending(found)

    def check_line(self, source: File, line: int, options: Options) -> DocumentResult:
        """The steps on one line. Of the others, only those that they may rest on are checked."""
        ask, pending = self.asker(options), self._read(source, options)
        document = pending.document
        if pending.failure:
            return pending.result()

        @cache
        def result_of(index: int) -> StepResult:
            return judge(document.steps[index], result_of, ask, options, ask.foresee)

        here = [
            (k, step) for k, step in enumerate(document.steps) if step.place.file == source.name
        ]
        judged = (result_of(k) for k, step in here if step.place.line == line)
        results = tuple(with_repairs(result, ask, ask.foresee) for result in judged)
        if not results:
            raise ValueError(_why_no_step(document, line, [step.place.line for _, step in here]))
        return DocumentResult(document, results)

    def _start(self, document: Document, ask: Asker, options: Options) -> Pending:
        # Steps start in order and wait only for earlier ones, so the threads cannot deadlock.
        judged: list[Future[StepResult]] = []
        finished: list[Future[StepResult]] = []

        def result_of(index: int) -> StepResult:
            return judged[index].result()

        def finish(index: int, ask: Asker) -> StepResult:
            return with_repairs(result_of(index), ask, ask.foresee)

        for index, step in enumerate(document.steps):
            in_turn = replace(ask, turn=next(self._turns))
            judged.append(
                self._threads.submit(judge, step, result_of, in_turn, options, in_turn.foresee)
            )
            finished.append(self._threads.submit(finish, index, in_turn))
        return Pending(document, tuple(finished))

    def asker(self, options: Options) -> Asker:
        return Asker.of(self._workers, options)


def _why_no_step(document: Document, line: int, lines_with_steps: list[int]) -> str:
    text = f"{document.path}:{line} holds no step"
    for aside in document.asides:
        if (aside.place.file, aside.place.line) == (document.path, line):
            text += f", but was read as: {aside.role} {aside.text}"
            break
    nearest = min(lines_with_steps, key=lambda other: abs(other - line), default=None)
    return text if nearest is None else f"{text}; the nearest step is on line {nearest}"
