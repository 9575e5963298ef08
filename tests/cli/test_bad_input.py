"""A folder of strangers' files: each that is not read is named, and costs the others nothing."""

import csv
import json
import os
import subprocess
import sys
from subprocess import PIPE

import pytest

from sltproof.checker import Options, sources_at
from sltproof.checker.sources import read

CHECK = [sys.executable, "-P", "-m", "sltproof", "check", "--jobs", "1"]
RIGHT = "Let $x$ be a real number. Then\n\\[ x^2 \\ge 0. \\]\n"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and odd names")


def test_whatever_is_not_read_is_named(tmp_path):
    folder = tmp_path / "class"
    for name in ("class/folder.tex", "class/__MACOSX", "elsewhere"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "hw.tex").write_text(RIGHT)
    (folder / os.fsdecode(b"caf\xe9.tex")).write_text(RIGHT)
    (folder / "broken.tex").symlink_to("nowhere")
    (folder / "loop.tex").symlink_to("loop.tex")
    (folder / "linked").symlink_to("../elsewhere")
    os.mkfifo(folder / "pipe.tex")
    (folder / "pdf.tex").write_bytes(b"%PDF-1.4\n")
    (folder / "rich.tex").write_bytes(b"{\\rtf1 $x>0$}")
    (folder / "word.tex").write_bytes(b"PK\3\4\0")
    done = subprocess.run([*CHECK, ".", "--format", "json"], cwd=folder, capture_output=True)
    documents = json.loads(done.stdout)["documents"]
    assert done.returncode == 2
    assert {d["path"]: d["failure"] or d["steps"][0]["verdict"] for d in documents} == {
        "broken.tex": "no such file or directory",
        os.fsdecode(b"caf\xe9.tex"): "proved",
        "folder.tex/hw.tex": "proved",
        "linked": "it is a link that leads out of the folder",
        "loop.tex": "too many levels of symbolic links",
        "pdf.tex": "this is a PDF, not a source file",
        "pipe.tex": "not a regular file",
        "rich.tex": "this is rich text (RTF), not a source file",
        "word.tex": "this is a zip archive or a Word document, not a source file",
    }


def test_a_locked_folder_is_named(tmp_path):
    (tmp_path / "locked").mkdir(mode=0)
    if os.access(tmp_path / "locked", os.R_OK):
        pytest.skip("this user may read anything")
    (source,) = sources_at([str(tmp_path)])
    assert (source.name, read(source, Options())) == (str(tmp_path / "locked"), "permission denied")


def test_the_overviews_say_what_was_wrong(tmp_path):
    (tmp_path / "a.tex").write_text("\\input{part}\n}\n")
    (tmp_path / "part.tex").write_text("\n\n\\input{missing}")
    (tmp_path / "empty.tex").write_text("")
    for name in ("marks.html", "marks.csv"):
        subprocess.run([*CHECK, ".", "-o", name], cwd=tmp_path, check=True, capture_output=True)
    table = (tmp_path / "marks.html").read_text("utf-8").partition("</table>")[0]
    assert "part.tex:3: cannot find the file missing, and 1 more error" in table
    assert "no claim was found" in table
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    errors = "part.tex:3: cannot find the file missing; line 2: this } closes no {"
    assert [row["errors"] for row in rows] == [errors, ""]


def test_a_closed_pipe_is_not_mistaken_for_a_wrong_step(tmp_path):
    (tmp_path / "hw.tex").write_text(RIGHT)
    with subprocess.Popen([*CHECK, "hw.tex"], cwd=tmp_path, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
