"""The speed targets, measured side by side in one run: `python benchmarks/speed.py [PART...]`.

Times are wall-clock seconds of the whole command, and the unit is one pdflatex run. It needs
Linux, pdflatex and two idle cores, and exits with 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

DATA = Path(__file__).resolve().parents[1] / "tests" / "data"
HOMEWORK = sorted(path.with_suffix(".tex") for path in DATA.glob("homework/*.json"))
SLTPROOF = (sys.executable, "-P", "-m", "sltproof")
CORES = sorted(os.sched_getaffinity(0))
COMMANDS = (
    "--help",
    "list",
    "show dudley-entropy-integral",
    "latex compression-bound --proof",
    "bound dkw --solve m --set epsilon=0.05 --set delta=0.05",
    "graph glivenko-cantelli-bound",
)
# Every copy has other numbers, so that no answer can be shared between copies.
EXERCISE = r"""
\section{Exercise}
Let $X$ be a random variable with $0 \le X \le NUMBER$, and let $t > 0$. Then
\begin{align*}
\mathbb{P}(X \ge NUMBER t) &\le \frac{\mathbb{E}[X]}{NUMBER t} \\
&\le \frac{NUMBER}{NUMBER t}.
\end{align*}
Let $u > 0$. Then
\[ \log(1 + NUMBER u) \le NUMBER u \le \frac{NUMBER^2 + u^2}{2}. \]
"""


class Row(NamedTuple):
    work: str
    measured: float
    target: float
    unit: str
    at_least: bool = False

    @property
    def is_met(self) -> bool:
        return self.measured >= self.target if self.at_least else self.measured <= self.target


def start(*command: object, cores: int = 2) -> psutil.Popen:
    return psutil.Popen(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores]),
    )


def seconds(*command: object, cores: int = 2, runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        if subprocess.Popen.wait(start(*command, cores=cores)) not in (0, 1):
            sys.exit(f"failed: {' '.join(map(str, command))}")
        times.append(time.perf_counter() - began)
    return median(times)


def seconds_and_megabytes(*command: object) -> tuple[float, float]:
    """The memory is the peak, summed over the command and its workers."""
    began, process, peak = time.perf_counter(), start(*command), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    return time.perf_counter() - began, peak / 2**20


def pdflatex(file: Path = DATA / "homework" / "azuma-hoeffding.tex") -> float:
    return seconds("pdflatex", "-interaction=batchmode", file, runs=7)


def document(path: str, body: str) -> Path:
    file = Path(path)
    file.parent.mkdir(exist_ok=True)
    start = "\\documentclass{article}\n\\usepackage{amsmath,amssymb}\n\\begin{document}\n"
    file.write_text(f"{start}{body}\n\\end{{document}}\n", "utf-8")
    return file


def forget_answers() -> None:
    shutil.rmtree(Path(os.environ["SLTPROOF_CACHE"], "answers"), ignore_errors=True)


def seconds_after_saving(file: Path, body: str) -> float:
    """Under `--watch`, which says on standard error when a report is complete."""
    command = (*SLTPROOF, "check", "--watch", "--jobs", "2", file)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        process.stderr.readline()
        began = time.perf_counter()
        document(file.name, body)
        process.stderr.readline()
        taken = time.perf_counter() - began
        process.terminate()
    return taken


def exercises(first: int, count: int) -> str:
    return "".join(EXERCISE.replace("NUMBER", str(k + 2)) for k in range(first, first + count))


def scalar(peers: Path | None) -> Iterator[Row]:
    cases = DATA / "cases" / "scalar.jsonl"
    for case in map(json.loads, cases.read_text("utf-8").splitlines()):
        body = f"{case['given']}\n{case.get('lead', 'Then')}\n\\[\n{case['claim']}\n\\]"
        document(f"scalar/{case['id']}.tex", body)
    target = float("nan")
    if peers:
        seconds(sys.executable, peers, cases, "peers.json", "z3", "differential-evolution", cores=1)
        results = json.loads(Path("peers.json").read_text())
        totals = {name: sum(r["seconds"] for r in its.values()) for name, its in results.items()}
        print(", ".join(f"{name}: {total:.1f} s" for name, total in totals.items()))
        target = sum(totals.values()) / 2
    for form in ("csv", "json"):
        taken = seconds(*SLTPROOF, "check", "scalar", "--no-cache", "--format", form, cores=1)
        yield Row(f"120 scalar claims on one core, as {form}", taken, target, "s")


def homework(_: Path | None) -> Iterator[Row]:
    """The edit is the first mistake that the faulty copy of the solution holds."""
    fresh, edited = [], []
    for file in HOMEWORK:
        unit, copy = pdflatex(file), Path(shutil.copy(file, "homework.tex"))
        forget_answers()
        fresh.append(seconds(*SLTPROOF, "check", copy) / unit)
        lines = file.read_text("utf-8").splitlines()
        line = json.loads(file.with_suffix(".json").read_text("utf-8"))["wrong"][0]["line"] - 1
        lines[line] = file.with_suffix(".wrong.tex").read_text("utf-8").splitlines()[line]
        copy.write_text("\n".join(lines), "utf-8")
        edited.append(seconds(*SLTPROOF, "check", copy) / unit)
        print(f"{file.stem}: {fresh[-1]:.0f} runs, and {edited[-1]:.0f} after the edit")
    yield Row("a homework, median of eight", median(fresh), 20, "runs")
    yield Row("the same after spoiling one line", median(edited), 5, "runs")
    again = seconds(*SLTPROOF, "check", copy, runs=5)
    yield Row("the last again, unchanged", again / unit, 5, "runs")


def easy(_peers: Path | None) -> Iterator[Row]:
    """Twenty steps that are all proved at the first try, and an edit that spoils one."""
    right = exercises(0, 5)
    wrong = right.replace(r"\le \frac{4^2 + u^2}{2}", r"\le \frac{4^2 + u^2}{3}")
    unit = pdflatex(file := document("easy.tex", right))
    fresh, edited, watched = [], [], []
    for _ in range(5):
        forget_answers()
        fresh.append(seconds(*SLTPROOF, "check", document(file.name, right)))
        edited.append(seconds(*SLTPROOF, "check", document(file.name, wrong)))
        forget_answers()
        watched.append(seconds_after_saving(document(file.name, right), wrong))
    yield Row("20 easy steps", median(fresh) / unit, 20, "runs")
    yield Row("the same after spoiling one line", median(edited) / unit, 5, "runs")
    yield Row("the same edit under --watch", median(watched) / unit, 5, "runs")


def commands(_: Path | None) -> Iterator[Row]:
    unit = pdflatex()
    for command in COMMANDS:
        yield Row(command[:32], seconds(*SLTPROOF, *command.split(), runs=5) / unit, 5, "runs")


def verify(_: Path | None) -> Iterator[Row]:
    yield Row("verify", seconds(*SLTPROOF, "verify") / pdflatex(), 600, "runs")


def scaling(_: Path | None) -> Iterator[Row]:
    check = (*SLTPROOF, "check", "--no-cache")
    for count in (30, 300):
        document(f"{count}.tex", exercises(0, count // 3))
        for number in range(count):
            document(f"class{count}/{number}.tex", exercises(number, 1))
    for work, small, large in (
        ("400 steps against 40", "30.tex", "300.tex"),
        ("300 files against 30", "class30", "class300"),
    ):
        taken, megabytes = seconds_and_megabytes(*check, large)
        yield Row(work, taken / seconds(*check, small), 11, "times")
        yield Row("  memory", megabytes, 1024, "MB")
    ratio = seconds(*check, "class300", cores=1) / seconds(*check, "class300")
    yield Row("300 files on two cores against one", ratio, 1.7, "times as fast", at_least=True)


PARTS: dict[str, Callable[[Path | None], Iterator[Row]]] = {
    part.__name__: part for part in (commands, scalar, homework, easy, scaling, verify)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument(
        "--peers",
        type=lambda path: Path(path).resolve(),
        help="a script that, given CASES OUT PEER..., writes {peer: {case: {'seconds': ...}}}",
    )
    arguments = parser.parse_args()
    missed = 0
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["SLTPROOF_CACHE"] = str(Path(folder, "cache"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        seconds(*SLTPROOF, "claim", "1 < 2")  # the first run compiles the code and the library
        print(f"one pdflatex run: {pdflatex():.3f} s")
        for name in arguments.parts or PARTS:
            for row in PARTS[name](arguments.peers):
                mark = "met" if row.is_met else "MISSED"
                print(f"{row.work:<40}{row.measured:8.1f} of {row.target:<6.4g}{row.unit}: {mark}")
                missed += not row.is_met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
