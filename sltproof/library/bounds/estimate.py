"""A claim read as a bound: what it is about, and one formula that says how good it is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from sltproof import terms
from sltproof.library.bounds.algebra import is_scalar, tidy
from sltproof.library.bounds.comparisons import Comparison, stripped
from sltproof.library.bounds.instances import Instance
from sltproof.library.bounds.quantities import Parameter, spelled
from sltproof.library.errors import LibraryError
from sltproof.terms import Op, Term, Var, is_op, substitute
from sltproof.theory import definedness
from sltproof.theory.build import all_of, conjuncts, open_binder
from sltproof.theory.signatures import op

EPSILON, DELTA = Var("ε"), Var("δ")
_SIZES = ("n", "m", "T")  # what a sample size is called

Kind = Literal["tail", "confidence", "plain"]


@dataclass(frozen=True)
class Origin:
    id: str
    title: str
    claim: str = ""
    auxiliary: bool = False
    levelled: bool = False  # whether it is the case in which the terms of a sum are all alike


@dataclass(frozen=True)
class Estimate:
    """If `formula` is within `target`, then `comparison` holds, with probability 1 − δ if random.

    For a `tail` the formula is a probability and the target is δ. For the other kinds it is the
    size of what is bounded, and the target stands in `comparison` where the formula stood.
    """

    origin: Origin
    instance: Instance
    kind: Kind
    comparison: Comparison
    formula: Term
    target: Var
    parameters: tuple[Parameter, ...]
    values: Mapping[Var, Term] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return f"{self.origin.id}:{self.origin.claim}".rstrip(":")

    @property
    def is_upper(self) -> bool:
        return self.kind != "plain" or self.comparison.is_upper

    @property
    def goal(self) -> Term:
        return self.formula <= self.target if self.is_upper else self.target <= self.formula

    @property
    def defined(self) -> list[tuple[Var, Term]]:
        return [(p.symbol, p.meaning) for p in self.parameters if p.meaning is not None]

    def abbreviated(self, term: Term) -> Term:
        for symbol, meaning in sorted(self.defined, key=lambda pair: -pair[1].size):
            term = terms.replace(term, meaning, symbol)
        return term

    @cached_property
    def conditions(self) -> list[Term]:
        """All that is assumed of the parameters, as statements in numbers."""
        facts = list(self.instance.hypotheses)
        for variable, domain in self.comparison.ranges:
            each = [fact for fact in facts if is_op(fact, "forall") and fact.children[0] == domain]
            facts += [domain(variable), *(fact.children[1](variable) for fact in each)]
        facts = [self.abbreviated(fact) for fact in conjuncts(all_of(facts))]
        facts += [fact for parameter in self.parameters for fact in parameter.facts]
        facts += [sign for fact in facts for sign in _implied_signs(fact)]
        facts += [op("gt", self.target, 0)] * (self.kind != "plain")
        facts += [self.target < 1] * (self.kind == "tail")
        local = self.comparison.local
        scalar = (fact for fact in facts if is_scalar(fact) and local.isdisjoint(fact.free))
        return list(dict.fromkeys(scalar))

    @cached_property
    def domain(self) -> list[Term]:
        """What it takes for the formula, and the formulas that were set, to have values."""
        needs = (definedness.conditions(term) for term in (self.formula, *self.values.values()))
        return [fact for facts in needs for fact in facts if is_scalar(fact)]

    def at_values(self, term: Term) -> Term:
        return tidy(substitute(term, self.values))

    @property
    def unknowns(self) -> list[Parameter]:
        """The parameters that the goal still depends on."""
        free = substitute(self.goal, self.values).free
        return [parameter for parameter in self.parameters if parameter.symbol in free]

    def is_integer(self, symbol: Var) -> bool:
        return op("integer", symbol) in self.conditions

    @property
    def sample_size(self) -> Parameter | None:
        sizes = [p for name in _SIZES for p in self.parameters if p.symbol.name == name]
        return next((p for p in sizes if p.symbol in self.formula.free), None)

    def lookup(self, name: str) -> Parameter | None:
        wanted = spelled(name)
        exact = [p for p in self.parameters if p.name == wanted]
        aliased = [p for p in self.parameters if wanted in p.aliases]
        # The case of a single letter matters: b is not B.
        words = [
            p for p in self.parameters if wanted.lower() in map(str.lower, (p.name, *p.aliases))
        ]
        if found := exact or aliased or words * (len(wanted) > 1):
            return found[0]
        sizes = [p for size in _SIZES for p in self.parameters if p.name == size]
        return sizes[0] if sizes and wanted in ("n", "m", "samples") else None

    def parameter(self, name: str) -> Parameter:
        if (found := self.lookup(name)) is None:
            names = ", ".join(parameter.described for parameter in self.parameters)
            raise LibraryError(f"{self.label} has no parameter {name!r}; it has {names}")
        return found

    def named(self, symbol: Var) -> Parameter:
        return next(parameter for parameter in self.parameters if parameter.symbol == symbol)


def _implied_signs(fact: Term) -> Iterator[Term]:
    """R ≥ 0, from a hypothesis that every ‖x‖ ≤ R."""
    match stripped(fact):
        case Op("le", (size, Var() as most)) if not most.is_made_up and _is_size(size):
            yield op("ge", most, 0)


def _is_size(term: Term) -> bool:
    if is_op(term, "sum"):
        return _is_size(open_binder(term)[2])
    return is_op(term, "abs", "norm", "max_norm", "variance")
