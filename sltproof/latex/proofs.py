"""A proof in the library's steps, told as prose with its derivations aligned."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import cycle, groupby

from sltproof.latex.characters import named
from sltproof.latex.clauses import is_sure
from sltproof.latex.passage import PARAGRAPH, Link, Passage, filled, inline, listed
from sltproof.latex.statements import Statements, opened_by
from sltproof.library.content import Citation, Line
from sltproof.terms import BOOL, OUTCOME, Lam, Op, Term, Var, is_op, lam, open_function, substitute
from sltproof.theory.axioms import AXIOMS
from sltproof.theory.build import (
    FALSE,
    OUTCOMES,
    TRUE,
    all_of,
    conjuncts,
    eq,
    exists,
    forall,
    implies,
    integer_range,
    universe,
)
from sltproof.theory.definitions import unfold_once
from sltproof.theory.printing import RELATIONS, Level
from sltproof.theory.sets import as_range

_AFTER_AN = "AEFHILMNORSXaefhilmnorsxαεηω"
# Titles that cannot follow "by" as they stand.
_NOT_NOUNS = ((" (is|are|lies|vanishes|[≤=]) ", "the fact that "), ("^from ", "passing "))
_AFTER_CASES = "in each case,"
_SHORT_NAME = 3  # the nodes of `r(I)`
_PLAIN = ("have", "hence", "use", "take")


def terms_in(lines: Sequence[Line]) -> Iterator[Term]:
    """All that will be printed, with each fixed variable under a quantifier over its range."""
    for line in lines:
        if line.kind in ("for", "induction") and isinstance(variable := line.terms[0], Var):
            domain = lam(variable, line.terms[1])
            for term in (*line.terms[2:], *terms_in(line.steps)):
                yield forall(variable, domain, term) if term.type == BOOL else term
        else:
            yield from (*line.terms, *terms_in(line.steps))


def citations_in(lines: Sequence[Line]) -> Iterator[Citation]:
    for line in lines:
        yield from [line.cites] if line.cites else []
        yield from citations_in(line.steps)


class Narrator:
    """`parts` names the claims of the theorem `id`; `numbered` are the ids that have a label."""

    def __init__(
        self, writer: Statements, id: str, parts: Mapping[str, str], numbered: Collection[str]
    ) -> None:
        self.writer, self.id, self.parts, self.numbered = writer, id, parts, numbered
        self.text = Passage()
        self.said = {*writer.assumed}  # in this block and those around it
        self.reasons: list[Passage] = []  # for the next statement
        self.follows = cycle(("hence", "therefore", "thus"))
        self.adds = cycle(("we also have", "next,"))
        self.narrows = cycle(("in particular,", "we also have"))
        self.opening = "we have"  # if it is not empty, for the next statement
        self.outcome_is_fixed = False
        self.claim: Term = TRUE

    def proof(self, lines: Sequence[Line], claim: Term, called: str) -> Passage:
        self.claim = self.writer.notation.prepared(claim)
        self.tell(lines)
        if not self.text:
            reason = (
                "by " + listed(self.reasons)
                if self.reasons
                else Passage() + "by direct calculation"
            )
            return (f"{called} follows from the hypotheses " + reason).sentence()
        if self.claim not in self.said:
            ending = " by " + listed(self.reasons) if self.reasons else ""
            opening = f"{_AFTER_CASES} " * (self.opening == _AFTER_CASES)
            self.text += (Passage() + f"{opening}{called} follows" + ending).sentence()
        return self.text

    def tell(self, lines: Sequence[Line]) -> None:
        for kind, run in groupby(
            map(_compact, self._without_synonyms(lines)), lambda line: line.kind
        ):
            steps = [*run]
            for line in steps:
                getattr(self, "_have" if kind == "hence" else f"_{kind}")(line)
            if kind == "suppose" and len(steps) > 1:
                self.opening = _AFTER_CASES

    def _without_synonyms(self, lines: Sequence[Line]) -> list[Line]:
        """A value that has a short name already is given no other."""
        for at, line in enumerate(lines):
            match line.kind, line.terms:
                case "let", (Var() as symbol, value, known):
                    if self.writer.notation.prepared(value).size <= _SHORT_NAME:
                        later = (Line("have", "", (known,), None, line.steps), *lines[at + 1 :])
                        return [*lines[:at], *self._without_synonyms(_with(later, {symbol: value}))]
        return [*lines]

    @contextmanager
    def _block(self) -> Iterator[None]:
        said = {*self.said}
        with self.writer.block():
            yield
        self.said = said

    def _prepared(self, term: Term) -> Term:
        """`term` as it is written, with what it abbreviates defined."""
        term = self.writer.notation.prepared(term)
        for outcome in (symbol for symbol in term.free if symbol.type == OUTCOME):
            if term.type == BOOL and not self.outcome_is_fixed:
                term = forall(outcome, OUTCOMES, term)
            self.writer.introduce([outcome])
        self.text += self.writer.definitions([term])
        return term

    def _title(self, cited: Citation | None) -> Passage:
        if cited is None or (cited.id in AXIOMS and not AXIOMS[cited.id].title):
            return Passage()
        if cited.id == self.id:
            return Passage() + self.parts[cited.claim]
        reference = Passage.of("reference", cited.id) if cited.id in self.numbered else ""
        opening = next((words for form, words in _NOT_NOUNS if re.search(form, cited.title)), "")
        return Passage() + opening + cited.title + reference

    def _state(self, statement: Term, opening: str = "") -> None:
        fact = all_of(x for x in conjuncts(self._prepared(statement)) if not _is_trivial(x))
        if fact in self.said or fact == TRUE:
            self.reasons = []
            return
        if fact == FALSE:
            self.text += "This is a contradiction. "
            return
        is_a_chance = is_op(fact, "ge") and is_op(fact.children[0], "prob")
        clause = self.writer.clause(fact, display=is_a_chance and fact == self.claim)
        if self.reasons:
            sentence = "by " + listed(self.reasons) + ", " + clause
        else:
            sentence = opened_by(opening or self.opening or next(self.adds), clause)
        self.text += sentence.sentence()
        self.said |= {fact, *conjuncts(fact)}
        self.writer.assumed += conjuncts(fact)
        self.reasons, self.opening = [], ""

    def _after(self, steps: Sequence[Line]) -> str:
        """Tells `steps`, and gives the word for what follows from them."""
        before = self.text
        self.tell(steps)
        return next(self.follows) if self.text != before and self.opening != _AFTER_CASES else ""

    def _new_paragraph(self) -> None:
        if self.text and self.opening != "then":
            self.text += PARAGRAPH

    def _fix(self, variable: Term) -> Var:
        assert isinstance(variable, Var)
        self.writer.introduce([variable])
        self.writer.known.add(variable)
        return variable

    # One method for each `Line.kind`, which `tell` finds by its name.

    def _have(self, line: Line) -> None:
        opening = self._after(line.steps)
        self._state(line.terms[0], opening or (next(self.follows) if line.kind == "hence" else ""))

    def _use(self, line: Line) -> None:
        self.tell(line.steps)
        self._by(line)
        self._state(line.terms[0])

    def _by(self, line: Line) -> None:
        if (title := self._title(line.cites)) and title not in self.reasons:
            self.reasons.append(title)

    def _take(self, line: Line) -> None:
        self._state(line.terms[0], self.opening or next(self.narrows))

    def _unfold(self, line: Line) -> None:
        """What a property means goes without saying."""
        defined = line.terms[0]
        if isinstance(defined, Op) and defined.type != BOOL:
            self._state(eq(defined, unfold_once(defined)), "by definition,")

    def _gap(self, line: Line) -> None:
        self.reasons = []
        self._state(line.terms[0], "we take as given, without proof, that")

    def _exhibit(self, line: Line) -> None:
        opening = self._after(line.steps)
        value = self.writer.small(self._prepared(line.terms[1]))
        self.reasons.append(filled("using ${0}$ as a witness", value))
        self._state(line.terms[0], opening)

    def _surely(self, line: Line) -> None:
        was_fixed = self.outcome_is_fixed
        if _mentions(line.steps, ("let", "obtain", "suppose")) and not was_fixed:
            self.text += "We argue at each outcome. "
            self.outcome_is_fixed, self.opening = True, "we have"
        self.tell(line.steps)
        if self.outcome_is_fixed and not was_fixed:
            self.text += PARAGRAPH
        self.outcome_is_fixed = was_fixed

    def _for(self, line: Line) -> None:
        self._new_paragraph()
        names = self._fixing(line)
        self.text += "This holds for all such " + listed(names) + ". " + PARAGRAPH

    def _fixing(self, line: Line) -> list[Passage]:
        """Tells a block that fixes variables, and gives their names."""
        with self._block():
            names, ranges, steps = [], [], [line]
            while [step.kind for step in steps] == ["for"]:
                variable = self._fix(steps[0].terms[0])
                domain = lam(variable, self._prepared(steps[0].terms[1]))
                names.append(inline(self.writer.name(variable)))
                ranges.append(self.writer.ranged(variable, domain))
                steps = [*steps[0].steps]
            self.text += ("fix " + listed(ranges)).sentence()
            self.opening = "then"
            steps = self._without_synonyms(steps)
            if not steps or _compact(steps[-1]).kind != "for":
                self.tell(steps)
                return names
            self.tell(steps[:-1])
            self._new_paragraph()
            return names + self._fixing(steps[-1])

    def _suppose(self, line: Line) -> None:
        self._new_paragraph()
        with self._block():
            self.text += opened_by(
                "suppose that", self.writer.clause(self._prepared(line.terms[0]))
            ).sentence()
            self.opening = "then"
            self.tell(line.steps)
        self.text += PARAGRAPH

    def _obtain(self, line: Line) -> None:
        witness, known = line.terms
        assert isinstance(witness, Var)
        existence = exists(witness, universe(witness.type), known)
        steps = [*line.steps]
        while steps and steps[-1].kind in _PLAIN and is_op(steps[-1].terms[0], "exists"):
            last = steps.pop()  # it says the same, perhaps with another letter
            domain, function = last.terms[0].children
            existence = exists(witness, domain, function(witness))
            steps += [*last.steps, replace(last, kind="by", steps=())]
        opening = self._after(steps)
        if len(conjuncts(known)) > 1 or known.size > 3 or self.reasons:
            self.said.discard(self.writer.notation.prepared(existence))
            self._state(existence, opening)
            name = self.writer.name(self._fix(witness))
            self.text += filled(f"Fix such {'an' if name[0] in _AFTER_AN else 'a'} ${{0}}$. ", name)
        else:
            chosen = self.writer.ranged(self._fix(witness), lam(witness, known))
            self.text += ("pick " + chosen).sentence()
        self.opening = "then"

    def _let(self, line: Line) -> None:
        symbol, value, known = line.terms
        value, subject = self._prepared(value), self._fix(symbol)
        with ExitStack() as stack:
            applied: Term = subject
            while isinstance(value, Lam) and (
                value.type.codomain != BOOL or value.type.domain == OUTCOME
            ):
                variable, value = stack.enter_context(self.writer.opened(value))
                applied = applied(variable)
            self.text += ("let " + self.writer.math(eq(applied, value))).sentence()
        self.opening = "then"
        opening = self._after(line.steps)
        given = {subject: line.terms[1]}
        news = (part for part in conjuncts(known) if not _is_trivial(substitute(part, given)))
        self._state(all_of(news), opening)

    def _induction(self, line: Line) -> None:
        counter, membership, statement = line.terms
        assert isinstance(counter, Var)
        domain = lam(counter, membership)
        whole = self._prepared(forall(counter, domain, statement))
        base, step = line.steps
        self._new_paragraph()
        with self._block():
            name = self.writer.unused(counter.hint)
            opening = filled("we show by induction on ${0}$ that ", named(name))
            self.text += (opening + self.writer.clause(whole)).sentence()
        with self._block():
            self.text += "We begin with the base case. "
            self.opening = "we have"
            self._state(base.terms[0], self._after(base.steps))
        self.text += PARAGRAPH
        with self._block():
            first, last = as_range(domain) or (None, None)
            earlier = domain if last is None else integer_range(first, last - 1)
            ranged = self.writer.ranged(self._fix(counter), self._prepared(earlier))
            self.text += ("for the induction step, fix " + ranged).sentence()
            held = filled("the claim holds for ${0}$", self.writer.name(counter))
            if not is_op(statement, "exists"):
                held = self.writer.clause(self._prepared(statement))
            self.text += opened_by("assume that", held).sentence()
            self.opening = "then"
            self._state(step.terms[-1], self._after(step.steps))
        self.text += "This completes the induction. " + PARAGRAPH
        self.said.add(whole)

    def _chain(self, line: Line) -> None:
        reasons = []
        for link in line.steps:
            direct = [step for step in link.steps if step.kind in ("use", "by")]
            for step in link.steps:
                self.tell(step.steps if step in direct else [step])
            titles = (self._title(step.cites).plain_words for step in direct)
            reasons.append(
                ", ".join(dict.fromkeys(title.removeprefix("the ") for title in titles if title))
            )
        relations = [self._prepared(link.terms[0]) for link in line.steps]
        with ExitStack() as stack:
            surely = any(map(is_sure, relations))
            sides = [self._sides(relation, stack) for relation in relations]
        links = [
            Link(f"{sign} {right}", reason)
            for (_, sign, right), reason in zip(sides, reasons, strict=True)
        ]
        opening = "almost surely," if surely else self.opening or next(self.adds)
        self.text += (opening + " " + Passage.of("display", sides[0][0], links)).sentence()
        self.said.add(self.writer.notation.prepared(line.terms[0]))
        self.opening, self.reasons = "", []

    def _sides(self, relation: Term, stack: ExitStack) -> tuple[str, str, str]:
        if is_sure(relation):
            _, relation = stack.enter_context(self.writer.opened(relation.children[1]))
        assert isinstance(relation, Op)
        left, right = (self.writer.write(side).at(Level.SUM) for side in relation.args)
        return left, RELATIONS[relation.name], right


def _with(lines: Sequence[Line], values: Mapping[Var, Term]) -> tuple[Line, ...]:
    return tuple(
        replace(
            x, terms=tuple(substitute(t, values) for t in x.terms), steps=_with(x.steps, values)
        )
        for x in lines
    )


def _compact(line: Line) -> Line:
    """One plain step for all values, or under a condition, is one sentence."""
    if line.kind not in ("for", "suppose") or len(line.steps) != 1:
        return line
    only = _compact(line.steps[0])
    if only.kind not in _PLAIN or any(step.kind not in ("by", "unfold") for step in only.steps):
        return line
    first = line.terms[0]
    if line.kind == "suppose":
        return replace(only, terms=(implies(first, only.terms[0]),))
    assert isinstance(first, Var)
    return replace(only, terms=(forall(first, lam(first, line.terms[1]), only.terms[0]),))


def _mentions(lines: Sequence[Line], kinds: Collection[str]) -> bool:
    return any(line.kind in kinds or _mentions(line.steps, kinds) for line in map(_compact, lines))


def _is_trivial(fact: Term) -> bool:
    """Both sides print alike once sums of numerals are worked out."""
    while is_op(fact, "forall"):
        fact = open_function(fact.children[1])[1]
    return fact == TRUE or (is_op(fact, "eq", "le", "ge") and fact.children[0] == fact.children[1])
