# ruff: noqa: E501, SIM905
"""No input gives a traceback: only a reading, or `Unreadable` with a cause."""

import contextlib
import os

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from sltproof.reader import formulas
from sltproof.reader.tex import load_text
from sltproof.reader.tex.items import Display, Formula

EXAMPLES = int(os.environ.get("SLTPROOF_FUZZ", "150"))
seeded = seed(int(os.environ.get("SLTPROOF_SEED", "0")))
fuzzed = settings(
    max_examples=EXAMPLES,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

ATOMS = r"""x y n i e d f E P X T A 0 1 2 0.5 x_i X_1 X_n f' \hat{h} \sigma \epsilon \infty \dots \cdot
\mathbb{R} \mathbb{E} \mathcal{F} \mathbb{1} \log \exp \max \sup \sum \prod \int \lim \nabla O N
\arg\min \bigcup \emptyset \top \text{Var} \text{a~b} \mathbf{w}
\mathrm{tr} \mathrm{diag} \Gamma S^{n-1} w^{t+1} 1.41 \partial \hat{\mathbb{E}}""".split()
SIGNS = r"""+ - / , = < \le \in \sim \subset := \to \mapsto : ; \mid \cup \times \wedge \circ
\implies \lesssim \ne \perp \quad \text{and} \forall \exists ,\dots, +\dots+""".split()
SHAPES = r"""(#) [#] \{#\} |#| \|#\| \langle#,#\rangle \frac{#}{#} \sqrt[#]{#} #_{#} #^{#} #_{#}^{#}
#(#) #[#] -# #! #' \binom{#}{#} \overline{#} \left.#\right|_{#}^{#} \frac{d#}{dx} \int_#^{#}#dx
\begin{cases}#&#\\#&#\end{cases} \begin{pmatrix}#\\#\end{pmatrix} \overset{#}{#}
\int#dP(x) \int_0^1#d(#) [#]_0^\infty \lim_{h\to0^+}# \nabla^2#(#) \mathbb{E}_{x\sim#}[#] O(#)""".split()
RUBBLE = r"""{ } $ $$ \[ \] \( \) & \\ % # #1 ^ _ [ ] ( ) | \left \right \begin \end {align} {cases}
{document} \def \let \newcommand \edef \a \b \csname \endcsname \expandafter \ifx \ifnum \else \fi
\input \usepackage \text \tag \label \item \textbf \section \footnote \not \stackrel \verb \" * .
\foreach \NewEnviron \NewDocumentCommand \align \iftoggle {e{_}g} \DeclareMathAlphabet
\DeclarePairedDelimiter \newenvironment \@ifstar \over ² √ ∑ ̂ ** ``` <!-- é""".split()


def filled(shape, parts):
    return "".join(
        a + " " + b for a, b in zip(shape.split("#"), [*parts[: shape.count("#")], ""], strict=True)
    )


well_formed = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from([*SIGNS, "", "", ""]), inner).map(" ".join),
        st.builds(filled, st.sampled_from(SHAPES), st.lists(inner, min_size=4, max_size=4)),
    ),
    max_leaves=14,
)
rubble = st.lists(
    st.sampled_from([*ATOMS, *SIGNS, *RUBBLE * 2, " ", "\n", "\n\n"]) | st.characters(), max_size=30
)


def read_every_way(text, name="<input>"):
    items = load_text(text, name).items
    scope = formulas.Scope(formulas.survey(items))
    displayed = [s.formula for item in items if isinstance(item, Display) for s in item.statements]
    for formula in [item for item in items if isinstance(item, Formula)] + displayed:
        tree = formulas.parse(formula)
        for use in (
            "elaborate",
            "as_set",
            "as_element",
            "as_function",
            "mentions",
            "is_definable",
            "introduce",
        ):
            with contextlib.suppress(formulas.Unreadable):
                result = getattr(formulas, use)(tree, scope)
                if isinstance(result, formulas.Reading):
                    assert result.term.reach == 0
                    assert not any(v.name.startswith("%b") for v in result.term.free)
        with contextlib.suppress(formulas.Unreadable):
            formulas.bind(tree, scope.child())
        for link in formulas.links(tree)[:1]:
            with contextlib.suppress(formulas.Unreadable):
                formulas.define(link.children[0], link.children[2], scope)


@seeded
@fuzzed
@given(st.lists(well_formed, min_size=1, max_size=3))
def test_formulas(texts):
    read_every_way("".join(rf"\[{text}\]" for text in texts))


@seeded
@fuzzed
@given(rubble, st.sampled_from(["#", "$#$", r"\[#\]"]), st.sampled_from(["a.tex", "a.md"]))
def test_rubble(pieces, frame, name):
    read_every_way(frame.replace("#", "".join(pieces)), name)
