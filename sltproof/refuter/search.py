"""The whole search: prepare the problem, hunt, and set aside hypotheses that cannot be met."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

import numpy as np

from sltproof.models.branches import other_branches
from sltproof.models.densities import has_density, integrated
from sltproof.models.draft import Condition, Draft
from sltproof.models.endless import cut_short
from sltproof.models.moments import by_moments
from sltproof.models.preparation import prepare, settle
from sltproof.models.relevance import connected
from sltproof.models.samples import counted
from sltproof.models.shapes import with_slopes
from sltproof.models.statistics import by_statistics
from sltproof.models.values import Unsupported
from sltproof.models.walks import as_walk
from sltproof.refuter.hunt import NO_MODEL, Hunt
from sltproof.refuter.plan import Plan
from sltproof.refuter.population import Population, Unevaluable
from sltproof.refuter.result import Search
from sltproof.refuter.sizes import layouts
from sltproof.terms import REAL, Num, Oversized, Term, Var, substitute
from sltproof.theory.build import ONE, TRUE
from sltproof.theory.problem import Problem

_MODEST, _MOST_GUESSES = (3, 7), 2  # for an unspecified constant
_MOST_BRANCHES = 4
_QUICK_LOOK, _GLANCE = 0.1, 2e7  # an effort, and an amount of work


def refute(problem: Problem, effort: float = 1.0) -> Search:
    """Look for values that meet the hypotheses and break the claim.

    The result depends only on the arguments. `effort` scales the work; 0.1 is a quick look.
    """
    if problem.constants:
        return _with_some_constants(problem, effort)
    with np.errstate(all="ignore"):
        try:
            related, apart = connected(prepare(problem))
            found = _with_the_rest(_search(related, effort), replace(related, conditions=apart))
        except Unsupported as failure:
            return Search(cause=str(failure))
        except RecursionError:
            return Search(cause="it is nested too deeply to evaluate")
        except Oversized as failure:
            return Search(cause=f"with its definitions {failure}")
        if found.counterexample is not None or effort < _QUICK_LOOK:
            return found
        return _on_other_branches(problem, _QUICK_LOOK * max(effort, 1)) or found


def _on_other_branches(problem: Problem, effort: float) -> Search | None:
    """Each is searched whole, since it may contradict what seems unrelated to the claim."""
    for branch in islice(other_branches(problem), _MOST_BRANCHES):
        with suppress(Unsupported, Oversized, RecursionError):
            if (found := _search(prepare(branch), effort)).counterexample is not None:
                return found
    return None


def _with_some_constants(problem: Problem, effort: float) -> Search:
    """No one model refutes such a claim, but it is tested if some modest values survive."""
    symbols = [constant.symbol for constant in problem.constants]
    guesses = ((values, _specialised(problem, values)) for values in _modest_values(symbols))
    likely = ((values, special) for values, special in guesses if not seems_false(special))
    for values, special in islice(likely, _MOST_GUESSES) if effort > _QUICK_LOOK else ():
        found = refute(special, effort)
        if found.counterexample is None and found.partial is None:
            chosen = [f"{symbol.hint} = {value}" for symbol, value in values.items()]
            return replace(
                found, sizes=", ".join([*filter(None, [found.sizes]), *chosen]), margin=None
            )
    return Search(cause="its unspecified constant could not be given a value that always works")


def _modest_values(symbols: list[Var]) -> Iterator[dict[Var, Term]]:
    """A constant weakens the claim either as it grows or as it shrinks."""
    yield dict.fromkeys(symbols, ONE)
    for size in _MODEST:
        for values in islice(product((Num(size), ONE / size), repeat=len(symbols)), 8):
            yield dict(zip(symbols, values, strict=True))


def _specialised(problem: Problem, values: dict[Var, Term]) -> Problem:
    *hypotheses, claim = (substitute(t, values) for t in (*problem.hypotheses, problem.claim))
    return Problem(tuple(hypotheses), claim)


def seems_false(problem: Problem) -> bool:
    """Whether a first batch of small models has a wide failure, in floating point.

    Nothing is certified, so this only serves to discard guesses cheaply.
    """
    if problem.constants:
        return False
    with np.errstate(all="ignore"), suppress(Unsupported, Unevaluable, Oversized, RecursionError):
        plan = Plan(next(_forms(connected(prepare(problem))[0])))
        for layout in islice(layouts(plan, ()), 2):
            trial = Population(layout, np.random.default_rng(0)).advance(_GLANCE, _GLANCE)
            if (trial.failing & (trial.margin < -1e-3)).any():
                return True
    return False


def _with_the_rest(result: Search, rest: Draft) -> Search:
    """Unrelated hypotheses cannot exclude a counterexample, unless they contradict each other."""
    numeric = [c for c in rest.conditions if all(s.type == REAL for s in c.clause.term.free)]
    if result.counterexample is None or not numeric:
        return result
    hunt = Hunt(Draft(TRUE, frozenset(), numeric), effort=0.5, until_valid=True)
    with suppress(Unsupported, Unevaluable):
        hunt.run()
        if unmet := hunt.blocking():
            return Search(partial=result.counterexample, unmet=_origins(unmet))
    return result


def _origins(conditions: list[Condition]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(c.clause.term if c.origin == TRUE else c.origin for c in conditions))


def _search(draft: Draft, effort: float) -> Search:
    left_out: list[Condition] = []
    while True:
        try:
            hunt = Hunt(next(forms := _forms(draft)), effort, forms)
            hunt.run()
            blocking = hunt.blocking()
        except Unevaluable as failure:
            blocking = [failure.condition]
        if not blocking:
            break
        left_out += blocking
        if effort <= _QUICK_LOOK:  # nothing that is found without them would be a counterexample
            return Search(cause=NO_MODEL, unmet=_origins(left_out))
        kept = [c for c in draft.conditions if c not in blocking]
        if len(kept) == len(draft.conditions):  # they belong to a rewritten form
            kept = [c for c in kept if all(c.origin != other.origin for other in blocking)]
        if len(kept) == len(draft.conditions):
            raise Unsupported("its hypotheses cannot be evaluated")
        draft = connected(replace(draft, conditions=kept))[0]
    result = hunt.result()
    if not left_out:
        return result
    return replace(
        result, counterexample=None, partial=result.counterexample, unmet=_origins(left_out)
    )


def _whole_samples(draft: Draft) -> Draft | None:
    reduced = by_statistics(draft)
    return reduced and integrated(reduced, shared=False)


def _dependent(draft: Draft) -> Draft | None:
    several = sum(map(has_density, draft.conditions)) > 1
    return integrated(draft, shared=True) if several else None


def _forms(draft: Draft) -> Iterator[Draft]:
    """The draft itself, or what stands in for it, and then special cases that reach further."""
    special_cases: list[Callable[[Draft], Draft | None]]
    if any(map(has_density, draft.conditions)):
        polynomial = by_moments(draft)
        yield settle(polynomial or integrated(draft, shared=False))
        special_cases = [_dependent] if polynomial else [_whole_samples, _dependent]
    else:
        yield draft if (shorter := cut_short(draft)) is draft else settle(shorter)
        special_cases = [lambda d: counted(as_walk(d) or d), with_slopes]
    for special_case in special_cases:
        with suppress(Unsupported):
            if (form := special_case(draft)) is not None:
                yield settle(form)
