"""Terms as LaTeX. The text holds Unicode symbols and unsized brackets until `boxes` ends it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from sltproof.latex.boxes import LINE, is_tall, width
from sltproof.latex.characters import script
from sltproof.latex.notation import random_symbols
from sltproof.latex.objects import Objects
from sltproof.terms import (
    BOOL,
    OUTCOME,
    App,
    Num,
    Op,
    Term,
    Var,
    is_op,
    open_function,
    spine,
    subterms,
)
from sltproof.theory.build import HALF, OPPOSITE, all_of
from sltproof.theory.printing import ATOMS, Level, Text
from sltproof.theory.sets import as_range, extent

_ATOMS = dict(ATOMS) | {
    "true": r"\text{{true}}",
    "false": r"\text{{false}}",
    "abs": r"\lvert {0}\rvert",
    "card": r"\lvert {0}\rvert",
    "binomial": r"\binom{{{0}}}{{{1}}}",
    "indicator": r"\mathbf{{1}}\{{{0}\}}",
    "max_norm": r"\lVert {1}\rVert_∞",
    "variance": r"\operatorname{{Var}}({0})",
    "covariance": r"\operatorname{{Cov}}({0}, {1})",
}
_FUNCTIONS = frozenset({"exp", "log", "sin", "cos", "cosh", "sinh", "tanh", "max", "min"})
_BINDERS = ("sum", "prod", "sup", "inf", "integral", "limit")
_OPPOSITES = OPPOSITE | {"eq": "ne", "ne": "eq"}
_ORDER = {"le": "≤", "lt": "<"}
_SHORT_EXPONENT, _SHORT_QUOTIENT = 2.7, 4.5  # in ems
_SHORT_ENDS = 10  # nodes of a term
_UNBREAKABLE = 0.72 * LINE


def _juxtaposed(factors: Sequence[Text]) -> Text:
    if len(factors) <= 1:
        return factors[0] if factors else Text("1")
    open_end = factors[-1].level == Level.BINDER
    joined, *texts = (factor.at(Level.PRODUCT) for factor in factors[:-1])
    for right in (*texts, factors[-1].text if open_end else factors[-1].at(Level.PRODUCT)):
        if right[0].isdigit() or (
            joined[-1].isdigit() and re.match(r"\\frac\{\d+\}\{\d+\}", right)
        ):
            joined += " · "
        elif right.startswith((r"\mathbb", r"\mathbf")) and not joined.isdigit():
            joined += r"\,"
        elif re.search(r"([_^].|[})]|\\[a-zA-Z]+)$", joined) and not right.startswith("("):
            joined += " "
        joined += right
    return Text(joined, Level.BINDER if open_end else Level.PRODUCT)


def is_event(term: Term) -> bool:
    """Whether a statement only combines named events."""
    if is_op(term, "and", "or", "not"):
        return all(map(is_event, term.children))
    return isinstance(term, App) and term.argument.type == OUTCOME


class Formulas(Objects):
    atoms = _ATOMS

    # Arithmetic.

    def call(self, name: str, args: Sequence[Term]) -> Text:
        written = [self.write(argument) for argument in args]
        inside = ", ".join(argument.text for argument in written)
        if name not in _FUNCTIONS:
            return Text(f"\\operatorname{{{name.replace('_', '-')}}}({inside})")
        if name in ("max", "min"):
            return Text(f"\\{name}{self.braces(inside)}")
        short = self.small(args[0]) if r"\frac" in inside and not self.cramped else inside
        if name == "exp":
            is_short = width(short.lstrip("−")) <= _SHORT_EXPONENT and "^" not in short
            is_short &= "e" not in self.names.values()
            return Text(f"e^{self.script(short)}" if is_short else f"\\exp({inside})", Level.POWER)
        is_letter = isinstance(args[0], Var | Num) and short.isalnum()
        if (
            is_letter
            or is_op(args[0], "card", "covering_number")
            or (isinstance(args[0], App) and "∈" not in short)
        ):
            return Text(f"\\{name} {inside}", Level.BINDER)
        if width(short) <= _SHORT_QUOTIENT and "(" not in short:
            inside = short
        elif inside.startswith(r"\frac") and written[0].level == Level.POWER:
            return Text(f"\\{name}{inside}", Level.BINDER)
        return Text(f"\\{name}({inside})", Level.POWER)

    def write(self, term: Term) -> Text:
        if isinstance(term, Num) and self.numeral(abs(term.value)).level == Level.QUOTIENT:
            return self.product([term])
        return super().write(term)

    def product(self, factors: Sequence[Term]) -> Text:
        negative, above, below = self.fraction(factors)
        tops = [self.write(factor) for factor in above]
        result = self._quotient(above, below, tops) if below else _juxtaposed(tops)
        return Text("−" + result.at(Level.BINDER), Level.SUM) if negative else result

    def _quotient(self, above: Sequence[Term], below: Sequence[Term], tops: list[Text]) -> Text:
        """Tall or long factors stand beside the fraction, as the sum does in a sample mean."""
        was_cramped = self.cramped
        with self.style(cramped=True):
            under = _juxtaposed([self.write(factor) for factor in below])
            small = [
                top if was_cramped or not is_tall(top.text) else self.write(factor)
                for factor, top in zip(above, tops, strict=True)
            ]
        kept = next((at for at, top in enumerate(tops) if is_tall(top.text)), len(tops))
        if is_tall(under.text) and all(is_op(x, *_BINDERS) for x in above[kept:]):
            kept = len(tops)
        while kept and width(_juxtaposed(small[:kept]).text) > _UNBREAKABLE:
            kept -= 1
        over = _juxtaposed(small[:kept])
        if width(under.text) > _UNBREAKABLE:
            return _juxtaposed([*tops, Text(under.at(Level.ATOM) + "^{−1}", Level.POWER)])
        if self.cramped and kept == len(tops):
            return Text(f"{over.at(Level.PRODUCT)}/{under.at(Level.POWER)}", Level.QUOTIENT)
        fraction = Text(f"\\frac{{{over.text}}}{{{under.text}}}", Level.POWER)
        return _juxtaposed([fraction, *tops[kept:]])

    def power(self, base: Term, exponent: Term) -> Text:
        if exponent == Num(-1):
            return self.product([base**exponent])
        written = self.write(base)
        if exponent == HALF and width(written.text) <= _UNBREAKABLE:
            return Text(f"\\sqrt{{{written.text}}}", Level.POWER)
        if exponent == Num(2) and written.text.startswith(r"\log(") and is_op(base, "log"):
            return Text(written.text.replace("(", "^2(", 1), Level.POWER)
        has_superscript = isinstance(base, Var | App) and re.search(r"['^][^()]*$", written.text)
        text = f"({written.text})" if has_superscript else written.at(Level.ATOM)
        return Text(f"{text}^{self.script(self.small(exponent))}", Level.POWER)

    def binder(self, name: str, domain: Term, function: Term) -> Text:
        with self.opened(function, domain) as (variable, body):
            self.hidden.discard(variable)
            inside, bound = self.write(body).at(Level.BINDER), self.name(variable)
            found, ends = extent(domain), as_range(domain)
            if name == "integral" and not (found.rest or found.lower[1:] or found.upper[1:]):
                low = self.small(found.lower[0].value) if found.lower else "−∞"
                high = self.small(found.upper[0].value) if found.upper else "∞"
                text = f"\\int_{self.script(low)}^{self.script(high)} {inside} \\, d{bound}"
            elif name == "integral":
                text = f"\\int_{{{self.small(domain)}}} {inside} \\, d{bound}"
            elif name == "limit":
                text = f"\\lim_{{{bound} → ∞}} {inside}"
            elif name in ("sum", "prod"):
                text = f"\\{name}{self.limits(variable, domain)} {inside}"
            elif ends:
                under = self.script(f"{self.small(ends[0])} ≤ {bound} ≤ {self.small(ends[1])}")
                text = f"\\{'max' if name == 'sup' else 'min'}_{under} {inside}"
            else:
                under = self.ranging(variable, domain)
                if is_op(body, name) and body.children[0] == domain and " : " not in under:
                    inside = inside.replace("_{", f"_{{{bound}, ", 1)
                    return Text(inside, Level.BINDER)
                text = f"\\{name}_{{{under}}} {inside}"
            return Text(text, Level.BINDER)

    def operator(self, term: Op) -> Text:
        match term.name, term.args:
            case ("norm", (_, p, vector)):
                return Text(f"\\lVert {self.plain(vector)}\\rVert_{self.script(self.small(p))}")
            case ("first" | "second", (pair,)):
                return Text(f"({self.plain(pair)})_{1 + (term.name == 'second')}")
            case ("ite", (condition, then, otherwise)):
                return self._cases(condition, then, otherwise)
            case ("not", (statement,)):
                return self._negation(statement)
            case ("implies", (left, right)) if is_event(left) and is_event(right):
                return Text(f"{self.plain(left)} ⊆ {self.plain(right)}", Level.RELATION)
        return super().operator(term)

    def _cases(self, condition: Term, then: Term, otherwise: Term) -> Text:
        value, test, other = map(self.small, (then, condition, otherwise))
        cases = rf"\begin{{cases}} {value} & \text{{if }} {test} \\ {other} & \text{{otherwise}}"
        if not self.cramped and width(f"{value} {test}") < _UNBREAKABLE > width(other):
            return Text(cases + r" \end{cases}", Level.SUM)
        return Text(f"({value}{self.words(' if ')}{test},{self.words(' else ')}{other})")

    # Logic and probability.

    def _negation(self, statement: Term) -> Text:
        match statement:
            case _ if is_event(statement):
                return Text(self.write(statement).at(Level.ATOM) + "^c", Level.POWER)
            case Op(name, sides) if name in _OPPOSITES and sides[0].type != BOOL:
                return self.write(Op(_OPPOSITES[name], sides, BOOL))
            case Op("finite", (members,)):
                return Text(self.plain(members) + self.words(" is infinite"), Level.RELATION)
            case Op("nonempty", (members,)):
                return Text(f"{self.plain(members)} = ∅", Level.RELATION)
            case App(domain, member):
                text = f"{self.write(member).at(Level.SUM)} ∉ {self.plain(domain)}"
                return Text(text, Level.RELATION)
        return Text(self.words("not ") + self.write(statement).at(Level.ATOM), Level.RELATION)

    def connective(self, name: str, parts: Sequence[Term]) -> Text:
        if all(map(is_event, parts)):
            events = (self.write(part).at(Level.POWER) for part in parts)
            return Text((" ∩ " if name == "and" else " ∪ ").join(events), Level.SUM)
        return super().connective(name, parts)

    def membership(self, name: str, parts: Sequence[Term]) -> str | None:
        """`x ∈ [a, b]` where the ends are short, and `a ≤ x ≤ b` where they are not."""
        with self.style(cramped=True):
            member = super().membership(name, parts)
        sides = [side for part in parts for side in part.children]
        ends = [side for side in sides if sides.count(side) == 1]
        is_short = sum(end.size for end in ends) <= _SHORT_ENDS and not any(
            map(random_symbols, ends)
        )
        if member and "∩" not in member and (name == "or" or is_short):
            return member
        match name, parts:
            case "and", [Op(one, (low, x)), Op(other, (y, high))] if x == y and {one, other} <= {
                *_ORDER
            }:
                texts = (self.write(side).at(Level.SUM) for side in (low, x, high))
                return f"{{}} {_ORDER[one]} {{}} {_ORDER[other]} {{}}".format(*texts)
        return None

    def quantifier(self, name: str, domain: Term, function: Term) -> Text:
        if domain.type.domain == OUTCOME and name == "forall":
            with self.opened(function) as (variable, body):
                if variable in self.hidden:
                    return Text(self.plain(body) + self.words(" a.s."), Level.SENTENCE)
        with self.opened(function, domain) as (variable, body):
            self.hidden.discard(variable)
            if is_event(body):
                sign = r"\bigcap" if name == "forall" else r"\bigcup"
                under = self.ranging(variable, domain)
                return Text(f"{sign}_{{{under}}} {self.plain(body)}", Level.BINDER)
            if name == "exists":
                place, rest = self.restriction(variable, domain(variable), body)
                body = all_of(rest)
            else:
                place, rest = self.restriction(variable, domain(variable))
                body = _under(rest, body) if rest else body
            sign = "∀" if name == "forall" else "∃"
            return Text(f"{sign}{place} : {self.plain(body)}", Level.SENTENCE)

    def expectation(self, name: str, quantity: Term, *conditioning: Term) -> Text:
        given = at = over = ""
        if conditioning:
            element, outcome = conditioning
            given = f" \\mid {self.small(element)}"
            at = "" if outcome in self.hidden else f"({self.plain(outcome)})"
        with self.opened(quantity) as (variable, body):
            if variable not in self.hidden:
                over = "_" + script(self.name(variable))
            elif not body.free.isdisjoint(self.hidden - {variable}):
                averaged = sorted(map(self.plain, _given([body], variable.__eq__)))
                over = "_" + script(",".join(averaged)) if averaged else ""
            if name == "prob":
                return Text(f"ℙ{over}({self.plain(body)})")
            return Text(f"𝔼{over}[{self.plain(body)}{given}]{at}", Level.POWER)

    def can_hide(self, outcome: Var, body: Term) -> bool:
        """A mean over some of the variables can say which, if the others are independent."""
        if super().can_hide(outcome, body):
            return True
        means = [x for x in subterms(body) if is_op(x, "expect", "prob") and outcome in x.free]
        held = _given(means, lambda argument: argument == outcome)
        averaged = _given(means, lambda argument: argument != outcome)
        pairs = (fact.children for fact in self.assumed if is_op(fact, "independent_of"))
        wholes = [[_whole(side) for side in pair] for pair in pairs]
        return bool(held != averaged and ([held, averaged] in wholes or [averaged, held] in wholes))


def _under(conditions: Sequence[Term], body: Term) -> Term:
    if is_op(body, "implies"):
        conditions, body = [*conditions, body.children[0]], body.children[1]
    return Op("implies", (all_of(conditions), body), BOOL)


def _given(terms: Sequence[Term], is_wanted: Callable[[Term], bool]) -> set[Term]:
    """The random symbols in `terms` that are read at a wanted outcome."""
    parts = (part for term in terms for part in subterms(term) if isinstance(part, App))
    return {spine(x)[0] for x in parts if x.argument.type == OUTCOME and is_wanted(x.argument)}


def _whole(element: Term) -> set[Term] | None:
    """The symbol of a random variable or of a sample. A function of one would not do."""
    value = open_function(element)[1]
    value = open_function(value.children[1])[1] if is_op(value, "restrict") else value
    head, arguments = spine(value)
    return {head} if arguments and all(isinstance(x, Var) for x in (head, *arguments)) else None
