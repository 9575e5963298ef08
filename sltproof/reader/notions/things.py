"""What a noun phrase stands for, what is said of it, and the tables that connect the two."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar

from sltproof.reader.formulas.readings import Index, almost_surely, for_all
from sltproof.reader.formulas.symbols import OMEGA, Symbol
from sltproof.terms import BOOL, REAL, Term, Type, Var, fresh, lam, substitute
from sltproof.theory.sets import extent
from sltproof.theory.signatures import op

if TYPE_CHECKING:
    from sltproof.reader.notions.interpreter import Interpreter

Kind = Literal["hypothesis", "definition", "convention"]


class NotUnderstood(Exception):
    """The words were parsed, but they have no meaning for the things that they are said of."""


class Thing(NamedTuple):
    """The general value of something: `X_i(ω)` for a sample, `f(x)` for a function."""

    term: Term
    over: tuple[Index, ...] = ()
    arguments: tuple[Index, ...] = ()
    axes: tuple[Term, ...] = ()
    symbol: Symbol | None = None
    tuple_of: object = None  # shared by the members of one pair, as in `(x_i, y_i)`
    metric: Term | None = None  # of a metric space

    @property
    def is_random(self) -> bool:
        return OMEGA in self.term.free

    @property
    def is_set(self) -> bool:
        return is_set(self.term.type)

    @property
    def distance(self) -> Term:
        if self.metric is None:
            raise NotUnderstood("its distance has no name")
        return self.metric

    @property
    def element(self) -> Term:
        """The random element that it is."""
        return lam(OMEGA, self.term)

    @property
    def function(self) -> tuple[Term, Term]:
        """The domain and the function, for a function of one argument or a sequence."""
        parameters = self.arguments or self.over
        if len(parameters) != 1:
            raise NotUnderstood("this is only understood of a function of one argument")
        return parameters[0].domain, lam(parameters[0].variable, self.term)

    @property
    def family(self) -> tuple[Term, Term]:
        """The index set, and the random element at each index."""
        if len(self.over) == 1:
            return self.over[0].domain, lam(self.over[0].variable, self.element)
        raise NotUnderstood("this is only understood of a family with one index")

    @property
    def whole(self) -> Term:
        """One random element that holds every member."""
        value = self.term
        for variable, domain in reversed(self.over):
            value = op("restrict", domain, lam(variable, value))
        return lam(OMEGA, value)

    def valued(self, term: Term) -> Thing:
        return Thing(term, self.over, self.arguments)


class Said(NamedTuple):
    """A statement in which the outcome, and the variables of `over`, are still free."""

    term: Term
    over: tuple[Index, ...] = ()
    kind: Kind = "hypothesis"
    subjects: frozenset[Var] = frozenset()  # the symbols whose declaration it is part of
    # True if it can be met whatever the other symbols in it are, as a definition can.
    conservative: bool = False

    @property
    def closed(self) -> Term:
        return for_all(self.over, almost_surely(self.term))


def is_set(type_: Type) -> bool:
    return type_.is_function and type_.codomain == BOOL


def running(hint: str, domain: Term, *avoid: Term) -> Index:
    if not is_set(domain.type):
        raise NotUnderstood("this is only understood of a set")
    return Index(fresh(hint, domain.type.domain, domain, *avoid), domain)


def member_of(set_: Thing) -> Thing:
    """The general member of a set. A member of a class of functions is taken at an argument."""
    index = running("x", set_.term)
    return Thing(index.variable, (*set_.over, index), axes=set_.axes)


def coordinate_of(vector: Thing) -> Thing:
    if not vector.axes:
        raise NotUnderstood("its dimension is not known")
    index = running("j", vector.axes[0], vector.term)
    return Thing(vector.term(index.variable), (*vector.over, index), vector.arguments)


def scalar_of(thing: Thing) -> Thing:
    """The numbers that a thing is made of."""
    return thing if thing.term.type == REAL else coordinate_of(thing)


def aligned(thing: Thing, other: Thing) -> Term:
    """The value of `other`, at the subscripts of `thing`."""
    pairs = zip(other.over, thing.over, strict=False)
    return substitute(other.term, {theirs.variable: ours.variable for theirs, ours in pairs})


def at_first_index(thing: Thing) -> Thing:
    """One member of a family, to stand for all where they have one law."""
    lows = {variable: extent(domain).lower for variable, domain in thing.over}
    if not all(lows.values()):
        raise NotUnderstood("the range of its index is not known")
    term = substitute(thing.term, {variable: ends[0].value for variable, ends in lows.items()})
    return Thing(term, (), thing.arguments)


def paired(values: Iterable[Term]) -> Term:
    return reduce(lambda first, second: op("pair", first, second), values)


def as_tuples(things: Sequence[Thing]) -> list[Thing]:
    """The things, with the members of each pair made one."""
    groups: dict[object, list[Thing]] = {}
    for at, thing in enumerate(things):
        groups.setdefault(thing.tuple_of or at, []).append(thing)
    return [
        first._replace(term=paired(aligned(first, thing) for thing in (first, *rest)))
        for first, *rest in groups.values()
    ]


Statements: TypeAlias = Iterable[Term | Said]
Meaning: TypeAlias = Callable[..., Statements]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# Each takes the interpreter, then one thing or all of them, then the quality's own arguments.
OF_EACH: dict[str, Meaning] = {}
OF_ALL: dict[str, Meaning] = {}
# Each gives the thing that an attribute of a thing is.
ATTRIBUTES: dict[str, Callable[[Interpreter, Thing], Thing]] = {}
# Values in words. Each takes the interpreter, then its own arguments.
DERIVED: dict[str, Callable[..., Term | Thing]] = {}


def entry(table: dict[str, Any], name: str) -> Callable[[_Function], _Function]:
    def register(meaning: _Function) -> _Function:
        table[name] = meaning
        return meaning

    return register
