import json
import re
from pathlib import Path

import pytest

from sltproof.reader.tex import limits, load_file, load_text


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return written


def test_a_project(outline, write):
    write("course.cls", r"\RequirePackage{style/macros} printed nowhere")
    write("style/macros.sty", r"\newcommand{\E}{\mathbb E}\endinput\def\E{F}")
    part = write("my parts/one.tex", "\n$\\E X$ \\input two")
    write("my parts/two.tex", "two")
    main = write(
        "main.tex", r"\documentclass{course}\begin{document}\include{my parts/one}\end{document}no"
    )
    source = load_file(main)
    assert (outline(source), source.errors) == ("$𝔼X$ two", ())
    assert (source.items[0].place.file, source.items[0].place.line) == (str(part), 2)
    assert str(part) in source.texts


def test_a_fragment_gets_its_macros_from_a_preamble_or_its_root(outline, write):
    main = write("main.tex", r"\def\a{x}\begin{document}first \input{parts/one}\end{document}")
    named = write("parts/one.tex", "% !TEX root = ../main.tex\n$\\a$")
    assert outline(load_file(named)) == "$x$"
    assert outline(load_file(write("parts/two.tex", r"$\a$"), [main])) == "$x$"
    assert outline(load_text(r"$\a$", macros_of=load_file(main))) == "$x$"


@pytest.mark.parametrize(
    "start", ["%!TeX root=../../main\n", r"\documentclass[../../main.tex]{subfiles}"]
)
def test_a_root_may_include_its_fragment_through_another(outline, write, start):
    write("main.tex", r"\def\a{x}\begin{document}\input{parts/all}\end{document}")
    write("parts/all.tex", r'\input{parts/all} \subfile{"parts/a/q 1"}')
    assert outline(load_file(write("parts/a/q 1.tex", start + r"$\a$"))) == "$x$"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$`a<b`$", "$a<b$"),
        ("$a &lt; b$", "$a<b$"),
        (r"$w^\* \in \\{a\\}$", "$w*∈{a}$"),
        ("```{math}\na=b\n```", "[$a=b$]"),
        ("> $$\n> a \\\\\n> = b\n> $$", "[$a=b$]"),
    ],
)
def test_dialects_of_markdown(outline, text, expected):
    assert outline(load_text(text, "notes.md")) == expected


def test_a_preamble_passes_on_its_directives(write):
    shared = write("course.sty", "% sltproof: assume $n > 1$\n")
    [directive] = load_file(write("hw.tex", ""), [shared]).items
    assert (directive.verb, directive.text) == ("assume", "$n > 1$")


@pytest.mark.parametrize(
    "text",
    [
        r"\input{../other/hw}",
        r"\input{ABSOLUTE}",
        r"\input{link}",
        r"\input{notes.txt}",
        r"\usepackage{../other/style}\secret",
        "% !TEX root = ../other/hw.tex\n\\input{../other/hw}",
    ],
)
def test_nothing_outside_the_project_is_read(outline, write, text):
    other = write("other/hw.tex", "private")
    write("other/style.sty", r"\def\secret{private}")
    write("mine/notes.txt", "private")
    main = write("mine/hw.tex", text.replace("ABSOLUTE", other.as_posix()) + " mine")
    (main.parent / "link.tex").symlink_to(other)
    source = load_file(main)
    assert "private" not in outline(source) + "".join(source.texts.values())
    assert outline(source).endswith("mine")
    assert source.errors


def test_text_without_a_folder_includes_nothing(outline, write, monkeypatch):
    monkeypatch.chdir(write("one.tex", "private").parent)
    assert outline(load_text(r"\input{one}")) == "<Lost>"


def test_a_cycle_and_a_missing_file(outline, write):
    write("b.tex", r"b \input{a}")
    source = load_file(write("a.tex", r"a \input{b}\input{c} end"))
    assert outline(source) == "a b <Lost> <Lost> end"
    assert [e.cause for e in source.errors] == ["a includes itself", "cannot find the file c"]


def test_files_that_multiply_are_cut_off(write):
    for level in range(12):
        path = write(f"f{level}.tex", rf"\input{{f{level - 1}}}" * 5 if level else "x")
    assert any(f"{limits.FILES} files" in error.cause for error in load_file(path).errors)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "latin-1"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(outline, write, encoding, line_end):
    text = "By Hölder's inequality, % naïve\n\tfor Lévy\n\n$a × b \\le c$".replace("\n", line_end)
    source = load_file(write("hw.tex", text.encode(encoding)))
    assert outline(source) == "By Hölder's inequality , for Lévy <Paragraph> $a×b≤c$"
    assert source.items[-1].place.line == 4


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tex", bytes(range(256)) * 8, "not a text file"),
        ("a.tex", b"x" * (limits.FILE_BYTES + 1), "larger than the limit"),
        ("a.ipynb", b"[1]", "not a Jupyter notebook"),
    ],
    ids=["binary", "huge", "notebook"],
)
def test_files_that_are_refused(write, name, data, cause):
    with pytest.raises(OSError, match=cause):
        load_file(write(name, data))


MARKDOWN = """\
# A *bound*
$\\def\\R{\\mathbb R}$ Let **100%** of $$x\\_1 \\in \\R$$ be [fine](http://a.b/$).

```python
price = "$1 and $2"
```
$$
\\begin{align} a &= b \\newline &\\le c \\end{align}
$$
- one <!-- sltproof: skip -->
"""


def test_markdown(outline, write):
    source = load_file(write("notes.md", MARKDOWN))
    assert outline(source) == (
        "<Heading> <Paragraph> Let 100 % of $x_1∈ℝ$ be fine . <Paragraph> [$a=b≤c$]"
        " <ListItem> one <Directive>"
    )
    assert source.items[-4].statements[0].formula.place.line == 8


def test_a_notebook_is_its_markdown_cells(outline, write):
    cells = [
        {"cell_type": "markdown", "source": ["Let $x>0$.\n", "Then"]},
        {"cell_type": "code", "source": "$no$"},
        {"cell_type": "markdown", "source": "$$x^2>0$$"},
    ]
    source = load_file(write("hw.ipynb", json.dumps({"cells": cells})))
    assert outline(source) == "Let $x>0$ . Then <Paragraph> [$x^2>0$]"


def test_mathjax_macros(outline, write):
    page = write(
        "head.html", r'tex: { macros: { R: "\\mathbb{R}", abs: ["\\left|#1\\right|", 1] } }'
    )
    assert outline(load_file(write("a.md", r"So $\abs{x} \in \R$"), [page])) == "So $|x|∈ℝ$"


@pytest.mark.parametrize("text", ["", "$x≤y$", "$a×b$", r"$\a$", "令 $x>0$"])
def test_short_utf8_is_not_taken_for_another_encoding(write, text):
    path = write("a.tex", text)
    assert load_file(path).texts[str(path)] == text


HOMEWORK = sorted((Path(__file__).parents[2] / "data" / "homework").glob("*.wrong.tex"))
PASTED = {"leq?(slant)?": "≤", "geq?": "≥", "lambda": "λ", "delta": "δ", "in": "∈", "sum": "∑"}
PASTED |= {"l?dots": "…", "infty": "∞", "alpha": "α", "cdot": "·", r"mathbb\{R\}": "ℝ"}


@pytest.mark.parametrize("path", HOMEWORK, ids=lambda path: path.stem)
def test_a_homework_saved_another_way_reads_the_same(outline, write, path):
    text = path.read_text("utf-8")
    for command, character in PASTED.items():
        text = re.sub(rf"\\{command}(?![a-zA-Z])", character, text)
    saved = text.replace("  ", "\t").replace(" $", "\u00a0$").replace("\n", "\r\n").encode("utf-16")
    assert outline(load_file(write("hw.tex", saved))) == outline(load_file(path))
