"""Statements in English, with their relations as formulas."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import ExitStack

from sltproof.latex.boxes import width
from sltproof.latex.formulas import Formulas, is_event
from sltproof.latex.notation import Notation
from sltproof.latex.passage import Passage, filled, inline, listed
from sltproof.terms import BOOL, OUTCOME, Num, Op, Term, Var, is_op, lam, open_function, subterms
from sltproof.theory.build import OUTCOMES, TRUE, all_of, conjuncts, implies, operands
from sltproof.theory.printing import FAMILY_PHRASES, PHRASES, RELATIONS, Level, Text
from sltproof.theory.sets import extent
from sltproof.theory.signatures import op

_IN_SYMBOLS = {"integer": "{0} ∈ ℤ", "nonempty": "{0} ≠ ∅"}
_PHRASES = {
    name: re.sub(r"\{\d\}", r"$\g<0>$", text) for name, text in (PHRASES | FAMILY_PHRASES).items()
} | {
    "integer": "${0}$ is an integer",
    "nonempty": "${0}$ is nonempty",
    "measurable": "${0}$ is measurable with respect to ${1}$",
    "same_law": "${0}$ has the same distribution as ${1}$",
    "lipschitz": "${2}$ is ${3}$-Lipschitz on ${0}$ with respect to ${1}$",
    "rademacher_law": "${0}$ is a Rademacher random variable",
    "bernoulli_law": r"${0} ∼ \operatorname{{Bernoulli}}({1})$",
    "binomial_law": r"${0} ∼ \operatorname{{Binomial}}({1}, {2})$",
    "discrete_uniform_law": "${0}$ is uniformly distributed on ${1}$",
    "uniform_law": "${0}$ is uniformly distributed on $[{1}, {2}]$",
    "normal_law": "${0} ∼ N({1}, {2})$",
    "exponential_law": r"${0} ∼ \operatorname{{Exp}}({1})$",
    "poisson_law": r"${0} ∼ \operatorname{{Poisson}}({1})$",
    "stopping_time": "${1}$ is a stopping time with respect to ${2}$",
    **{
        name: f"${{0}}$ is a {name} with respect to ${{1}}$"
        for name in ("martingale", "submartingale", "supermartingale")
    },
}
# That a binder has a value is said of the binder.
_HAS_VALUE = {
    "summable": ("sum", "${0}$ converges"),
    "bounded_above": ("sup", "${0} < ∞$"),
    "has_integral": ("integral", "${0}$ exists"),
    "converges": ("limit", "${0}$ exists"),
}
_IN_A_LINE, _IN_A_PHRASE = 16, 24  # ems
_OF_SETS = ("nonempty", "finite", "countable")
_LABELS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


class Clauses(Formulas):
    phrases = _IN_SYMBOLS
    family_phrases: dict[str, str] = {}

    def operator(self, term: Op) -> Text:
        if term.name not in _IN_SYMBOLS and (phrase := self.phrase(term)):
            return Text(phrase.as_math(), Level.RELATION)
        return super().operator(term)

    def members(self, domain: Term, family: Term) -> str:
        return self.entries(domain, family) or self.family(domain, family)

    def phrase(self, term: Op) -> Passage | None:
        """A property that is said in words."""
        name, args = term.name, term.args
        with self.style(cramped=True):
            if name in _HAS_VALUE:
                binder, template = _HAS_VALUE[name]
                return filled(template, self.binder(binder, *args).text)
            if name == "minimizes":
                best = self.plain(args[2])
                with self.opened(args[1], args[0]) as (variable, body):
                    place = self.ranging(variable, args[0])
                    return filled("${0}$ minimizes ${1}$ over ${2}$", best, self.plain(body), place)
            if name == "bounded" and args[0] == OUTCOMES:
                return filled("${0}$ is bounded", self.plain(args[1]))
            if name in FAMILY_PHRASES:
                return filled(_PHRASES[name], *(self.members(args[0], each) for each in args[1:]))
            return filled(_PHRASES[name], *map(self.plain, args)) if name in _PHRASES else None

    def math(self, term: Term, *, display: bool = False) -> Passage:
        """In the line if it is short, and else displayed."""
        if not display and width(small := self.small(term), inline=True) <= _IN_A_LINE:
            return inline(small)
        with self.style(cramped=False):
            return Passage.of("display", self.plain(term))

    def clause(self, term: Term, *, display: bool = False) -> Passage:
        """With `display`, the relation that the statement comes to is displayed."""
        match term:
            case Op("forall", _):
                return self._for_all(term, display)
            case Op("exists", (domain, function)) if not self._is_symbolic(term):
                with self.opened(function, domain) as (variable, body):
                    place, rest = self.restriction(variable, domain(variable), body)
                    return "there is " + self._described(
                        variable, place, rest, domain, display=display
                    )
            case Op("and" | "or" as word, _) if not self._is_symbolic(term):
                return self.joined(operands(word, term), word, display=display)
            case Op("implies", (condition, then)) if not self._is_symbolic(term):
                if not (
                    display or self._is_open_ended(then) or is_op(condition, "forall", "exists")
                ):
                    return self.clause(then) + " whenever " + self.clause(condition)
                opening = "if " + self.clause(condition)
                return opening + ", then " + self.clause(then, display=display)
            case Op("eq", (left, right)) if left.type == BOOL:
                return self.clause(left) + " if and only if " + self.clause(right)
            case Op("ge", (Op("prob", (event,)), level)) if display and _is_confidence(level):
                with self.opened(event) as (outcome, body):
                    if outcome in self.hidden and any(
                        is_op(x, *RELATIONS) for x in _conclusions(body)
                    ):
                        opening = filled("with probability at least ${0}$, ", self.small(level))
                        return opening + self._quantified_first(body, display)
            case _ if is_event(term):
                return inline(self.small(term)) + " occurs"
            case Op() if phrase := self.phrase(term):
                return phrase.with_displays(wider_than=_IN_A_PHRASE)
        return self.math(term, display=display)

    def _is_symbolic(self, term: Term) -> bool:
        if not isinstance(term, Op):
            return True
        if term.name in ("and", "or") and self.membership(term.name, operands(term.name, term)):
            return True
        return all(map(is_event, term.args))

    def joined(self, parts: Sequence[Term], word: str = "and", *, display: bool = False) -> Passage:
        # What follows a quantifier or a condition would seem to lie in its scope.
        groups = self.grouped(parts) if word == "and" else [*parts]
        groups.sort(key=lambda x: (self._is_open_ended(x), is_op(x, "forall") and not is_sure(x)))
        clauses = [self.clause(part, display=display and len(groups) == 1) for part in groups]
        if len(groups) > 1 and self._is_open_ended(groups[-2]):
            labelled = (
                f"({_LABELS[at % len(_LABELS)]}) " + each for at, each in enumerate(clauses)
            )
            return listed([*labelled], word, comma=True)
        return listed(clauses, word, comma=is_op(groups[-1], "forall"))

    def _is_open_ended(self, term: Term) -> bool:
        if is_op(term, "forall"):
            with self.opened(term.children[1]) as (_, body):
                return _is_quantified(term.children[0]) or self._is_open_ended(body)
        is_compound = is_op(term, "exists", "implies", "and", "or") and not self._is_symbolic(term)
        return is_compound or (is_op(term, "eq") and term.children[0].type == BOOL)

    def grouped(self, parts: Sequence[Term]) -> list[Term]:
        """`parts`, with neighbours that make one membership or chain kept together."""
        groups, parts = [], [*parts]
        while parts:
            sizes = (size for size in (3, 2) if parts[size - 1 :])
            size = next((size for size in sizes if self.membership("and", parts[:size])), 1)
            groups.append(all_of(parts[:size]) if size > 1 else parts[0])
            del parts[:size]
        return groups

    def _described(
        self,
        variable: Var,
        place: str,
        rest: Sequence[Term],
        domain: Term,
        *,
        plural: bool = False,
        display: bool = False,
    ) -> Passage:
        """`x ∈ S`, "an integer k ≥ 0" or "a finite set C ⊆ T", then what else holds of it."""
        found, noun = extent(domain), ""
        adjectives = [x for x in rest if is_op(x, *_OF_SETS) and x.children == (variable,)]
        if found.integer and len(found.lower) == 1 and not (found.upper or found.rest):
            low, noun = found.lower[0], "integer"
            place = f"{self.name(variable)} {'≥>'[low.strict]} {self.small(low.value)}"
        elif adjectives:
            noun = " ".join(
                [*(name for name in _OF_SETS if op(name, variable) in adjectives), "set"]
            )
        article = "" if plural else "an " if noun == "integer" else "a "
        passage = (f"{article}{noun}{'s' * plural} " if noun else "") + inline(place)
        if rest := [part for part in rest if part not in adjectives]:
            is_plain = not display and all(is_op(x, "le", "lt", "ge", "gt") for x in rest)
            passage += (" with " if is_plain else " such that ") + self.joined(
                rest, display=display
            )
        return passage

    def ranged(self, variable: Var, domain: Term, *, plural: bool = False) -> Passage:
        place, rest = self.restriction(variable, domain(variable))
        return self._described(variable, place, rest, domain, plural=plural)

    def _opened_all(self, term: Term, stack: ExitStack) -> tuple[Passage, bool, Term]:
        """The ranges of the leading "for all", whether one is over outcomes, and the rest.

        A range with a condition ends the list, since the next would seem part of that condition.
        """
        ranges: list[tuple[list[str], Passage, Term]] = []
        surely = False
        while is_op(term, "forall") and not surely:
            domain, function = term.children
            variable, term = stack.enter_context(self.opened(function, domain))
            if surely := variable.type == OUTCOME and variable in self.hidden:
                continue
            if domain(variable) == TRUE and variable.type.is_function and is_op(term, "implies"):
                domain, term = lam(variable, term.children[0]), term.children[1]
            conditions = conjuncts(domain(variable))
            if long := [part for part in conditions if _is_quantified(part)]:
                domain = lam(variable, all_of(part for part in conditions if part not in long))
                term = implies(all_of(long), term)
            place, rest = self.restriction(variable, domain(variable))
            names = [self.name(variable)]
            if ranges and ranges[-1][2] == domain and not rest and place.startswith(names[0]):
                names = ranges.pop()[0] + names
                ranges.append((names, inline(", ".join([*names[:-1], place])), domain))
            else:
                ranges.append((names, self.ranged(variable, domain, plural=True), domain))
            if rest:
                break
        return listed([text for _, text, _ in ranges]), surely, term

    def _quantified_first(self, term: Term, display: bool) -> Passage:
        with ExitStack() as stack:
            ranges, surely, body = self._opened_all(term, stack)
            opening = (
                "for all " + ranges + ", " if ranges else Passage()
            ) + "almost surely, " * surely
            return opening + self.clause(body, display=display)

    def _for_all(self, term: Term, display: bool) -> Passage:
        with ExitStack() as stack:
            ranges, surely, body = self._opened_all(term, stack)
            is_said_last = not self._is_open_ended(term) or (is_op(body, "and") and not ranges)
            if is_said_last and (not is_op(body, "forall") or is_sure(body)):
                closing = (
                    Passage()
                    + " ".join(["almost surely"] * surely + ["for all "] * bool(ranges))
                    + ranges
                )
                return self.clause(body, display=display).qualified(closing)
        return self._quantified_first(term, display)


def drafted(
    notation: Notation, term: Term, assumed: Sequence[Term] = (), *, inline: bool = False
) -> str:
    """A formula on its own, for `boxes` to finish."""
    writer = Clauses(notation, sorted(term.free, key=lambda v: (v.is_made_up, v.name)))
    writer.assumed += assumed
    with writer.style(cramped=inline):
        return writer.plain(term)


def is_sure(statement: Term) -> bool:
    return is_op(statement, "forall") and statement.children[0] == OUTCOMES


def _is_quantified(domain: Term) -> bool:
    return any(is_op(part, "exists") for part in subterms(domain))


def _conclusions(statement: Term) -> list[Term]:
    while is_op(statement, "forall", "implies"):
        last = statement.children[1]
        statement = open_function(last)[1] if last.type.is_function else last
    return conjuncts(statement)


def _is_confidence(level: Term) -> bool:
    if isinstance(level, Num):
        return bool(1 < 2 * level.value < 2)
    return is_op(level, "add") and level.children[0] == Num(1)
