# ruff: noqa: SIM905
"""Random characters keep their places, and random macros end without harm to their neighbours."""

import os
import random

import pytest

from sltproof.reader import read_text
from sltproof.reader.tex.markdown import markdown_tokens
from sltproof.reader.tex.tokens import tokenize

INPUTS = int(os.environ.get("SLTPROOF_FUZZ", "60"))
SCRAPS = r"""a 1 é ≤ \ \a \\ % # #1 ~ { } $ $$ \[ \] \verb| | \url{ \begin{comment} \end{comment}
%sltproof: ` ``` ~~~ ```math <!-- --> <b> > ** _ - [ ]( ) &lt; --- ;base64,""".split()
SCRAPS += [" ", "\t", "\n", "\n\n", "\x1b", "\u0301", "\u200b", "\u2028"]
ATOMS = r"""\a \b \c \a \b \c #1 #1 #2 ##1 x = ; * $ \[ \] \relax \expandafter \global \else \fi
\csname \endcsname \def \let \begingroup \endgroup \begin{e} \end{e} \align \BODY""".split()
SHAPES = r"""{?} [?] $?$ \a{?} \b{?}{?} \def\a{?} \def\b#1{?} \def\c#1;{?} \edef\a{?} \xdef\b{?}
\let\c\a \newcommand\b[2][?]{?} \NewDocumentCommand\c{sog}{?} \DeclarePairedDelimiter\c{?}{?}
\newenvironment{e}{\[?}{?\]} \newenvironment{e}[1]{?}{?} \NewEnviron{e}{?} \csname?\endcsname
\ifx??\else?\fi \ifnum?\fi \ifthenelse{?}{?}{?} \@ifstar{?}{?} \input{?} \usepackage{?} \newif?
\foreach\x~in{a,...,e}{\gdef\y{}?} \footnote{?} \text{?} \newtheorem{?}{?}""".split()


@pytest.fixture
def chance():
    return random.Random(os.environ.get("SLTPROOF_SEED", "0"))


@pytest.mark.parametrize("tokens_of", [tokenize, markdown_tokens])
def test_tokens_stand_where_they_say(chance, tokens_of):
    for _ in range(5 * INPUTS):
        text = "".join(chance.choices(SCRAPS, k=chance.randrange(30)))
        lines = text.split("\n")
        for token in tokens_of(text, "a"):
            assert 1 <= token.line <= len(lines), text
            if tokens_of is tokenize and token.kind == "char":
                assert lines[token.line - 1][token.column - 1] == token.text, text


def program(chance, depth):
    parts = []
    for _ in range(chance.randrange(depth + 3)):
        if depth and chance.random() < 0.6:
            first, *rest = chance.choice(SHAPES).replace("~", " ").split("?")
            parts += [first, *(program(chance, depth - 1) + piece for piece in rest)]
        else:
            parts.append(chance.choice(ATOMS))
    return " ".join(parts) + " "


def test_macros(chance):
    for _ in range(INPUTS):
        text = "\\[1 < 2.\\]\n\n" + program(chance, 3) + program(chance, 1)
        document = read_text(text)
        assert not [error for error in document.errors if "internal" in error.cause], text
        assert document.steps[0].claim is not None, text
