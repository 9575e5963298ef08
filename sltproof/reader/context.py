"""What is in force at one point of a document."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal

from sltproof.reader.formulas.symbols import OMEGA, Scope, Symbol
from sltproof.reader.notions.memory import Memory
from sltproof.reader.notions.things import Kind
from sltproof.reader.prose.constants import Policy
from sltproof.reader.steps import Fact, Message, Place
from sltproof.terms import Op, Term, Var, sorts_of, subterms
from sltproof.theory.build import OUTCOMES, conjuncts, open_binder
from sltproof.theory.sets import as_range

# Operators whose first argument only says how many members a family has.
_OVER_INDICES = frozenset({"independent", "identically_distributed", "vector"})
Lifetime = Literal["", "assumption", "case", "paragraph", "induction"]
CHANCE = "chance"  # stands among letters for the outcome


def letter(variable: Var) -> str:
    """The name by which prose refers to a symbol: `L` for `L_n`."""
    return variable.hint.partition("_")[0]


@lru_cache(maxsize=4096)
def names_in(term: Term) -> frozenset[str]:
    """The letters of a term's symbols, and of the abstract sets that it ranges over."""
    types = {part.type for part in subterms(term)}
    sorts = {sort.name for type_ in types for sort in sorts_of(type_)}
    return frozenset(sorts | {letter(variable) for variable in term.free - {OMEGA}})


def _constrained(term: Term) -> frozenset[Var]:
    """`a_i > 0` for `i` up to `n` says nothing about `n`."""
    if isinstance(term, Op) and term.name in _OVER_INDICES:
        return term.args[1].free
    if isinstance(term, Op) and term.name == "forall":
        variable, _, body = open_binder(term)
        if term.args[0] == OUTCOMES:
            return _constrained(body) - {variable}
        if as_range(term.args[0]):
            return body.free - {variable}
    return term.free


@dataclass(frozen=True, eq=False)
class Premise:
    fact: Fact
    subjects: frozenset[Var] = frozenset()  # it ends when one of these is declared again
    conservative: bool = False  # it can be met by its subjects, whatever its other symbols are
    # If not certain, it may not be meant here: it proves nothing, but no counterexample breaks it.
    certain: bool = True
    lifetime: Lifetime = ""
    steps_before: int = 0
    opaque: frozenset[Var] = frozenset()
    guesses: tuple[str, ...] = ()
    pointwise: bool = False  # it is about the outcome at hand, so it says nothing of any mean
    supposed: bool = False  # by `assume` or `suppose`, and not merely stated
    is_antecedent: bool = False  # the A of a claim `if A then B`, held for the proof of that claim

    @cached_property
    def constrains(self) -> frozenset[Var]:
        own = self.conservative and self.subjects
        return self.subjects if own else _constrained(self.fact.term)


@dataclass(frozen=True)
class Doubt:
    """Text that was not understood, and the letters that it could constrain."""

    message: Message
    about: frozenset[str] | None  # None if it could be about any
    introduces: frozenset[str] = frozenset()  # letters whose meaning only this text gives
    lifetime: Lifetime = ""
    subscripted: frozenset[str] | None = None  # the letters that it writes with an index, if known
    spares: frozenset[Var] = frozenset()  # later symbols that only share a letter with it
    ties: frozenset[tuple[str, str]] = frozenset()  # a letter, and one that it may vary with
    is_of_range: bool = False  # it ends when a range is given for its letter

    def touches(self, terms: Sequence[Term]) -> bool:
        if self.about is None:
            return True
        letters = frozenset().union(*map(names_in, terms))
        symbols = frozenset().union(*(term.free for term in terms))
        spared = set(map(letter, symbols & self.spares)) - set(map(letter, symbols - self.spares))
        return not self.about.isdisjoint(letters - spared)


@dataclass(frozen=True)
class Result:
    """A step, with what it took for granted."""

    step: int
    claim: Term
    given: tuple[Term, ...]
    arbitrary: frozenset[Var]  # symbols that stood for any value
    is_goal: bool = False
    is_inductive: bool = False  # an induction needs it for every value of the counter

    @cached_property
    def symbols(self) -> frozenset[Var]:
        return self.claim.free.union(*(term.free for term in self.given))


@dataclass
class Frame:
    """A node of the tree of scopes. A child starts with all that its parent has."""

    scope: Scope
    memory: Memory = field(default_factory=Memory)
    premises: list[Premise] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    arbitrary: set[Var] = field(default_factory=set)
    typed: set[Var] = field(default_factory=set)  # the text said what kind of number they are
    declared_at: dict[Var, int] = field(default_factory=dict)  # how many steps came before
    universal: set[Var] = field(default_factory=set)  # unspecified constants
    policy: Policy | None = None
    event: Term | None = None  # of the last statement that holds with high probability
    earlier_event: Term | None = None
    on_event: bool = False  # whether the text has said that it works on that event
    deriving: bool = False  # whether the setting is over
    lapsed: Sequence[Premise] = ()  # the assumptions of the part before
    left_antecedents: Sequence[Premise] = ()  # those that ended with the paragraph just before
    lists_alternatives: bool = False  # after `the following are equivalent`, which asserts none
    absurd: bool = False  # inside a proof by contradiction

    def child(self) -> Frame:
        return replace(
            self,
            scope=self.scope.child(),
            memory=self.memory.copy(),
            premises=list(self.premises),
            doubts=list(self.doubts),
            arbitrary=set(self.arbitrary),
            typed=set(self.typed),
            declared_at=dict(self.declared_at),
            universal=set(self.universal),
        )

    @property
    def defined(self) -> set[Var]:
        return {v for p in self.premises if p.fact.kind == "definition" for v in p.subjects}

    @property
    def is_solving(self) -> bool:
        """Whether something has just been required, and is now being solved for."""
        return any(premise.lifetime == "paragraph" and premise.certain for premise in self.premises)

    def keep(self, symbol: Symbol, domain: Term, place: Place, kind: Kind) -> None:
        """Let a letter go on standing for any member of `domain`."""
        variable = self.scope.update(replace(symbol, role="")).var
        self.declared_at[variable] = -1
        self.arbitrary.add(variable)
        own = frozenset({variable})
        self.premises += [Premise(Fact(t, place, kind), own) for t in conjuncts(domain(variable))]

    def make_guesses(self, doubted: Callable[[Premise], object]) -> None:
        """Have premises shown as assumed, from here on."""
        self.premises = [
            replace(p, fact=replace(p.fact, kind="convention")) if doubted(p) else p
            for p in self.premises
        ]

    def drop(self, ended: Callable[[Premise], object]) -> None:
        self.premises = [premise for premise in self.premises if not ended(premise)]

    def weaken(self, ended: Callable[[Premise], object]) -> None:
        """Mark premises whose scope may or may not have ended."""
        self.premises = [replace(p, certain=False) if ended(p) else p for p in self.premises]

    def release(self, symbol: Symbol, *, keep_integer: bool) -> None:
        """Forget what was said of a letter that is declared again."""
        variable = symbol.var

        def is_own(premise: Premise) -> bool:
            term = premise.fact.term
            if keep_integer and isinstance(term, Op) and term.name == "integer":
                return False
            is_carried = premise.fact.kind == "convention" and not premise.conservative
            assumed = (is_carried or not premise.subjects) and variable in premise.constrains
            return variable in premise.subjects or assumed

        if variable in self.defined:  # what was made of its old value may have kept that
            self.weaken(lambda p: p.fact.kind == "definition" and variable in p.fact.term.free)
        self.drop(is_own)
        self.typed.discard(variable)
        self.universal.discard(variable)
        self.forget_doubts({letter(variable)})

    def forget_doubts(self, letters: set[str]) -> None:
        kept = (
            d
            if d.about is None
            else replace(d, about=d.about - letters, introduces=d.introduces - letters)
            for d in self.doubts
        )
        self.doubts = [doubt for doubt in kept if doubt.about != frozenset()]

    def forget_introductions(self, letters: set[str]) -> None:
        """A formula has now defined letters that words had introduced."""
        self.doubts = [
            d for d in self.doubts if not (d.about and d.about <= d.introduces & letters)
        ]

    def spare(self, family: Symbol) -> None:
        """Unread words about a plain `α` say nothing of an `α_t` that is introduced after them."""
        self.doubts = [
            replace(d, spares=d.spares | {family.var})
            if d.subscripted is not None and family.name in d.introduces - d.subscripted
            else d
            for d in self.doubts
        ]

    def has_dependents(self, variable: Var) -> bool:
        held = (premise for premise in self.premises if premise.certain)
        return any(p.subjects - {variable} and variable in p.fact.term.free for p in held)

    def is_visible(self, variable: Var) -> bool:
        """Whether the letter still means this symbol. One that was never declared does."""
        symbol = self.scope.symbol_of(variable)
        return symbol is not None and self.scope.find(*symbol.key) == symbol

    def through_definitions(self, letters: Iterable[str]) -> frozenset[str]:
        """To constrain a defined symbol is to constrain what it is made of."""
        reached = set(letters)
        for premise in reversed(self.premises):
            if premise.conservative and reached & set(map(letter, premise.subjects)):
                reached |= set(map(letter, _constrained(premise.fact.term)))
        return frozenset(reached)


def bearing_on(
    symbols: Iterable[Var], premises: Iterable[Premise]
) -> tuple[set[Var], set[Premise]]:
    """The premises that say something of `symbols`, directly or not, and all their symbols."""
    reached, rest, found = set(symbols), list(premises), set()
    while new := [p for p in rest if not p.constrains or not reached.isdisjoint(p.constrains)]:
        found.update(new)
        reached.update(variable for premise in new for variable in premise.fact.term.free)
        rest = [premise for premise in rest if premise not in found]
    return reached, found
