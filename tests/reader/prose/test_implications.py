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


@pytest.mark.parametrize(
    "label",
    [r"\textbf{WTS:}", r"\underline{RTP}:", r"\paragraph{Aim}", r"\textbf{To show.}", "Fact."],
)
def test_what_is_announced_is_a_goal(steps, label):
    found = steps(f"{REAL}\n\n{label} $x\\ge2$.\n\nWe have {STEP}")
    assert [(s.is_goal, s.facts) for s in found] == [(False, ()), (True, ())]


def test_a_question_is_neither_claimed_nor_assumed(steps):
    (step,) = steps(f"{REAL}\n\n\\textbf{{True or false?}} $x\\ge2$.\n\nWe have {STEP}")
    assert not step.facts


@pytest.mark.parametrize("label", [r"($\Rightarrow$)", r"$(\implies)$", r"$\Rightarrow$:"])
def test_each_direction_has_its_own_supposition(steps, stated, label):
    first = r"($\Leftarrow$) Suppose $x=3$. Then \[x^2=9.\]"
    assert stated(steps(f"{first}\n\n{label} Suppose $x^2=9$. Then \\[x=3.\\]")[-1]) == {"x² = 9"}


def test_what_would_be_enough_does_not_prove_itself(steps):
    step = the_step(steps, r"It is enough to have $2x\ge4$. We do have \[2x\ge4.\]")
    assert not step.facts and step.other_readings


def test_an_alternative_is_not_claimed_outright(steps):
    text = r"Either $x\ge1$, in which case $|x-1|=x-1$, or else $|x-1|=1-x$."
    assert steps(REAL + text)[-1].unread


def test_a_requirement_may_be_spelled_out_before_it_is_solved(steps):
    text = r"Let $\delta>0$. Then \[x\le e^x.\] Equating the RHS to $\delta$ gives the bound. "
    (step,) = steps(REAL + text + r"\[e^x=\delta\]")[1:]
    assert [show(fact.term) for fact in step.facts if fact.term == step.claim] == ["exp(x) = δ"]
