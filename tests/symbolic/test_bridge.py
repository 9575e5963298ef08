import pickle

import pytest
import sympy
from flint import fmpq

from sltproof import symbolic as s
from sltproof.terms import OUTCOME, REAL, Num, Var, function_type, lam, random_type
from sltproof.theory import build
from sltproof.theory.printing import show
from sltproof.theory.signatures import SIGNATURES, op

X, Y = s.random_variable("X Y")
n, t = s.real("n t")
x, y, k = sympy.symbols("x y k")
OMEGA, TERM_X = Var("ω", OUTCOME), Var("X", random_type())


def test_an_expectation_binds_the_outcome():
    assert s.to_term(s.E(X**2)) == op("expect", lam(OMEGA, TERM_X(OMEGA) ** 2))


def test_a_statement_about_random_variables_holds_almost_surely():
    assert s.to_term(s.le(X, t)) == build.forall(OMEGA, build.OUTCOMES, TERM_X(OMEGA) <= Var("t"))


def test_the_index_is_quantified_outside_the_outcome():
    family, i = s.random_family("X"), s.member("i", s.integers(1, n))
    index, term = Var("i"), Var("X", function_type(REAL, random_type()))
    inner = build.forall(OMEGA, build.OUTCOMES, term(index, OMEGA) <= 1)
    expected = build.forall(index, build.integer_range(1, Var("n")), inner)
    assert s.to_term(s.ForAll(i, family[i] <= 1)) == expected


def test_surely_quantifies_only_its_own_part():
    inner = build.forall(OMEGA, build.OUTCOMES, TERM_X(OMEGA) <= Var("t"))
    assert s.to_term(s.Not(s.surely(s.le(X, t)))) == ~inner != s.to_term(s.Not(s.le(X, t)))


def test_joint_makes_one_quantity_of_several():
    assert show(s.to_term(s.independent_of(X, s.joint(X, Y)))) == "X is independent of (X, Y)"


def test_a_limit_is_taken_along_the_range_of_its_variable():
    index = Var("n")
    expected = build.bind("limit", index, build.integer_range(1, None), index**-1)
    assert s.to_term(s.Limit(1 / n, (n, s.integers(1)))) == expected


def test_a_risk_at_a_random_argument_stays_random():
    risk = s.define("L", t, s.E(t * X))
    assert s.to_term(risk(Y)).type == random_type()
    assert s.to_term(s.E(Y * X)).type == REAL


def test_substitution_does_not_capture_a_bound_variable():
    i, j = s.real("i j")
    term = s.to_term(s.Sum(i * j, (i, 1, 3)).subs(j, i))
    bound = Var("k")
    assert term == build.bind("sum", bound, build.integer_range(1, 3), bound * Var("i"))


def test_substitution_leaves_a_bound_variable_alone():
    total = s.Sum(t**2, (t, 1, n))
    assert total.subs(t, 5) == total
    assert total.free_symbols == {n}


def test_every_operator_of_the_theory_has_a_name():
    assert SIGNATURES.keys().isdisjoint(vars(s)), "a module or a function hides an operator"
    assert s.to_term(s.tanh(t)) == op("tanh", Var("t"))
    with pytest.raises(AttributeError):
        _ = s.no_such_operator


def test_sympy_decides_nothing_about_our_nodes():
    tiny = sympy.Rational(1, 10**10)
    assert s.to_term(s.le(s.log(1 + tiny), 0)) == (build.log(fmpq(10**10 + 1, 10**10)) <= 0)
    assert s.to_term(s.sqrt(t) ** 2) == build.sqrt(Var("t")) ** 2


@pytest.mark.parametrize(
    ("typed", "value"), [(0.1, fmpq(1, 10)), (2.5e-7, fmpq(1, 4000000)), (-1.25, fmpq(-5, 4))]
)
def test_a_float_is_the_decimal_that_was_typed(typed, value):
    assert s.to_term(sympy.Float(typed)) == Num(value)


def test_a_rounded_float_is_refused():
    with pytest.raises(s.NotExpressible, match="rounding"):
        s.to_term(0.1 * x + 0.2 * x)


def test_assumptions_become_hypotheses():
    size = sympy.Symbol("n", positive=True, integer=True)
    problem = s.to_problem(size**2 >= size + x, [x <= 0])
    assert set(problem.hypotheses) == {
        op("gt", Var("n"), 0),
        op("integer", Var("n")),
        Var("x") <= 0,
    }


def test_assumptions_on_a_sequence_hold_at_every_index():
    a = sympy.IndexedBase("a", positive=True)
    (hypothesis,) = s.to_problem(sympy.Sum(a[k], (k, 1, 3)) >= x).hypotheses
    entry = Var("a", function_type(REAL, REAL))(7)
    assert op("gt", entry, 0) in build.conjuncts(hypothesis.children[1](7))


def test_assumptions_on_a_bound_index_are_not_hypotheses():
    index = sympy.Symbol("i", integer=True)
    assert s.to_problem(sympy.Sum(index, (index, 1, 3)) >= x).hypotheses == ()


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("x <= 1", "not a sympy expression"),
        (x + 1, "not a statement"),
        (sympy.Symbol("p", prime=True) >= x, "prime"),
        (sympy.Symbol("x", positive=True) + x >= y, "both called x"),
        (sympy.gamma(x) >= y, "gamma"),
        (sympy.Eq(sympy.I * x, y), "ImaginaryUnit"),
        (sympy.Piecewise((x, x > 0)) >= y, "last case"),
        (sympy.Integral(x, x) >= y, "limit"),
        (s.independent(X, Y), "not well formed"),
    ],
)
def test_what_has_no_meaning_is_refused_with_its_cause(claim, cause):
    with pytest.raises(s.NotExpressible, match=cause):
        s.to_problem(claim)


@pytest.mark.parametrize(
    "expression",
    [
        -2 * x**2 / (3 * y) + sympy.sqrt(x) - sympy.pi,
        sympy.Max(x, y) - sympy.Abs(x - y) * sympy.exp(-x) / sympy.log(y),
        sympy.Sum(sympy.binomial(5, k) * x**k, (k, 0, 5)),
        sympy.floor(x) + sympy.cosh(y) ** -2,
    ],
)
def test_scalars_come_back_with_their_values(expression):
    point = {x: sympy.Rational(7, 3), y: sympy.Rational(5, 2)}
    back = s.from_term(s.to_term(expression))
    assert float(back.subs(point).doit()) == pytest.approx(float(expression.subs(point).doit()))


@pytest.mark.parametrize(
    "statement",
    [s.P(t <= X) <= s.E(X) / t, s.Eq(s.E(X, Y), 0), s.independent_of(X, Y), s.bounded_variable(X)],
)
def test_statements_about_random_variables_come_back(statement):
    assert s.to_term(s.from_term(s.to_term(statement))) == s.to_term(statement)


def test_sympy_binders_are_read():
    index, point = Var("k"), Var("x")
    assert s.to_term(sympy.Sum(1 / k, (k, 1, sympy.oo))) == build.bind(
        "sum", index, build.integer_range(1, None), index**-1
    )
    assert s.to_term(sympy.Integral(x, (x, 0, y))) == build.bind(
        "integral", point, build.interval(0, Var("y")), point
    )
    assert s.to_term(sympy.Piecewise((x, x > 0), (0, True))) == op(
        "ite", op("gt", point, 0), point, 0
    )


def test_doit_gives_sympy_its_own_functions():
    assert (s.sqrt(t) + s.Abs(t)).subs(t, 4).doit() == 6


def test_expressions_survive_pickling():
    statement = s.P(t <= X) <= s.Sum(t, (t, 1, n))
    assert s.to_term(pickle.loads(pickle.dumps(statement))) == s.to_term(statement)
