"""Each method proves a true claim, and fails on a false neighbour of it."""

import pytest
from flint import fmpq

from sltproof.prover import prove
from sltproof.terms import OUTCOME, REAL, Num, Var, function_type, lam, random_type, set_type
from sltproof.theory.build import (
    HALF,
    PI,
    REALS,
    bind,
    eq,
    exists,
    exp,
    forall,
    integer_range,
    interval,
    log,
    sqrt,
)
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import op

a, b, d, k, n, p, q, t, x, y = map(Var, "abdknpqtxy")
f = Var("f", function_type(REAL, REAL))
POSITIVE = interval(0, None, open_low=True)


def whole(symbol, least):
    return op("integer", symbol) & (symbol >= least)


def unit(symbol):
    return (symbol > 0) & (symbol < 1)


def total(low, high, summand):
    return bind("sum", k, integer_range(low, high), summand)


def integral(low, high, integrand):
    return bind("integral", x, interval(low, high), integrand)


def nudged(value):
    return fmpq(value) * fmpq(99, 100)


KL = p * log(p / q) + (1 - p) * log((1 - p) / (1 - q))

# The hypotheses, a claim with a parameter, a value at which it is true, and one at which it is not.
CASES = {
    "logs of both sides": (
        [x > 0, unit(d), n >= log(2 / d) / (2 * x**2)],
        lambda c: 2 * exp(-c * n * x**2) <= d,
        2,
        nudged(2),
    ),
    "logs of a premise": (
        [x > 0, d > 0, n > 0, 2 * exp(-n * x) <= d],
        lambda c: log(c / d) / x <= n,
        2,
        3,
    ),
    "squaring": (
        [a >= 0, b > 0, n > 0, t > 0],
        lambda c: sqrt(2 * a * b / n) <= t * a + c * b / (t * n),
        HALF,
        fmpq(49, 100),
    ),
    "a tangent": ([x > -1], lambda c: x / (c + x) <= log(1 + x), 1, 2),
    "a base that may vanish": (
        [p >= 0, p <= 1, whole(n, 1)],
        lambda c: (1 - p) ** n <= exp(-c * n * p),
        1,
        2,
    ),
    "a maximum in an exponent": (
        [],
        lambda c: log(exp(x) + exp(y)) <= op("max", x, y) + log(c),
        2,
        nudged(2),
    ),
    "close constants": (
        [],
        lambda c: exp(1) > fmpq(2718281828459045235360, 10**21) + c,
        0,
        fmpq(1, 10**21),
    ),
    "a floor": ([x >= 1], lambda c: x / c <= op("floor", x), 2, nudged(2)),
    "Hoeffding's lemma": (
        [p >= 0, p <= 1],
        lambda c: (1 - p) * exp(-p * t) + p * exp((1 - p) * t) <= exp(t**2 / c),
        8,
        9,
    ),
    "cosh at a product": ([], lambda c: op("cosh", 2 * a * x) <= exp(c * a**2 * x**2), 2, 1),
    "Pinsker": ([unit(p), unit(q)], lambda c: c * (p - q) ** 2 <= KL, 2, fmpq(201, 100)),
    "Bennett to Bernstein": (
        [x >= 0],
        lambda c: x**2 / (2 + 2 * x / c) <= (1 + x) * log(1 + x) - x,
        3,
        4,
    ),
    "a sum under a logarithm near 1": (
        [x >= 0, x < HALF],
        lambda c: -x - log(1 - 2 * x) / 2 <= c * x**2 / (1 - 2 * x),
        1,
        HALF,
    ),
    "a critical point": (
        [a > 0, b > 0, p > 1, q > 1, eq(1 / p + 1 / q, 1)],
        lambda c: c * a * b <= a**p / p + b**q / q,
        1,
        2,
    ),
    "a turning point": (
        [x <= fmpq(179, 100)],
        lambda c: exp(x) <= 1 + x + c * x**2,
        1,
        nudged(1),
    ),
    "concavity between ends": (
        [x >= 0, x <= 1],
        lambda c: exp(t * x) <= 1 + (exp(t) - 1) * x**c,
        1,
        2,
    ),
    "self-bounding": ([a > 0, x > 0, x >= 2 * a * log(a)], lambda c: c * a * log(x) <= x, 1, 2),
    "a chord": (
        [x > 0, y > 0, t >= 0, t <= 1],
        lambda c: c * log(t * x + (1 - t) * y) >= c * (t * log(x) + (1 - t) * log(y)),
        1,
        -1,
    ),
    "a derivative": (
        [x > 0, forall(t, POSITIVE, eq(f(t), t * log(t)))],
        lambda c: eq(op("derivative", f, x), c + log(x)),
        1,
        0,
    ),
    "an infimum that may not be attained": (
        [a >= 0, b >= 0],
        lambda c: eq(bind("inf", t, POSITIVE, a / t + b * t), c * sqrt(a * b)),
        2,
        1,
    ),
    "a limit": (
        [t > 0, d >= 1],
        lambda c: eq(bind("limit", x, POSITIVE, (x + 1) ** d * exp(-t * x) + x / (x + 1)), c),
        1,
        0,
    ),
    "factorials": (
        [whole(n, 0)],
        lambda c: c**n * op("factorial", n) <= op("factorial", 2 * n),
        2,
        3,
    ),
    "the first binomial coefficients": (
        [whole(d, 1), whole(n, d)],
        lambda c: total(0, d, op("binomial", n, k)) <= (exp(c) * n / d) ** d,
        1,
        HALF,
    ),
    "a recursion": (
        [whole(n, 1), unit(p), forall(k, integer_range(1, n), f(k + 1) <= p * f(k))],
        lambda c: f(n + 1) <= p ** (n + c) * f(1),
        0,
        1,
    ),
    "telescoping a sequence": (
        [whole(n, 1)],
        lambda c: eq(total(1, n, f(k) - f(k + 1)), f(1) - f(n + c)),
        1,
        0,
    ),
    "a sum against an integral": (
        [whole(n, 1), unit(p)],
        lambda c: total(1, n, k**-p) <= n ** (1 - p) / (1 - p) - c,
        0,
        1,
    ),
    "a geometric series from 1": (
        [t >= 1],
        lambda c: total(1, None, exp(-k * t)) <= c * exp(-t),
        2,
        1,
    ),
    "a ratio of either sign": (
        [whole(n, 0), ~eq(x, 1)],
        lambda c: eq(total(0, n, x**k), (1 - x ** (n + c)) / (1 - x)),
        1,
        2,
    ),
    "part of a known series": ([whole(n, 1)], lambda c: total(1, n, k**-2) <= PI**2 / c, 6, 7),
    "a Gaussian tail": (
        [t > 0],
        lambda c: integral(t, None, exp(-(x**2) / 2)) <= exp(-(t**2) / 2) / (c * t),
        1,
        2,
    ),
    "a Gaussian moment": (
        [],
        lambda c: eq(integral(None, None, x**2 * exp(-(x**2) / 2)), sqrt(c * PI)),
        2,
        1,
    ),
    "an entropy integral": ([], lambda c: integral(0, 1, sqrt(log(3 / x))) <= c, 3 * HALF, 1),
    "splitting an integral": (
        [a < t, t < b],
        lambda c: eq(integral(a, t, f(x)) + c * integral(t, b, f(x)), integral(a, b, f(x))),
        1,
        -1,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_true_claim_is_proved(name):
    hypotheses, claim, true, _ = CASES[name]
    problem = Problem(tuple(hypotheses), claim(true))
    attempt = prove(problem)
    assert attempt.certifies(problem)
    assert not attempt.assumed and not attempt.contradictory


@pytest.mark.parametrize("name", CASES)
def test_false_neighbour_is_not(name):
    hypotheses, claim, _, false = CASES[name]
    assert prove(Problem(tuple(hypotheses), claim(false)), effort=0.1).proof is None


def test_membership_may_stand_among_the_atoms_of_a_goal():
    member = Var("S", set_type(REAL))(x)
    claim = op("indicator", member) * sqrt(a * b) <= (a**3 + b**3 + 4) / 6
    problem = Problem((a >= 0, b >= 0), claim)
    assert prove(problem).certifies(problem)


def test_undefined_constant_is_declined():
    assert prove(Problem((), log(-1 + 0 * x) >= 5), effort=0.3).assumed


@pytest.mark.parametrize(
    "name, domain, finite, infinite",
    [
        ("has_integral", interval(1, None), x**-2, 1 / x),
        ("has_integral", interval(0, 1), 1 / sqrt(x), 1 / x),
        ("has_integral", REALS, x**3 * exp(x - x**2), x**3 * exp(x**2)),
        ("summable", integer_range(1, None), 1 / (x * sqrt(x)), 1 / x),
        ("bounded_above", POSITIVE, log(x) - x, x - log(x)),
    ],
)
def test_finiteness_of_a_formula(name, domain, finite, infinite):
    assert prove(Problem((), bind(name, x, domain, finite))).proof
    assert not prove(Problem((), bind(name, x, domain, infinite)), effort=0.1).proof


def test_induction_is_not_upset_by_a_number_and_a_function_of_one_name():
    twin = Var("n", function_type(REAL, REAL))
    claim = total(1, n, f(k)) <= total(1, twin(x), f(k))
    assert prove(Problem((whole(n, 1), whole(twin(x), 1)), claim), effort=0.3).proof is None


def test_bisection_passes_over_a_truth_value():
    degree, w, i = Var("d", function_type(REAL, random_type())), Var("ω", OUTCOME), Var("i")
    far, vertices = op("ge", op("abs", degree(i, w) - d), Num(fmpq(1, 10)) * d), integer_range(1, n)
    some, each = op("prob", lam(w, exists(i, vertices, far))), op("prob", lam(w, far))
    given = eq(d, (n - 1) * p), op("ge", d, Var("C") * log(n)), op("integer", n), n >= 1
    assert prove(Problem(given, some <= bind("sum", i, vertices, each))).proof is not None
