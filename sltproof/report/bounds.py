"""Bounds and their solutions in words, for the terminal and for Jupyter alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sltproof.library.bounds.algebra import tidy
from sltproof.library.bounds.closed_forms import provisos
from sltproof.library.bounds.estimate import DELTA, EPSILON, Estimate
from sltproof.library.bounds.forms import Form, event, form, forms_of
from sltproof.library.bounds.solving import Solution
from sltproof.library.bounds.wording import decimal, written
from sltproof.library.errors import LibraryError
from sltproof.report.wording import printable
from sltproof.terms import Term
from sltproof.theory.build import eq
from sltproof.theory.folding import folded, largest_first
from sltproof.theory.printing import show

_STATUSES = {"cited": "cited, with no proof here", "partial": "its proof has a gap"}
_LONGEST_EVENT = 60  # in nodes of a term; a longer one is written once, and not in each form

Abbreviations = Sequence[tuple[str, Term]]


class Line(NamedTuple):
    label: str
    pieces: Sequence[str | Term]
    explains: str = ""  # a name, which must not stand for its own meaning

    def usable(self, abbreviations: Abbreviations) -> Abbreviations:
        return [(name, meaning) for name, meaning in abbreviations if name != self.explains]


def _joined(terms: Sequence[Term], opening: str) -> list[str | Term]:
    return [x for place, term in enumerate(terms) for x in (" and " if place else opening, term)]


def form_line(shown: Form) -> Line:
    label = "bound" if shown.name == "plain" else shown.name.replace("-", " ")
    return Line(label, [shown.claim, *_joined(shown.conditions, "  if ")])


def _of_the_event(shown: Form) -> Line:
    """A form without its event, which is too long to repeat."""
    level, size = shown.values[DELTA], shown.values[EPSILON]
    if shown.closed is not None and shown.closed.symbol == EPSILON:
        size = shown.estimate.at_values(shown.closed.value)
    if shown.name == "tail":
        pieces: list[str | Term] = ["it fails with probability at most ", level]
    else:
        pieces = ["it has probability at least ", tidy(1 - level)]
    conditions = [eq(EPSILON, size)] * (size != EPSILON) + [*shown.conditions]
    return Line(form_line(shown).label, [*pieces, *_joined(conditions, " if ")])


def _meanings(estimate: Estimate) -> Iterator[Line]:
    for p in estimate.parameters:
        if p.meaning is not None and not p.is_own_notation:
            words = f", {p.words}" if p.words else ""
            yield Line("where", [eq(p.symbol, p.meaning), words], explains=p.symbol.hint)


def _alternatives(estimate: Estimate, others: Sequence[Estimate]) -> Iterator[Line]:
    labels = dict.fromkeys(other.label for other in others if not other.origin.auxiliary)
    if rest := [label for label in labels if label != estimate.label]:
        yield Line("see also", [", ".join(rest)])


def _overview(estimate: Estimate, others: Sequence[Estimate] = ()) -> Iterator[Line]:
    """Every form of the bound, and the names that can be set."""
    is_long = estimate.kind == "confidence" and event(estimate).size > _LONGEST_EVENT
    if is_long:
        yield Line("the event", [event(estimate)])
    for name in forms_of(estimate):
        try:
            yield (_of_the_event if is_long else form_line)(form(estimate, name))
        except LibraryError as error:
            yield Line(name.replace("-", " "), [str(error)])
    yield from _meanings(estimate)
    yield from _values(estimate)
    yield Line("names", [", ".join(p.described for p in estimate.unknowns)])
    for other in others:
        if other.label == estimate.label and other.origin.levelled > estimate.origin.levelled:
            names = ", ".join(p.name for p in other.unknowns)
            yield Line("or", [f"{names}, if every term is alike"])
    yield from _alternatives(estimate, others)


def _values(estimate: Estimate) -> Iterator[Line]:
    given = [p for p in estimate.parameters if p.symbol in estimate.values]
    if given:
        yield Line(
            "with", [", ".join(f"{p.name} = {written(estimate.values[p.symbol])}" for p in given)]
        )


def _headline(solution: Solution) -> list[str | Term]:
    """The answer."""
    name, estimate, closed = solution.parameter.name, solution.estimate, solution.closed
    if solution.number is not None:
        return [f"{name} = {decimal(solution.number)}"]
    if closed is not None:
        needs = [need for need in map(estimate.at_values, provisos(closed)) if need.free]
        relation = "≥" if closed.least else "≤"
        sign = "=" if closed.symbol in (EPSILON, DELTA, estimate.target) else relation
        return [f"{name} {sign} ", estimate.at_values(closed.value), *_joined(needs, "  if ")]
    if solution.impossible:
        return [f"no {name} will do"]
    return [f"any {name} with ", estimate.at_values(estimate.goal)]


def _explanation(solution: Solution) -> Iterator[Line]:
    """What the answer means, and how it was found."""
    estimate, closed = solution.estimate, solution.closed
    is_integer = estimate.is_integer(solution.parameter.symbol)
    if solution.number is not None and solution.precise is not None:
        if is_integer and solution.number == solution.precise:
            yield Line("this is", [f"the {'least' if solution.least else 'greatest'} such integer"])
        elif solution.number != solution.precise:
            side = "up" if solution.least else "down"
            yield Line("this is", [f"{decimal(solution.precise)}, rounded {side}"])
    yield from (Line("note", [remark]) for remark in solution.remarks)
    general = replace(estimate, values={})
    yield Line("bound", form_line(form(general)).pieces)
    # Neither the answer again, nor a formula that is plain to see in the line above.
    is_new = closed is not None and (closed.value != estimate.formula or estimate.comparison.ranges)
    if closed is not None and is_new and estimate.values:
        yield Line("so", [closed.statement, *_joined(closed.needs, "  if ")])
    yield from _meanings(estimate)
    yield from _values(estimate)


def summary(
    estimate: Estimate, solution: Solution | None, others: Sequence[Estimate], status: str
) -> list[Line]:
    """A heading, then the details."""
    origin = estimate.origin.title + (f" ({_STATUSES.get(status, status)})" if status else "")
    if solution is None:
        return [Line(estimate.label, [origin]), *_overview(estimate, others)]
    details = [*_explanation(solution), Line("from", [origin]), *_alternatives(estimate, others)]
    return [Line(estimate.label, _headline(solution)), *details]


def text(line: Line, abbreviations: Abbreviations) -> str:
    known = largest_first(line.usable(abbreviations))
    pieces = (x if isinstance(x, str) else show(folded(x, known)) for x in line.pieces)
    return printable("".join(pieces))


def as_text(lines: Sequence[Line], abbreviations: Abbreviations) -> list[str]:
    heading, *details = lines
    width = max(len(line.label) for line in details)
    rows = (f"  {line.label:>{width}}  {text(line, abbreviations)}" for line in details)
    return [f"{printable(heading.label)}: {text(heading, abbreviations)}", *rows]


def as_html(lines: Sequence[Line], abbreviations: Abbreviations) -> str:
    from sltproof.latex import Passage, formula
    from sltproof.report.templating import render

    def typeset(line: Line) -> Passage:
        passage = Passage()
        for x in line.pieces:
            if isinstance(x, str):
                passage += x
            else:
                latex = formula(x, abbreviations=line.usable(abbreviations))
                passage += Passage.of("inline", rf"\displaystyle {latex}")
        return passage

    rows = [(line.label, typeset(line)) for line in lines]
    return str(render("fragment.html", content=render("bound.html", rows=rows)))
