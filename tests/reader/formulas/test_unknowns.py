"""What is guessed or left opaque must not make two different things equal."""

import pytest

from sltproof.reader.formulas import (
    VECTOR,
    Scope,
    Unreadable,
    bind,
    elaborate,
    links,
    parse,
    spell,
    survey,
)
from sltproof.reader.tex import load_text
from sltproof.reader.tex.items import Formula
from sltproof.terms import Op, subterms
from sltproof.theory.sets import as_range

SQUARE = r"A, B \in \mathbb R^{d\times d}; v \in \mathbb R^d"


def ops(term, name):
    return [part for part in subterms(term) if isinstance(part, Op) and part.name == name]


@pytest.mark.parametrize(
    ("formula", "given"),
    [
        (r"A\hat A = \hat A A", SQUARE),
        (r"AC = CA", SQUARE),
        (r"f(A) g(A) = g(A) f(A)", SQUARE),
        (r"H(v) A = A H(v)", SQUARE),
        (r"\mathrm{diag}(v) A = A \,\mathrm{diag}(v)", SQUARE),
        (r"(AB)^* A = A (AB)^*", SQUARE),
        (r"A^\dagger B^{-1} = B^{-1} A^\dagger", SQUARE),
        (r"\mathrm{tr}(ABC) = \mathrm{tr}(ACB)", ""),
        (r"A^{-1} H^{-1} = H^{-1} A^{-1}", ""),
        (r"p(y \mid x) = p(y, x)", ""),
        (r"P(y \mid x) = P(y, x)", ""),
        (r"\theta^* = \theta_*", ""),
        (r"x^{(i)} = x^i", r"x \in \mathbb R"),
        (r"I(X;Y,Z) = I(X,Y;Z)", ""),
        (r"\hat{\mathbb E}[XY] Z = \hat{\mathbb E}[XZ] Y", ""),
        (r"\mathbb E^\pi[X] = (\mathbb E X)^\pi", ""),
        (r"\|AB\| = \|BA\|", ""),
        (r"\nabla \log 2p(x) = 2 \nabla \log p(x)", ""),
        (r"\mathbb E_\sigma[\sigma \widehat{x+y}] = \mathbb E[\sigma \widehat{x+y}]", ""),
    ],
)
def test_sides_that_may_differ_are_read_apart(read, formula, given):
    left, right = read(formula, given).term.args
    assert left != right


@pytest.mark.parametrize(
    ("formula", "given"),
    [
        (r"\sup_{x_1} \widehat{x_1+1}", ""),
        (r"\sum_{i=1}^n \mathbb E[\|Z_i\|]_2^2", ""),
        (r"\sum_{i=1}^n \mathbb P(\text{the next point is missed})", ""),
        (r"\sup_{h \in H} u", r"H \subseteq \mathbb R^d; h \in \mathbb R; u := h^2"),
    ],
)
def test_an_opaque_part_depends_on_the_bound_letter(read, formula, given):
    assert read(formula, given).term.args[1].body.reach == 1


def test_what_a_mean_names_is_random(read):
    assert read(r"\mathbb E_z[z^2] = z^2", r"z \in \mathbb R").is_random


def test_a_label_that_is_a_sample_makes_a_name_random(read):
    assert read(r"w_S").is_random


def test_a_decorated_name_is_of_the_kind_of_the_plain_one(read):
    assert read(r"\hat w", r"w \in \mathbb R^d").term.type == VECTOR


def test_a_norm_under_a_mean_is_that_of_a_vector(read):
    term = read(r"\mathbb E \|Z\|_2^2 = \mathbb E[Z^T Z]").term
    assert len(ops(term, "expect")) == 2
    assert len(ops(term, "norm")) == len(ops(term, "inner")) == 1


def test_a_vector_has_as_many_coordinates_as_are_summed(read):
    reading = read(r"\|x\|_1 = \sum_{i=1}^n |x_i|")
    assert ops(reading.term, "norm")[0].args[0] == ops(reading.term, "sum")[0].args[0]
    assert "x is taken to be a vector of dimension n" in reading.guesses


def test_a_sum_runs_where_its_letter_usually_does(page):
    bare = page(r"\sum_i a_i", r"\sum_{i=1}^m b_i").readings[0]
    assert [str(end) for end in as_range(bare.term.args[0])] == ["1", "m"]
    assert "i is taken to run from 1 to m, as it does elsewhere" in bare.guesses
    assert not bare.others[0].free.isdisjoint(bare.opaque)


def test_a_later_index_stops_where_the_earlier_one_does(read):
    inner = ops(read(r"\sum_{i=1}^n \sum_{j>i} c").term, "sum")[1]
    assert "n" in {variable.name for variable in inner.args[0].free}


def test_a_mean_under_a_vector_of_masses_is_a_sum(read):
    left, right = read(
        r"\mathbb E_{i \sim p}[v_i] = \sum_i p_i v_i", r"p, v \in \mathbb R^d"
    ).term.args
    assert left == right


def test_vectors_are_multiplied_coordinate_by_coordinate(read):
    left, right = read(r"u \circ v = v \odot u", r"u, v \in \mathbb R^d").term.args
    assert left == right


def test_the_nearest_use_of_a_letter_shows_its_kind():
    text = "$x \\in A$" + "\n" * 30 + r"$\|Av\|$" + "\n$A$"
    items = [item for item in load_text(text).items if isinstance(item, Formula)]
    scope = Scope(survey(items))
    assert len(elaborate(parse(items[-1]), scope).axes) == 2


def test_a_limit_may_depend_on_its_letter_unseen(read):
    assert read(r"\lim_{n \to \infty} a").opaque


@pytest.mark.parametrize(
    ("usual", "written"),
    [
        (r"S^{n-1}", r"\{x \in \mathbb R^n : \|x\|_2 = 1\}"),
        (r"B_1^n", r"\{x \in \mathbb R^n : \|x\|_1 \le 1\}"),
    ],
)
def test_the_unit_sphere_and_balls(read, usual, written):
    assert read(rf"\sup_{{v \in {usual}}} v_1").term == read(rf"\sup_{{v \in {written}}} v_1").term


def test_a_named_norm_is_no_norm_of_a_random_variable(read):
    assert not ops(read(r"\|f\|_{\mathrm{Lip}}").term, "expect")


def test_a_name_follows_the_letter_that_its_sentence_binds(page):
    found = page(r"s_{-n}", "n > 2", given=r"n \in \mathbb N; s_{-n} := n^2")
    [(variable, _)] = bind(found.trees[1], found.scope)
    assert elaborate(found.trees[0], found.scope).term == variable**2


@pytest.mark.parametrize(
    ("norm", "written"),
    [
        (r"\|X\|_{\psi_2}", r"\inf\{t > 0 : \mathbb E e^{|X|^2/t^2} \le 2\}"),
        (r"\|A\|_{op}", r"\sup_{x \in \mathbb R^d : \|x\|_2 \le 1} \|Ax\|_2"),
    ],
)
def test_a_norm_that_authors_differ_on_has_an_unknown_reading_too(read, norm, written):
    given = SQUARE + r"; random X \in \mathbb R"
    reading = read(norm, given)
    assert reading.term == read(written, given).term
    assert not reading.others[0].free.isdisjoint(reading.opaque)


def test_a_letter_that_is_only_left_out_does_not_run(read):
    assert len(ops(read(r"\sum_{j=1, j \ne i}^n a_j").term, "sum")) == 1


def test_an_iterate_does_not_draw_a_term_into_a_minimum(read):
    assert read(r"\min_{w \in K} f(w) + \sum_{t=1}^T f(w_t)").term.name == "add"


def test_an_outer_mean_does_not_hold_fixed_what_the_inner_one_averaged(read):
    term = read(r"\mathbb E_X[\mathbb E_Y[XY]]", r"random X, Y \in \mathbb R").term
    assert term.name == "expect"


def test_a_letter_of_no_stated_kind_is_not_a_number_in_a_norm(read):
    left, right = read(r"\|p\|_1 = \|p\|_2", r"p \ne 0").term.args
    assert left != right


@pytest.mark.parametrize("simplex", [r"\Delta_n", r"\Delta(n)"])
def test_the_simplex(read, simplex):
    written = r"p \in \mathbb R^n : (\forall i \in [n] : 0 \le p_i) \land \sum_{i=1}^n p_i = 1"
    assert read(rf"\sup_{{p \in {simplex}}} p_1").term == read(rf"\sup_{{{written}}} p_1").term


@pytest.mark.parametrize(
    ("chain", "claims"),
    [
        (r"a_T \le c a_{T-1} \le \dots = c^T a_0", ["a_T≤ca_{T-1}", "ca_{T-1}≤c^Ta_0"]),
        (r"0 \le a_1 \le \dots \le a_n", ["0≤a_1≤…≤a_n"]),
        (r"a \le \dots \ge b + 1", ["a≤…≥b+1"]),
    ],
)
def test_dots_between_relations(page, chain, claims):
    assert [spell(link) for link in links(page(chain).trees[0])] == claims


def test_an_update_rule_shows_that_a_superscript_counts(read):
    assert not ops(read(r"b^{t+1} = b^t - c\, b^t").term, "pow")
    assert ops(read(r"b^{t+1} = b^t b").term, "pow")


def test_an_order_bounds_the_length_of_a_vector(read):
    assert ops(read(r"u = v + O(h)", r"u, v \in \mathbb R^d").term.args[0], "norm")


def test_a_letter_with_two_ranges_has_no_usual_one(page):
    bare = page(r"\sum_i a_i", r"\sum_{i=1}^m b_i", r"\sum_{i=1}^n c_i").readings[0]
    assert bare.term.args[0] in bare.opaque


def test_a_misfit_blames_one_symbol_in_the_same_words(read):
    causes = set()
    for formula in (r"w + 1 \le 2", r"\log w \ge t"):
        with pytest.raises(Unreadable) as failure:
            read(formula, r"w \in \mathbb R^d")
        causes.add(failure.value.message.cause)
        assert "% sltproof: assume $w" in failure.value.message.help
    assert causes == {"w is read as a vector, which does not fit how it is used"}


@pytest.mark.parametrize(
    ("formula", "advice"),
    [(r"\E X", r"\newcommand{\E}{\mathbb{E}}"), (r"\lamda", r"write \lambda")],
)
def test_an_unknown_command_comes_with_the_line_that_mends_it(read, formula, advice):
    with pytest.raises(Unreadable) as failure:
        read(formula)
    assert advice in failure.value.message.help


def test_a_name_defined_for_one_letter_follows_the_bound_one(read):
    reading = read(r"\sum_{n=1}^3 s_{-n}", r"n \in \mathbb N; s_{-n} := n^2 + c")
    assert {variable.name for variable in reading.term.free} == {"c"}
    assert not reading.others


def test_the_rest_of_a_set_is_within_the_set_around_it(read):
    reading = read(r"\sum_{i \notin I} 1", r"m \in \mathbb N; I \subseteq \{1,\dots,m\}")
    assert {variable.name for variable in reading.term.free} == {"I", "m"}


@pytest.mark.parametrize(
    "sign",
    [r"\frac{d^4}{dx^4}", r"\frac{d^n}{dx^n}", r"\frac{d^2}{dx\,dy}", r"\frac{d^2}{(dx)^2}"],
)
def test_a_derivative_that_is_not_worked_out_is_no_fraction(read, sign):
    reading = read(sign + "x^4 = 24", r"x \in \mathbb R")
    assert reading.opaque and not ops(reading.term, "pow")
