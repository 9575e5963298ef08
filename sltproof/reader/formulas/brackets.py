"""Pairing brackets, and deciding what each bar does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sltproof.reader.formulas.grids import ParseAtoms
from sltproof.reader.formulas.lexer import too_deep
from sltproof.reader.formulas.precedence import MARKERS
from sltproof.reader.formulas.syntax import Node, Unreadable, is_a, leaf
from sltproof.reader.steps import Place
from sltproof.reader.tex import limits

_BRACKETS = {"()", "[]", "[)", "(]", "{}", "⟨⟩", "⌊⌋", "⌈⌉", "⟦⟧", "||", "‖‖", ".|", ".."}
_AFTER = ("below", "above", "postfix")
_BAR_TRIALS = 3000


def _shown(atom: Node) -> str:
    return {"⦃": "{", "⦄": "}"}.get(atom.text, atom.text)


def grouped(atoms: list[Node], parse: ParseAtoms) -> list[Node]:
    """`atoms` with each pair of brackets or bars, and its inside, as one group."""

    def parse_with_bars(inside: list[Node], place: Place) -> Node:
        return parse(_with_bars(inside, parse), place)

    return _with_bars(
        _paired(_with_outward_brackets(_without_invisible(atoms)), parse_with_bars), parse
    )


def _without_invisible(atoms: list[Node]) -> list[Node]:
    """`\\right.` and `\\left.` carry a bracket over a row break, or only size a bar."""
    kept: dict[int, Node] = dict(enumerate(atoms))
    broken: list[int] = []
    for at, atom in enumerate(atoms):
        if is_a(atom, "close", "."):
            broken.append(at)
        elif is_a(atom, "open", ".") and broken:
            del kept[at], kept[broken.pop()]
    opened: list[int] = []
    for at, atom in list(kept.items()):
        if atom.kind == "open":
            opened.append(at)
        elif atom.kind == "close" and opened:
            start = opened.pop()
            has_script = at + 1 < len(atoms) and atoms[at + 1].kind in _AFTER
            if {kept[start].text, atom.text} == {".", "|"} and not has_script:
                bar, blank = (at, start) if atom.text == "|" else (start, at)
                kept[bar] = leaf("operator", "∣", atoms[bar].place)
                del kept[blank]
    return list(kept.values())


def _with_outward_brackets(atoms: list[Node]) -> list[Node]:
    """`]0, 1[` is an open interval."""
    result = list(atoms)
    for at, atom in enumerate(atoms):
        if is_a(atom, "close", "]") and (at == 0 or atoms[at - 1].kind == "relation"):
            result[at] = leaf("open", "(", atom.place)
        elif is_a(atom, "open", "[") and at + 1 == len(atoms) > 4:
            result[at] = leaf("close", ")", atom.place)
    return result


def _paired(atoms: list[Node], parse_inside: ParseAtoms) -> list[Node]:
    levels: list[list[Node]] = [[]]
    for atom in atoms:
        if atom.kind == "open":
            if len(levels) > limits.NESTING:
                raise too_deep(atom.place)
            levels.append([atom])
        elif atom.kind != "close":
            levels[-1].append(atom)
        elif len(levels) == 1:
            raise Unreadable(atom.place, f"this {_shown(atom)} closes no bracket")
        else:
            opening, *inside = levels.pop()
            pair = _shown(opening) + _shown(atom)
            if pair not in _BRACKETS:
                raise Unreadable(atom.place, f"{pair[0]} is closed by {pair[1]}")
            levels[-1].append(_group(pair, parse_inside(inside, opening.place), opening.place))
    if len(levels) > 1:
        opening = levels[-1][0]
        raise Unreadable(opening.place, f"this {_shown(opening)} is never closed")
    return levels[0]


def _group(pair: str, inside: Node, place: Place) -> Node:
    if pair == "||" and is_a(inside, "group", "||"):
        return inside._replace(text="‖‖")
    return Node("group", pair, (inside,), place)


def _with_bars(atoms: list[Node], parse: ParseAtoms) -> list[Node]:
    atoms = _with_angles(atoms)
    bars = [atom for atom in atoms if atom.kind == "bar"]
    if bars:
        faced = _faced(atoms, strictly=True) or _faced(atoms, strictly=False)
        if faced is None:
            advice = "write \\lvert and \\rvert for a pair, and \\mid for a condition"
            raise Unreadable(bars[0].place, "these bars do not pair up", advice)
        atoms = faced
    return _paired(atoms, parse)


def _with_angles(atoms: list[Node]) -> list[Node]:
    """`<u, v>` is an inner product where `<` and `>` cannot both be relations."""
    signs = [at for at, atom in enumerate(atoms) if atom.kind == "relation"]
    for start, end in zip(signs, signs[1:], strict=False):
        if not (is_a(atoms[start], "relation", "<") and atoms[end].text == ">"):
            continue
        commas = sum(is_a(atom, "operator", ",") for atom in atoms[start:end])
        lacks_left = start == 0 or atoms[start - 1].kind in (*MARKERS, "bar")
        lacks_right = end + 1 == len(atoms) or atoms[end + 1].kind in (*MARKERS, *_AFTER, "bar")
        if commas == 1 and (lacks_left or lacks_right):
            atoms = list(atoms)
            atoms[start] = leaf("open", "⟨", atoms[start].place)
            atoms[end] = leaf("close", "⟩", atoms[end].place)
    return atoms


class _Trial(NamedTuple):
    at: int  # the next atom to look at
    done: list[Node]
    opened: tuple[str, ...] = ()
    has_separated: bool = False


def _faced(atoms: list[Node], strictly: bool) -> list[Node] | None:
    """The first way found to make each bar open, close or separate.

    Read `strictly`, the third bar of `|2|x| - 1|` does not start a factor `|-1|`.
    """
    atoms = [
        atom
        for atom, following in zip(atoms, [*atoms[1:], atoms[-1]], strict=True)
        if not is_a(atom, "gap", "thin", "row") or following.kind == "name"
    ]
    trials = [_Trial(0, [])]
    for _ in range(_BAR_TRIALS):
        if not trials:
            break
        trial = trials.pop()
        bar = next((k for k in range(trial.at, len(atoms)) if atoms[k].kind == "bar"), len(atoms))
        trial = trial._replace(at=bar, done=trial.done + atoms[trial.at : bar])
        if bar < len(atoms):
            trials += reversed(list(_options(atoms, trial, strictly)))
        elif not trial.opened:
            return trial.done
    return None


def _options(atoms: list[Node], trial: _Trial, strictly: bool) -> Iterator[_Trial]:
    """What the bar that `trial` has come to could be, the likeliest first."""
    at, done, opened, has_separated = trial
    bar = atoms[at]
    follows_operand = bool(done) and done[-1].kind not in (*MARKERS, "open")
    follows_operand |= len(done) > 1 and done[-2].kind == "open" and done[-1].text == "·"

    def becoming(kind: str, text: str) -> list[Node]:
        return [*done, leaf(kind, text, bar.place)]

    for sign, end in [("‖", at + 2), ("|", at + 1)] if bar.text == "||" else [(bar.text, at + 1)]:
        precedes_operand = end < len(atoms) and _can_start(atoms[end])
        if follows_operand and opened[-1:] == (sign,):
            yield _Trial(end, becoming("close", sign), opened[:-1], has_separated)
        is_odd = precedes_operand and follows_operand and atoms[end].text in ("+", "-")
        if precedes_operand and len(opened) < limits.NESTING and not (strictly and is_odd):
            yield _Trial(end, becoming("open", sign), (*opened, sign), has_separated)
        if follows_operand and precedes_operand and not opened and not has_separated:
            yield _Trial(end, becoming("operator", "∣" if sign == "|" else "∥"), opened, True)
    has_limits = {atom.kind for atom in atoms[at + 1 : at + 3]} == {"below", "above"}
    if follows_operand and has_limits and not opened:  # `F(x)|_a^b`
        ends = (k + 1 for k, a in enumerate(done) if a.kind == "relation" or a.text in ("+", "-"))
        evaluated = becoming("close", "|")
        evaluated.insert(max(ends, default=0), leaf("open", ".", bar.place))
        yield _Trial(at + 1, evaluated, opened, has_separated)


def _can_start(atom: Node) -> bool:
    return atom.kind not in (*MARKERS, *_AFTER) or atom.text in (
        "-",
        "+",
        "·",
        "∀",
        "∃",
        "±",
        "thin",
    )
