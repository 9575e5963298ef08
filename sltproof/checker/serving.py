"""What a worker process runs: tasks come in on standard input, and replies go out."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress

from sltproof.terms import Oversized

MEMORY_LIMIT = 4 * 2**30
# Python's defaults would spend a sixth of the time looking through terms that are all still in use.
_COLLECTION_THRESHOLDS = (50_000, 20, 100)


def serve() -> None:
    """Until the process that started this one closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, that process ends this one
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    _limit_memory()
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a user's file of theorems prints is no reply
    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            pickle.dump(_perform(pickle.load(requests)), replies)
            replies.flush()
            gc.collect(1)  # z3's memory is held by a search's cycles; the collector cannot see it


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > MEMORY_LIMIT:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, hard))


def _perform(request: bytes) -> tuple[str, bytes]:
    """Why the task failed, or its answer. Both travel as bytes, so no fault garbles the pipe."""
    try:
        function, arguments, folder = pickle.loads(request)
        os.chdir(folder)  # the caller may have moved since this process started
        return "", pickle.dumps(function(*arguments))
    except MemoryError:
        return "ran out of memory", b""
    except (Oversized, RecursionError):
        return "met a formula that is too large once its definitions are written out", b""
    except Exception as error:
        return f"met an internal error ({type(error).__name__}: {error})", b""
