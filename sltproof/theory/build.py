"""Short ways to write terms, and to take statements apart."""

from __future__ import annotations

from collections.abc import Iterable

from flint import fmpq

from sltproof.terms import (
    OUTCOME,
    REAL,
    Lam,
    Num,
    Op,
    Operand,
    Term,
    Type,
    Var,
    as_term,
    fresh,
    lam,
    open_function,
)
from sltproof.theory.signatures import op

TRUE, FALSE, PI = op("true"), op("false"), op("pi")
ZERO, ONE, HALF = Num(0), Num(1), Num(fmpq(1, 2))

# Each order with its sides exchanged, and each order denied.
CONVERSE = {"le": "ge", "lt": "gt", "ge": "le", "gt": "lt"}
OPPOSITE = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le"}


def universe(type_: Type) -> Term:
    """The set of all values of a type."""
    return Lam(type_, TRUE, "ω" if type_ == OUTCOME else "x")


REALS, OUTCOMES = universe(REAL), universe(OUTCOME)


def eq(left: Operand, right: Operand) -> Term:
    return op("eq", left, right)


def exp(exponent: Operand) -> Term:
    return op("exp", exponent)


def log(argument: Operand) -> Term:
    return op("log", argument)


def sqrt(argument: Operand) -> Term:
    return as_term(argument) ** HALF


def implies(condition: Term, consequence: Term) -> Term:
    return consequence if condition == TRUE else op("implies", condition, consequence)


def _joined(name: str, neutral: Term, parts: Iterable[Term]) -> Term:
    kept = [part for whole in parts for part in operands(name, whole) if part != neutral]
    return op(name, *kept) if len(kept) > 1 else kept[0] if kept else neutral


def all_of(statements: Iterable[Term]) -> Term:
    return _joined("and", TRUE, statements)


def any_of(statements: Iterable[Term]) -> Term:
    return _joined("or", FALSE, statements)


def total(terms: Iterable[Term]) -> Term:
    return _joined("add", ZERO, terms)


def product(terms: Iterable[Term]) -> Term:
    return _joined("mul", ONE, terms)


def operands(name: str, term: Term) -> list[Term]:
    """The operands of a nested `and`, `or`, `add` or `mul`; any other term is its own."""
    if isinstance(term, Op) and term.name == name:
        return [part for arg in term.args for part in operands(name, arg)]
    return [term]


def conjuncts(statement: Term) -> list[Term]:
    return [part for part in operands("and", statement) if part != TRUE]


def bind(name: str, variable: Var, domain: Term, body: Operand) -> Term:
    """`bind("sum", i, S, a(i))` is the sum of `a(i)` over `i` in `S`."""
    return op(name, domain, lam(variable, body))


def forall(variable: Var, domain: Term, body: Term) -> Term:
    return bind("forall", variable, domain, body)


def exists(variable: Var, domain: Term, body: Term) -> Term:
    return bind("exists", variable, domain, body)


def open_binder(binder: Term, *avoid: Term) -> tuple[Var, Term, Term]:
    """A fresh variable for a binder, the statement that it is in the set, and the body."""
    domain, function = binder.children
    variable, body = open_function(function, domain, *avoid)
    return variable, domain(variable), body


def integer_range(low: Operand | None, high: Operand | None) -> Term:
    """The integers from `low` to `high`; `None` leaves an end unbounded."""
    between = interval(low, high)
    index = fresh("i", REAL, between)
    return lam(index, all_of([op("integer", index), between(index)]))


def are_integers(*numbers: Term) -> Term:
    return op("and", *(op("integer", number) for number in numbers))


def interval(
    low: Operand | None, high: Operand | None, *, open_low: bool = False, open_high: bool = False
) -> Term:
    ends = [as_term(end) for end in (low, high) if end is not None]
    point = fresh("x", REAL, *ends)
    above = TRUE if low is None else op("lt" if open_low else "le", low, point)
    below = TRUE if high is None else op("lt" if open_high else "le", point, high)
    return lam(point, all_of([above, below]))


def listed_set(*members: Operand) -> Term:
    terms = list(map(as_term, members))
    point = fresh("x", terms[0].type, *terms)
    return lam(point, any_of(eq(point, member) for member in terms))
