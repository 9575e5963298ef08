"""The steps that justify `A ⟹ B` may take A for granted, and later ones may not."""

import pytest

from sltproof.theory.printing import show

REAL, STEP = r"Let $x$ be real. ", r" \[2x\ge4.\] "
FORMS = (r"$x\ge2\implies x^2\ge4$", r"$x^2\ge4\impliedby x\ge2$", r"if $x\ge2$ then $x^2\ge4$")


def the_step(steps, text, claim="2x ≥ 4"):
    (step,) = (step for step in steps(REAL + text) if show(step.claim) == claim)
    return step


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "layout",
    [
        "We claim that GOAL. Indeed, STEP",
        "We want to show that GOAL. We compute STEP",
        r"\begin{lemma} Then GOAL. \end{lemma} \begin{proof} We have STEP \end{proof}",
    ],
)
def test_the_proof_of_an_implication_has_its_antecedent(steps, stated, layout, form):
    assert stated(the_step(steps, layout.replace("GOAL", form).replace("STEP", STEP))) == {"x ≥ 2"}


@pytest.mark.parametrize(
    "text",
    [
        r"We use this fact: \[x\ge2\implies x^2\ge4.\] This is because STEP",
        r"For all $x\ge2$ we have $x^2\ge4$. Indeed, STEP",
        r"\begin{lemma} $x\ge2\iff x^3\ge8$. \end{lemma} \begin{proof} First, STEP \end{proof}",
        r"We claim that $x\ge2$ if and only if $x^3\ge8$. First, STEP",
        "We have $x\\ge2\\implies x^2\\ge4$.\n\nTo see this, note that STEP",
        r"We claim that $x\ge2\implies x^2\ge4$. We prove the contrapositive. We have STEP",
        r"We claim that if $x\ge2$ then $x^2\ge4$. This completes the proof. Next, STEP",
    ],
)
def test_an_antecedent_that_may_be_meant_proves_nothing_but_stops_a_refutation(steps, stated, text):
    step = the_step(steps, text.replace("STEP", STEP))
    assert not stated(step) and list(map(show, step.other_readings)) == ["x ≥ 2 ⇒ 2x ≥ 4"]


@pytest.mark.parametrize(
    "text",
    [
        "We have $x\\ge2\\implies x^2\\ge4$.\n\nNext,",
        r"\begin{lemma} $x\ge2\implies x^2\ge4$. \end{lemma} \begin{proof} Clear. \end{proof} Now",
    ],
)
def test_an_antecedent_ends(steps, text):
    step = the_step(steps, text + STEP)
    assert not (step.facts or step.other_readings)


def test_an_antecedent_is_a_guess_once_a_proof_in_plain_text_may_be_over(steps):
    step = the_step(steps, "We claim that $x\\ge2\\implies x^2\\ge4$.\n\nNext," + STEP)
    assert [(show(fact.term), fact.kind) for fact in step.facts] == [("x ≥ 2", "convention")]


@pytest.mark.parametrize("goal", [r"$x\ge2$ and $x\le9$ imply", r"$x\ge2$ and $x\le9$ only if"])
def test_an_implication_in_words_does_not_claim_its_antecedent(steps, stated, goal):
    found = steps(REAL + rf"We claim that {goal} $x^2\ge4$. We have" + STEP)
    assert [show(step.claim) for step in found] == ["2x ≥ 4", "x² ≥ 4"]
    assert list(map(stated, found)) == [{"x ≥ 2", "x ≤ 9"}] * 2


@pytest.mark.parametrize(
    "statement",
    [
        "\n\n\\textbf{Claim.} CLAIM\n\n\\begin{proof} STEP \\end{proof}",
        "\n\n\\textbf{Claim.} CLAIM\n\nWe have STEP",
        r"\textbf{Claim.} CLAIM \textbf{Proof.} STEP",
        "Claim. CLAIM Proof. STEP",
        "Lemma 1: CLAIM Proof: STEP",
    ],
)
def test_a_statement_with_no_environment_is_claimed_and_not_assumed(steps, statement):
    found = steps(REAL + statement.replace("CLAIM", r"$x\ge2$.").replace("STEP", STEP))
    assert [(show(s.claim), s.is_goal, s.facts) for s in found] == [
        ("2x ≥ 4", False, ()),
        ("x ≥ 2", True, ()),
    ]
