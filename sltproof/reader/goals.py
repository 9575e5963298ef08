"""Statements that wait for the end of their proof."""

from __future__ import annotations

from collections.abc import Sequence

from sltproof.reader.assembly import Assertion, Ledger
from sltproof.reader.assuming import Assumption
from sltproof.reader.context import Frame, Premise
from sltproof.reader.doubts import doubt, not_understood
from sltproof.reader.formulas import Unreadable, elaborate
from sltproof.reader.formulas.syntax import letters
from sltproof.reader.prose.meaning import Math, Move, saying
from sltproof.reader.prose.parts import Part
from sltproof.reader.steps import Fact, Message
from sltproof.terms import REAL, Term, Var, substitute
from sltproof.theory.build import REALS, all_of, conjuncts, forall, integer_range
from sltproof.theory.sets import as_range
from sltproof.theory.signatures import op


class Goals:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.pending: list[Assertion] = []
        self.inducting_on = ""  # a letter
        self._base: Term | None = None  # where an induction was said to start

    def close(self, frame: Frame, since: int = 0) -> None:
        """List the goals whose proof ends in `frame`. What it defined may be used for them."""
        for goal in self.pending[since:]:
            if goal.claim is not None:
                own = goal.claim.free.union(*(p.fact.term.free for p in goal.frame.premises))
                goal.frame.premises += _only_introducing(frame.premises, own)
            self.ledger.add(goal)
        if closed := self.pending[since:]:
            older = {p.fact.term for p in closed[0].frame.premises if p.is_antecedent}
            frame.weaken(lambda p: p.is_antecedent and p.fact.term not in older)
        del self.pending[since:]

    def reach(self, claim: Term | None, frame: Frame) -> None:
        """A proof in plain text ends when it comes to its goal, or (None) says that it has."""
        last = self.pending[-1] if self.pending else None
        if last is not None and last.in_text and (claim is None or claim == last.claim):
            self.close(frame, len(self.pending) - 1)

    @property
    def only(self) -> Term | None:
        """The goal at hand, if it is a single statement."""
        last = [
            g for g in self.pending if g.frame.scope.parent is self.pending[-1].frame.scope.parent
        ]
        return last[0].claim if len(last) == 1 else None

    def suppose(self, frame: Frame, move: Move) -> None:
        """`Assume that the claim holds for k`, until the induction step ends."""
        parent = self.pending[-1].frame.scope.parent if self.pending else None
        goals = [goal for goal in self.pending if goal.frame.scope.parent is parent]
        variable, place = _counter(goals, self.inducting_on), move.units[0].place
        try:
            if variable is None:
                raise Unreadable(place, "it is not clear what the induction is on")
            value = _value(move, variable, frame)
        except Unreadable as error:
            doubt(frame, not_understood(move.units, str(error)), None)
            return
        known = (premise.fact.term for premise in goals[0].frame.premises if premise.certain)
        ranges = [op("integer", variable), *(term for term in known if term.free == {variable})]
        for term in (*ranges, *(goal.claim for goal in goals if goal.claim is not None)):
            fact = Fact(substitute(term, {variable: value}), place, "hypothesis")
            frame.premises.append(
                Premise(fact, lifetime="induction", steps_before=len(self.ledger.steps))
            )

    def carry(self, frame: Frame, move: Move) -> None:
        """`It holds for t = 1` or `for t + 1`, of an induction hypothesis that was written out."""
        supposed = [p for p in frame.premises if p.lifetime == "induction" and p.certain]
        hypothesis, math = all_of(premise.fact.term for premise in supposed), move.value
        counters = [v for v in hypothesis.free if v.type == REAL and v.hint in letters(math.node)]
        if len(counters) != 1 or math.relations not in ((), ("=",)):
            return
        (counter,), place = counters, move.units[0].place
        try:
            value = elaborate(math.node.children[2] if math.relations else math.node, frame.scope)
        except Unreadable:
            return
        is_base, inner = counter not in value.term.free, frame.child()
        inner.drop(lambda premise: is_base and premise in supposed)
        for statement in conjuncts(substitute(hypothesis, {counter: value.term})):
            self.ledger.add(Assertion(place, False, inner, statement))
        if is_base:
            self._base = value.term
        elif self._base is not None and value.term == counter + 1:
            frame.drop(supposed.__contains__)
            rounds = as_range(frame.memory.running.get(counter.hint, REALS))
            times, self._base = integer_range(self._base, rounds[1] + 1 if rounds else None), None
            unsure = Message(place, "this is what the induction shows, if all its steps are right")
            for statement in conjuncts(hypothesis):
                always = forall(counter, times, statement)
                self.ledger.add(Assertion(place, False, frame.child(), always, unsure=unsure))


def _only_introducing(premises: Sequence[Premise], own: frozenset[Var]) -> list[Premise]:
    """Those that only introduce other symbols than `own`, and so assume nothing of these."""
    constrained = {v for premise in premises if not premise.conservative for v in premise.subjects}
    return [
        premise
        for premise in premises
        if premise.certain and premise.conservative and premise.subjects
        if premise.subjects.isdisjoint(own)
        if premise.fact.kind == "definition" or premise.subjects.isdisjoint(constrained)
    ]


def _counter(goals: Sequence[Assertion], on: str) -> Var | None:
    if not goals or any(goal.claim is None for goal in goals):
        return None
    numbers = {
        v for goal in goals if goal.claim is not None for v in goal.claim.free if v.type == REAL
    }
    fitting = [v for v in numbers if (v.hint == on if on else v.hint in "nmkTN")]
    return fitting[0] if len(fitting) == 1 else None


def _value(move: Move, variable: Var, frame: Frame) -> Term:
    """The `k` of `for k`, `for n = k` or `for some k ≥ 1`."""
    math: Math = move.value
    node = math.node
    if math.relations == ("=",) and node.children[0].text == variable.hint:
        node = node.children[2]
    elif math.relations:
        part = Part("assume", move.units, saying(math))
        Assumption(Ledger(), frame, part, lifetime="induction").make()
        node = node.children[0]
    value = elaborate(node, frame.scope).term
    if value.type != REAL:
        raise Unreadable(node.place, "this is not a number")
    frame.declared_at.update(dict.fromkeys(value.free - frame.declared_at.keys(), -1))
    return value
