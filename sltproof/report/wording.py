"""What every kind of report says about a result, in words."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from sltproof.checker import DocumentResult, StepResult, Verdict
from sltproof.checker.results import Disproof
from sltproof.models import Counterexample
from sltproof.reader.steps import Aside, Document, Message, Place
from sltproof.terms import Term
from sltproof.theory.printing import show

_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


class Row(NamedTuple):
    label: str
    text: str
    grid: tuple[tuple[str, ...], ...] = ()  # a header, then rows
    # What `text` is made of, where a page can typeset it.
    lead: str = ""
    term: Term | None = None
    where: str = ""


def printable(text: str) -> str:
    """`text` with each character that could steer a terminal or reorder a line made visible."""
    if text.isprintable():
        return text
    return "".join(
        " " if c == "\t" else "\ufffd" if unicodedata.category(c) in _UNSAFE else c for c in text
    )


def sentence_case(text: str) -> str:
    """Only a Latin letter is raised: a capital ψ would be another symbol."""
    return text[:1].upper() + text[1:] if text[:1].isascii() else text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def lines(places: Iterable[Place], file: str) -> str:
    """Such as "lines 3, 7", naming the file of any place that is not in `file`."""
    spots = sorted({(place.file != file, place.file, place.line) for place in places})
    names = [f"{name}:{line}" if is_elsewhere else str(line) for is_elsewhere, name, line in spots]
    here = sum(not is_elsewhere for is_elsewhere, _, _ in spots)
    return ("", "line ", "lines ")[min(here, 2)] + ", ".join(names)


@lru_cache(maxsize=8)
def _rows(text: str) -> list[str]:
    return text.split("\n")


def source_line(document: Document, place: Place) -> str:
    rows = _rows(document.sources.get(place.file, ""))
    return rows[place.line - 1].rstrip() if 0 < place.line <= len(rows) else ""


def read_as(result: StepResult) -> str | None:
    return None if result.step.claim is None else show(result.step.claim)


def headline(result: StepResult) -> str:
    """The few words that go beside the verdict."""
    if result.verdict is Verdict.FOLLOWS:
        return "from " + _roots(result)
    if result.proof is not None:
        return result.proof.summary
    if result.coverage is not None:
        coverage = result.coverage
        text = f"no counterexample in {counted(coverage.models, 'model')}"
        text += f" ({coverage.sizes})" if coverage.sizes else ""
        return text if coverage.margin is None else f"{text}; closest margin {coverage.margin:.2g}"
    if result.verdict is Verdict.UNCHECKED:
        return _cause(result.causes[0], result.place)
    return ""


def _roots(result: StepResult) -> str:
    groups = [
        f"{lines(places, result.place.file)} ({verdict})"
        for verdict in reversed(Verdict)
        if (places := [place for place, its in result.rests_on if its is verdict])
    ]
    return " and ".join(groups)


def _cause(message: Message, place: Place) -> str:
    is_here = (message.place.file, message.place.line) == (place.file, place.line)
    return message.cause if is_here else f"{message.cause} ({lines([message.place], place.file)})"


def model_rows(model: Counterexample) -> Iterator[Row]:
    if model.values:
        yield Row("counterexample", ", ".join(model.values))
    for number, grid in enumerate(model.grids):
        label = "" if number or model.values else "counterexample"
        yield Row(label, "", (grid.header, *grid.rows))
    if model.sides:
        left, right = model.sides
        yield Row("gives", f"left side {left.text}, right side {right.text}")


def evidence(result: StepResult) -> Iterator[Row]:
    """What the headline leaves unsaid, apart from the step's context and its proof."""
    if isinstance(result.counterexample, Disproof):
        yield Row("counterexample", result.counterexample.description)
    elif result.counterexample is not None:
        yield from model_rows(result.counterexample)
    for number, cause in enumerate(result.causes):
        if result.verdict is Verdict.SUSPECT:
            yield Row("unless", f"it is excluded by this: {_cause(cause, result.place)}")
        elif number:
            yield Row("also", _cause(cause, result.place))
    yield from (Row("note", note) for note in result.notes)
    for text in dict.fromkeys(cause.help for cause in result.causes if cause.help):
        yield Row("help", text)
    for repair in result.repairs:
        text = f"{repair.verdict} {repair.text}"
        lead = text.removesuffix(show(repair.change)).rstrip()
        yield Row("help", text, lead=lead, term=repair.change)


def context(result: StepResult) -> Iterator[Row]:
    """Everything that the step was checked under, and its proof in full."""
    step, file = result.step, result.place.file
    for fact in step.facts:
        if fact.kind != "convention" and (result.proof is not None or not fact.idle):
            where = lines([fact.place], file)
            yield Row(fact.kind, f"{show(fact.term)}  ({where})", term=fact.term, where=where)
    yield from (Row("assumes", text) for text in result.assumes)
    if result.verdict is not Verdict.SUSPECT:
        yield from (Row("not read", _cause(message, result.place)) for message in step.unread)
    yield from (Row("could mean", show(term), term=term) for term in step.other_readings)
    if step.reason:
        yield Row("reason given", step.reason)
    if result.premises:
        yield Row("uses", lines(result.premises, file))
    if result.proof is not None:
        yield from (Row("proof", line) for line in result.proof.outline or [result.proof.summary])
        if result.proof.uses:
            yield Row("rests on", ", ".join(result.proof.uses))


def tally(results: Iterable[DocumentResult]) -> str:
    """Such as "18 steps: 14 proved, 2 follow from line 33, 1 tested, 1 refuted."."""
    results = list(results)
    steps = [step for result in results for step in result.steps]
    parts = []
    for verdict in Verdict:
        if not (group := [step for step in steps if step.verdict is verdict]):
            continue
        if verdict is Verdict.FOLLOWS:
            roots = {place for step in group for place, _ in step.rests_on}
            is_short = len(results) == 1 and len(roots) <= 4
            origin = lines(roots, results[0].path) if is_short else "unproved steps"
            parts.append(f"{len(group)} follow{'s' * (len(group) == 1)} from {origin}")
        else:
            parts.append(f"{len(group)} {verdict}")
    return f"{counted(len(steps), 'step')}: {', '.join(parts)}." if steps else "No claim was found."


def goal_sentence(goal: StepResult, file: str) -> str:
    subject = f"The goal on {lines([goal.place], file)}"
    if goal.verdict is Verdict.PROVED:
        return f"{subject} is established."
    if goal.verdict is Verdict.FOLLOWS:
        return f"{subject} is not established: it rests on {_roots(goal)}."
    only = "only " * (goal.verdict is Verdict.TESTED)
    return f"{subject} is not established: it is {only}{goal.verdict}."


def directives(document: Document) -> list[Aside]:
    """What the author told the checker to assume or to skip."""
    return [aside for aside in document.asides if aside.role in ("assume", "skip")]


def trouble(result: DocumentResult) -> str:
    """Why a document's counts may not tell the whole story."""
    if result.failure:
        return f"not read: {result.failure}"
    if errors := result.document.errors:
        text = f"{lines([errors[0].place], result.path)}: {errors[0].cause}"
        return f"{text}, and {counted(len(errors) - 1, 'more error')}" if errors[1:] else text
    return "" if result.steps else "no claim was found"


def remarks(result: DocumentResult) -> list[Row]:
    """The author's directives, each guess made, and the few causes that block the most steps."""
    rows = [
        Row(f"told to {aside.role}", f"{aside.text} ({lines([aside.place], result.path)})")
        for aside in directives(result.document)
    ]
    guessed: dict[str, list[Place]] = {}
    for step in result.steps:
        for text in step.assumes:
            guessed.setdefault(text, []).append(step.place)
    for text, places in guessed.items():
        where = lines(places, result.path) if len(places) <= 4 else counted(len(places), "step")
        rows.append(Row("assumes", f"{text}, on {where}"))
    for cause, count in result.blockers()[:3]:
        where = lines([cause.place], result.path)
        rows.append(Row("undecided", f"{counted(count, 'step')}: {cause.cause} ({where})"))
    return rows
