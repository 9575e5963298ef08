"""Cutting the range of an unknown into pieces: by bisection, at extrema, or at its first values."""

from __future__ import annotations

import numpy as np
from flint import fmpq

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.derived import cut, undischarged
from sltproof.prover.scalar.extents import number_among, proved_ends, seeming_ends, variables
from sltproof.prover.scalar.floats import Array, Points, ordered, rational_near, unknowns
from sltproof.prover.scalar.inference import infer, valid
from sltproof.prover.scalar.scene import Task
from sltproof.terms import REAL, Num, Term
from sltproof.theory.axioms.table import given
from sltproof.theory.build import eq
from sltproof.theory.signatures import op

Box = dict[Term, tuple[fmpq, fmpq]]

_MOST_BOXES = 150
_LEAST_SLACK = 0.004  # against the size of the terms; less would take too many boxes
_PRECISION = 64


def bisection(task: Task) -> Proof | None:
    """Branch and bound in ball arithmetic, for a goal with room to spare on a bounded range."""
    box: Box = {}
    for x in ordered(unknowns(task.difference)):
        if x.type != REAL:
            return None
        lower, upper, _ = seeming_ends(task, x)
        low, high = number_among(lower), number_among(upper)
        if low is None or high is None or len(box) == 3:
            return None
        box[x] = low.value, high.value
    if not box:
        return None
    roomy = not np.any(task.points(task.difference) < _LEAST_SLACK * task.points(task.size))
    proof = _covered(task, box, [_MOST_BOXES if roomy else 1])
    ends = [task.deeper.prove(end) for end in ordered(proof.hypotheses)] if proof else [None]
    return cut(proof, *filter(None, ends)) if proof and all(ends) else None


def _on_box(task: Task, box: Box) -> Proof | None:
    task.context.work.spend(0.3 + task.difference.size / 100)
    bounds = kernel.enclosure(task.difference, _PRECISION, box)
    if not bounds:
        return None
    lower = kernel.split(undischarged(bounds))[0]
    low = lower.conclusion.children[0]
    if not isinstance(low, Num) or low.value < 0 or (low.value == 0 and task.strict):
        return None
    rule = valid(lambda a, d: given(task.about(a), a <= d, task.about(d)), low, task.difference)
    return infer(task.context, rule, task.context.show, lower)


def _covered(task: Task, box: Box, allowance: list[int], turn: int = 0) -> Proof | None:
    """The goal, with the ends of `box` as hypotheses."""
    allowance[0] -= 1
    if (proof := _on_box(task, box)) or allowance[0] <= 0 or turn > 12 * len(box):
        return proof
    x = list(box)[turn % len(box)]
    low, high = box[x]
    middle = (low + high) / 2
    halves = []
    for ends, case in (((low, middle), x <= Num(middle)), ((middle, high), Num(middle) <= x)):
        if not (half := _covered(task, {**box, x: ends}, allowance, turn + 1)):
            return None
        halves.append(kernel.discharge(case, half))
    rule = valid(
        lambda u, m, q: given(op("implies", u <= m, q), op("implies", m <= u, q), q),
        x,
        middle,
        task.goal,
    )
    return infer(task.context, rule, *halves)


def _grid(low: float | None, high: float | None) -> Array:
    steps = np.concatenate([[0], np.geomspace(1e-2, 1e6, 800)])
    if low is not None:
        return low + steps if high is None else np.linspace(low, high, 801)
    return np.concatenate([-steps[:0:-1], steps]) if high is None else high - steps[::-1]


def around_extremum(task: Task) -> Proof | None:
    """Cut out a short piece around a turning point, so that the goal is monotone beside it."""
    if len(unknowns(task.difference)) != 1 or not variables(task):
        return None
    (x,) = unknowns(task.difference)
    ends = [number_among(side) for side in seeming_ends(task, x)[:2]]
    grid = _grid(*(None if end is None else float(end.value) for end in ends))
    values = Points({x: grid})(task.difference)
    steps = np.sign(np.diff(np.clip(values, -1e100, 1e100)))
    turns = np.flatnonzero((steps[:-1] * steps[1:] < 0) & (values[1:-1] > 1e-7)) + 1
    if not turns.size or turns.size > 4 or np.any(values < 0):
        return None
    turn = turns[len(turns) // 2]
    fine = np.linspace(grid[turn - 1], grid[turn + 1], 2001)
    heights = Points({x: fine})(task.difference)
    centre = float(fine[heights.argmin() if steps[turn] > 0 else heights.argmax()])
    width = min(centre - grid[0], grid[-1] - centre, abs(centre) + 0.1) / 4
    while width > fine[2] - fine[0]:
        low, high = (rational_near(centre + k * width, width / 4) for k in (-1, 1))
        if _on_box(task, {x: (low.value, high.value)}):
            return task.scene.by_cases(task.goal, [x <= low, (low <= x) & (x <= high), high <= x])
        width /= 3
    return None


def first_values(task: Task) -> Proof | None:
    """Check the least value of an integer apart, if the goal fails for reals just above it."""
    for x in ordered(unknowns(task.difference)):
        if x.type != REAL or not task.context.known.facts.get(op("integer", x)):
            continue
        lower, upper, _ = proved_ends(task, x)
        if (low := number_among(lower)) is None:
            continue
        high, start = number_among(upper), low.value.ceil()
        few = high is not None and high.value - start <= 8
        beside = task.points.moved(x, float(start) + np.arange(0.25, 5, 0.25).reshape(-1, 1))
        alone = len(lower + upper) == 1
        if few or (alone and beside.breaks(task.goal)):
            return task.scene.by_cases(task.goal, [eq(x, Num(start)), x >= Num(start + 1)])
    return None
