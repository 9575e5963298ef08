"""From sympy expressions to terms. The outcome, hidden in sympy, is put in here."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import combinations

import sympy
from flint import fmpq
from sympy.core.function import AppliedUndef

from sltproof.symbolic.assumptions import declarations
from sltproof.symbolic.nodes import (
    NATIVE,
    Application,
    Expression,
    Function,
    Holds,
    Named,
    NotExpressible,
    OfOutcome,
    Operator,
    Root,
    Variable,
    Verbatim,
    arguments_before_outcome,
    checked,
)
from sltproof.terms import (
    BOOL,
    OUTCOME,
    REAL,
    App,
    IllTyped,
    Lam,
    Num,
    Op,
    Term,
    Var,
    fresh,
    function_type,
    lam,
    substitute,
)
from sltproof.theory import build
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import SIGNATURES, op

# Every random symbol is read at this outcome, which the nearest E or P then binds.
AMBIENT = Var("ω", OUTCOME)

_NAMES = {native: name for name, native in NATIVE.items()}
_CONSTANTS = {
    sympy.true: build.TRUE, sympy.false: build.FALSE, sympy.pi: build.PI, sympy.E: build.exp(1),
    sympy.Reals: build.REALS, sympy.Integers: build.integer_range(None, None),
    sympy.Naturals: build.integer_range(1, None), sympy.Naturals0: build.integer_range(0, None),
}  # fmt: skip
_DIGITS_OF_A_FLOAT = 15


def to_term(expression: Expression, *, hide_outcome: bool = True) -> Term:
    """The term for `expression`.

    A statement about random quantities is made to hold almost surely, and a random quantity
    becomes a function of the outcome. Without `hide_outcome`, `AMBIENT` stays free instead.
    """
    try:
        term = _convert(checked(expression))
    except IllTyped as error:
        raise NotExpressible(f"{expression} is not well formed: {error}") from None
    if not hide_outcome or AMBIENT not in term.free:
        return term
    return _almost_surely(term) if term.type == BOOL else lam(AMBIENT, term)


def to_value(expression: Expression, outcome_position: int | None) -> Term:
    """`expression` as a function that takes the outcome after so many other arguments."""
    return _lift(to_term(expression, hide_outcome=False), outcome_position)


def to_problem(claim: Expression, given: Iterable[Expression] = ()) -> Problem:
    """Does `claim` follow from `given` and from the sympy assumptions on their symbols?"""
    statements = [checked(statement) for statement in (*given, claim)]
    terms = [to_term(statement) for statement in statements]
    for statement, term in zip(statements, terms, strict=True):
        if term.type != BOOL:
            raise NotExpressible(f"{statement} is not a statement; write a relation such as a <= b")
    free = frozenset().union(*(term.free for term in terms))
    whole = sympy.Tuple(*statements)
    _refuse_namesakes(whole)
    declared = [to_term(fact) for fact in declarations(whole)]
    hypotheses = [fact for fact in declared if fact.free <= free] + terms[:-1]
    return Problem(tuple(build.conjuncts(build.all_of(hypotheses))), terms[-1])


def _refuse_namesakes(whole: Expression) -> None:
    """sympy tells symbols apart by their assumptions too, and a term does not."""
    symbols = sorted(whole.atoms(sympy.Symbol), key=lambda symbol: symbol.name)
    for one, other in combinations(symbols, 2):
        if one.name == other.name and symbol_term(one) == symbol_term(other):
            raise NotExpressible(f"two different symbols are both called {one}")


def _almost_surely(statement: Term) -> Term:
    """Quantify over the outcome as far inside as the meaning allows, as the reader does."""
    if AMBIENT not in statement.free:
        return statement
    match statement:
        case Op("and", parts) if any(AMBIENT not in part.free for part in parts):
            return build.all_of(map(_almost_surely, parts))
        case Op("implies", (condition, then)) if AMBIENT not in condition.free:
            return build.implies(condition, _almost_surely(then))
        case Op("forall", (domain, _)) if AMBIENT not in domain.free:
            variable, _, body = build.open_binder(statement)
            return build.forall(variable, domain, _almost_surely(body))
    return build.forall(AMBIENT, build.OUTCOMES, statement)


def _abstracted(variable: Var, body: Term) -> Term:
    """`lam`, except that a family `X` comes back as `X` and not as `i ↦ ω ↦ X(i, ω)`."""
    if isinstance(body, App) and body.argument == variable and variable not in body.function.free:
        return body.function
    return lam(variable, body)


def _lift(term: Term, outcome_position: int | None) -> Term:
    if outcome_position is None:
        return term
    if outcome_position == 0:
        return _abstracted(AMBIENT, term)
    if not term.type.is_function:
        raise IllTyped(f"expected a family, not {term.type}")
    index = fresh(term.hint if isinstance(term, Lam) else "i", term.type.domain, term)
    return _abstracted(index, _lift(term(index), outcome_position - 1))


def _at_ambient(term: Term, outcome_position: int | None) -> Term:
    if outcome_position is None:
        return term
    if outcome_position == 0:
        return term(AMBIENT)
    index = fresh("i", term.type.domain, term)
    return lam(index, _at_ambient(term(index), outcome_position - 1))


def symbol_term(symbol: Expression) -> Var:
    if isinstance(symbol, Variable):
        return Var(symbol.name, symbol.type)
    return Var(f"%d{symbol.dummy_index}:{symbol.name}" if symbol.is_Dummy else symbol.name)


def _function(symbol: Expression, body: Term) -> Term:
    variable = symbol_term(symbol.label if isinstance(symbol, sympy.Idx) else symbol)
    bound = lam(variable, body)
    return Lam(variable.type, bound.body, bound.hint.strip())


def _operator(name: str, operands: list[Term]) -> Term:
    if name in ("and", "or"):
        return build.all_of(operands) if name == "and" else build.any_of(operands)
    takes = SIGNATURES.get(name, ())[:-1]
    if OUTCOME in takes:
        operands.insert(takes.index(OUTCOME), AMBIENT)
    if len(takes) == len(operands):
        operands = [
            _lift(operand, arguments_before_outcome(wanted))
            for operand, wanted in zip(operands, takes, strict=True)
        ]
    return op(name, *operands)


def _decimal(number: Expression) -> Term:
    """A Float as the decimal that was typed. One that came out of rounding is refused."""
    digits = Decimal(repr(float(number)) if number._prec <= 53 else str(number))
    rounded = number._prec <= 53 and (
        len(digits.normalize().as_tuple().digits) > _DIGITS_OF_A_FLOAT or float(number) != number
    )
    if rounded:
        raise NotExpressible(f"{digits} looks like the result of rounding; use sympy.Rational")
    return Num(fmpq(*digits.as_integer_ratio()))


def _product(expression: Expression) -> Term:
    """Sign, numerator, then denominator, as one would write them."""
    coefficient, factors = expression.as_coeff_mul()
    tops: list[Term] = [Num(abs(coefficient.p))]
    bottoms: list[Term] = [Num(coefficient.q)]
    for factor in sorted(factors, key=lambda part: not (part.is_Symbol or part.is_Pow)):
        if factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            base = _convert(factor.base)
            bottoms.append(base if factor.exp == -1 else base ** _convert(-factor.exp))
        else:
            tops.append(_convert(factor))
    numerator, denominator = build.product(tops), build.product(bottoms)
    quotient = numerator if denominator == build.ONE else numerator / denominator
    return -quotient if coefficient < 0 else quotient


def _end(limit: Expression) -> Term | None:
    return None if limit.is_infinite else _convert(limit)


def _with_limits(name: str, expression: Expression) -> Term:
    body = _convert(expression.function)
    span = build.interval if name == "integral" else build.integer_range
    for variable, *ends in expression.limits:
        if len(ends) != 2 or ends[0] == sympy.oo or ends[1] == -sympy.oo:
            raise NotExpressible(f"{expression} needs a lower and then an upper limit")
        body = op(name, span(*map(_end, ends)), _function(variable, body))
    return body


def _piecewise(expression: Expression) -> Term:
    *cases, (value, last) = expression.args
    if last != sympy.true:
        raise NotExpressible(f"{expression} needs a last case with the condition True")
    term = _convert(value)
    for value, condition in reversed(cases):
        term = op("ite", _convert(condition), _convert(value), term)
    return term


def _derivative(expression: Expression) -> Term:
    term = _convert(expression.expr)
    for symbol, count in expression.variable_count:
        if not (symbol.is_Symbol and count.is_Integer):
            raise NotExpressible(f"{expression} must be of a fixed order, in a symbol")
        for _ in range(count):
            term = op("derivative", _function(symbol, term), _convert(symbol))
    return term


def _unknown_function(name: str, arguments: Iterable[Expression]) -> Term:
    terms = [_convert(argument) for argument in arguments]
    return Var(name, function_type(*(term.type for term in terms), REAL))(*terms)


@lru_cache(maxsize=4096, typed=True)
def _convert(expression: Expression) -> Term:
    args = expression.args
    match expression:
        case Variable():
            position = arguments_before_outcome(expression.type)
            return _at_ambient(symbol_term(expression), position)
        case Verbatim():
            return _at_ambient(expression.term, arguments_before_outcome(expression.term.type))
        case sympy.Symbol():
            return symbol_term(expression)
        case Application() | Holds():
            return _convert(args[0])(*map(_convert, args[1:]))
        case Function():
            return _function(args[0], _convert(args[1]))
        case Operator():
            return _operator(args[0].name, [_convert(arg) for arg in args[1:]])
        case Named():
            return _convert(args[1])
        case OfOutcome():
            return lam(AMBIENT, _convert(args[0]))
        case Root():
            return build.sqrt(_convert(args[0]))
        case sympy.Rational():
            return Num(fmpq(expression.p, expression.q))
        case sympy.Float():
            return _decimal(expression)
        case sympy.Add():
            ordered = sorted(args, key=lambda x: (x.could_extract_minus_sign(), x.is_Number))
            return build.total(map(_convert, ordered))
        case sympy.Mul():
            return _product(expression)
        case sympy.Idx():
            return _convert(expression.label)
        case sympy.Indexed():
            return _unknown_function(expression.base.name, expression.indices)
        case AppliedUndef():
            return _unknown_function(expression.name, args)
        case sympy.Sum():
            return _with_limits("sum", expression)
        case sympy.Product():
            return _with_limits("prod", expression)
        case sympy.Integral():
            return _with_limits("integral", expression)
        case sympy.Piecewise():
            return _piecewise(expression)
        case sympy.Derivative():
            return _derivative(expression)
        case sympy.Subs():
            pairs = zip(expression.variables, expression.point, strict=True)
            return substitute(_convert(args[0]), {symbol_term(x): _convert(v) for x, v in pairs})
        case sympy.Limit() if args[2] == sympy.oo:
            times = build.integer_range(None, None) if args[1].is_integer else build.REALS
            return op("limit", times, _function(args[1], _convert(args[0])))
        case sympy.Equivalent():
            return build.all_of(build.eq(_convert(args[0]), _convert(arg)) for arg in args[1:])
        case sympy.Contains():
            return _convert(args[1])(_convert(args[0]))
        case sympy.Interval() if expression != sympy.Reals:
            low, high = map(_end, args[:2])
            return build.interval(low, high, open_low=bool(args[2]), open_high=bool(args[3]))
        case sympy.FiniteSet():
            return build.listed_set(*map(_convert, args))
    if type(expression) in _NAMES:
        return _operator(_NAMES[type(expression)], [_convert(arg) for arg in args])
    if expression in _CONSTANTS:
        return _CONSTANTS[expression]
    raise NotExpressible(f"{expression} ({type(expression).__name__}) has no meaning here")
