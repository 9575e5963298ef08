"""Statements that a program derives, with proofs in the same steps as a written theorem's."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from sltproof import kernel
from sltproof.library.bounds.comparisons import Chance, Comparison
from sltproof.library.entries import catalogue
from sltproof.library.errors import LibraryError
from sltproof.library.instances import keyword
from sltproof.library.proving import prove_claim
from sltproof.library.scope import Scope, Transcript
from sltproof.library.steps import Exhibit, For, Have, Obtain, Step, Suppose, Surely, Use
from sltproof.library.theorem import Claim, Theorem
from sltproof.symbolic import Expression
from sltproof.symbolic.nodes import Variable, Verbatim
from sltproof.symbolic.to_terms import AMBIENT
from sltproof.terms import Term, Type, Var, lam, retype, substitute
from sltproof.theory.build import FALSE, all_of, conjuncts, implies
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import op


@dataclass(eq=False)
class Derived:
    """A statement, and its proof. That is written anew for each theorem that it goes into."""

    problem: Problem
    proof: Callable[[Writer], Sequence[Step]] = lambda _: ()  # the prover needs no help


Fact = Claim | Derived


class Writer:
    """Puts derived statements into one theorem, each after those that it uses."""

    def __init__(self, theorem: Theorem) -> None:
        self.theorem, self._claims = theorem, dict[Derived, Claim]()

    def claim(self, fact: Fact, *, is_main: bool = False) -> Claim:
        if isinstance(fact, Claim):
            return fact
        if fact not in self._claims:
            steps, name = fact.proof(self), "" if is_main else f"step {len(self._claims) + 1}"
            add = self.theorem.claim if is_main else self.theorem.lemma
            given = [Verbatim(hypothesis) for hypothesis in fact.problem.hypotheses]
            self._claims[fact] = add(Verbatim(fact.problem.claim), name, given=given).proof(*steps)
        return self._claims[fact]

    def use(
        self,
        fact: Fact,
        values: Mapping[Var, Term],
        *steps: Step,
        sorts: Mapping[Type, Type] | None = None,
    ) -> Step:
        """`values` are for the symbols with their new sorts. Other symbols stay as they are."""
        claim = self.claim(fact)
        symbols = {x: Var(x.name, retype(x, sorts or {}).type) for x in claim.term.free}
        named = {keyword(x): Verbatim(values.get(own, own)) for x, own in symbols.items()}
        return Use(claim, *steps, **named)


def theorem_of(fact: Derived, id: str, title: str, source: str) -> Theorem:
    """`fact` as a theorem whose every claim the kernel has just proved."""
    theorem = Theorem(id, title, purpose="A bound derived by program.", source=source)
    Writer(theorem).claim(fact, is_main=True)
    for claim in theorem.claims:
        proof = prove_claim(claim, transcript := Transcript())
        if transcript.gaps or proof.conclusion != claim.term or proof.hypotheses:
            gap = next(iter(transcript.gaps), "its statement")
            raise LibraryError(f"{title} could not be proved: no proof was found for {gap}")
    return theorem


def is_provable(statement: Term, hypotheses: Sequence[Term]) -> bool:
    """By the standard of a library proof, in which nothing is taken to be finite or defined."""
    known = all_of(hypotheses)
    facts = [kernel.assume(fact) for fact in conjuncts(known)]
    scope = Scope(Transcript(), facts, symbols=known.free | statement.free)
    scope.close(statement)
    return not scope.transcript.gaps


@cache
def rule(id: str, name: str) -> Claim:
    return catalogue().find(id).theorem[name]


def have(statement: Term, *steps: Step) -> Step:
    return Have(Verbatim(statement), *steps)


def suppose(condition: Term, *steps: Step) -> Step:
    return Suppose(Verbatim(condition), *steps)


def ranging(variable: Var, domain: Term) -> tuple[Expression, Expression]:
    return Variable(variable.name, variable.type), Verbatim(domain)


def at_hand(about: Comparison) -> Comparison:
    """At the outcome that `Surely` fixes."""
    if about.outcome is None:
        return about
    return replace(about.at({about.outcome: AMBIENT}), outcome=AMBIENT)


def implication(premise: Comparison, conclusion: Comparison, *steps: Step) -> list[Step]:
    """Steps from one comparison to another over the same ranges, with `steps` for one member."""
    members = {x: y for (x, _), (y, _) in zip(premise.ranges, conclusion.ranges, strict=True)}
    inner = [*steps, have(op(conclusion.order, conclusion.left, conclusion.right))]
    if conclusion.guards:
        inner = [suppose(all_of(conclusion.guards), *inner)]
    if members:
        inner.insert(0, have(substitute(premise.holding(len(members)), members)))
    for variable, domain in reversed(conclusion.ranges):
        inner = [For(ranging(variable, domain), *inner)]
    return inner


def weakening(known: Chance, wanted: Chance, *steps: Step) -> list[Step]:
    """Steps from `known` to `wanted`, where the one comparison gives the other after `steps`."""
    one, other = at_hand(known.comparison), at_hand(wanted.comparison)
    holds, follows, fails = one.holding(), other.holding(), other.failing()
    if holds == follows and known.of_failure == wanted.of_failure:
        return []
    done: list[Step] = []
    if known.of_failure:
        events = {"A": Verbatim(holds), "B": Verbatim(one.failing()), "δ": Verbatim(known.level)}
        done.append(Use(rule("events", "complement"), Surely(*_exhaustive(one)), **events))
    if holds != follows:
        inclusion = Surely(suppose(holds, *implication(one, other, *steps)))
        events = {"B": Verbatim(holds), "C": Verbatim(follows)}
        done.append(Use(rule("events", "inclusion"), inclusion, **events))
    if wanted.of_failure:
        apart = op("indicator", follows) + op("indicator", fails) <= 1
        chances = (op("prob", lam(AMBIENT, event)) for event in (follows, fails))
        exclusive = Surely(have(implies(follows & fails, FALSE), *_exclusive(other)), have(apart))
        done.append(have(next(chances) + next(chances) <= 1, exclusive))
    return done


def _exhaustive(about: Comparison, depth: int = 0) -> list[Step]:
    """That the comparison holds or fails."""
    holds, fails = about.holding(depth), about.failing(depth)
    if depth == len(about.ranges):
        return [have(holds | fails)]
    member = about.ranges[depth]
    witnessed = suppose(about.failing(depth + 1), Exhibit(Verbatim(fails), Verbatim(member[0])))
    each = [witnessed, *_exhaustive(about, depth + 1), have(about.holding(depth + 1))]
    return [suppose(~fails, For(ranging(*member), *each)), have(holds | fails)]


def _exclusive(about: Comparison) -> list[Step]:
    """That it does not do both."""
    if not about.ranges:
        return []
    witnesses = [
        Obtain(ranging(*member), Verbatim(about.failing(depth)))
        for depth, member in enumerate(about.ranges, 1)
    ]
    taken = have(about.holding(len(about.ranges)))
    return [suppose(about.holding() & about.failing(), *witnesses, taken, have(FALSE))]
