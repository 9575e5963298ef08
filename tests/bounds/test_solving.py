"""Solutions against plain loops, scipy's root finder and sympy's own evaluation."""

import random
from itertools import count
from math import exp, log, pi, sqrt

import pytest
import sympy
from flint import fmpq
from scipy.optimize import brentq

from sltproof import bound
from sltproof.library.bounds import search
from sltproof.terms import Var
from sltproof.theory import build


def least(is_enough, start=1):
    return next(m for m in count(start) if is_enough(m))


def glivenko_cantelli(m, delta):
    return 2 * sqrt(2 * log(m + 1) / m) + sqrt(log(1 / delta) / (2 * m))


def compression(m, size, delta):
    return sqrt(((size + 1) * log(m) + log(2 / delta)) / (2 * (m - size)))


@pytest.mark.parametrize(
    ("id", "name", "values", "expected"),
    [
        ("dkw", "m", {"epsilon": 0.05, "delta": 0.05}, 738),
        ("hoeffding-inequality", "n", {"epsilon": 0.05, "delta": 0.05}, 738),
        ("hoeffding-inequality", "n", {"epsilon": 0.5, "delta": 0.05, "a": -5, "b": 5}, 738),
        ("vc-rademacher", "m", {"VC": 1, "epsilon": 0.5}, 1024),  # an exact tie
        ("dudley-rademacher", "n", {"J": 1.5, "epsilon": 0.1}, 32400),
        ("azuma-hoeffding", "n", {"c": 1, "epsilon": 50, "delta": 0.05}, 417),  # the greatest
        ("mcdiarmid", "n", {"c": "1/n", "epsilon": 0.02, "delta": 0.01}, 5757),
        ("perceptron", "T", {"R": 2, "gamma": 0.1, "norm": 1}, 400),
        ("sauer-shelah", "N", {"m": 100, "d": 3}, 1 + 100 + 4950 + 161700),
        ("sauer-shelah", "m", {"N": 166751, "d": 3}, 100),
        (
            "glivenko-cantelli-bound",
            "m",
            {"epsilon": 0.1, "delta": 0.05},
            least(lambda m: glivenko_cantelli(m, 0.05) <= 0.1),
        ),
        (
            "compression-bound",
            "m",
            {"l": 10, "epsilon": 0.2, "delta": 0.05},
            least(lambda m: compression(m, 10, 0.05) <= 0.2, 11),
        ),
        (
            "compression-bound",
            "l",
            {"m": 1000, "epsilon": 0.3, "delta": 0.05},
            least(lambda size: compression(1000, size, 0.05) > 0.3) - 1,
        ),
        (
            "vc-uniform-deviation",
            "n",
            {"growth": "(n+1)^3", "epsilon": 0.2, "delta": 0.05},
            least(lambda n: sqrt(2 * log(2 * (n + 1) ** 3) / n) + sqrt(log(20) / (2 * n)) <= 0.2),
        ),
        (
            "adaboost-training-error",
            "T",
            {"gamma": 0.4, "epsilon": 0.01},
            least(lambda rounds: (2 * sqrt(0.24)) ** rounds <= 0.01),
        ),
    ],
)
def test_integers(id, name, values, expected):
    assert int(bound(id).solve(name, **values)) == expected


@pytest.mark.parametrize(
    ("id", "name", "values", "expected"),
    [
        ("compression-bound", "epsilon", {"m": 1000, "l": 10}, compression(1000, 10, 0.05)),
        ("glivenko-cantelli-bound", "epsilon", {"m": 1000}, glivenko_cantelli(1000, 0.05)),
        ("azuma-hoeffding:two-sided", "epsilon", {"V": 100}, sqrt(200 * log(40))),
        ("hoeffding-inequality", "t", {"V": 25}, sqrt(25 * log(20) / 2)),
        ("chebyshev", "epsilon", {"Var(X)": 4}, sqrt(80)),
        ("multiplicative-chernoff:lower", "epsilon", {"mu": 100}, sqrt(log(20) / 50)),
        (
            "rademacher-generalization",
            "epsilon",
            {"R_n": 0.03, "n": 50, "B": 2},
            0.06 + sqrt(log(20) / 25),
        ),
        (
            "bennett",
            "epsilon",
            {"b": 1, "v": 10**6},
            brentq(lambda t: (10**6 + t) * log(1 + t / 10**6) - t - log(20), 1, 10**5),
        ),
        (
            "gaussian:Mills",
            "epsilon",
            {"v": 1},
            brentq(lambda t: exp(-t * t / 2) / (t * sqrt(2 * pi)) - 0.05, 1, 10),
        ),
    ],
)
def test_real_numbers(id, name, values, expected):
    answer = bound(id).solve(name, delta=0.05, **values)
    assert float(answer) == pytest.approx(expected, rel=1e-8)
    assert not answer.vacuous


@pytest.mark.parametrize(
    "id", ["dkw", "cantelli", "bernstein", "pac-vc-agnostic", "pac-bayes-mcallester", "occam"]
)
def test_an_answer_holds_and_its_neighbour_does_not(id):
    chance, general = random.Random(id), bound(id)
    options = {"m": [20_000, 30_000], "d": [1], "delta": [0.01, 0.3], "pi": [0.5, 0.001]}
    symbols = general.symbols
    *_, target = symbols.values()
    margin = sympy.lambdify(list(symbols.values()), (target - general.formula).doit(), "mpmath")
    for name in sorted(symbols.keys() & {"epsilon", "delta", "m"}):
        values = {x: chance.choice(options.get(x, [0.5, 0.7])) for x in symbols if x != name}
        found = general.solve(name, **values).value
        below = found - 1 if name == "m" else found * (1 - 1e-6)

        def at(number, name=name, values=values):
            return margin(*(number if x == name else values[x] for x in symbols))

        assert at(found) > -1e-14 and at(below) < 0, (name, values)


def test_the_least_integer_where_the_bound_is_not_monotone():
    answer = bound("compression-bound-realizable").solve("m", l=0, delta=0.9, epsilon=0.2)
    enough = [m for m in range(1, 100) if (log(m) + log(1 / 0.9)) / m <= 0.2]
    assert enough == [1, *range(14, 100)]
    assert int(answer) == 1
    assert "just at 1, and from 14 on" in repr(answer)


def test_the_search_misses_no_run():
    chance, x = random.Random(0), Var("x")
    for _ in range(5):
        roots = sorted(chance.sample(range(1, 60), 4))
        goal = build.product(x - root for root in roots) <= 0
        runs = search.runs(x, [x >= 0], goal, integer=True)
        found = [n for run in runs for n in range(int(run.first), int(run.last) + 1)]
        assert found == [*range(roots[0], roots[1] + 1), *range(roots[2], roots[3] + 1)]
    [run] = search.runs(x, [x > 0], x * x <= 2, integer=False)
    assert (run.last, run.tight_first, run.tight_last) == (fmpq(1414213562, 10**9), False, True)


def test_a_range_of_rates():
    answer = bound("hedge-regret").solve("eta", T=1000, k=10, epsilon=40)
    low, high = (
        brentq(lambda r: log(10) / r + 125 * r - 40, *x) for x in [(0.01, 0.13), (0.13, 1)]
    )
    assert float(answer) == pytest.approx(low)
    assert f"to {high:.8f}"[:-1] in repr(answer)


def test_answers_beyond_floats():
    answer = bound("pac-finite-agnostic").solve("H", m=10**5, epsilon=0.1, delta=0.05)
    assert float(sympy.log(answer.value)) == pytest.approx(2000 + log(0.025), abs=1e-8)
    answer = bound("dkw").solve("delta", m=10**8, epsilon=0.1)
    assert float(sympy.log(answer.value)) == pytest.approx(log(2) - 2e6, abs=1e-6)
    assert bound("dkw:confidence").solve(m=10**8, epsilon=0.1).value == answer.value


def test_closed_forms():
    m, epsilon, delta = bound("dkw").symbols.values()
    assert bound("dkw").solve("m").value == sympy.log(2 / delta) / (2 * epsilon**2)
    assert bound("dkw").solve(m, delta=0.05).formula == sympy.log(40) / (2 * epsilon**2)
    size = bound("pac-finite-agnostic").solve("m", H="2^d").value
    at_numbers = size.subs({"d": 3, epsilon: 0.1, delta: 0.05})
    assert float(at_numbers) == pytest.approx(log(2 * 8 / 0.05) / (2 * 0.1**2))
    assert bound("glivenko-cantelli-bound").solve("m").value is None


@pytest.mark.parametrize(
    ("id", "values", "is_vacuous"),
    [
        ("glivenko-cantelli-bound", {"m": 26, "delta": 0.05}, True),
        ("glivenko-cantelli-bound", {"m": 50, "delta": 0.05}, False),
        ("glivenko-cantelli-bound", {"m": 100, "epsilon": 0.1}, True),
        ("compression-bound", {"m": 20, "l": 10, "delta": 0.05}, True),
        ("markov", {"mean": 2, "epsilon": 1}, True),
        ("markov", {"mean": 2, "delta": 0.5}, False),  # X has no upper limit
        ("hoeffding-inequality:mean", {"n": 1, "delta": 0.05, "B": 3}, True),
        ("hoeffding-inequality:mean", {"n": 4, "delta": 0.05, "B": 3}, False),
        ("pac-bayes-mcallester", {"m": 10, "KL": 30, "delta": 0.05}, True),
        ("hedge-regret", {"T": 2, "k": 1000}, True),
        ("hedge-regret", {"T": 100, "k": 1000}, False),
    ],
)
def test_vacuous_bounds(id, values, is_vacuous):
    answer = bound(id).solve(**values)
    assert answer.vacuous == is_vacuous == ("vacuous" in repr(answer))
