import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from flint import fmpq

from sltproof.cli import main
from sltproof.library.bounds.algebra import tidy
from sltproof.library.bounds.parsing import parsed
from sltproof.terms import Num


def run(line):
    words = (["--set", word] if "=" in word else [word] for word in line.split())
    return CliRunner().invoke(main, ["bound", *(part for word in words for part in word)])


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("dkw --solve m epsilon=0.05 delta=0.05", "m = 738"),
        ("compression-bound --solve epsilon m=1000 l=10 delta=0.05", "epsilon = 0.2006"),
        ("glivenko-cantelli-bound --solve epsilon m=1000 delta=0.05", "epsilon = 0.2738"),
        (r"dkw n=1000 \delta=5%", "epsilon = 0.04295"),  # 0.042947, and never 0.04294
        ("pac-finite-agnostic --solve m |H|=2^20 ε=0.1 Delta=1e-3", "m = 1074"),
        ("azuma-hoeffding --solve epsilon V=n", "epsilon = √(2n log(1/δ))"),
        ("hoeffding-inequality n=200 epsilon=1 a=-5 b=5", "delta = 0.03664"),
    ],
)
def test_the_first_line_is_the_answer(line, answer):
    done = run(line)
    assert done.exit_code == 0
    assert done.output.splitlines()[0].endswith(f": {answer}")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, fmpq(1, 20)) for text in ("0.05", ".05", "5e-2", "1/20", "5%", "5 %")),
        *((text, fmpq(1, 20)) for text in (r"\frac{1}{20}", "5×10⁻²", "5*10^-2", "1 − 0.95")),
        *((text, 10**6) for text in ("10^6", "10**6", "1e6", "1,000,000", "1 000 000", "10^{6}")),
        ("007", 7),
    ],
)
def test_numbers_as_people_type_them(text, number):
    assert tidy(parsed(text)) == Num(number)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dkw m=0 delta=.1", "m = 0 is outside a hypothesis of dkw:tail: m ≥ 1"),
        ("dkw m=10.5 delta=.1", "m is an integer"),
        ("dkw m=10 delta=1.5", "δ < 1"),
        ("compression-bound m=10 l=10 delta=.1", "l < m"),
        ("pac-bayes-mcallester m=7", "m ≥ 8"),
        ("azuma-hoeffding V=0", "V > 0"),
        ("pac-finite-realizable H=0", "|H| ≥ 1"),
        ("rademacher-generalization a=1 b=0", "a < b"),
        ("rademacher-generalization a=0 b=1 B=2", "b − a = B"),
        ("dkw --solve z", "it has m, epsilon, delta"),
        ("dkw --solve m m=5", "both set and solved for"),
        ("dkw m=5 n=6", "set twice"),
        ("dkw m=m+1", "depends on itself"),
        ("dkw delta=0,05", "use a point"),
        ("dkw delta=0/0", "not a real number"),
        ("dkw delta=", "write NAME=VALUE"),
        ("dkw m=10^10^10^10", "cannot be shown"),
        ("dkw m=1e999999999", "is beyond"),
        ("dkw m=exit()", "cannot read the value"),
        ("dkw m=1..9", "axis of a plot"),
        ("dkw:both", "it has dkw:tail"),
        ("dwk", "did you mean dkw"),
        ("adaboost", "is a definition"),
        ("dkw --exact uniform", "add --plot"),
        ("dkw --plot picture.txt", "must end in"),
    ],
)
def test_bad_input_is_refused_with_its_cause(line, cause):
    done = run(line)
    assert done.exit_code == 2
    assert cause in done.output


def test_the_overview_has_every_form_and_name():
    output = run("dkw").output
    for part in ("≤ √(log(2/δ)/(2m))) ≥ 1 − δ", "if m ≥ log(2/δ)/(2ε²)", "m, epsilon, delta"):
        assert part in output


def test_the_exit_status_says_whether_the_bound_is_met():
    assert run("dkw m=738 epsilon=.05 delta=.05").exit_code == 0
    assert run("dkw m=737 epsilon=.05 delta=.05").exit_code == 1
    done = run("rademacher-generalization --solve n R=.1 epsilon=.1 delta=.1")
    assert done.exit_code == 1 and "needs ε > 2R" in done.output


def test_a_refused_bound_costs_the_others_nothing():
    done = run("compression-bound dkw m=5 l=5 delta=.5")
    assert done.exit_code == 2
    assert "l < m" in done.output and "dkw:tail: epsilon = 0.3724" in done.output


def test_a_theorem_of_ones_own(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    done = run("fourth-moment-tail moment4=16 delta=1/16 --theorems examples/my_theorems.py")
    assert done.output.startswith("fourth-moment-tail: epsilon = 4\n")


def test_an_answer_needs_no_sympy():
    line = "dkw --solve m epsilon=0.05 delta=0.05"
    assert run(line).exit_code == 0  # which fills the cache
    script = (
        "import sys; from sltproof.cli import main\n"
        "main('bound dkw --solve m --set eps=.05 --set delta=.05'.split(), standalone_mode=False)"
    )
    command = [sys.executable, "-X", "importtime", "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8", check=True)
    assert "m = 738" in done.stdout
    assert not {"sympy", "numpy", "z3"} & set(done.stderr.split())


def test_the_manual_shows_what_the_command_prints():
    page = (Path(__file__).parents[2] / "docs/bounds.md").read_text("utf-8")
    examples = re.findall(r"^\$ sltproof (.*)\n((?:[^$`].*\n)+)", page, re.M)
    assert len(examples) >= 5
    for command, output in examples:
        assert CliRunner().invoke(main, shlex.split(command)).output.startswith(output)


def test_the_manuals_python_runs():
    page = (Path(__file__).parents[2] / "docs/bounds.md").read_text("utf-8")
    (example,) = re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)
    exec(example, {})


def test_a_long_event_is_written_once_and_for_the_size_that_was_set():
    output = run("compression-bound l=10 delta=.05").output
    assert output.count("for all") == 1
    assert "= 10 ⇒" in output and "ε = √((11 log(m) + log(40))/(2m − 20))" in output


def test_a_name_is_explained_by_its_meaning_and_not_by_itself():
    output = run("azuma-hoeffding:two-sided --solve epsilon V=n").output
    assert "where  V = Σ_{t=1}^n c_t², the sum of squares" in output
