"""Propositional logic and polynomial constraints over the reals, decided by z3.

z3 sees only real variables, rationals, sums, products, comparisons and connectives. Any other
subterm is a variable of its own, so "unsatisfiable" holds whatever that subterm means.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import lcm
from typing import NamedTuple

import z3
from flint import fmpq

from sltproof.kernel.proof import Proof, derive
from sltproof.terms import BOOL, REAL, Num, Op, Term
from sltproof.theory.build import operands
from sltproof.theory.signatures import op

_HIGHEST_DEGREE = 12
# z3's work limit is soft, so queries get a clock too. It costs a third more, which small ones of
# low degree are spared.
_BACKSTOP_MS, _NO_CLOCK, _SMALL_WORK = 4000, 2**32 - 1, 20_000
# On small queries these two heuristics only use up the work that nonlinear reasoning needs.
_SETTINGS = "".join(
    f"(set-option :smt.arith.nl.{name} false)" for name in ("grobner", "optimize_bounds")
)
_CONNECTIVES = {"and": "and", "or": "or", "not": "not", "implies": "=>", "ite": "ite"}
_ARITHMETIC = {"add": "+", "mul": "*", "le": "<=", "lt": "<", "ge": ">=", "gt": ">"}


class _Formula(NamedTuple):
    text: str
    variables: frozenset[tuple[str, str]] = frozenset()  # name and sort
    powers: frozenset[Term] = frozenset()  # variables that stand for a root or an inverse
    comparisons: frozenset[Term] = frozenset()
    degree: int = 0


def _call(head: str, *parts: _Formula) -> _Formula:
    texts, variables, powers, comparisons, degrees = zip(*parts, strict=True)
    union = frozenset().union
    text = f"({head} {' '.join(texts)})"
    degree = sum(degrees) if head == "*" else max(degrees)
    return _Formula(text, union(*variables), union(*powers), union(*comparisons), degree)


def _variable(term: Term) -> _Formula:
    name = "v" + term.digest.hex()
    return _Formula(name, frozenset([(name, "Bool" if term.type == BOOL else "Real")]), degree=1)


def _numeral(value: fmpq) -> _Formula:
    size = f"{abs(value.p)}.0" if value.q == 1 else f"(/ {abs(value.p)}.0 {value.q}.0)"
    return _Formula(size if value >= 0 else f"(- {size})")


@lru_cache(maxsize=1 << 15)
def _translate(term: Term) -> _Formula:
    match term:
        case Num(value):
            return _numeral(value)
        case Op("true" | "false" as name, _):
            return _Formula(name)
        case Op(name, args) if name in _CONNECTIVES:
            return _call(_CONNECTIVES[name], *map(_translate, args))
        case Op(name, args) if name in _ARITHMETIC or (
            name == "eq" and args[0].type in (REAL, BOOL)
        ):
            formula = _call(_ARITHMETIC.get(name, "="), *map(_translate, args))
            if term.type == BOOL and args[0] == Num(0):
                return formula._replace(comparisons=formula.comparisons | {args[1]})
            return formula
        case Op("abs", (x,)):
            return _translate(op("ite", x >= 0, x, -x))
        case Op("indicator", (condition,)):
            return _translate(op("ite", condition, 1, 0))
        case Op("pow", (base, Num(exponent))):
            if exponent.q == 1 and 1 <= exponent <= _HIGHEST_DEGREE:
                return _call("*", *[_translate(base)] * int(exponent), _numeral(fmpq(1)))
            return _variable(term)._replace(powers=frozenset([term]))
    return _variable(term)


@lru_cache(maxsize=1 << 12)
def _power_laws(base: Term, *exponents: fmpq) -> list[_Formula]:
    """What ties the variables for the powers of `base` to it: all are powers of one root."""
    b, zero, one = _translate(base), _numeral(fmpq(0)), _numeral(fmpq(1))
    positive, vanishes = _call(">", b, zero), _call("=", b, zero)
    degree = lcm(*(int(e.q) for e in exponents if e.q <= _HIGHEST_DEGREE))
    laws, root = [], b
    if 1 < degree <= _HIGHEST_DEGREE:
        root = _variable(base ** fmpq(1, degree))
        exact = _call(
            "ite", positive, _call("=", _call("*", *[root] * degree), b), _call("=", root, zero)
        )
        laws += [_call(">=", root, zero), exact]
    for exponent in exponents:
        value = _variable(base**exponent)
        nothing = vanishes if exponent.q == 1 else _call("not", positive)
        if exponent == 0:
            laws.append(_call("=", value, one))
            continue
        laws += [
            _call("=>", positive, _call(">", value, zero)),
            _call("=", nothing, _call("=", value, zero)),
        ]
        unit, count = (b, exponent) if exponent.q == 1 else (root, exponent * degree)
        if count.q == 1 and abs(count) <= _HIGHEST_DEGREE and (exponent.q == 1 or root is not b):
            power = _call("*", one, *[unit] * int(abs(count)))
            inverse = _call("or", nothing, _call("=", _call("*", value, power), one))
            laws.append(_call("=", value, power) if count > 0 else inverse)
    return laws


@lru_cache(maxsize=1 << 14)
def _integer_gaps(difference: Term) -> list[_Formula]:
    """No integer lies strictly between two neighbours: said of a comparison's variable part."""
    constant, parts, conditions = fmpq(0), [], []
    for summand in operands("add", difference):
        if isinstance(summand, Num):
            constant += summand.value
            continue
        parts.append(summand)
        for factor in operands("mul", summand):
            match factor:
                case Num(value) if value.q == 1:
                    continue
                case Op("pow", (base, Num(exponent))) if exponent.q == 1 and exponent > 0:
                    factor = base
            conditions.append(_variable(op("integer", factor)))
    common = fmpq(0)
    for part in parts:
        numbers = [f.value for f in operands("mul", part) if isinstance(f, Num)]
        common = common.gcd(numbers[0] if numbers else fmpq(1))
    if common == 0 or not conditions:
        return []
    value, edge = _call("+", *map(_translate, parts), _numeral(fmpq(0))), -constant / common
    gaps = [
        _call(
            "or",
            _call("<=", value, _numeral(common * k)),
            _call(">=", value, _numeral(common * (k + 1))),
        )
        for k in sorted({edge.floor(), edge.ceil() - 1})
    ]
    return [_call("=>", _call("and", *conditions), _call("and", *gaps))]


def _laws(formulas: list[_Formula]) -> list[_Formula]:
    """True statements about the powers and integers in `formulas`."""
    powers: set[Term] = set()
    pending = [power for formula in formulas for power in formula.powers]
    while pending:
        if (power := pending.pop()) not in powers:
            powers.add(power)
            pending += _translate(power.children[0]).powers
    exponents: dict[Term, list[fmpq]] = {}
    for power in sorted(powers, key=lambda term: term.digest):
        match power:
            case Op(_, (base, Num(exponent))):
                exponents.setdefault(base, []).append(exponent)
    laws = [law for base, used in exponents.items() for law in _power_laws(base, *used)]
    variables = {variable for formula in formulas for variable in formula.variables}
    comparisons = {difference for formula in formulas for difference in formula.comparisons}
    for difference in sorted(comparisons, key=lambda term: term.digest):
        laws += [law for law in _integer_gaps(difference) if law.variables <= variables]
    return laws


class Decider:
    """z3 for one problem. Its answers depend on earlier queries, so problems do not share one."""

    def __init__(self) -> None:
        self._contexts: dict[bool, z3.Context] = {}
        self._counts: dict[bool, int] = {}
        self.spent = 0  # in the units of `work`

    def decide(
        self, goal: Term, premises: Sequence[Proof], work: int, *, complete: bool = False
    ) -> tuple[Proof | None, list[Proof]]:
        """⊢ goal, if z3 derives it from `premises` within `work`; and the premises it needed.

        The usual engine is quick on mostly linear problems and names the premises that it used.
        The `complete` one, cylindrical decomposition, is the stronger on few variables.
        """
        formulas = [_translate(premise.conclusion) for premise in premises]
        negation = _call("not", _translate(goal))
        unnamed = [negation, *_laws([negation, *formulas])]
        variables = sorted({v for formula in formulas + unnamed for v in formula.variables})
        script = [f"(declare-const {name} {sort})" for name, sort in variables]
        script += [f"(assert {formula.text})" for formula in unnamed]
        for number, formula in enumerate(formulas):
            named = formula.text if complete else f"(! {formula.text} :named p{number})"
            script.append(f"(assert {named})")
        check = "(check-sat-using qfnra-nlsat)" if complete else "(check-sat)"
        is_small = work <= _SMALL_WORK and all(f.degree <= 2 for f in formulas + unnamed)
        clock = _NO_CLOCK if is_small and not complete else _BACKSTOP_MS
        limits = f"(set-option :timeout {clock})(set-option :rlimit {work})"
        limited = f"{limits}{check}(set-option :rlimit 0)"
        try:
            unsatisfiable = self._run(complete, f"(push){''.join(script)}{limited}") == "unsat"
            used = list(premises)
            if unsatisfiable and not complete:
                core = self._run(complete, "(get-unsat-core)").strip("()").split()
                used = [premises[number] for number in sorted(int(name[1:]) for name in core)]
            count = int(self._run(complete, "(pop)(get-info :rlimit)").strip("()").split()[1])
            self.spent += count - self._counts[complete]
            self._counts[complete] = count
        except z3.Z3Exception:
            # The work limit can strike as an error, and the assertions would then stay behind.
            del self._contexts[complete]
            self.spent += work
            return None, []
        return (derive(goal, used), used) if unsatisfiable else (None, [])

    def _run(self, complete: bool, script: str) -> str:
        if complete not in self._contexts:
            self._contexts[complete], self._counts[complete] = z3.Context(), 0
            cores = "false" if complete else "true"
            script = f"(set-option :produce-unsat-cores {cores}){_SETTINGS}{script}"
        return str(z3.Z3_eval_smtlib2_string(self._contexts[complete].ref(), script)).strip()
