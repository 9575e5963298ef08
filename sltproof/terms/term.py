"""The immutable typed tree.

Terms are kept beta-normal, and bound variables are nameless. Two terms are `==` when they
agree up to bound names, eta, and the order of the arguments of a commutative operator. Each
node carries a digest of that shape, so comparing and hashing cost the same at any size and
give the same result in every process. Nothing is simplified on construction: `x / x` keeps its
denominator, and with it the condition that `x` is not zero.

A search builds the same terms over and over, so each spelling is built once and given a serial
number, and the results of substitution are remembered by those numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from hashlib import blake2b
from itertools import count
from operator import attrgetter
from typing import Any, Self, TypeAlias, TypeVar

from flint import fmpq

from sltproof.terms.types import BOOL, REAL, IllTyped, Type, replace_sorts

COMMUTATIVE = frozenset({"add", "mul", "and", "or", "max", "min", "eq"})
Operand: TypeAlias = "Term | int | fmpq"
_NO_VARIABLES: frozenset[Var] = frozenset()

# Shared parts let a few definitions spell a tree that no walk would ever finish.
MOST_SYMBOLS = 100_000

_AnyTerm = TypeVar("_AnyTerm", bound="Term")
_MOST_REMEMBERED = 1 << 18
_serials, _serial = count(), attrgetter("serial")
_remembered: dict[object, Any] = {}


class Oversized(OverflowError):
    """A term would pass `MOST_SYMBOLS`."""


def _remember(key: object, term: _AnyTerm) -> _AnyTerm:
    # A serial number is never given twice, so forgetting costs only time.
    if len(_remembered) >= _MOST_REMEMBERED:
        _remembered.clear()
    _remembered[key] = term
    return term


@cache
def _label(kind: str, name: object, type_: Type) -> bytes:
    return blake2b(repr((kind, name, _spelled(type_))).encode(), digest_size=16).digest()


def _spelled(type_: Type) -> tuple[object, ...]:
    return (type_.kind, type_.name, *map(_spelled, type_.parts))


class Term:
    """Arithmetic, `<=`, `&`, `|`, `~` and calls build terms; `==` compares them."""

    __slots__ = ("type", "children", "digest", "serial", "free", "reach", "size", "_hash")
    type: Type
    children: tuple[Term, ...]
    digest: bytes
    serial: int  # unlike the digest, it tells apart bound names and orders of operands
    free: frozenset[Var]
    reach: int  # how many enclosing binders this term refers to
    size: int
    _hash: int

    @classmethod
    def _made(cls, type_: Type, shape: bytes, children: tuple[Term, ...] = ()) -> Self:
        free, reach, size = _NO_VARIABLES, 0, 1
        for child in children:
            if not child.free <= free:
                free = child.free if free <= child.free else free | child.free
            if child.reach > reach:
                reach = child.reach
            size += child.size
        if size > MOST_SYMBOLS:
            raise Oversized(f"written out, this is past the limit of {MOST_SYMBOLS} symbols")
        term = object.__new__(cls)
        term.type, term.children, term.serial = type_, children, next(_serials)
        term.free, term.reach, term.size = free, reach, size
        term.digest = blake2b(shape, digest_size=16).digest()
        term._hash = int.from_bytes(term.digest[:7])
        return term

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.digest == other.digest

    def __hash__(self) -> int:
        return self._hash

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value; compare it with None, or prove it")

    def __call__(self, *arguments: Operand) -> Term:
        result = self
        for argument in arguments:
            result = _apply(result, as_term(argument))
        return result

    def __add__(self, other: Operand) -> Term:
        return _infix("add", REAL, REAL, self, other)

    def __radd__(self, other: Operand) -> Term:
        return as_term(other) + self

    def __mul__(self, other: Operand) -> Term:
        return _infix("mul", REAL, REAL, self, other)

    def __rmul__(self, other: Operand) -> Term:
        return as_term(other) * self

    def __neg__(self) -> Term:
        return Num(-self.value) if isinstance(self, Num) else -1 * self

    def __sub__(self, other: Operand) -> Term:
        return self + -as_term(other)

    def __rsub__(self, other: Operand) -> Term:
        return as_term(other) - self

    def __pow__(self, other: Operand) -> Term:
        return _infix("pow", REAL, REAL, self, other)

    def __rpow__(self, other: Operand) -> Term:
        return as_term(other) ** self

    def __truediv__(self, other: Operand) -> Term:
        divisor = as_term(other)
        if isinstance(self, Num) and isinstance(divisor, Num) and divisor.value != 0:
            return Num(self.value / divisor.value)
        return self * divisor**-1

    def __rtruediv__(self, other: Operand) -> Term:
        return as_term(other) / self

    def __le__(self, other: Operand) -> Term:
        return _infix("le", REAL, BOOL, self, other)

    def __lt__(self, other: Operand) -> Term:
        return _infix("lt", REAL, BOOL, self, other)

    def __ge__(self, other: Operand) -> Term:
        return _infix("le", REAL, BOOL, other, self)

    def __gt__(self, other: Operand) -> Term:
        return _infix("lt", REAL, BOOL, other, self)

    def __and__(self, other: Term) -> Term:
        return _infix("and", BOOL, BOOL, self, other)

    def __or__(self, other: Term) -> Term:
        return _infix("or", BOOL, BOOL, self, other)

    def __invert__(self) -> Term:
        return _infix("not", BOOL, BOOL, self)


class Num(Term):
    __slots__ = __match_args__ = ("value",)
    value: fmpq

    def __new__(cls, value: int | fmpq) -> Num:
        term: Num | None = _remembered.get(key := (Num, value.numerator, value.denominator))
        if term is None:
            term = cls._made(REAL, b"number " + str(fmpq(value)).encode())
            term.value = fmpq(value)
            _remember(key, term)
        return term

    def __reduce__(self) -> tuple[Any, ...]:
        return Num, (self.value,)

    def __repr__(self) -> str:
        return str(self.value)


class Var(Term):
    """A free symbol. Names that start with `%` belong to `fresh`."""

    __slots__ = __match_args__ = ("name",)
    name: str

    def __new__(cls, name: str, type_: Type = REAL) -> Var:
        term: Var | None = _remembered.get(key := (Var, name, type_))
        if term is None:
            term = cls._made(type_, _label("variable", name, type_))
            term.name, term.free = name, frozenset((term,))
            _remember(key, term)
        return term

    @property
    def is_made_up(self) -> bool:
        """Whether the program named it, and not an author."""
        return self.name.startswith("%")

    @property
    def hint(self) -> str:
        """The name without what `fresh` added to it."""
        return self.name.partition(":")[2] if self.is_made_up else self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return Var, (self.name, self.type)

    def __repr__(self) -> str:
        return self.name


class Bound(Term):
    """A de Bruijn index. Code outside this package opens binders instead of meeting one."""

    __slots__ = __match_args__ = ("index",)
    index: int

    def __new__(cls, index: int, type_: Type) -> Bound:
        term: Bound | None = _remembered.get(key := (Bound, index, type_))
        if term is None:
            term = cls._made(type_, _label("bound", index, type_))
            term.index, term.reach = index, index + 1
            _remember(key, term)
        return term

    def __reduce__(self) -> tuple[Any, ...]:
        return Bound, (self.index, self.type)

    def __repr__(self) -> str:
        return f"#{self.index}"


class App(Term):
    """A symbol or operator applied to an argument. Build one by calling the function."""

    __slots__ = __match_args__ = ("function", "argument")
    function: Term
    argument: Term

    def __new__(cls, function: Term, argument: Term) -> App:
        term: App | None = _remembered.get(key := (App, function.serial, argument.serial))
        if term is None:
            shape = b"apply" + function.digest + argument.digest
            term = cls._made(function.type.codomain, shape, (function, argument))
            term.function, term.argument = function, argument
            _remember(key, term)
        return term

    def __reduce__(self) -> tuple[Any, ...]:
        return App, self.children

    def __repr__(self) -> str:
        return f"{self.function}({self.argument})"


class Lam(Term):
    """A function. `hint` is the name to print for its variable, and has no meaning."""

    __slots__ = __match_args__ = ("body", "hint")
    body: Term
    hint: str

    def __new__(cls, domain: Type, body: Term, hint: str) -> Lam:
        term: Lam | None = _remembered.get(key := (Lam, domain, body.serial, hint))
        if term is None:
            type_ = Type("function", (domain, body.type))
            term = cls._made(type_, _label("lambda", "", domain) + body.digest, (body,))
            term.body, term.hint, term.reach = body, hint, max(body.reach - 1, 0)
            match body:
                case App(function, Bound(0)) if not _refers_to(function, 0):
                    contracted = _shift(function, -1)
                    term.digest, term._hash = contracted.digest, contracted._hash
            _remember(key, term)
        return term

    def __reduce__(self) -> tuple[Any, ...]:
        return Lam, (self.type.domain, self.body, self.hint)

    def __repr__(self) -> str:
        return f"(λ{self.hint}. {self(Var(self.hint, self.type.domain))})"


class Op(Term):
    """An operator of the theory with all its arguments. Build one with `theory.op`."""

    __slots__ = __match_args__ = ("name", "args")
    name: str
    args: tuple[Term, ...]

    def __new__(cls, name: str, args: tuple[Term, ...], type_: Type) -> Op:
        term: Op | None = _remembered.get(key := (Op, name, type_, *map(_serial, args)))
        if term is None:
            digests = [arg.digest for arg in args]
            if name in COMMUTATIVE:
                digests.sort()
            term = cls._made(type_, _label("operator", name, type_) + b"".join(digests), args)
            term.name, term.args = name, args
            _remember(key, term)
        return term

    def __reduce__(self) -> tuple[Any, ...]:
        return Op, (self.name, self.args, self.type)

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(map(repr, self.args))})"


def as_term(operand: Operand) -> Term:
    return operand if isinstance(operand, Term) else Num(operand)


def _infix(name: str, takes: Type, gives: Type, *operands: Operand) -> Term:
    args: list[Term] = []
    for term in map(as_term, operands):
        if term.type != takes:
            raise IllTyped(f"{name} takes {takes}, not {term.type}")
        nested = name in COMMUTATIVE and isinstance(term, Op) and term.name == name
        args.extend(term.children if nested else (term,))
    return Op(name, tuple(args), gives)


def _rebuild(term: Term, change: Callable[[Term, int], Term], depth: int) -> Term:
    """`term` with `change` applied to each child, which is told how many binders enclose it."""
    if isinstance(term, Op):
        return Op(term.name, tuple([change(arg, depth) for arg in term.args]), term.type)
    if isinstance(term, App):
        return _apply(change(term.function, depth), change(term.argument, depth))
    if isinstance(term, Lam):
        return Lam(term.type.domain, change(term.body, depth + 1), term.hint)
    return term


def _refers_to(term: Term, index: int) -> bool:
    if term.reach <= index:
        return False
    if isinstance(term, Bound):
        return term.index == index
    return any(_refers_to(child, index + isinstance(term, Lam)) for child in term.children)


def _shift(term: Term, by: int, depth: int = 0) -> Term:
    """Renumber what `term` refers to beyond `depth` binders."""
    if term.reach <= depth or not by:
        return term
    if isinstance(term, Bound):
        return Bound(term.index + by, term.type)
    known: Term | None = _remembered.get(key := (_shift, term.serial, by, depth))
    if known is not None:
        return known
    return _remember(key, _rebuild(term, lambda part, d: _shift(part, by, d), depth))


def _apply(function: Term, argument: Term) -> Term:
    known: Term | None = _remembered.get(key := (_apply, function.serial, argument.serial))
    if known is not None:
        return known
    if not function.type.is_function or function.type.domain != argument.type:
        raise IllTyped(f"cannot apply {function.type} to {argument.type}")
    if not isinstance(function, Lam):
        return _remember(key, App(function, argument))

    def walk(part: Term, depth: int) -> Term:
        if part.reach <= depth:
            return part
        if isinstance(part, Bound):
            if part.index == depth:
                return _shift(argument, depth)
            return Bound(part.index - 1, part.type)
        known: Term | None = _remembered.get(key := (_apply, part.serial, argument.serial, depth))
        return _remember(key, _rebuild(part, walk, depth)) if known is None else known

    return _remember(key, walk(function.body, 0))


def substitute(term: Term, values: Mapping[Var, Term]) -> Term:
    """Replace free symbols, all at once. Nothing can be captured."""
    for variable, value in values.items():
        if variable.type != value.type:
            raise IllTyped(f"{variable} is {variable.type}, not {value.type}")
    if term.free.isdisjoint(replaced := frozenset(values)):
        return term
    change = (*map(_serial, values), *map(_serial, values.values()))

    def walk(part: Term, depth: int) -> Term:
        if replaced.isdisjoint(part.free):
            return part
        if isinstance(part, Var):
            return _shift(values[part], depth)
        known: Term | None = _remembered.get(key := (substitute, part.serial, change, depth))
        return _remember(key, _rebuild(part, walk, depth)) if known is None else known

    return walk(term, 0)


def replace(term: Term, old: Term, new: Term) -> Term:
    """Replace each occurrence of the subterm `old`, under binders too."""
    if old.type != new.type:
        raise IllTyped(f"{old} is {old.type}, not {new.type}")

    def walk(part: Term, depth: int) -> Term:
        if part == old:
            return new
        return _rebuild(part, walk, depth) if old.free <= part.free else part

    return walk(term, 0)


def lam(variable: Var, body: Operand) -> Lam:
    """The function that sends `variable` to `body`."""
    bound = substitute(as_term(body), {variable: Bound(0, variable.type)})
    return Lam(variable.type, bound, variable.hint)


def retype(term: Term, sorts: Mapping[Type, Type]) -> Term:
    """Replace sorts by types throughout."""
    known: Term | None = _remembered.get(key := (retype, term.serial, *sorts.items()))
    if known is not None:
        return known
    type_ = replace_sorts(term.type, sorts)
    match term:
        case Var(name):
            term = Var(name, type_)
        case Bound(index):
            term = Bound(index, type_)
        case App(function, argument):
            term = App(retype(function, sorts), retype(argument, sorts))
        case Lam(body, hint):
            term = Lam(type_.domain, retype(body, sorts), hint)
        case Op(name, args):
            term = Op(name, tuple(retype(arg, sorts) for arg in args), type_)
    return _remember(key, term)


def fresh(hint: str, type_: Type, *avoid: Term) -> Var:
    """A symbol that is free in none of `avoid`. The same arguments give the same symbol."""
    taken = {variable.name for term in avoid for variable in term.free}
    number = 0
    while f"%{number}:{hint}" in taken:
        number += 1
    return Var(f"%{number}:{hint}", type_)


def open_function(function: Term, *avoid: Term) -> tuple[Var, Term]:
    """A fresh argument for `function`, and its value there. This is how to go under a binder."""
    hint = function.hint if isinstance(function, Lam) else "x"
    variable = fresh(hint, function.type.domain, function, *avoid)
    return variable, function(variable)


def map_children(term: Term, change: Callable[[Term], Term]) -> Term:
    """Apply `change` one level down; a lambda is opened first, so it sees no loose index."""
    if isinstance(term, Lam):
        variable, body = open_function(term)
        return lam(variable, change(body))
    return _rebuild(term, lambda child, _: change(child), 0)


def spine(term: Term) -> tuple[Term, tuple[Term, ...]]:
    """The head and the arguments of `f(a)(b)…`."""
    arguments: list[Term] = []
    while isinstance(term, App):
        arguments.append(term.argument)
        term = term.function
    return term, tuple(reversed(arguments))


def subterms(term: Term) -> Iterator[Term]:
    """Every subterm, parents first. Those under a binder may have `reach` above zero."""
    stack = [term]
    while stack:
        part = stack.pop()
        yield part
        stack.extend(reversed(part.children))


def is_op(term: Term, *names: str) -> bool:
    return isinstance(term, Op) and term.name in names
