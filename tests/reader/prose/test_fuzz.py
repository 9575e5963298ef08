"""Scrambled prose never breaks the reader. `SLTPROOF_FUZZ` sets the number of inputs."""

import json
import os
import random
import re
from pathlib import Path

import pytest

from sltproof.reader import read_text
from sltproof.reader.prose.grammar.rules import ENGLISH

DATA = Path(__file__).parents[2] / "data"
INPUTS = int(os.environ.get("SLTPROOF_FUZZ", "60"))
PIECE = re.compile(
    r"\$.*?\$|\\\[.*?\\\]|\\begin\{align\*?\}.*?\\end\{align\*?\}|[^\s$]+", re.DOTALL
)
WORDS = sorted({word for rules in ENGLISH.rules.values() for word in rules if word})
OUTLINE = [
    "\n\n", "(a)", "1.", ".", ",", ";", ":", "Case 1:", r"\item", r"\section{Problem 1}",
    "\n% sltproof: assume $x>0$\n", "\n% sltproof: skip\n", r"\label{a}", r"\ref{a}",
    *(rf"\{end}{{{name}}}" for end in ("begin", "end") for name in ("theorem", "proof", "itemize")),
]  # fmt: skip


def wordings():
    for line in (DATA / "cases" / "wording.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        yield rf"{case['given']} Then \[{case['claim']}\]"


def paragraphs():
    for path in sorted(DATA.glob("homework/*.wrong.tex")):
        preamble, body = path.read_text(encoding="utf-8").split(r"\begin{document}")
        for paragraph in body.split("\n\n")[:3]:
            yield f"{preamble}\\begin{{document}}", paragraph


@pytest.mark.parametrize(
    "texts", [[("", text) for text in wordings()], list(paragraphs())], ids=["cases", "homework"]
)
def test_scrambled_prose(texts):
    chance = random.Random(os.environ.get("SLTPROOF_SEED", INPUTS))
    pieces = [PIECE.findall(text) for _, text in texts]
    stray = [piece for each in pieces for piece in each]
    for _ in range(INPUTS):
        which = chance.randrange(len(texts))
        words = list(pieces[which])
        for _ in range(chance.randrange(1, 8)):
            at = chance.randrange(len(words) + 1)
            source = chance.choice([stray, stray, WORDS, OUTLINE])
            start = chance.randrange(len(source))
            words[at : at + chance.randrange(3)] = source[
                start : start + chance.choice([0, 1, 1, 4])
            ]
        text = f"{texts[which][0]} {' '.join(words)}"
        assert not [e for e in read_text(text).errors if "internal" in e.cause], text
