"""What cannot be read is named, and no step is refuted that it might have made true."""

import json

import pytest

from sltproof.reader import read_file, read_text
from sltproof.reader.tex import limits

CLAIM = "\n\nThen \\[ x \\ge 0. \\]"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"\input{assumptions}", "cannot find the file assumptions"),
        (r"\def\a{\a}\a.", r"\a expands without end, or past the limit"),
        ("a" * (limits.RUN + 1), "characters stand here without a space"),
        (r"\footnote{" * 50 + "a" + "}" * 50 + ".", "the text nests too deeply"),
        ("Let $y$ be " + "with $y>0$ " * 290 + ".", "can be read in too many ways"),
        ("Let " + "$z_1>0$, " * 3000 + ".", "more than 600 words"),
        ("% sltproof: assume " + "$x>0$ and " * 400, "more than 600 words"),
    ],
    ids=["file", "macro", "run", "footnotes", "tangled", "sentence", "directive"],
)
def test_text_that_is_refused_may_have_held_a_hypothesis(text, cause):
    document = read_text("Let $x$ be a real number.\n" + text + CLAIM)
    (error,) = document.errors
    assert cause in error.cause and error.place.line == 2
    assert error.cause in [message.cause for message in document.steps[-1].unread]


def test_a_file_that_is_missing_from_the_preamble_casts_no_doubt():
    text = r"\input{macros}\begin{document}Let $x$ be a real number." + CLAIM + r"\end{document}"
    document = read_text(text)
    assert (len(document.errors), document.steps[0].unread) == (1, ())


@pytest.mark.parametrize(
    ("name", "opener"),
    [
        ("a.tex", r"\iffalse"),
        ("a.tex", r"\begin{comment}"),
        ("a.tex", r"\begin{verbatim}"),
        ("a.md", "<!--"),
        ("a.md", "```"),
        ("a.md", "~~~~"),
    ],
)
def test_what_hides_the_rest_of_a_file_is_named(name, opener):
    (error,) = read_text(f"Some words.\n{opener}{CLAIM}", name).errors
    assert error.place.line == 2
    assert error.cause == f"this {opener} is never closed, so nothing after it is read"


@pytest.mark.parametrize("text", ["```code``` is no fence.", "````\n```\n````"])
def test_backticks_that_open_no_block(text):
    document = read_text(text + CLAIM, "a.md")
    assert (len(document.steps), document.errors) == (1, ())


def test_an_error_is_given_once_for_a_line():
    assert len(read_text("}" * 50 + "\n}").errors) == 2


def notebook(folder, text):
    path = folder / "a.ipynb"
    path.write_text(json.dumps({"cells": [{"cell_type": "markdown", "source": text}]}))
    return read_file(path)


def test_a_pasted_picture_is_no_text(tmp_path):
    picture = f"![plot](data:image/png;base64,{'A' * limits.FILE_BYTES})"
    document = notebook(tmp_path, picture + CLAIM)
    assert (len(document.steps), document.errors) == (1, ())


def test_half_a_character_in_a_notebook(tmp_path):
    document = notebook(tmp_path, "$\\input{\ud800}$" + CLAIM)
    assert document.errors[0].cause == "cannot find the file ?"
    assert document.steps[-1].claim is not None
