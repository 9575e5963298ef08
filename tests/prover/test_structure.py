"""Steps about sums, suprema and expectations: each kind, the reason given, and its false twin."""

import pytest

from sltproof.library import lemmas
from sltproof.prover import prove
from sltproof.reader import read_claim
from sltproof.terms import BOOL, REAL, Var, function_type, lam, random_type
from sltproof.theory.build import eq, exp, integer_range, listed_set, log
from sltproof.theory.definedness import conditions
from sltproof.theory.printing import show
from sltproof.theory.problem import Constant, Problem
from sltproof.theory.signatures import op

N = r"Let $n$ be a positive integer. "
REALS = N + r"Let $a_1,\dots,a_n$ and $b_1,\dots,b_n$ be real numbers."
XY = r"Let $X$ and $Y$ be bounded random variables."
IID = N + r"Let $X_1,\dots,X_n$ be i.i.d. random variables in $[0,1]$ with mean $\mu$. Let $t>0$."
SIGN = r"Let $\sigma$ be uniform on $\{-1,1\}$ and let $c$ be a real number."


def posed(given, claim):
    step = read_claim(claim, given).steps[-1]
    assert not step.unread
    return Problem(tuple(fact.term for fact in step.facts), step.claim)


@pytest.mark.parametrize(
    ("given", "claim", "reason", "false_twin"),
    [
        (
            REALS,
            r"\sum_{i=1}^n a_ib_i \le \frac12\sum_{i=1}^n a_i^2 + \frac12\sum_{i=1}^n b_i^2",
            "term by term",
            (r"\frac12", r"\frac13"),
        ),
        (
            REALS,
            r"\max_{1\le i\le n}(a_i+b_i) \le \max_{1\le i\le n}a_i + \max_{1\le i\le n}b_i",
            "supremum",
            (r") \le", r") \ge"),
        ),
        (XY, r"(E[XY])^2 \le E[X^2]E[Y^2]", "Cauchy–Schwarz", ("X^2", "X^4")),
        (XY, r"E[E[X\mid Y]Y] = E[XY]", "tower", ("= E[XY]", "= E[X]E[Y]")),
        (XY, r"P(X+Y>2) \le P(X>1)+P(Y>1)", "monotonicity", ("Y>2", "Y>1")),
        (XY, r"e^{E[X]} \le E[e^X]", "monotonicity", (r"\le", r"\ge")),
        (
            XY + r" Assume $E[X^6]\le 2$ and let $c>0$.",
            r"P(|X|\ge c) \le 2/c^6",
            "monotonicity",
            ("2/c", "1/c"),
        ),
        (
            N + r"Let $0<q<1$ and $r_1,\dots,r_n\in[0,2]$.",
            r"\sum_{i=1}^n q^i r_i \le \frac{2q}{1-q}",
            "telescoping",
            ("{2q}", "{q}"),
        ),
        (
            REALS,
            r"\sum_{i=2}^n a_{i-1} = \sum_{i=1}^{n-1} a_i",
            "shifting the index",
            ("^{n-1}", "^n"),
        ),
        (
            REALS,
            r"(\sum_{i=1}^n a_i)^2 = \sum_{i=1}^n a_i^2+\sum_{i=1}^n\sum_{j\ne i} a_ia_j",
            "",
            ("a_ia_j", "2a_ia_j"),
        ),
        (
            REALS + r" Let $0\le t\le 1$.",
            r"\max_{1\le i\le n}(1-t)a_i = (1-t)\max_{1\le i\le n}a_i",
            "",
            ("1-t", "t-1"),
        ),
        (
            N + r"Let $y_1,\dots,y_n\in\{-1,1\}$ and let $c$ be real.",
            r"\sum_{i=1}^n e^{cy_i} = n\cosh c+\sinh c\cdot\sum_{i=1}^n y_i",
            "",
            ("c+", "c-"),
        ),
        (
            r"Let $b>0$.",
            r"\int_0^b \frac{1}{1+x^4}\,dx = b\int_0^1 \frac{1}{1+b^4u^4}\,du",
            "change of variable",
            ("= b", "= b^2"),
        ),
        (SIGN, r"E[e^{c\sigma}] = \cosh c", "values of a variable", (r"\cosh", r"\sinh")),
        (IID, r"Var(\sum_{i=1}^n X_i) = n Var(X_1)", "independence", ("= n", "= n^2")),
        (IID, r"P(\frac1n\sum_{i=1}^n X_i-\mu>t) \le e^{-2nt^2}", "Hoeffding", ("-2n", "-3n")),
        (
            XY + r" Let $\lambda>0$ and $t\in\mathbb{R}$.",
            r"P(X\ge t) = P(e^{\lambda X}\ge e^{\lambda t})",
            "exp and log",
            (r"\lambda X", "X"),
        ),
        (
            N + r"Let $w_1,\dots,w_n>0$ with $\sum_{i=1}^n w_i\le 1$.",
            r"\max_{1\le i\le n} \sqrt{\log(1/w_i)}^2 \ge 0",
            "",
            (r"\ge 0", "> 0"),
        ),
    ],
)
def test_a_step_is_proved_and_its_twin_is_not(given, claim, reason, false_twin):
    problem = posed(given, claim)
    attempt = prove(problem, lemmas())
    assert attempt.certifies(problem, (), lemmas())
    assert reason in attempt.summary
    assert not prove(posed(given, claim.replace(*false_twin)), lemmas(), effort=0.1).proof


def test_a_lemma_that_almost_applies_names_what_is_missing():
    given = IID.replace("i.i.d.", "identically distributed")
    attempt = prove(
        posed(given, r"P(\frac1n\sum_{i=1}^n X_i-\mu>t) \le e^{-2nt^2}"), lemmas(), effort=0.3
    )
    assert not attempt.proof
    assert "Hoeffding" in attempt.missing and "independent" in attempt.missing


def test_a_proof_certifies_only_its_own_problem_and_library():
    problem = posed(IID, r"P(\frac1n\sum_{i=1}^n X_i-\mu>t) \le e^{-2nt^2}")
    attempt = prove(problem, lemmas())
    assert not attempt.certifies(problem, (), ())
    assert not attempt.certifies(Problem(problem.hypotheses[:1], problem.claim), (), lemmas())


x, y, r = map(Var, "xyr")


def test_conditions_that_do_not_follow_are_reported():
    assert prove(Problem((), eq(exp(log(x)), x))).assumed == (x > 0,)
    assert prove(Problem((x > 1,), eq(exp(log(x)), x))).assumed == ()


def test_contradictory_hypotheses_are_reported():
    assert prove(Problem((x > 1, x < 0), y > 0)).contradictory
    assert not prove(Problem((x > 1,), x > 0)).contradictory


def test_a_false_earlier_step_is_carried_forward_but_proves_nothing_else():
    hypotheses, mistake = (r > 1, eq(exp(2 * x), r)), eq(x, log(r))
    carried = prove(Problem(hypotheses, eq(2 * x, log(r**2))), earlier=[mistake])
    assert mistake in carried.proof.hypotheses
    assert not prove(Problem(hypotheses, x + y > 3), earlier=[mistake]).proof


def test_a_step_that_stands_alone_uses_no_earlier_step():
    attempt = prove(Problem((x > 1,), x > 0), earlier=[x > 5])
    assert attempt.proof.hypotheses == {x > 1}


def test_a_formula_need_be_defined_only_where_it_is_applied():
    reciprocal = posed(r"Let $f(x)=1/(1-x)$. Let $p\in[0,1]$.", r"f(p)\ge 1")
    assert [show(c) for c in prove(reciprocal).assumed] == ["1 − p ≠ 0"]
    attempt = prove(posed(r"Let $f(x)=\log x$. Let $y>1$.", "f(y)>0"))
    assert attempt.proof and not attempt.assumed and not attempt.contradictory


@pytest.mark.parametrize(
    ("claim", "proved"),
    [
        (r"\sum_{k=1}^\infty \frac1k < 2\sum_{k=1}^\infty \frac1k", False),
        (r"\sup_{x>0} x < \sup_{x>0} (x+1)", False),
        (r"\sum_{k=1}^\infty \frac2{3^k} = 2\sum_{k=1}^\infty \frac1{3^k}", True),
    ],
)
def test_an_explicit_quantity_is_not_taken_to_be_finite(claim, proved):
    assert bool(prove(posed("", claim), effort=0.2).proof) == proved


def test_mentioning_an_expectation_does_not_prove_it_finite():
    mention = posed(r"Let $X$ be a random variable.", r"E[X^4] \ge 0")
    problem = posed(r"Let $X$ be a random variable.", r"E[X^4] < \infty")
    assert not prove(problem, earlier=[mention.claim], effort=0.2).proof


def test_a_martingale_needs_times_without_gaps():
    process = Var("X", function_type(REAL, random_type()))
    assert conditions(op("martingale", listed_set(0, 2), process, process))
    assert not conditions(op("martingale", integer_range(0, 2), process, process))


def test_an_event_among_the_unknowns_of_a_scalar_goal():
    masked = op("indicator", Var("A", BOOL)) * op("cosh", x)
    assert prove(Problem((), masked <= exp(x**2 / 2))).proof


def test_a_complement_is_counted():
    part, n, i = Var("I", function_type(REAL, BOOL)), Var("n"), Var("i")
    whole = integer_range(1, n)
    size = op("card", lam(i, whole(i) & ~part(i)))
    facts = (op("integer", n), n >= 1, op("subset", part, whole))
    assert prove(Problem(facts, eq(size, n - op("card", part)))).proof
    assert not prove(Problem(facts[:2], eq(size, n - op("card", part))), effort=0.1).proof


def test_subsets_of_one_size_are_counted():
    part, n, k = Var("I", function_type(REAL, BOOL)), Var("n"), Var("k")
    inside = op("subset", part, integer_range(1, n)) & op("finite", part)
    count = op("card", lam(part, inside & eq(op("card", part), k)))
    facts = (op("integer", n), op("integer", k), n >= 1)
    assert prove(Problem(facts, eq(count, op("binomial", n, k)))).proof
    assert not prove(Problem(facts, eq(count, op("binomial", n + 1, k))), effort=0.1).proof


def test_a_rewrite_for_a_nested_supremum_does_not_go_round_in_circles():
    given = r"Let $(T,d)$ be a finite metric space with diameter $D$, and let $s,t\in T$."
    assert prove(posed(given, r"d(s,t) \le D")).proof


def test_a_contradiction_gives_no_proof_without_values_for_the_constants():
    attempt = prove(Problem((x > 1, x < 0), y <= r * x, (Constant(r),)))
    assert attempt.contradictory and not attempt.proof


def test_the_index_of_a_random_vectors_values_is_not_taken_for_a_value():
    given = N + (
        r"Let $z_1,\dots,z_n\in\mathbb{R}^d$ and $p_1,\dots,p_n\ge0$. Let $Z$ be a random vector in"
        r" $\mathbb{R}^d$ with $P(Z=z_i)=p_i$ for all $i\in\{1,\dots,n\}$."
    )
    claim = r"\mathbb{E}\|Z-\mathbb{E}Z\|_2^2=\mathbb{E}\|Z\|_2^2-\|\mathbb{E}Z\|_2^2"
    assert prove(posed(given, claim), lemmas()).proof is not None
