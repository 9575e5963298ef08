"""Steps that are proved in the shape in which they are written, from the steps before them."""

import pytest

from sltproof.library import lemmas
from sltproof.planning.stages import stages
from sltproof.prover import prove, prove_stage
from sltproof.prover.attempt import new_work
from sltproof.prover.literal.laws import laws
from sltproof.prover.literal.patterns import alike
from sltproof.prover.matching import Match
from sltproof.reader import read_text
from sltproof.terms import REAL, Var, function_type, lam, sort
from sltproof.theory.build import bind, exp, integer_range, universe
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import op

XY = r"Let $X$ and $Y$ be bounded random variables, and let $t>0$. "
AB = r"Let $n$ be a positive integer, and let $a_1,\dots,a_n$ and $b_1,\dots,b_n$ be real numbers. "


def last_step(text):
    step = read_text(text).steps[-1]
    problem = Problem(tuple(fact.term for fact in step.facts), step.claim)
    return problem, tuple(dict.fromkeys(entry.term for entry in step.earlier)), step.reason


def test_every_law_is_derived_from_its_conditions():
    for law in laws():
        proof = law.proof(new_work())
        assert proof.conclusion == law.conclusion and not proof.cited
        assert proof.hypotheses <= set(law.conditions)


@pytest.mark.parametrize(
    ("before", "claim", "false_twin"),
    [
        (
            XY + r"We have \[P(X\ge t)\le e^{-t}E[e^{Y}]\le e^{-t}e^{t/2}.\] So",
            r"P(X\ge t)\le e^{-t/2}",
            ("t/2", "t"),
        ),
        (
            XY + r"We have \[E[e^X\mid Y]\le t.\] So",
            r"E[e^Y E[e^X\mid Y]]\le t\,E[e^Y]",
            (r"t\,", r"t^2"),
        ),
        (
            XY + r"We have \[P(X\le E[X]+t)\ge 0.9\] and \[E[X]\le E[X^2]\le 3.\] So",
            r"P(X\le 3+t)\ge 0.9",
            ("3+t", "1+t"),
        ),
        (
            AB + r"For each $i\in\{1,\dots,n\}$, \[a_i^2\le b_i.\] Summing,",
            r"\sqrt{\sum_{i=1}^n a_i^2}\le\sqrt{\sum_{i=1}^n b_i}",
            ("b_i", "b_i/2"),
        ),
        (
            XY + r"For all $s>0$, \[P(X\ge t)\le e^{-st}E[e^{sY}]\le e^{2s^2-st}.\] So",
            r"P(X\ge t)\le e^{-t^2/8}",
            ("/8", "/7"),
        ),
        (
            XY + r"Let $v>0$. For all $s\ge0$, \[E[e^{sX}]\le e^{s^2v/2}.\] So",
            r"P(X\ge t)\le e^{-t^2/(2v)}",
            ("2v", "v"),
        ),
        (
            r"Let $R$ be real and $A,T>0$. For all $\eta>0$, \[R\le A/\eta+\eta T.\] So",
            r"R\le2\sqrt{AT}",
            ("le2", "le1.9"),
        ),
        (
            XY + r"Let $n$ be a positive integer and $q$ be real. Now \[E[Y]=q^{n-1}.\] So",
            r"E[Y]^2=q^{2n-2}",
            ("-2", "-1"),
        ),
    ],
)
def test_a_step_follows_from_earlier_ones_at_the_least_effort(before, claim, false_twin):
    problem, earlier, _ = last_step(rf"{before} \[{claim}.\]")
    attempt = prove(problem, earlier=earlier, effort=0.1)
    assert attempt.certifies(problem, earlier)
    assert attempt.proof.hypotheses & set(earlier)
    twin, earlier, _ = last_step(rf"{before} \[{claim.replace(*false_twin)}.\]")
    assert not prove(twin, earlier=earlier, effort=0.1).proof


@pytest.mark.parametrize("allowed", [r"s\in(0,1)", "s>1", "s<0"])
def test_a_parameter_is_chosen_only_where_the_bound_holds(allowed):
    problem, earlier, _ = last_step(
        XY + rf"For all ${allowed}$, \[E[e^{{sX}}]\le e^{{s^2}}.\] So"
        r" \[P(X\ge t)\le e^{-t^2/4}.\]"
    )
    assert not prove(problem, earlier=earlier, effort=0.3).proof


def test_a_recursion_is_unrolled():
    problem, earlier, _ = last_step(
        r"Let $n$ be a positive integer, let $c_1,\dots,c_n>0$, and let $M_0,\dots,M_n$ be bounded "
        r"random variables with $M_0=1$. For each $t\in\{1,\dots,n\}$, "
        r"\[E[M_t^2]\le c_tE[M_{t-1}^2].\] Hence \[E[M_n^2]\le\prod_{t=1}^n c_t.\]"
    )
    assert "induction" in prove(problem, earlier=earlier).proof.uses


def test_a_theorem_is_recognised_by_its_conclusion():
    problem, _, _ = last_step(
        r"Let $L>0$, and let $f\colon\mathbb{R}\to[0,\infty)$ be differentiable, with "
        r"$|f'(a)-f'(b)|\le L|a-b|$ for all real $a$ and $b$. Then \[f'(x)^2\le 2Lf(x).\]"
    )
    assert "descent-lemma" in prove(problem, lemmas()).proof.uses


def test_a_stage_holds_a_bounded_number_of_earlier_steps():
    x, f = Var("x"), Var("f", function_type(REAL, REAL))
    earlier = [f(x + k) <= f(x + (k + 1)) for k in range(300)]
    problem = Problem((), f(x + 290) <= f(x + 293))
    plan = stages(problem, earlier)
    assert max(len(stage.earlier) for stage in plan) < 40
    assert prove_stage(problem, plan[0]).proof.hypotheses == set(earlier[290:293])


def test_a_false_claim_is_searched_in_full_only_from_earlier_steps():
    x, y = Var("x"), Var("y")
    problem, mistake = Problem((x > 0,), (x + 1) ** 2 * y <= (x**2 + 1) * y), y <= 0
    plan = stages(problem, [mistake], is_false=True)
    assert {bool(s.steps): s.general_units < s.units for s in plan} == {False: True, True: False}
    proofs = [prove_stage(problem, stage).proof for stage in plan if stage.steps]
    assert mistake in proofs[0].hypotheses


def test_a_pattern_is_matched_up_to_the_order_of_operands():
    c, n, i = map(Var, "cni")
    f, a = (Var(name, function_type(REAL, REAL)) for name in "fa")
    pattern = c * bind("sum", i, integer_range(1, n), exp(f(i)))
    start = Match(frozenset([c, f]), {})
    target = bind("sum", i, integer_range(1, n), exp(a(i) * i)) * n * 2
    assert [match.values for match in alike(new_work(), pattern, target, start)] == [
        {f: lam(i, a(i) * i), c: 2 * n}
    ]
    shorter = bind("sum", i, integer_range(2, n), exp(a(i)))
    assert not list(alike(new_work(), pattern, shorter, start))


def test_convexity_on_an_abstract_set_costs_no_other_proof():
    points, x = sort("C"), Var("x")
    convex = op("convex", universe(points), Var("f", function_type(points, REAL)))
    assert prove(Problem((convex, x > 1), x**2 > x)).proof
