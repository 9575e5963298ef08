"""Talking to the user: lines of output, errors and progress."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

_BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def echo(lines: Iterable[str]) -> None:
    for line in lines:
        # While a progress bar is up, this is a stream that prints above it.
        click.echo(line, file=sys.stdout)


def fail(message: str) -> NoReturn:
    from sltproof.report.wording import printable

    click.echo(f"error: {printable(message)}", err=True)
    sys.exit(_BAD_INPUT)


@contextmanager
def errors_reported() -> Iterator[None]:
    """Bad options, a bad file of theorems and an unknown id or line all raise `ValueError`."""
    try:
        yield
    except ValueError as error:
        fail(str(error))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:  # click would exit with 1, which here means that a step is wrong
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_PIPE_CLOSED)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[..., None]]:
    """A bar on standard error, if that is a terminal. Call what this gives as each piece ends."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    with Progress(
        label,
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # so that results scroll by above the bar
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda *_: bar.advance(task)
