# ruff: noqa: E501
import pytest

from sltproof.reader.formulas import links, parse
from sltproof.reader.tex import load_text


@pytest.mark.parametrize(
    ("definitions", "formula", "expected"),
    [
        (r"\newcommand{\R}{\mathbb{R}}", r"x \in \R", "x∈ℝ"),
        (r"\newcommand*\sq[1]{#1^2}", r"\sq a + \sq{b}", "a^2+b^2"),
        (r"\newcommand{\nm}[2][2]{\|#2\|_{#1}}", r"\nm{x} \nm[1]{x}", "‖x‖_2‖x‖_1"),
        (r"\newcommand{\norm}[1]{\|#1\|^2}", r"\norm{x}", "‖x‖^2"),
        (r"\renewcommand{\P}{\mathbb{P}}\providecommand{\P}{Q}", r"\P(A)", "ℙ(A)"),
        (r"\def\ip<#1,#2>{\langle #1,#2\rangle}", r"\ip<u,v>", "⟨u,v⟩"),
        (r"\def\l{\left(}\def\r{\right)}", r"\l a+b \r c", "(a+b)c"),
        (r"\def\a{x}\edef\b{\a}\def\a{y}", r"\a\b", "yx"),
        (r"\DeclareMathOperator*{\argmin}{arg\,min}", r"\argmin_x x", "argmin_xx"),
        (r"\let\old\sqrt\renewcommand{\sqrt}[1]{2\old{#1}}", r"\sqrt{x}", "2root(x)"),
        (
            r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}",
            r"\abs{x}\abs*{y}\abs[\big]{z}",
            "|x||y||z|",
        ),
        (r"\DeclarePairedDelimiterX\ip[2]\langle\rangle{#1,#2}", r"\ip*{u}{v}", "⟨u,v⟩"),
        (
            r"\DeclarePairedDelimiter\abs||\let\old\abs\def\abs{\@ifstar{\old}{\old*}}",
            r"\abs{x}+\abs*{y}",
            "|x|+|y|",
        ),
        (
            r"\NewDocumentCommand\E{o m}{\mathbb E\IfValueT{#1}{_{#1}}[#2]}",
            r"\E{X}\E[S]{X}",
            "𝔼[X]𝔼_S[X]",
        ),
        (r"\NewDocumentCommand\E{e{_}m}{E\IfValueT{#1}{_{#1}}[#2]}", r"\E{X}\E_S{X}", "E[X]E_S[X]"),
        (r"\NewDocumentCommand\n{mg}{|#1|\IfNoValueF{#2}{_{#2}}}", r"\n{x}{1}+\n{x}", "|x|_1+|x|"),
        (r"\DeclarePairedDelimiterXPP\n[1]{2}\|\|{_1}{#1}", r"\n{x}", "2‖x‖_1"),
        (r"\DeclareMathAlphabet{\one}{U}{bbold}{m}{n}", r"\one{1}", "𝟙"),
        (
            r"\foreach\x in{A,...,Z}{\expandafter\xdef\csname c\x\endcsname{\mathcal{\x}}}",
            r"\cF\cH",
            "ℱℋ",
        ),
        (r"\newtoggle{s}\toggletrue{s}\iftoggle{s}{\def\a{x}}{\def\a{y}}", r"\a", "x"),
        (r"\newboolean{s}\ifthenelse{\boolean{s}}{\def\a{x}}{\def\a{y}}", r"\a", "y"),
        (
            r"\usepackage{physics}",
            r"\log[2](x)+\log[x]+\dv[2]{f}{x}",
            "log^2(x)+log[x]+((d^2f)/(dx^2))",
        ),
        (r"\def\mode{1}\ifnum\mode=1 \def\a{x}\else\def\a{y}\fi", r"\a", "x"),
        (r"\newif\iflong\longtrue\iflong\def\a{x}\else\def\a{y}\fi", r"\a", "x"),
        (r"\ifx\a\undefined\def\a{x}\fi", r"\a", "x"),
        (r"\def\make#1{\expandafter\def\csname c#1\endcsname{\mathcal{#1}}}\make F", r"\cF", "ℱ"),
        (r"\def\outer#1{\def\inner##1{#1+##1}}\outer a", r"\inner b", "a+b"),
        (r"\def\a{x}{\def\a{y}}", r"\a", "x"),
        (r"\usepackage{amsmath,physics}", r"\norm{x}_2 \abs{y} \qty(a) \qty{b}", "‖x‖_2|y|(a){b}"),
        (
            r"\def\do#1{\ifx\stop#1\else\expandafter\def\csname b#1\endcsname{\mathbf{#1}}"
            r"\expandafter\do\fi}\do xy\stop",
            r"\bx+\by",
            "𝐱+𝐲",
        ),
    ],
)
def test_each_way_to_define_a_macro(outline, definitions, formula, expected):
    source = load_text(rf"{definitions}\begin{{document}}${formula}$\end{{document}}")
    assert outline(source) == f"${expected}$"
    assert source.errors == ()


@pytest.mark.parametrize(
    "text",
    [
        r"\def\be{\begin{align}}\def\ee{\end{align}}\be a &= b \\ &= c \ee",
        r"\newcommand{\al}[1]{\begin{align*}#1\end{align*}}\al{a &= b \\ &= c}",
        r"\newenvironment{steps}{\begin{align*}}{\end{align*}}\begin{steps}a &= b \\ &= c\end{steps}",
    ],
)
def test_macros_that_wrap_a_display(outline, text):
    assert outline(load_text(text)) == "[$a=b=c$]"


@pytest.mark.parametrize(
    "definition",
    [
        r"\NewEnviron{eqs}{\begin{align*}\BODY\end{align*}}",
        r"\NewDocumentEnvironment{eqs}{}{\[}{\]}",
        r"\newenvironment{eqs}{\align}{\endalign}",
        r"\newenvironment{eqs}{\csname align*\endcsname}{\csname endalign*\endcsname}",
    ],
)
def test_environments_that_wrap_a_display(outline, definition):
    assert outline(load_text(definition + r"\begin{eqs}a=b\end{eqs}")) == "[$a=b$]"


def test_tokens_keep_the_place_where_they_were_typed():
    (formula,) = load_text("\\def\\LE{\\leq}\\def\\id#1{#1}%\n$a \\LE\n  \\id{b < c}$").items
    places = [link.place for link in links(parse(formula))]
    assert [(p.line, p.column, p.width) for p in places] == [(2, 4, 3), (3, 9, 1)]


@pytest.mark.parametrize(
    "definitions",
    [
        r"\def\bad{\bad}",
        r"\def\bad{x\bad\bad}",
        r"\def\bad{\grow x}\def\grow#1{\grow{#1#1}}",
        r"\def\bad{\edef\x{\bad}}",
        r"\def\bad{\csname bad\endcsname}",
        r"\def\a{xxxxxxxxxx}\def\b{\a\a\a\a\a\a\a\a\a\a}\def\c{\b\b\b\b\b\b\b\b\b\b}"
        r"\def\d{\c\c\c\c\c\c\c\c\c\c}\def\bad{\d\d\d\d\d\d\d\d\d\d}",
    ],
)
def test_a_runaway_macro_costs_only_its_own_formula(outline, definitions):
    source = load_text(rf"\def\ok{{y}}{definitions}$\bad$ $\bad$ $\ok = 1$")
    assert outline(source).endswith("$y=1$")
    assert "x" not in outline(source)


def test_a_runaway_macro_with_an_argument_spends_the_budget_once(outline):
    text = r"\def\ok{y}\def\bad#1{\bad{#1#1}}" + r"$\bad x$ " * 50 + r"$\ok$"
    assert outline(load_text(text)).endswith("$y$")


def test_the_limit_names_the_macro():
    (error,) = load_text("\\def\\loop{\\loop}\n$\\loop$").errors
    assert (error.place.line, error.cause) == (2, r"\loop expands without end, or past the limit")


def test_hidden_solutions_stay_hidden(outline):
    assert (
        outline(load_text(r"one \iffalse $a=b$ \ifx ab\fi \else two \fi three")) == "one two three"
    )


@pytest.mark.parametrize(
    "definitions",
    [
        r"\def\bad{\edef\x{\bad\bad}}",
        r"\def\bad{\csname\bad\bad\endcsname}",
        r"\def\bad{\input{\bad\bad}}",
        r"\def\bad{\input a \bad}",
        r"\def\bad{{\def\ok{n}\bad}}",
        r"\def\bad{\expandafter\bad\bad}",
        r"\def\bad{\foreach\x in{A,...,Z}{\gdef\y{}\bad}}",
        r"\newenvironment{e}{\[\begin{e}}{\]}\def\bad{\begin{e}}",
    ],
)
def test_a_runaway_macro_is_named_and_spares_the_macro_around_it(outline, definitions):
    source = load_text(r"\def\ok{y}\def\box#1{#1}" + definitions + r"\box{\bad\ $\ok$} " * 30)
    assert outline(source).count("$y$") == 30
    assert source.errors[-1].cause == r"\bad expands without end, or past the limit"


def test_many_runaway_macros_leave_enough_for_a_small_one(outline):
    loops = "".join(rf"\def\{name}{{\{name}}}\{name} " for name in "ABCDEFGHIJKLMN")
    assert outline(load_text(loops + r"\def\ok{y}$\ok$")).endswith("$y$")


def test_arguments_that_double_are_cut_off(outline):
    source = load_text(r"\def\d#1{#1#1}$" + r"\d{" * 40 + "x" + "}" * 40 + r"$ $\d y$")
    assert outline(source).endswith("$yy$")
    assert [e.cause for e in source.errors] == [r"\d expands without end, or past the limit"]


def test_the_macros_in_a_long_argument_do_not_count_against_it(outline):
    source = load_text(r"\def\answer#1{#1}\def\s{a+b+c+d+e}\answer{" + r"$\s$ " * 2500 + "}")
    assert (len(source.items), source.errors) == (2500, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"\csname a", r"\csname is not followed by its \endcsname"),
        (r"\def\a", r"\def is not followed by its {"),
        (r"\def\a#1;{}\a", r"\a is not followed by its ;"),
    ],
)
def test_an_unfinished_command_does_not_swallow_the_document(outline, text, cause):
    source = load_text(text + " so $y$")
    assert outline(source).endswith("so $y$")
    assert [error.cause for error in source.errors] == [cause]


@pytest.mark.parametrize(
    "text", [r"\def{}{x}\edef\a{\expandafter}", r"\let\e\expandafter" + r"\e" * 5000 + r"\relax"]
)
def test_expandafter_with_nothing_to_expand(outline, text):
    assert outline(load_text(text + " $y$")).endswith("$y$")
