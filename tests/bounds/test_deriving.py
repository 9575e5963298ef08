"""Forms and combinations of bounds. The kernel proves each one that is made a theorem."""

from dataclasses import replace
from math import log, sqrt

import pytest
import sympy

from sltproof import bound
from sltproof.library import Library, LibraryError, Theorem, load
from sltproof.library.bounds import closed_forms, stated
from sltproof.library.bounds.derivations import Derived, theorem_of
from sltproof.library.bounds.estimate import DELTA, EPSILON
from sltproof.library.proving import check_proofs
from sltproof.symbolic import Abs, E, Eq, P, integer, random_variable, real, to_term
from sltproof.theory.printing import show
from sltproof.theory.problem import Problem

X = random_variable("X")
t, n, α, μ, b = real("t n α μ b")


def own(claim, *given):
    return Theorem("own", "a bound", purpose="", source="", given=given).claim(claim)


def test_derived_forms_are_the_ones_that_the_library_states():
    def radius(reference, name):
        return stated(reference, name).comparison.right

    assert radius("dkw:tail", "confidence") == radius("dkw:confidence", None)
    assert stated("dkw:confidence", "tail").claim == stated("dkw:tail", None).claim


@pytest.mark.parametrize(
    ("reference", "name", "values"),
    [
        ("dkw", "confidence", {"m": 1000, "delta": 0.05}),
        ("hoeffding-inequality", "sample-size", {}),
        ("pac-finite-realizable", "tail", {}),
        ("rademacher-generalization-empirical", "sample-size", {}),
        ("vc-rademacher", "sample-size", {}),
    ],
)
def test_a_form_is_a_proved_theorem(reference, name, values):
    theorem = bound(reference).subs(values).form(name).theorem("derived")
    checked = check_proofs(theorem, Library([*load().values(), theorem]))
    assert checked.status == "proved" and reference in checked.uses


def test_a_statement_with_a_gap_is_no_theorem():
    false = Derived(Problem((EPSILON > 0,), EPSILON <= 1))
    with pytest.raises(LibraryError, match="could not be proved"):
        theorem_of(false, "wrong", "it", "")


def test_a_wrong_closed_form_is_not_confirmed(monkeypatch):
    estimate = bound(own(P(t <= X) <= 3 / t, t > 0))._estimate()
    true = closed_forms.proposed(estimate, EPSILON)
    assert show(true.value) == "3/δ"
    monkeypatch.setattr(closed_forms, "_proposed", lambda *_: replace(true, value=2 / DELTA))
    assert closed_forms.confirmed(estimate, EPSILON) is None


def test_a_form_keeps_the_hypotheses_on_what_it_replaces():
    limited = bound(own(P(Abs(X) < t) >= 1 - 4 * sympy.exp(-(t**2) / 8), t > 0, t <= b))
    assert repr(limited.confidence).endswith("if √(8 log(4/δ)) ≤ b")
    assert "it takes ε ≤ b" in repr(limited.solve("epsilon", delta=0.1))
    assert limited.solve("epsilon", delta=0.1, b=1).value is None


def test_a_lower_limit_at_another_level():
    claim = P(μ - sympy.sqrt(2 * sympy.log(1 / α) / n) <= X) >= 1 - 2 * α
    lower = bound(own(claim, integer(n), n >= 2, α > 0, α < 1, Eq(E(X), μ)))
    assert int(lower.solve("n", epsilon=0.1, delta=0.1)) == 600
    assert repr(lower.tail).startswith("P(X < μ − ε) ≤ 2 exp(")


def test_a_bound_without_probability_has_no_tail():
    with pytest.raises(LibraryError, match="no tail form"):
        bound("massart-finite-class").form("tail")


def test_substituting_a_random_variable():
    squared = bound("markov").subs(X=X**2)
    assert str(squared.theorem().claims[-1].statement) == "P(X² ≥ ε) ≤ E[X²]/ε"


def test_a_union_over_k_events():
    many = bound("dkw").union(sympy.Symbol("k"))
    assert int(many.solve("m", k=20, epsilon=0.05, delta=0.05)) == int(log(800) / 0.005) + 1
    ten = bound("dkw:confidence").subs(m=100).union(10)
    assert float(ten.solve(delta=0.1)) == pytest.approx(sqrt(log(200) / 200))
    with pytest.raises(LibraryError, match="positive integer"):
        bound("dkw").union(0)
    with pytest.raises(LibraryError, match="already uses m"):
        bound("dkw").union("m")


def test_massart_in_the_rademacher_bound():
    finite = bound("rademacher-generalization").using("massart-finite-class").subs(r="sqrt(n)")
    radius = 2 * sqrt(2 * log(1000) / 500) + sqrt(log(20) / 1000)
    assert float(finite.solve(n=500, H=1000, delta=0.05)) == pytest.approx(radius)
    assert "finite set" in " ".join(finite.form().latex.split())
    assert all(isinstance(fact, sympy.Basic) for fact in finite.form().hypotheses)


def test_a_chain_of_two_expectation_bounds():
    chain = bound("symmetrization-expectation").using("massart-finite-class")
    assert float(chain.solve(n=100, r=10, H=8)) == pytest.approx(0.2 * sqrt(2 * log(8)))
    with pytest.raises(LibraryError, match="cannot be put into"):
        bound("dkw").using("massart-finite-class")


def test_a_mean_inside_a_mean_comes_back_as_sympy():
    form = bound("rademacher-generalization-empirical").confidence
    assert (
        to_term(form.claim).free == stated("rademacher-generalization-empirical", None).claim.free
    )


def test_rendering_in_jupyter():
    dkw = bound("dkw")
    for shown in (dkw, dkw.confidence, dkw.solve("m")):
        assert "<mfrac>" in shown._repr_html_()
    odd = Theorem("odd", "<script>", purpose="", source="", given=[t > 0])
    page = bound(odd.claim(P(t <= X) <= 1 / t))._repr_html_()
    assert "<script>" not in page and "&lt;script&gt;" in page
