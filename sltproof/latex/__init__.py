"""Formulas, theorems and proofs as an author would write them in LaTeX."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from sltproof.latex.boxes import finished, lines
from sltproof.latex.clauses import drafted
from sltproof.latex.notation import Notation, with_notions
from sltproof.latex.passage import Passage
from sltproof.latex.statements import Statements
from sltproof.terms import Term

__all__ = ["Passage", "formula", "formula_lines", "statement"]

Abbreviations = Iterable[tuple[str, Term]]


def formula(
    term: Term,
    *,
    inline: bool = False,
    as_written: bool = False,
    abbreviations: Abbreviations = (),
    rename: Mapping[str, str] | None = None,
) -> str:
    """Math without dollar signs. `as_written` keeps the order of factors, and each root apart."""
    notation = Notation([term], (), abbreviations, rename)
    notation.check_renaming()
    term = term if as_written else notation.prepared(term)
    return finished(drafted(notation, term, inline=inline), inline=inline)


def formula_lines(term: Term, room: float) -> list[str]:
    """The formula as written, in lines that are about `room` ems wide."""
    return lines(drafted(Notation([term]), term), room)


def statement(
    hypotheses: Sequence[Term],
    claim: Term,
    *,
    abbreviations: Abbreviations = (),
    rename: Mapping[str, str] | None = None,
) -> Passage:
    """ "Let … . Assume that … . Then … ." """
    names = with_notions(abbreviations, [*hypotheses, claim])
    notation = Notation([claim], hypotheses, names, rename)
    notation.check_renaming()
    return Statements(notation).statement(hypotheses, claim)
