"""Statements opened into clauses, in the words in which they were written."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.derived import conditions_of, congruent, spelled_out, undischarged
from sltproof.prover.matching import Match
from sltproof.prover.polys import atoms, operators
from sltproof.terms import REAL, App, Op, Term, Var, fresh, is_op, lam, spine, subterms
from sltproof.theory.build import conjuncts
from sltproof.theory.definitions import unfolds

_MAY_VANISH = frozenset({"add", "mul", "pow", "and", "or", "true", "le", "lt", "ge", "gt"})
_SPELLED_OUT = (
    "minimizes", "subset", "sub_gaussian", "increasing", "metric", "pseudometric", "convex",
    "lipschitz",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Clause:
    """`proof` concludes the body from `conditions`, for all values of the unknowns."""

    proof: Proof
    conditions: tuple[Term, ...]
    is_general: bool  # a theorem, which holds for all sorts too

    @property
    def body(self) -> Term:
        return self.proof.conclusion

    @cached_property
    def unknowns(self) -> frozenset[Var]:
        symbols = self.body.free.union(*(condition.free for condition in self.conditions))
        return frozenset(symbol for symbol in symbols if symbol.name.startswith("%?"))

    @cached_property
    def symbols(self) -> frozenset[Var]:
        return self.body.free - self.unknowns

    @cached_property
    def operators(self) -> frozenset[str]:
        return lasting_operators(self.body)

    @cached_property
    def is_recursion(self) -> bool:
        """Does it speak of some sequence at both t and t ± 1, for every t?"""
        applied = {part for part in subterms(self.body) if isinstance(part, App) and not part.reach}
        return any(
            part.function(part.argument + step) in applied
            for part in applied
            if part.argument in self.unknowns and part.argument.type == REAL
            for step in (1, -1)
        )

    @property
    def start(self) -> Match:
        return Match(self.unknowns, {}, {} if self.is_general else None)

    @cached_property
    def sides(self) -> list[Term]:
        """Those by which it continues a chain."""
        return (
            [s for s in self.body.children if self._can_trigger(s)]
            if is_relation(self.body)
            else []
        )

    @cached_property
    def parts(self) -> list[Term]:
        """The quantities inside a comparison whose presence in a goal calls for an instance."""
        if not is_relation(self.body) or (
            is_op(self.body, "eq") and isinstance(self.body.children[0], App)
        ):
            return []  # a definition is of use only where its symbol is
        # Any exp(x) is no reason to quote a statement that is about certain symbols.
        return [
            atom
            for atom in atoms(self.body)
            if self._can_trigger(atom) and not isinstance(atom, Var) and atom not in self.sides
            if atom.free - self.unknowns or not self.symbols
        ]

    def _can_trigger(self, part: Term) -> bool:
        is_telling = spine(part)[0] not in self.unknowns and (bool(part.free) or part.size > 3)
        return is_telling and (bool(part.free & self.unknowns) or self.body.free == self.symbols)


def lasting_operators(statement: Term) -> frozenset[str]:
    """Those that every instance of it has too."""
    return operators(statement) - _MAY_VANISH


def is_relation(statement: Term) -> bool:
    return is_op(statement, "le", "lt", "eq") and statement.children[0].type == REAL


@lru_cache(maxsize=1 << 12)
def of_hypothesis(statement: Term) -> tuple[Clause, ...]:
    return tuple(_opened(kernel.assume(statement), (), 0, is_general=False))


def of_theorem(proof: Proof) -> tuple[Clause, ...]:
    renaming: dict[Var, Term] = {v: Var(f"%?:{v.name}", v.type) for v in proof.conclusion.free}
    return tuple(_opened(kernel.instantiate(proof, renaming), (), 0, is_general=True))


def _opened(
    proof: Proof, conditions: tuple[Term, ...], depth: int, *, is_general: bool
) -> Iterator[Clause]:
    parts: list[Proof] = []
    match proof.conclusion:
        case Op("implies", _):
            parts, conditions = [undischarged(proof)], (*conditions, *conditions_of(proof))
        case Op("forall", (domain, predicate)):
            variable = Var(f"%?{depth}:{getattr(predicate, 'hint', 'x')}", domain.type.domain)
            parts = [undischarged(kernel.specialize(proof, variable))]
            conditions = (*conditions, *conjuncts(domain(variable)))
        case Op("and", _):
            parts = kernel.split(proof)
        case Op("eq", (left, _)) if left.type.is_function:
            yield Clause(proof, conditions, is_general)
            function, point = fresh("f", left.type), Var(f"%?{depth}:j", left.type.domain)
            parts = [congruent(lam(function, function(point)), proof)]
        case Op("ge" | "gt", _):
            parts = [spelled_out(proof)]
        case statement:
            yield Clause(proof, conditions, is_general)
            parts = (
                [spelled_out(proof)]
                if is_op(statement, *_SPELLED_OUT) and unfolds(statement)
                else []
            )
    for part in parts:
        yield from _opened(part, conditions, depth + 1, is_general=is_general)
