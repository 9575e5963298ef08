"""The command, run as a user runs it."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-P", "-m", "sltproof"]
RIGHT = "Let $x$ be a real number. Then\n\\[ x^2 \\ge 0. \\]\n"
WRONG = "Let $x$ be a real number. Then\n\\[ x^2 \\ge x. \\]\n"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")


@pytest.fixture
def run(tmp_path):
    def run(*arguments, stdin=b"", **environment):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            env=os.environ | environment,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    return run


def verdicts(done):
    documents = json.loads(done.stdout)["documents"]
    return {d["path"]: [step["verdict"] for step in d["steps"]] for d in documents}


def test_a_claim_may_start_with_a_minus_sign(run):
    done = run("claim", "-x^2 \\le 0", "--given", "Let $x$ be real.", "--strict", LC_ALL="C")
    assert done.returncode == 0 and "proved" in done.stdout and "−x² ≤ 0" in done.stdout


def test_bad_files_cost_the_others_nothing(run, tmp_path):
    (tmp_path / "good.tex").write_text(RIGHT)
    (tmp_path / "brace.tex").write_text("Let $x > 0$.\n\\[ \\frac{x}{2 \\le x \\]\n\n" + RIGHT)
    (tmp_path / "binary.tex").write_bytes(bytes(range(256)) * 9)
    (tmp_path / "empty").mkdir()
    (tmp_path / "blank.tex").touch()
    done = run("check", "missing.tex", "binary.tex", "empty", "blank.tex", "brace.tex", "good.tex")
    assert done.returncode == 2
    for expected in (
        "missing.tex: error  no such file",
        "binary.tex: error  not a text file",
        "empty: error  the folder holds no",
        "blank.tex: warning  no claim",
        "brace.tex:2: ",
        "brace.tex:5: proved",
        "good.tex:2: proved",
    ):
        assert expected in done.stdout


@needs_linux
def test_input_past_a_limit_is_refused_within_two_gigabytes(tmp_path):
    import resource

    doubling = " ".join(
        f"Define $a_{{{k + 1}}} := \\sin(a_{{{k}}}) + \\cos(a_{{{k}}})$." for k in range(40)
    )
    refusals = {
        "macro": ("\\def\\a{\\a\\a}\\[ \\a \\le 1 \\]", "expands without end"),
        "cycle": ("\\input{cycle}", "includes itself"),
        "brackets": ("\\[" + "(" * 10_000 + "x" + ")" * 10_000 + "\\le 1\\]", "the limit"),
        "number": ("\\[ 10^{10^{10}} \\le 5 \\]", "digits"),
        "doubling": (f"Let $a_0 > 0$. {doubling} Then \\[ a_{{40}} \\le a_0 \\]", "written out"),
        "outside": ("\\input{../private}", "outside"),
    }
    folder = tmp_path / "class"
    folder.mkdir()
    (tmp_path / "private.tex").write_text("\\[ 424242 > 0 \\]")
    for name, (text, _) in refusals.items():
        (folder / f"{name}.tex").write_text(f"{text}\n\n{RIGHT}")
    (folder / "huge.tex").write_text(RIGHT * 200_000)
    done = subprocess.run(
        [*COMMAND, "check", ".", "--format", "json", "--jobs", "2"],
        cwd=folder,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2),
    )
    documents = {Path(d["path"]).stem: d for d in json.loads(done.stdout)["documents"]}
    assert "larger than the limit" in documents["huge"]["failure"] and b"424242" not in done.stdout
    for name, (_, cause) in refusals.items():
        *spoilt, last = documents[name]["steps"]
        assert cause in str([documents[name]["errors"], spoilt]) and last["verdict"] == "proved"


def test_standard_input_in_any_encoding(run):
    done = run("check", "-", "--format", "json", stdin=WRONG.encode("utf-16"))
    assert (done.returncode, verdicts(done)) == (1, {"<stdin>": ["refuted"]})


def test_a_folder_of_submissions(run, tmp_path):
    for name, text in {
        "class/ann/main.tex": "\\begin{document}\\input{part}\\end{document}",
        "class/ann/part.tex": RIGHT,
        "class/bob.tex": "\\documentclass{article}% sltproof: assume $y > 1$\n\\begin{document}\n"
        + WRONG,
        "class/copy.tex": "\\input{bob}",
        "class/.git/notes.tex": WRONG,
        "private.tex": RIGHT,
        # What the interpreter would import, if it looked in the current folder.
        "signal.py": "open('executed', 'w')",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "class/eve.tex").symlink_to(tmp_path / "private.tex")
    run("check", "class", "-o", "marks.csv")
    with open(tmp_path / "marks.csv", encoding="utf-8-sig") as file:
        ann, bob, _, eve = csv.DictReader(file)
    assert (ann["path"], ann["proved"]) == ("class/ann/main.tex", "1")
    assert bob["first_flagged_line"] == "4" and "y > 1" in bob["directives"]
    assert eve["steps"] == "0" and "out of the folder" in eve["errors"]
    assert not (tmp_path / "executed").exists()


def test_the_report_depends_on_neither_jobs_nor_cache(run, tmp_path):
    cache = tmp_path / "cache"
    (tmp_path / "hw.tex").write_text(WRONG + "Hence $$x^2 - x \\ge 0,$$ and $$2x \\le x^2 + 1.$$")

    def report(*options):
        arguments = "check", "hw.tex", "--format", "json", *options
        return run(*arguments, SLTPROOF_CACHE=str(cache)).stdout

    fresh = report("--no-cache", "--jobs", 1)
    assert "refuted" in fresh and not (cache / "answers").exists()
    assert report("--jobs", 3) == fresh
    entries = sorted(cache.glob("answers/*/*"))
    written = [entry.stat().st_mtime_ns for entry in entries]
    entries[0].write_bytes(entries[0].read_bytes()[:-5])
    assert report() == fresh
    rewritten = [e.stat().st_mtime_ns != old for e, old in zip(entries, written, strict=True)]
    assert rewritten == [True] + [False] * (len(entries) - 1)


def test_explain(run, tmp_path):
    (tmp_path / "hw.tex").write_text("Let $x > 1$. Then\n\\[ x^2 \\ge x. \\]\n")
    done = run("explain", "hw.tex:2")
    assert "read as  x² ≥ x" in done.stdout and "hypothesis  x > 1" in done.stdout
    done = run("explain", "hw.tex:7")
    assert done.returncode == 2 and "the nearest step is on line 2" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "hw.tex", "-o", "hw.tex"], "no report is written over it"),
        (["check", "hw.tex", "-o", "nowhere/out.html"], "no folder nowhere"),
        (["check", "hw.tex", "--theorems", "mine.py"], "mine.py:1"),
        (["check", "hw.tex", "--effort", "nan"], "effort"),
        (["check", "-", "--watch"], "cannot be watched"),
        (["explain", "hw.tex"], "such as hw2.tex:33"),
    ],
)
def test_bad_usage(run, tmp_path, arguments, message):
    (tmp_path / "hw.tex").write_text(RIGHT)
    (tmp_path / "mine.py").write_text("def (")
    done = run(*arguments)
    assert done.returncode == 2 and message in done.stderr
    assert (tmp_path / "hw.tex").read_text() == RIGHT


def living_members(group):
    states = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, its_group = status.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        states += [state] * (int(its_group) == group and state != "Z")
    return len(states)


@needs_linux
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_watching_until_stopped_leaves_no_process(tmp_path, stop):
    part = tmp_path / "part.tex"
    part.write_text(WRONG)
    (tmp_path / "hw.tex").write_text("\\input{part}")
    with subprocess.Popen(
        [*COMMAND, "check", "hw.tex", "--watch"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=True,
        # Tests started in the background would pass on an ignored SIGINT, and wait for ever.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:

        def next_report():
            return "".join(
                iter(lambda: "" if "Waiting" in (x := process.stdout.readline()) else x, "")
            )

        try:
            assert "part.tex:2: refuted" in next_report()
            part.write_text(RIGHT + "\n")
            assert "part.tex:2: proved" in next_report()
            assert living_members(process.pid) > 1
        finally:
            process.send_signal(stop)
        assert (process.stdout.read(), process.wait()) == ("", 130)
    for _ in range(200):
        if not living_members(process.pid):
            break
        time.sleep(0.05)
    assert not living_members(process.pid)


def test_the_library_commands(run):
    assert "hoeffding-inequality" in run("list", "hoeffding").stdout
    shown = run("show", "markov").stdout
    assert "P(X ≥ a) ≤ E[X]/a" in shown and "False without X ≥ 0" in shown
    done = run("verify", "markov", "--format", "json", "--effort", 0.2)
    (markov,) = json.loads(done.stdout)["theorems"]
    assert (done.returncode, markov["status"]) == (0, "proved") and markov["mutants_refuted"]
    done = run("show", "markow")
    assert done.returncode == 2 and "did you mean markov" in done.stderr


def test_verify_catches_a_false_theorem(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from sltproof.library import Theorem\n"
        "from sltproof.symbolic import real\n"
        "x = real('x')\n"
        "mine = Theorem('mine', 'my bound', purpose='None.', source='None')\n"
        "mine.claim(x <= x**2)\n"
    )
    done = run("verify", "mine", "--theorems", "mine.py")
    assert done.returncode == 1 and "mine has a counterexample" in done.stdout
