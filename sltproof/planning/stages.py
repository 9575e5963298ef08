"""The plan of a search: which facts and earlier steps each try starts from, and its budget."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sltproof.planning import selection
from sltproof.terms import Term
from sltproof.theory.problem import Problem

_DEPTH = 4
_MOST_STEPS = 6
_CROSS_CHECK_UNITS = 40


class Stage(NamedTuple):
    """Facts and `steps` are put in normal form. Every fact may be quoted, and so may `quoted`."""

    facts: tuple[Term, ...]
    steps: tuple[Term, ...]
    quoted: tuple[Term, ...]
    units: float
    depth: int  # of the general search
    is_literal: bool  # whether the claim is first attacked as it is written
    is_first: bool = False
    is_last: bool = False
    general_units: float = float("inf")  # the most that the general search may have of `units`

    @property
    def earlier(self) -> tuple[Term, ...]:
        """All the earlier steps that it may use."""
        return (*self.steps, *self.quoted)


def stages(
    problem: Problem, earlier: Sequence[Term] = (), is_false: bool = False
) -> tuple[Stage, ...]:
    """Few facts first: most steps are about the defined symbols, not what these stand for.

    A claim that `is_false` can follow only from an earlier step. A general search that knows none
    then serves only as a check on the counterexample.
    """
    merged: dict[tuple[object, ...], Stage] = {}
    for stage in _stages(problem, earlier):
        key = (frozenset(stage.facts), frozenset(stage.steps))
        if same := merged.get(key):
            stage = same._replace(units=same.units + stage.units, depth=stage.depth)
        is_hopeless = is_false and not stage.steps
        merged[key] = stage._replace(general_units=_CROSS_CHECK_UNITS) if is_hopeless else stage
    plan = enumerate(merged.values(), 1)
    return tuple(stage._replace(is_first=k == 1, is_last=k == len(merged)) for k, stage in plan)


def _stages(problem: Problem, earlier: Sequence[Term]) -> Iterator[Stage]:
    claim, hypotheses = problem.claim, problem.hypotheses
    ranked = selection.likeliest(earlier, claim)
    quoted = tuple(selection.quotable(earlier, ranked, claim))
    literal = not problem.constants
    bare = tuple(selection.bare(hypotheses, [claim]))
    near = tuple(selection.about(hypotheses, [claim], closely=True))
    if not earlier:
        for facts in (bare, near):
            if len(facts) + 3 < len(hypotheses):
                yield Stage(facts, (), (), 300, 2, literal)
        yield Stage(hypotheses, (), (), 2000, _DEPTH, literal)
        return
    yield Stage(bare, (), quoted, 350, 1, literal)
    # A false claim about numbers alone is dropped at a sample point, so this is seldom all spent.
    yield Stage(near, (), quoted, 1200 if problem.is_numeric else 600, 3, literal)
    likeliest = selection.specific(ranked)
    steps = likeliest[:3]
    yield Stage(tuple(selection.bare(hypotheses, [claim, *steps])), tuple(steps), (), 150, 2, False)
    steps = [*dict.fromkeys(selection.chained_to(steps[:2], likeliest, 5) + likeliest)][
        :_MOST_STEPS
    ]
    facts = tuple(selection.about(hypotheses, [claim, *steps], closely=False))
    yield Stage(facts, tuple(steps), (), 300, 3, False)
