"""One exact model in the user's own symbols. Only entries that some statement reads are shown."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

import numpy as np
from flint import fmpq

from sltproof.models.counterexample import Grid, Side
from sltproof.models.draft import Draft
from sltproof.models.entries import Entries, element_name, entries_of
from sltproof.models.laws import describe_laws
from sltproof.models.listing import listing
from sltproof.models.model import Model
from sltproof.models.numerals import numeral, span, subscript
from sltproof.models.syntax import clauses, opened, shape_of, symbols_of, walk
from sltproof.models.values import Environment, Unsupported
from sltproof.numerics import Number
from sltproof.numerics.functions import as_float
from sltproof.terms import (
    OUTCOME,
    REAL,
    Num,
    Op,
    Term,
    Var,
    is_op,
    map_children,
    spine,
)
from sltproof.theory.build import ZERO, product, total
from sltproof.theory.printing import show

_MAX_LISTED = 8


def describe(draft: Draft, model: Model) -> tuple[list[str], tuple[Grid, ...]]:
    sets = {members: name for name, (_, members) in draft.sets.items()}
    hidden = {size for size, _ in draft.sets.values()} | symbols_of(*draft.limits.values())
    hidden |= draft.stand_ins
    hidden |= symbols_of(*(draft.meanings[symbol] for symbol in draft.formulas)) - {
        symbol for symbol in model.tables if not symbol.is_made_up
    }
    picked = _picked_members(draft, model)
    hidden |= picked.keys()
    shown = [s for s in draft.symbols() if s in model.tables and s not in hidden]
    tables = []
    for symbol in shown:
        with suppress(Unsupported):  # a definition that cannot be evaluated off the beaten track
            tables.append(entries_of(draft, model, symbol))
    lines: list[str] = []
    grids: list[Grid] = []
    random = [table for table in tables if OUTCOME in shape_of(table.symbol.type)[0]]
    for table in sorted(tables, key=lambda table: len(table.places)):
        if table not in random and all(table.places):
            for item in _as_set(table) if table.symbol in sets else _deterministic(table):
                grids.append(item) if isinstance(item, Grid) else lines.append(item)
    lines += picked.values()
    lines += _formulas(draft, model)
    law_lines, law_grids = describe_laws(draft, model, random)
    return [*lines, *law_lines, *_defined(draft, model)], (*grids, *law_grids)


def _picked_members(draft: Draft, model: Model) -> dict[Var, str]:
    """For each position in a listed class, which of the user's symbols is the member there."""
    classes = {members for _, members in draft.sets.values()}
    lines = {}
    for symbol, meaning in draft.meanings.items():
        match spine(meaning):
            case Var() as members, (Var() as position,) if (
                members in classes and position in model.tables and symbol.type.is_function
            ):
                row = subscript(members.hint, numeral(model.value(position).item()))
                if not model.tables[members].is_vector:
                    lines[position] = f"{symbol.hint} = {row}"
    return lines


def _deterministic(table: Entries) -> Iterator[str | Grid]:
    name, places = table.symbol.hint, table.places
    if not places:
        yield f"{name} = {table.text(())}"
    elif table.is_vector or table.counts_from_one(len(places) - 1):
        for label, cells in table.rows(len(places) - 1):
            values = [table.text((*cells, cell)) for cell in places[-1].values()]
            if len(values) == 1 and not table.is_vector:
                yield f"{subscript(label, 1)} = {values[0]}"
            else:
                yield f"{label} = {_tuple(values)}"
    elif len(places) == 1 and table.is_set:
        members = [label for label, cell in places[0].items() if table.text((cell,)) == "true"]
        yield f"{name} = {{{', '.join(members)}}}"
    elif len(places) == 1:
        yield from (f"{label} = {table.text(cells)}" for label, cells in table.rows(1))
    else:
        grid = _grid(table, name, table.rows(len(places) - 1))
        if all(len(set(row[1:])) == 1 for row in grid.rows):
            yield from (f"{row[0]} = {row[1]} at {span(list(places[-1]))}" for row in grid.rows)
        else:
            yield grid


def _grid(table: Entries, corner: str, rows: list[tuple[str, tuple[int, ...]]]) -> Grid:
    """Rows that repeat are shown once."""
    columns = table.places[-1]

    def texts(row: tuple[str, tuple[int, ...]]) -> tuple[str, ...]:
        return tuple(table.text((*row[1], cell)) for cell in columns.values())

    body = [(span([label for label, _ in run]), *values) for values, run in groupby(rows, texts)]
    return Grid((corner, *(f"at {label}" for label in columns)), tuple(body))


def _tuple(values: list[str]) -> str:
    runs = [(value, len(list(run))) for value, run in groupby(values)]
    parts = [", ".join([v] * count) if count <= 4 else f"{v} [{count} times]" for v, count in runs]
    return f"({', '.join(parts)})"


def _as_set(table: Entries) -> Iterator[str | Grid]:
    """The table lists the members of a set, perhaps with repeats."""
    name, places = table.symbol.hint, table.places
    if len(places) == 1:
        cells = sorted(places[0].values(), key=lambda cell: as_float(table.table.data[cell, 0]))
        numbers = dict.fromkeys(table.text((cell,)) for cell in cells)
        yield f"{name} = {{{', '.join(numbers)}}}"
    elif len(places) == 2 and table.is_vector:
        members = [[table.text((j, i)) for i in places[1].values()] for j in places[0].values()]
        yield f"{name} = {{{', '.join(dict.fromkeys(map(_tuple, members)))}}}"
    else:
        yield _grid(table, f"members of {name}", table.rows(len(places) - 1))


def _formulas(draft: Draft, model: Model) -> Iterator[str]:
    for symbol in sorted(draft.formulas, key=repr):
        meaning = draft.meanings[symbol]
        if not symbols_of(meaning) <= model.tables.keys():
            continue
        *others, last = shape_of(symbol.type)[0]
        x = Var("x", last)
        if not others:
            yield f"{symbol.hint}(x) = {show(_tidied(model, meaning(x), x))}"
        elif others == [REAL]:
            for k in range(1, min(model.horizon(), _MAX_LISTED) + 1):
                yield f"{subscript(symbol.hint, k)}(x) = {show(_tidied(model, meaning(k, x), x))}"


def _tidied(model: Model, term: Term, x: Var) -> Term:
    if x not in term.free and term.type == REAL:
        value = model.value(term).item()
        return Num(value) if isinstance(value, fmpq) else Var(numeral(value))
    if spine(term)[0] == x:
        return term
    term = map_children(term, lambda part: _tidied(model, part, x))
    if is_op(term, "mul"):
        return ZERO if ZERO in term.children else product(term.children)
    return total(term.children) if is_op(term, "add") else term


def _defined(draft: Draft, model: Model) -> Iterator[str]:
    """The values of the user's abbreviations, as far as the claim mentions them."""
    for symbol, meaning in draft.meanings.items():
        known = symbols_of(meaning) <= model.tables.keys() | draft.recursions.keys()
        if symbol.type.kind in ("real", "sort") and known and symbol in draft.mentioned:
            with suppress(Unsupported):
                value = model.value(meaning).item()
                text = numeral(value) if symbol.type == REAL else element_name(symbol.type, value)
                yield f"{symbol.hint} = {text}"


def sides(draft: Draft, model: Model) -> tuple[list[str], tuple[Side, Side] | None]:
    """Where under its quantifiers the claim fails, and its two sides there."""
    with suppress(Unsupported):
        for clause in clauses(draft.claim):
            if model.value(clause.term).item() < 0:
                return _failing(model, clause.term, {}, [])
    return [], None


def _failing(
    model: Model, claim: Term, environment: Environment, where: list[str]
) -> tuple[list[str], tuple[Side, Side] | None]:
    match claim:
        case Op("implies", (_, consequence)):
            return _failing(model, consequence, environment, where)
        case Op("forall", (domain, function)):
            x, body = opened(function)
            found = listing(model, x.type, model.value(domain, environment))
            for value, member in (found.at(np.full(1, k)) for k in range(found.size)):
                inner = {**environment, x.name: value}
                if member.item() > 0 and model.value(body, inner).item() < 0:
                    return _failing(model, body, inner, [*where, *_place(model, x, body, inner)])
        case Op("le" | "lt" | "ge" | "gt" | "eq" | "ne", (left, right)) if left.type == REAL:
            values = [model.value(side, environment).item() for side in (left, right)]
            return where, _told_apart(*values)
    return where, None


def _place(model: Model, x: Var, body: Term, environment: Environment) -> list[str]:
    value = environment[x.name]
    if x.type == REAL:
        return [f"at {x.hint} = {numeral(value.item())}"]
    if x.type.kind == "sort":
        return [f"at {x.hint} = {element_name(x.type, value.item())}"]
    if x.type != OUTCOME:
        return []
    seen = {}
    for part, scope in walk(body, lambda part: x in part.free):
        head, arguments = spine(part)
        simple = part.free.isdisjoint(v for v, _ in scope) and x in arguments
        if isinstance(head, Var) and simple and part.type == REAL:
            indices = [a for a in arguments if a != x and a.type == REAL]
            at = [numeral(model.value(index, environment).item()) for index in indices]
            seen[subscript(head.hint, *at)] = numeral(model.value(part, environment).item())
    told = " and ".join(f"{name} = {text}" for name, text in seen.items())
    return [f"when {told}"] if told else []


def _told_apart(left: Number, right: Number) -> tuple[Side, Side]:
    digits = next((d for d in range(4, 36) if numeral(left, d) != numeral(right, d)), 4)
    return Side(numeral(left, digits), as_float(left)), Side(
        numeral(right, digits), as_float(right)
    )
