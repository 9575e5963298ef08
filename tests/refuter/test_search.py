import pickle
from pathlib import Path

import pytest

from sltproof.reader import read_claim, read_file
from sltproof.refuter import refute, seems_false
from sltproof.terms import OUTCOME, REAL, Var, function_type, lam, random_type, set_type, sort
from sltproof.theory.build import OUTCOMES, bind, eq, exists, forall, integer_range, universe
from sltproof.theory.problem import Constant, Problem
from sltproof.theory.signatures import op

N = r"Let $n$ be a positive integer. "
IID = N + r"Let $X_1,\dots,X_n$ be i.i.d. with values in $[0,1]$ and mean $\mu$. "
ENDLESS = N + r"Let $X_1,X_2,\dots$ be i.i.d. random variables with values in $[0,1]$. "
MEAN = r"\frac1n\sum_{i=1}^n X_i"
CONVEX = (
    r"Let $Z$ be a bounded random variable with mean zero. Let $\sigma$ be uniform on $\{-1,1\}$"
    r" and independent of $Z$. Let $\phi:\mathbb{R}\to\mathbb{R}$ be convex."
)
CLASS = N + (
    r"Let $\sigma_1,\dots,\sigma_n$ be independent and uniform on $\{-1,1\}$."
    r" Let $X_1,\dots,X_n$ be i.i.d. real random variables, independent of"
    r" $(\sigma_1,\dots,\sigma_n)$. Let $\mathcal{G}$ be a finite nonempty class of functions"
    r" from $\mathbb{R}$ to $[-1,1]$."
)
MARTINGALE = N + r"Let $M_0,\dots,M_n$ be a bounded nonnegative martingale."
GAUSSIANS = N + r"Let $X_1,\dots,X_n$ be i.i.d. standard normal random variables. "
NORMAL = r"Let $\lambda\in\mathbb{R}$ and $X\sim N(0,1)$."

# Each claim is false with the first entry in place of #, and true with the second.
PAIRS = {
    "underflow": (r"Let $n\ge1000$ be an integer.", r"2e^{-2n}\le e^{-#n}", "3", "1"),
    "tiny gap": (r"Let $x$ be real.", r"\cosh x\le e^{#x^2}", "0.4999999999", "0.5"),
    "one irrational point": (r"Let $x>0$.", r"\log x#\frac xe", "<", r"\le"),
    "huge integer": (N, r"\ln n\le#n^{0.1}", "3.6", "3.7"),
    "not attained": (
        r"Let $f:(0,2)\to\mathbb{R}$ be a function with $f(x)<2$ for every $x\in(0,2)$.",
        r"\sup_{x\in(0,2)}f(x)#2", "<", r"\le",
    ),
    "long sum": (N, r"\sum_{k=1}^n\frac1k\ge\ln n+#", "0.577216", "0.577215"),
    "smooth": (
        r"Let $d$ be a positive integer and $x,y\in\mathbb{R}^d$. Let $f:\mathbb{R}^d\to\mathbb{R}$"
        r" be $1$-smooth.",
        r"f(y)\le f(x)+\langle\nabla f(x),y-x\rangle+#\|y-x\|^2", "0.4", "0.5",
    ),
    "long vector": (
        N + r"Let $a_1,\dots,a_n$ be real numbers.",
        r"\sum_{i=1}^n|a_i|\le#\sqrt{\sum_{i=1}^n a_i^2}", "7", r"\sqrt n",
    ),
    "recursion": (
        N + r"Let $a_0=1$ and $a_{t+1}=a_t/2+1$ for $t=0,\dots,n$.", r"a_n\le#", "1.99", "2"
    ),
    "free start": (
        r"Let $d,T$ be positive integers. Let $w_1\in\mathbb{R}^d$ and $w_{t+1}=w_t/2$ for"
        r" $t=1,\dots,T$.",
        r"\|w_{T+1}\|_2\le#\|w_1\|_2", "0.4", "0.5",
    ),
    "Hoeffding": (
        IID + r"Let $\epsilon>0$.",
        rf"\mathbb{{P}}({MEAN}-\mu\ge\epsilon)\le e^{{-#n\epsilon^2}}", "2.2", "2",
    ),
    "symmetrization": (CONVEX, r"\mathbb{E}\phi(Z)\le\mathbb{E}\phi(#\sigma Z)", "1.9", "2"),
    "class": (
        CLASS,
        r"\mathbb{E}\sup_{g\in\mathcal{G}}\Big(\mathbb{E}[g(X_1)]-\frac1n\sum_{i=1}^n g(X_i)\Big)"
        r"\le#\,\mathbb{E}\sup_{g\in\mathcal{G}}\frac1n\sum_{i=1}^n\sigma_ig(X_i)", "1.9", "2",
    ),
    "endless sample": (
        ENDLESS, rf"\mathrm{{Var}}({MEAN})=\frac{{\mathrm{{Var}}(X_1)}}{{#}}", "n^2", "n"
    ),
    "martingale": (MARTINGALE, r"\mathbb{E}[M_n^2]#\mathbb{E}[M_0^2]", r"\le", r"\ge"),
    "Azuma": (
        N + r"Let $t>0$. Let $M_0,\dots,M_n$ be a martingale with $|M_k-M_{k-1}|\le1$ for"
        r" $k=1,\dots,n$.",
        r"\Pr(M_n-M_0\ge t)\le e^{-t^2/(#n)}", "1.5", "2",
    ),
    "pairwise": (
        r"Let $X,Y,Z$ be bounded random variables that are pairwise independent.",
        r"\mathbb{E}[XY#]=\mathbb{E}[X]\,\mathbb{E}[Y#]", "Z", "",
    ),
    "Gaussian integral": (NORMAL, r"\mathbb{E}e^{\lambda X}=e^{#\lambda^2}", "", "0.5"),
    "Gaussian moments": (
        N + r"Let $X_1,\dots,X_n$ be i.i.d. standard normal random variables.",
        r"\mathrm{Var}\Big(\sum_{i=1}^n X_i\Big)=#", "n^2", "n",
    ),
    "sixth moment": (NORMAL, r"\mathbb{E}[X^6]=#", "9", "15"),
    "Poisson": (
        r"Let $\lambda>0$ and $X\sim\mathrm{Poisson}(\lambda)$.",
        r"\mathbb{E}[X^2]=\lambda^2#", "", r"+\lambda",
    ),
    "sub-Gaussian": (
        r"Let $t>0$. Let $X$ be sub-Gaussian with variance proxy $1$.",
        r"\mathbb{P}(|X|\ge t)\le#e^{-t^2/2}", "", "2",
    ),
    "Lipschitz": (
        r"Let $L>0$, let $f:\mathbb{R}\to\mathbb{R}$ be $L$-Lipschitz, and let $X$ be a bounded"
        r" random variable.",
        r"\mathrm{Var}(f(X))\le #\,\mathrm{Var}(X)", "L", "L^2",
    ),
    "minimiser": (
        r"Let $\mathcal{H}$ be a finite nonempty set and let $R,Q:\mathcal{H}\to[0,1]$. Suppose"
        r" $g\in\mathcal{H}$ minimizes $Q$ over $\mathcal{H}$.",
        r"R(g)-\min_{h\in\mathcal{H}}R(h)\le#\max_{h\in\mathcal{H}}|R(h)-Q(h)|", "", "2",
    ),
    "dual norm": (
        r"Let $d$ be a positive integer and $v\in\mathbb{R}^d$. The supremum is over"
        r" $w\in\mathbb{R}^d$.",
        r"\sup_{\|w\|_2\le1}\langle w,v\rangle\le\|v\|_#", r"\infty", "2",
    ),
    "metric": (
        r"Let $(T,d)$ be a metric space and $x,y,z\in T$.",
        r"d(x,z)^2\le#(d(x,y)^2+d(y,z)^2)", "1.9", "2",
    ),
    "implicit equation": (r"Let $x$ be real with $xe^x=1$.", r"x\le#", "0.567", "0.568"),
    "matrix": (
        r"Let $d$ be a positive integer, $A\in\mathbb{R}^{d\times d}$ and $x\in\mathbb{R}^d$.",
        r"\|Ax\|_2\le#\|A\|_F\|x\|_2", "0.9", "",
    ),
    "all vectors": (
        r"Let $d$ be a positive integer and $x\in\mathbb{R}^d$.",
        r"\sup_{y\in\mathbb{R}^d}(\langle x,y\rangle-\|y\|_2^2)=\|x\|_2^2/#", "2", "4",
    ),
    "least mean square": (
        r"Let $X$ be a bounded random variable.", r"\inf_{a\in\mathbb{R}}\mathbb{E}(X-a)^2=#",
        r"\mathbb{E}X^2", r"\mathrm{Var}(X)",
    ),
    "ridge": (
        N + r"Let $\lambda>0$ and $x_i,y_i\in\mathbb{R}$ for $i=1,\dots,n$. Let $v$ minimize"
        r" $\sum_{i=1}^n(y_i-wx_i)^2+\lambda w^2$ over $w\in\mathbb{R}$.",
        r"v=\frac{\sum_{i=1}^nx_iy_i}{#\lambda+\sum_{i=1}^nx_i^2}", "n", "",
    ),
    "two laws": (
        N + r"Let $p_1,\dots,p_n$ and $q_1,\dots,q_n$ be positive, with"
        r" $\sum_{i=1}^n p_i=\sum_{i=1}^n q_i=1$.",
        r"\max_{1\le i\le n}|p_i-q_i|#\frac12\sum_{i=1}^n|p_i-q_i|", "=", r"\le",
    ),
    "Gaussian max": (GAUSSIANS, r"\mathbb{E}\max_{1\le i\le n}X_i\le\sqrt{#\log n}", "0.4", "2"),
    "Gaussian sum": (
        GAUSSIANS + r"Let $\lambda\in\mathbb{R}$.",
        r"\mathbb{E}\exp\Big(\lambda\sum_{i=1}^nX_i\Big)=e^{#\lambda^2/2}", "n^2", "n",
    ),
    "given a uniform variable": (
        r"Let $U$ be uniform on $[0,1]$ and $\sigma$ be uniform on $\{-1,1\}$, independent of $U$.",
        r"\mathbb{E}[\sigma U+U\mid U]=#U", "2", "",
    ),
    "a null set": (NORMAL, r"X^2>#", "0.01", "0"),
    "Orlicz norm": (
        r"Let $X$ be a random variable in $[0,1]$.",
        r"\inf\{t>0:\mathbb{E}\exp(X^2/t^2)\le2\}\le#", "1.201", r"1/\sqrt{\log2}",
    ),
    "limit of integration": (
        r"Let $t>0$.", r"\frac{d}{dt}\int_t^{2t}e^{-x^2}dx=#e^{-4t^2}-e^{-t^2}", "", "2"
    ),
    "geometric series": (r"Let $0<r<1$.", r"\sum_{i=#}^\infty r^i\ge\frac1{1-r}", "1", "0"),
    "logistic loss": (
        r"Let $p\in(0,1)$. Let $a$ minimize $p\log(1+e^{-v})+(1-p)\log(1+e^v)$ over"
        r" $v\in\mathbb{R}$.",
        r"a=#\log\frac{p}{1-p}", r"\frac12", "",
    ),
    "sub-Gaussian sample": (
        N + r"Let $X_1,\dots,X_n$ be i.i.d. sub-Gaussian random variables with variance proxy $1$.",
        r"\mathbb{E}\Big|\sum_{i=1}^nX_i\Big|\le#", "2", r"\sqrt n",
    ),
    "unit vectors": (
        r"Let $d$ be a positive integer. Let $u,v\in\mathbb{R}^d$ have Euclidean norm $1$.",
        r"\|u+v\|_1\le#", "2", r"2\sqrt d",
    ),
    "unequal coins": (
        r"Let $n\ge30$ be an integer. Let $X_1,\dots,X_n$ be independent with"
        r" $X_i\sim\mathrm{Bernoulli}(p_i)$.",
        r"\mathbb{P}\Big(\sum_{i=1}^nX_i-\sum_{i=1}^np_i\ge n/4\Big)\le e^{-n/#}", "2", "8",
    ),
    "even sample": (
        IID + r"Suppose $n\ge20$ and $n$ is even.",
        rf"\mathrm{{Var}}({MEAN})\le\frac1{{#n}}", "5", "4",
    ),
    "late in an endless sample": (
        ENDLESS + r"Suppose $n\ge6$.",
        r"\mathrm{Var}(X_1+X_n)\le#\mathrm{Var}(X_1)", "1.9", "2",
    ),
    "an identity among the hypotheses": (
        r"Let $a,b>0$ with $\frac a{2b}+\frac ab=\frac{3a}{2b}$.", r"a+b\ge#\sqrt{ab}", "2.1", "2"
    ),
    "a product of sub-Gaussians": (
        r"Let $X$ and $Y$ be independent and sub-Gaussian with variance proxy $1$."
        r" Let $s\in(0,1)$.",
        r"\mathbb{E}e^{sXY}\le #", "e^{s^2/2}", r"(1-s^2)^{-1/2}",
    ),
}  # fmt: skip


def problem(given, claim):
    step = read_claim(claim, given).steps[-1]
    assert step.claim is not None and not step.unread and not step.opaque
    return Problem(tuple(fact.term for fact in step.facts), step.claim)


@pytest.mark.parametrize("name", PAIRS)
def test_the_false_claim_falls_and_the_true_one_is_tested(name):
    given, claim, wrong, right = PAIRS[name]
    found = refute(problem(given, claim.replace("#", f"{wrong} "))).counterexample
    assert found is not None and not found.obligations
    search = refute(problem(given, claim.replace("#", f"{right} ")), effort=0.1)
    assert search.counterexample is None and search.partial is None
    assert search.models > 0 and not search.unmet and not search.cause


def test_a_scaled_size_is_maximised_over_a_ball_in_any_dimension():
    given = N + (
        r"Let $d$ be a positive integer and $v\in\mathbb{R}^d$. The supremum is over"
        r" $w\in\mathbb{R}^d$."
    )
    claim = r"\sup_{\|w\|_2\le1}\frac1n|\langle w,v\rangle|=\frac1n\|v\|_"
    assert refute(problem(given, claim + "1")).counterexample
    search = refute(problem(given, claim + "2"), effort=0.1)
    assert search.models and "d = 1" not in search.sizes


def test_conditioning_on_a_whole_table_is_certified():
    n, d, i, j, w = Var("n"), Var("d"), Var("i"), Var("j"), Var("w", OUTCOME)
    x = Var("x", function_type(REAL, OUTCOME, REAL, REAL))
    sign = Var("s", function_type(REAL, random_type()))
    draws, given = integer_range(1, n), lam(w, lam(i, x(i, w)))
    hypotheses = (
        *(op("integer", size) & (size >= 1) for size in (n, d)),
        op("independent", draws, sign),
        forall(i, draws, op("rademacher_law", sign(i))),
        op("independent_of", lam(w, op("restrict", draws, lam(i, sign(i, w)))), given),
    )
    vector = lam(j, bind("sum", i, draws, sign(i, w) * x(i, w, j)))
    length = op("norm", integer_range(1, d), 2, vector)
    mean, square = (op("conditional", lam(w, y), given, w) for y in (length, length**2))
    assert refute(Problem(hypotheses, forall(w, OUTCOMES, eq(mean**2, square)))).counterexample
    search = refute(Problem(hypotheses, forall(w, OUTCOMES, mean**2 <= square)), effort=0.1)
    assert search.models and not search.unmet


def test_a_median_is_found_at_a_kink():
    given = N + r"Let $x_1,\dots,x_n\in[0,1]$ and let $m$ minimize $\sum_{i=1}^n|x_i-c|$ over"
    claim = r"\Big|nm-\sum_{i=1}^nx_i\Big|\le0.4n"
    found = refute(problem(given + r" $c\in\mathbb{R}$.", claim)).counterexample
    assert found.values[0] == "n = 2" and found.sides[0].approximately == 1


@pytest.mark.parametrize(
    ("name", "line"),
    [("adaboost-forward-stagewise", 51), ("dudley-finite-chaining", 45), ("compression-bound", 33)],
    ids=["rounds of boosting", "smallest covers", "an index set"],
)
def test_rich_hypotheses_are_met_by_construction(name, line):
    def search(suffix, effort):
        steps = read_file(Path(__file__).parents[1] / "data/homework" / f"{name}{suffix}").steps
        [step] = [step for step in steps if step.place.line == line]
        facts = tuple(fact.term for fact in step.facts if not fact.idle)
        return refute(Problem(facts, step.claim), effort)

    found, right = search(".wrong.tex", 1).counterexample, search(".tex", 0.1)
    assert found is not None and not found.obligations
    assert right.models > 0 and not right.unmet


def test_a_glance_discards_only_what_plainly_fails():
    given = r"Let $X$ be a bounded random variable."
    assert seems_false(problem(given, r"\mathbb{E}[X^2]\le(\mathbb{E}X)^2"))
    assert not seems_false(problem(given, r"\mathbb{E}[X^2]\ge(\mathbb{E}X)^2"))


def test_a_witness_is_small_and_in_the_users_words():
    given = r"Let $X$ be a random variable in $[0,1]$ and let $\lambda>0$."
    found = refute(problem(given, r"\mathbb{E}[e^{\lambda X}]\le e^{\lambda^2/8}")).counterexample
    assert found.values == ("λ = 1", "X = 1")
    assert [side.text for side in found.sides] == ["e", "1.133…"]


def test_dependent_variables_come_as_a_table():
    given = r"Let $X$ and $Y$ be random variables with values in $\{0,1\}$."
    claim = r"\mathbb{E}[XY]\le\mathbb{E}[X]\,\mathbb{E}[Y]"
    [grid] = refute(problem(given, claim)).counterexample.grids
    assert grid.header == ("probability", "1/2", "1/2")
    assert [row[0] for row in grid.rows] == ["X", "Y"] and grid.rows[0][1:] == grid.rows[1][1:]


def test_a_function_is_shown_with_the_values_that_its_definition_gives():
    given = (
        r"Let $X$ be a real random variable and let $Y$ be a random variable in $\{0,1\}$."
        r" Let $g:\mathbb{R}\to\mathbb{R}$ satisfy $g(X)=Y+2$."
    )
    found = refute(problem(given, r"\mathbb{E}[g(X)]\le1")).counterexample
    assert found.values[0].startswith("g(") and found.values[0].endswith(f"= {found.sides[0].text}")


def test_a_search_is_repeatable_and_can_be_pickled():
    first, other = (problem(IID, rf"\mathrm{{Var}}({MEAN})\le\frac1{{{k}n}}") for k in (5, 4))
    result = refute(first)
    refute(other, effort=0.1)
    assert result.counterexample and pickle.loads(pickle.dumps(result)) == refute(first)


@pytest.mark.parametrize(
    ("given", "claim", "cause"),
    [
        (r"Let $X$ be a random variable and $t>0$.", r"\mathbb{P}(X\ge t)\le1+t", "trivial"),
        (r"Let $n$ be an integer with $0\le n<1$.", r"\sum_{i=1}^n i\le n", "trivial"),
        (r"Let $x<0$.", r"\log x\le x", "undefined"),
    ],
)
def test_a_search_that_tested_nothing_says_why(given, claim, cause):
    search = refute(problem(given, claim), effort=0.1)
    assert search.models == 0 and search.counterexample is None and cause in search.cause


def test_sizes_are_those_that_met_the_hypotheses():
    search = refute(
        problem(r"Let $n$ be an integer with $1\le n\le5$.", r"\sum_{i=1}^n i\le n^2"), 0.3
    )
    assert (search.sizes, search.margin) == ("n ≤ 5", 0)


x, y = Var("x"), Var("y")
f = Var("f", function_type(REAL, REAL))


@pytest.mark.parametrize(
    "blocking",
    [
        x**2 + 1 < 0,
        y**2 + y + 1 < 0,
        forall(f, universe(f.type), eq(f(x), f(1))),
    ],
    ids=["never met", "unrelated and never met", "not evaluable"],
)
def test_a_failure_that_ignores_a_hypothesis_is_no_counterexample(blocking):
    search = refute(Problem((blocking,), x >= 1))
    assert search.counterexample is None
    assert search.partial is not None and search.unmet == (blocking,)


def test_a_hypothesis_that_cannot_be_certified_is_reported_as_unmet():
    times = integer_range(0, None)
    recursion = forall(x, times, eq(f(x + 1), f(x) ** 2))
    stays_small = forall(x, times, op("abs", f(x)) <= 1)
    search = refute(Problem((recursion, stays_small), f(1) >= f(0)), effort=0.3)
    assert search.counterexample is None
    assert search.partial is not None and search.unmet == (stays_small,)


def test_a_recursion_may_start_from_an_empty_sum():
    earlier = bind("sum", y, integer_range(1, x - 1), f(y))
    doubling = forall(x, integer_range(1, None), eq(f(x), earlier + 1))
    found = refute(Problem((doubling,), f(4) <= 7)).counterexample
    assert [side.text for side in found.sides] == ["8", "7"]


def test_a_huge_least_size_costs_nothing():
    search = refute(problem(r"Let $n\ge10^{30}$ be an integer.", r"\sum_{i=1}^n i\le n"), 0.1)
    assert search.models == 0 and search.cause


def test_a_huge_range_does_not_make_all_its_sequences():
    point = sort("point")
    z, g = Var("z", function_type(REAL, point)), Var("g", function_type(point, REAL))
    total = bind("sum", x, integer_range(1, 10**12), g(z(x)))
    search = refute(Problem((), bind("sup", z, universe(z.type), total) <= 0), 0.1)
    assert "too many sequences" in search.cause


def test_an_unspecified_constant_is_tested_with_a_value_that_is_named():
    search = refute(Problem((x > 0,), 2 * x <= y * x, (Constant(y),)))
    assert search.models > 0 and search.sizes == "y = 3"


def test_no_model_refutes_a_claim_with_an_unspecified_constant():
    search = refute(Problem((x > 0,), x**2 <= y * x, (Constant(y),)))
    assert search.counterexample is None and not search.models and "constant" in search.cause


def test_a_random_set_with_the_law_of_another_that_is_used_elsewhere():
    first, second = (Var(name, random_type(set_type(REAL))) for name in "Sp")
    z, w = Var("z", function_type(REAL, random_type())), Var("ω", OUTCOME)
    i, j, n = map(Var, "ijn")
    sample = lam(j, exists(i, integer_range(1, n), eq(j, z(i, w))))
    given = forall(w, OUTCOMES, eq(first(w), sample)), op("same_law", first, second), n >= 1
    mean = op("expect", z(1))
    assert refute(Problem((*given, op("integer", n)), mean <= mean + 1), 0.1).counterexample is None


def test_convexity_on_an_abstract_set_is_a_gap_and_not_a_fault():
    given = r"Let $C$ be a set, let $f:C\to\mathbb{R}$ be convex and let $u\in C$."
    search = refute(problem(given, r"f(u)\le0"), 0.1)
    assert search.counterexample is None and [term.name for term in search.unmet] == ["convex"]


def test_a_family_that_is_not_indexed_by_time_has_no_past():
    vector = function_type(REAL, REAL)
    loss = Var("L", function_type(vector, random_type()))
    u, w = Var("u", vector), Var("ω", OUTCOME)
    seen = Var("Z", random_type())
    given = forall(w, OUTCOMES, eq(op("conditional", loss(u), seen, w), 0))
    search = refute(Problem((given,), op("expect", loss(u)) >= 1), 0.1)
    assert search.cause == "it ranges over infinitely many functions or vectors"


def test_a_law_shared_by_families_of_two_indices_is_refused_plainly():
    family = function_type(REAL, REAL, random_type())
    loss, law, arm = Var("L", family), Var("D", family), Var("a", function_type(REAL, REAL))
    given = forall(x, integer_range(1, None), op("same_law", loss(arm(x), y), law(y, y)))
    search = refute(Problem((given,), op("expect", loss(arm(1), y)) <= 0), 0.1)
    assert search.cause == "two variables with one law are used in different ways"


@pytest.mark.parametrize(
    ("given", "false", "true"),
    [
        ("x^2>1", "x>1", "|x|>1"),
        ("x^2=4", "x=2", "x^4=16"),
        ("|x-1|=2", "x=3", "(x+1)(x-3)=0"),
        ("1/x<1", "x>1", "x^2>x"),
        ("x^2=y^2", "x=y", "|x|=|y|"),
        ("x^2=4,\\ y^2=9", "xy=6", "|xy|=6"),
        ("xy=xz", "y=z", "x(y-z)=0"),
        ("xy=0", "y=0", "x^2y^2=0"),
        ("X^2=1", "X=1", "|X|=1"),
    ],
)
def test_every_branch_of_a_hypothesis_is_searched(given, false, true):
    setting = rf"Let $x,y,z$ be real and let $X$ be a random variable. Suppose ${given}$."
    assert refute(problem(setting, false), 0.1).counterexample is not None
    assert refute(problem(setting, true), 0.1).counterexample is None


@pytest.mark.parametrize("given", [r"x\,\mathbb{E}[X]=1", "xy=e^z", "xy=z^2+1"])
def test_a_branch_must_meet_the_hypotheses_that_it_cuts_off_from_the_claim(given):
    setting = rf"Let $x,y,z$ be real and let $X$ be a bounded random variable. Suppose ${given}$."
    assert refute(problem(setting, r"x\ne0"), 0.1).counterexample is None
