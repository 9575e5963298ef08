"""Hypotheses that are met by giving a symbol its value: equations, recursions and minimisers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from flint import fmpq

from sltproof.models.derivatives import never_jumps
from sltproof.models.draft import Condition, Draft
from sltproof.models.identities import seems_an_identity
from sltproof.models.listing import lister
from sltproof.models.memory import remembered
from sltproof.models.operators import is_number
from sltproof.models.solving import closed_root, solutions
from sltproof.models.syntax import (
    Clause,
    Scope,
    abstracted,
    internal,
    is_local,
    local,
    offset_form,
    opened,
    outside_binders,
    parameters,
    symbols_of,
    uses,
)
from sltproof.terms import (
    REAL,
    Num,
    Op,
    Term,
    Var,
    is_op,
    lam,
    replace,
    spine,
    substitute,
    subterms,
)
from sltproof.theory.build import TRUE, ZERO, all_of, eq, implies
from sltproof.theory.sets import extent, extent_of
from sltproof.theory.signatures import op

_PARTIAL = ("pow", "log", "factorial", "binomial")


@dataclass(frozen=True)
class Pattern:
    """The arguments of a symbol in a clause, matched against general parameters."""

    values: dict[Var, Term]  # of the clause's variables that are arguments
    guard: Term  # when the clause speaks of the parameters; perhaps more often than that
    is_general: bool  # no argument is fixed
    is_exact: bool  # every argument is fixed or a variable of its own


def pattern(clause: Clause, arguments: tuple[Term, ...], general: list[Var]) -> Pattern:
    values: dict[Var, Term] = {}
    fixed: list[Term] = []
    is_exact = True
    for argument, parameter in zip(arguments, general, strict=False):
        core, offset = offset_form(argument) if argument.type == REAL else (argument, fmpq(0))
        if isinstance(core, Var) and core in clause.variables and core not in values:
            values[core] = parameter if offset == 0 else parameter - Num(offset)
        elif not any(map(is_local, argument.free)):
            fixed.append(eq(parameter, argument))
        else:
            is_exact = False
    others = set(clause.variables) - set(values)
    parts = [part if v is None else part(v) for v, part in clause.prefix]
    known = [substitute(part, values) for part in parts if part.free.isdisjoint(others)]
    return Pattern(values, all_of([*known, *fixed]), not fixed, is_exact)


@dataclass(frozen=True)
class Case:
    """One equation for a symbol."""

    condition: Condition
    target: Term
    value: Term
    leaves: Term = TRUE  # what must still hold for the hypothesis to follow

    @property
    def symbol(self) -> Var:
        head = spine(self.target)[0]
        assert isinstance(head, Var)
        return head

    def matched(self) -> Pattern | None:
        return _matched(self.condition.clause, self.target, self.value)


@remembered
def _matched(clause: Clause, target: Term, value: Term) -> Pattern | None:
    head, arguments = spine(target)
    found = pattern(clause, arguments, parameters(head.type))
    is_closed = value.free & set(clause.variables) <= found.values.keys()
    return found if found.is_exact and is_closed else None


def _is_free(draft: Draft, target: Term, condition: Condition) -> bool:
    head = spine(target)[0]
    return head in symbols_of(condition.clause.body) and head not in draft.recursions


def stated(draft: Draft) -> Iterator[Case]:
    for condition in draft.conditions:
        match condition.clause.body:
            case Op("eq", (left, right)):
                for target, value in ((left, right), (right, left)):
                    if _is_free(draft, target, condition):
                        yield Case(condition, target, value)
            case Op("minimizes", (domain, function, best)) if _is_free(draft, best, condition):
                if lister(domain) and spine(best)[0] not in domain.free | function.free:
                    first = internal("minimizer", best.type, domain, function)
                    yield Case(condition, best, first, _has_value(domain, function, first))


def _has_value(domain: Term, function: Term, first: Term) -> Term:
    return op("nonempty", domain) & is_number(function(first))


def _solved(draft: Draft) -> Iterator[Case]:
    integers = _integers(draft)
    for condition in draft.conditions:
        match condition.clause.body:
            case Op("eq", (left, right)) as equation if left.type == REAL:
                found = [
                    (target, solution)
                    for target in reversed(outside_binders(equation))
                    if target.type == REAL and target not in integers
                    if _is_free(draft, target, condition)
                    for solution in solutions(left, right, target)[:1]
                ]
                # What is merely added can be solved for with no division.
                for target, solution in sorted(
                    found, key=lambda f: not isinstance(f[1].slope, Num)
                ):
                    leaves = all_of([solution.valid, is_number(solution.value)])
                    yield Case(condition, target, solution.value, leaves)


def _implicit(draft: Draft) -> Iterator[Case]:
    """An equation in which a number occurs several times may still have a root."""
    integers = _integers(draft)
    for condition in draft.conditions:
        match condition.clause.body:
            case Op("eq", (left, right)) as equation if left.type == REAL:
                if seems_an_identity(equation):  # it has no root to single out
                    continue
                targets = [part for part in outside_binders(equation) if part.type == REAL]
                newest: dict[Term, int] = {symbol: k for k, symbol in enumerate(draft.symbols())}
                free = [t for t in targets if t not in integers and _is_free(draft, t, condition)]
                for target in sorted(free, key=lambda t: -newest.get(spine(t)[0], 0)):
                    if (root := _root(left - right, target)) is not None:
                        yield Case(condition, target, root, is_number(root))


@remembered
def _root(difference: Term, target: Term) -> Term | None:
    x = local("x", REAL, difference)
    excess = replace(difference, target, x)
    if spine(target)[0] in excess.free:
        return None
    root = closed_root(excess, x)
    if root is None and never_jumps(excess, x):
        return internal("root", REAL, lam(x, excess))
    return root


def _integers(draft: Draft) -> set[Term]:
    bodies = (condition.clause.body for condition in draft.conditions)
    return {body.children[0] for body in bodies if is_op(body, "integer")}


def use_an_equation(draft: Draft) -> bool:
    return _define_by(draft, list(stated(draft)))


def solve_an_equation(draft: Draft) -> bool:
    return _define_by(draft, [c for c in _solved(draft) if c.symbol not in c.value.free])


def find_a_root(draft: Draft) -> bool:
    return _define_by(draft, list(_implicit(draft)))


def _define_by(draft: Draft, cases: list[Case]) -> bool:
    for case in cases:
        found = case.matched()
        if found is None or not found.is_general or case.symbol in found.guard.free:
            continue
        if case.symbol in case.value.free and not _descends(case, found):
            continue
        others = [
            other
            for other in cases
            if other.symbol == case.symbol
            and other.condition is not case.condition
            and other.target.type == case.target.type
            and case.symbol not in other.value.free
            and (matched := other.matched()) is not None
            and case.symbol not in matched.guard.free
            and (case.symbol not in case.value.free or not _at_some_index(other))
        ]
        distinct = {id(other.condition): other for other in others}.values()
        _define(draft, [case, *distinct] if found.guard != TRUE else [case])
        return True
    return False


def _at_some_index(case: Case) -> bool:
    """Whether it speaks of a term that could be anywhere in the sequence, unlike a base case."""
    arguments = spine(case.target)[1]
    return bool(arguments and symbols_of(arguments[0]) and symbols_of(case.value))


def _define(draft: Draft, cases: list[Case]) -> None:
    """Earlier cases take priority, so a later one must agree with them where they overlap."""
    symbol = cases[0].symbol
    general = parameters(symbol.type)[: len(spine(cases[0].target)[1])]
    recursive = symbol in cases[0].value.free
    branches: list[tuple[Term, Term]] = []
    for case in cases:
        found, clause = case.matched(), case.condition.clause
        assert found is not None
        here = dict(zip(general, spine(case.target)[1], strict=True))
        clashes = [implies(substitute(guard, here), clause.body) for guard, _ in branches]
        draft.exchange(case.condition, [clause.closing(all_of([case.leaves, *clashes]))])
        if case.leaves == TRUE and all(v is None or lister(part) for v, part in clause.prefix):
            for part in _may_be_undefined(case.value):
                sensible = (
                    clause.closing(is_number(part)) if part.free & {*clause.variables} else None
                )
                draft.assume(
                    is_number(part) if sensible is None else sensible,
                    case.condition.origin,
                    waivable=True,
                )
        branches.append((found.guard, substitute(case.value, found.values)))
    vector = not recursive and _is_vector(draft, symbol, len(general))
    if len(cases) == 1 and not recursive and not vector:
        body = branches[0][1]
    else:
        fallback = draft.new_fallback(symbol)
        body = ZERO if vector else fallback(*general)
        for guard, value in reversed(branches):
            body = op("ite", guard, value, body)
    if recursive:
        draft.recursions[symbol] = abstracted(general, body)
    else:
        draft.define(symbol, abstracted(general, body))


@remembered
def _may_be_undefined(value: Term) -> list[Term]:
    if is_op(value, "add", "mul", "exp", "abs", "max", "min"):
        return [part for child in value.children for part in _may_be_undefined(child)]
    partial = any(is_op(part, *_PARTIAL) and not _is_whole_power(part) for part in subterms(value))
    return [value] if partial and value.type == REAL else []


def _is_whole_power(term: Term) -> bool:
    exponent = term.children[-1]
    is_whole = isinstance(exponent, Num) and exponent.value.q == 1 and exponent.value >= 0
    return is_op(term, "pow") and bool(is_whole)


def _is_vector(draft: Draft, symbol: Var, arity: int) -> bool:
    """Whether the last parameter is a coordinate, off whose range the symbol must be zero."""
    for condition in draft.conditions:
        match condition.clause.body:
            case Op("vector", (_, x)) if spine(x)[0] == symbol:
                return len(spine(x)[1]) + 1 == arity
    return False


def _descends(case: Case, found: Pattern) -> bool:
    """Whether the equation defines each term of a sequence from earlier ones."""
    arguments = spine(case.target)[1]
    if not arguments or arguments[0].type != REAL:
        return False
    counter = offset_form(arguments[0])[0]
    if not isinstance(counter, Var) or counter not in found.values:
        return False
    range_ = extent_of(counter, case.condition.clause.guard)
    starts = any(end.value.free.isdisjoint(found.values) for end in range_.lower)
    drops = [_drop(arguments[0], *use) for use in uses(case.value, case.symbol)]
    return starts and all(drop is not None and drop >= 1 for drop in drops)


def _drop(index: Term, arguments: tuple[Term, ...], scope: Scope) -> fmpq | None:
    """How far, at least, the first of `arguments` lies below `index`."""
    if not arguments:
        return None
    (core, offset), (other, shift) = offset_form(index), offset_form(arguments[0])
    if core == other:
        return offset - shift
    for variable, domain in scope:
        if variable == other and domain is not None:
            for end in extent(domain).upper:
                if (drop := _drop(index, (end.value,), scope)) is not None:
                    return drop - shift + (1 if end.strict and extent(domain).integer else 0)
    return None


def well_founded(recursions: dict[Var, Term]) -> bool:
    """Inlining may have tied recursions together. No chain of uses may come back to its index."""
    level: dict[Var, set[Var]] = {symbol: set() for symbol in recursions}
    for symbol, meaning in recursions.items():
        index, body = opened(meaning)
        for other in body.free & recursions.keys():
            drops = [_drop(index, *use) for use in uses(body, other)]
            if any(drop is None or drop < 0 for drop in drops):
                if other == symbol or recursions[other].free & recursions.keys() - {other}:
                    return False
            elif any(drop is not None and drop < 1 for drop in drops):
                level[symbol].add(other)
    while ready := [symbol for symbol, needs in level.items() if needs.isdisjoint(level)]:
        level = {symbol: needs for symbol, needs in level.items() if symbol not in ready}
    return not level
