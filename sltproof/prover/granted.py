"""What a proof may start from besides the hypotheses: that every formula written is defined."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import filterfalse

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.planning import selection
from sltproof.prover.context import Context, within
from sltproof.prover.polys import argument_types
from sltproof.prover.work import Work
from sltproof.terms import OUTCOME, REAL, Term, is_op, set_type, sorts_of, substitute, subterms
from sltproof.theory import definedness
from sltproof.theory.build import open_binder
from sltproof.theory.problem import Problem
from sltproof.theory.sets import as_range

_CONDITION_UNITS, _ROUND_UNITS = 100, 400
# How deep each round searches, and among which facts.
_ROUNDS: tuple[tuple[int, Callable[[Sequence[Term], Sequence[Term]], list[Term]]], ...] = (
    (0, selection.bare),
    (0, partial(selection.about, closely=True)),
    (2, partial(selection.about, closely=False)),
)


class Granted:
    """The conditions that one problem may take for granted."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._formulas = {
            fact: formula
            for fact, formula in selection.formulas(problem.hypotheses).items()
            if not {REAL, set_type(REAL)}.isdisjoint(argument_types(formula[0].type))
        }
        unspecified = {constant.symbol for constant in problem.constants}
        self.for_claim = [c for c in self.of([problem.claim]) if c.free.isdisjoint(unspecified)]

    def of(self, written: Iterable[Term]) -> list[Term]:
        """A function given by a formula need be defined only where it is applied."""
        found: list[Term] = []
        for term in written:
            own = definedness.conditions(term)
            if term in self._formulas:
                found += filter(definedness.is_finiteness, own)
            else:
                found += [*own, *self._where_applied(term)]
        return list(filterfalse(_is_about_a_range, dict.fromkeys(found)))

    def by_steps(self, earlier: Iterable[Term]) -> list[Term]:
        """What earlier steps mention is finite, unless finiteness is what the claim asserts."""
        if any(
            is_op(part, "bounded", *definedness.FINITENESS)
            for part in subterms(self._problem.claim)
        ):
            return []
        return list(filter(definedness.is_finiteness, self.of(earlier)))

    def _where_applied(self, term: Term) -> list[Term]:
        """What the formulas behind `term` need, with as few of them written out as can be."""
        found: list[Term] = []
        for symbol, function in reversed(self._formulas.values()):
            if symbol in term.free:
                old = {substitute(c, {symbol: function}) for c in definedness.conditions(term)}
                term = substitute(term, {symbol: function})
                found += [c for c in definedness.conditions(term) if c not in old]
        return list(filterfalse(definedness.is_finiteness, found))


@lru_cache(maxsize=1 << 12)
def _is_about_a_range(condition: Term) -> bool:
    """That a sum from one integer to another is finite goes without saying."""
    while is_op(condition, "forall", "implies"):
        condition = (
            open_binder(condition)[2] if is_op(condition, "forall") else condition.children[1]
        )
    return is_op(condition, "summable") and as_range(condition.children[0]) is not None


def is_closed(condition: Term) -> bool:
    """Does it mention no symbol, not even an abstract set, which is all of a sort?"""
    sorts = [sort for part in subterms(condition) for sort in sorts_of(part.type)]
    return not condition.free and not sorts


def _is_explicit(condition: Term) -> bool:
    """Is it about a formula? Then it is true or false, and no matter of convention."""
    return all(symbol.type == REAL for symbol in condition.free) and not any(
        part.type == OUTCOME for part in subterms(condition)
    )


def underived(work: Work, needed: Sequence[Term], facts: Sequence[Term]) -> list[Term]:
    """Those of the conditions `needed` that do not follow from `facts` and the ones before."""
    left = [c for c in needed if not definedness.is_finiteness(c) or _is_explicit(c)]

    def derive(depth: int, context: Context) -> None:
        for condition in list(left):
            proof = work.within(_CONDITION_UNITS, partial(context.show, condition))
            if not proof and depth:
                proof = work.within(3 * _CONDITION_UNITS, partial(context.prove, condition, depth))
                context = context.knowing([proof or kernel.assume(condition)])
            if proof:
                left.remove(condition)

    def plainly(condition: Term) -> Proof | None:
        return Context(work).show(condition)

    left[:] = [c for c in left if c.free or not work.within(_ROUND_UNITS, partial(plainly, c))]
    tried = []
    for depth, select in _ROUNDS:
        if left and (depth, chosen := select(facts, left)) not in tried:
            tried.append((depth, chosen))
            finite = [
                c
                for term in (*chosen, *left)
                for c in definedness.conditions(term)
                if definedness.is_finiteness(c) and c not in left and not _is_about_a_range(c)
            ]
            sources = [kernel.assume(term) for term in dict.fromkeys([*chosen, *finite])]
            work.within(_ROUND_UNITS, partial(within, work, sources, partial(derive, depth)))
    return left
