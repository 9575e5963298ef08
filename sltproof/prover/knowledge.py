"""What is known at one point of a proof, arranged for look-up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple

from sltproof.kernel import Proof
from sltproof.prover.polys import atoms, deep_atoms
from sltproof.terms import REAL, App, Num, Op, Term, Var, spine, subterms

_SIGN_SENSITIVE = frozenset(
    {"pow", "log", "abs", "max", "min", "indicator", "ite", "prob", "norm", "sup", "inf"}
    | {"expect", "conditional", "variance", "sum", "prod"}
)
_WHOLE = frozenset(map(Num, range(2, 9)))


@lru_cache(maxsize=1 << 12)
def is_plain(statement: Term) -> bool:
    """Can it be put in normal form without asking for a side condition?"""
    return not any(
        isinstance(part, Op)
        and part.name in _SIGN_SENSITIVE
        and not (part.name == "pow" and (isinstance(part.args[0], Num) or part.args[1] in _WHOLE))
        for part in subterms(statement)
    )


class Kind(Enum):
    PLAIN = "an instance needs no side condition"
    HEAVY = "simplifying an instance may ask for signs"
    RECURSIVE = "an instance brings in an atom that calls for another, as X(t) does X(t - 1)"


@dataclass(frozen=True, eq=False)
class Rule:
    """A universal fact, opened: `proof` concludes its body, with `guards` among its hypotheses."""

    proof: Proof
    variables: tuple[Var, ...]
    guards: tuple[Term, ...]

    @property
    def body(self) -> Term:
        return self.proof.conclusion

    @cached_property
    def unknowns(self) -> frozenset[Var]:
        return frozenset(self.variables)

    @cached_property
    def triggers(self) -> list[Term]:
        """The atoms whose presence in a goal suggests an instance."""
        found = [*deep_atoms(self.body), *(g for g in self.guards if isinstance(g, App))]
        return [
            atom
            for atom in found
            if not isinstance(atom, Var) and not atom.free.isdisjoint(self.variables)
        ]

    @cached_property
    def recursive(self) -> bool:
        heads = [head_of(t) for t in self.triggers if isinstance(t, App) and t.type == REAL]
        return len(set(heads)) < len(heads)

    @cached_property
    def kind(self) -> Kind:
        if self.recursive:
            return Kind.RECURSIVE
        return Kind.PLAIN if is_plain(self.body) else Kind.HEAVY


class Rewrite(NamedTuple):
    """A rule that is an equation, used to replace instances of `pattern`."""

    rule: Rule
    pattern: Term
    defines: bool  # a symbol, as opposed to giving the value of a sum or an expectation


@dataclass
class Knowledge:
    facts: dict[Term, Proof] = field(default_factory=dict)  # in normal form
    about: dict[Term, tuple[Proof, ...]] = field(default_factory=dict)  # the facts, by atom
    rules: tuple[Rule, ...] = ()
    rewrites: tuple[Rewrite, ...] = ()

    def copy(self) -> Knowledge:
        return Knowledge(dict(self.facts), dict(self.about), self.rules, self.rewrites)

    def add(self, rule: Rule) -> None:
        if rule.variables:
            if all((r.body, r.guards) != (rule.body, rule.guards) for r in self.rules):
                self.rules += (rule,)
        elif rule.body not in self.facts:
            self.facts[rule.body] = rule.proof
            # That i is in a set says something about i.
            members = spine(rule.body)[1] if isinstance(rule.body, App) else ()
            for atom in (*atoms(rule.body), *(m for m in members if m.type == REAL)):
                self.about[atom] = (*self.about.get(atom, ()), rule.proof)

    def headed(self, *names: str) -> Iterator[Rule]:
        """The facts and rules whose body is one of these operators."""
        for statement, proof in self.facts.items():
            if isinstance(statement, Op) and statement.name in names:
                yield Rule(proof, (), ())
        yield from (r for r in self.rules if isinstance(r.body, Op) and r.body.name in names)


@lru_cache(maxsize=1 << 15)
def head_of(term: Term) -> Term | str:
    """The symbol, or the name of the operator, at the root."""
    head = spine(term)[0]
    return head.name if isinstance(head, Op) else head
