"""Terms as a textbook would write them, in Unicode.

An outcome is hidden wherever only one can be meant, and a bound name never captures another.
`Printer` decides what is bracketed and which patterns have a notation. The LaTeX one extends it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

from flint import fmpq

from sltproof.terms import (
    BOOL,
    OUTCOME,
    REAL,
    App,
    Lam,
    Num,
    Op,
    Term,
    Type,
    Var,
    is_op,
    spine,
    subterms,
)
from sltproof.theory.build import HALF, ONE, OUTCOMES, TRUE, operands
from sltproof.theory.sets import End, Extent, as_range, extent, extent_of


class Level(IntEnum):
    """How tightly a piece of text holds together."""

    SENTENCE = 0
    IMPLICATION = 1
    CONNECTIVE = 2
    RELATION = 3
    SUM = 4
    BINDER = 5  # Σ and its kin reach to the right, up to a + or −
    QUOTIENT = 6
    PRODUCT = 7
    POWER = 8
    ATOM = 9


class Text(NamedTuple):
    text: str
    level: Level = Level.ATOM

    def at(self, level: Level) -> str:
        return self.text if self.level >= level else f"({self.text})"


RELATIONS = {"eq": "=", "ne": "≠", "le": "≤", "lt": "<", "ge": "≥", "gt": ">", "subset": "⊆"}
_BIG = {"sum": "Σ", "prod": "Π", "sup": "sup", "inf": "inf"}
FUNCTION_LETTERS = frozenset("fghFGHLMφϕψΦΨℓ")
INDEX_LETTERS = frozenset("ijklmnstdKMNT")
_SPARE_NAMES = ("ijkl", "xyzuv", "str")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

# Operators that fill a template. Any that is in no table is written `name(arguments)`.
ATOMS = {
    "true": "true",
    "false": "false",
    "pi": "π",
    "pair": "({0}, {1})",
    "ite": "({1} if {0}, else {2})",
    "abs": "|{0}|",
    "card": "|{0}|",
    "floor": "⌊{0}⌋",
    "ceil": "⌈{0}⌉",
    "binomial": "binom({0}, {1})",
    "indicator": "1{{{0}}}",
    "inner": "⟨{1}, {2}⟩",
    "max_norm": "‖{1}‖_∞",
    "partial": "∂_{{{2}}} {0}({1})",
    "covering_number": "N({0}, {1}, {2})",
    "variance": "Var({0})",
    "covariance": "Cov({0}, {1})",
    "entropy": "H({0})",
}
PHRASES = {
    "integer": "{0} ∈ ℤ",
    "summable": "{1} is summable over {0}",
    "bounded_above": "{1} is bounded above on {0}",
    "has_integral": "{1} is integrable over {0}",
    "converges": "{1} converges along {0}",
    "finite": "{0} is finite",
    "countable": "{0} is countable",
    "nonempty": "{0} ≠ ∅",
    "continuous": "{1} is continuous on {0}",
    "differentiable": "{1} is differentiable on {0}",
    "convex": "{1} is convex on {0}",
    "increasing": "{1} is nondecreasing on {0}",
    "bounded": "{1} is bounded on {0}",
    "lipschitz": "{2} is Lipschitz on {0} for {1}, with constant {3}",
    "minimizes": "{2} minimizes {1} on {0}",
    "pseudometric": "{1} is a pseudometric on {0}",
    "metric": "{1} is a metric on {0}",
    "integrable": "{0} is integrable",
    "measurable": "{0} is measurable given {1}",
    "independent_of": "{0} is independent of {1}",
    "same_law": "{0} has the law of {1}",
    "sub_gaussian": "{0} is sub-Gaussian with variance proxy {1}",
    "rademacher_law": "{0} ∼ Uniform({{−1, 1}})",
    "bernoulli_law": "{0} ∼ Bernoulli({1})",
    "binomial_law": "{0} ∼ Binomial({1}, {2})",
    "discrete_uniform_law": "{0} ∼ Uniform({1})",
    "uniform_law": "{0} ∼ Uniform([{1}, {2}])",
    "normal_law": "{0} ∼ N({1}, {2})",
    "exponential_law": "{0} ∼ Exponential({1})",
    "poisson_law": "{0} ∼ Poisson({1})",
    "stopping_time": "{1} is a stopping time for {2} on {0}",
}
# In these, {0} is the family that the first two arguments make, and {1} is the third argument.
FAMILY_PHRASES = {
    "independent": "{0} are independent",
    "identically_distributed": "{0} are identically distributed",
    "filtration": "{0} is a filtration",
    "martingale": "{0} is a martingale for {1}",
    "submartingale": "{0} is a submartingale for {1}",
    "supermartingale": "{0} is a supermartingale for {1}",
}


def show(term: Term) -> str:
    return Printer(term).write(term).text


def is_decimal(value: fmpq) -> bool:
    return bool(value.q % 5 == 0 and 10**12 % value.q == 0)


def _is_numeral(factor: Term) -> bool:
    """A number or its reciprocal, which a product starts with."""
    is_reciprocal = is_op(factor, "pow") and factor.children[1] == Num(-1)
    return isinstance(factor.children[0] if is_reciprocal else factor, Num)


def _juxtaposed(factors: Sequence[Text]) -> Text:
    """A product, with a space or a dot wherever a bare join could be misread."""
    if len(factors) <= 1:
        return factors[0] if factors else Text("1")
    open_end = factors[-1].level == Level.BINDER
    texts = [factor.at(Level.PRODUCT) for factor in factors[:-1]]
    texts.append(factors[-1].text if open_end else factors[-1].at(Level.PRODUCT))
    joined = texts[0]
    for left, right in zip(texts, texts[1:], strict=False):
        number = re.fullmatch(r"[\d.]+", left)
        if right[0].isdigit() or (right[0] == "(" and not number):
            joined += "·"
        elif not (
            (number or len(left) == 1)
            and re.fullmatch(r"[^\W\d](_.+|[⁰¹²³⁴⁵⁶⁷⁸⁹]*)|\(.*", right)
            and " " not in right.partition("(")[0]
        ):
            joined += " "
        joined += right
    return Text(joined, Level.BINDER if open_end else Level.PRODUCT)


def is_coordinatewise(index: Var, body: Term) -> bool:
    """Whether `body` is coordinate `index` of a linear combination of functions."""
    if isinstance(body, App):
        return body.argument == index and index not in body.function.free
    parts = body.children
    if is_op(body, "mul"):
        parts = tuple(part for part in parts if index in part.free)
        return len(parts) == 1 and is_coordinatewise(index, parts[0])
    return is_op(body, "add") and all(is_coordinatewise(index, part) for part in parts)


class Printer:
    atoms: Mapping[str, str] = ATOMS
    phrases: Mapping[str, str] = PHRASES
    family_phrases: Mapping[str, str] = FAMILY_PHRASES

    def __init__(self, whole: Term) -> None:
        self.names: dict[Var, str] = {}
        self.hidden: set[Var] = set()
        self.opened_so_far = 0
        self.indices: set[Var] = set()
        for variable in sorted(whole.free, key=lambda v: (v.is_made_up, v.name)):
            self.names[variable] = self.unused(variable.hint)
        outcomes = [variable for variable in whole.free if variable.type == OUTCOME]
        if len(outcomes) == 1 and self.can_hide(outcomes[0], whole):
            self.hidden.add(outcomes[0])

    def unused(self, hint: str) -> str:
        taken = set(self.names.values())
        spare = next((names for names in _SPARE_NAMES if hint in names), "")
        name = next((name for name in (hint, *spare) if name not in taken), hint)
        while name in taken:
            name += "′"
        return name

    def can_hide(self, outcome: Var, body: Term) -> bool:
        """Whether `outcome` is only ever passed to things, and never under another outcome."""
        for part in subterms(body):
            if isinstance(part, Lam) and part.type.domain == OUTCOME and outcome in part.free:
                return False
            if isinstance(part, Op) and part.name != "conditional" and outcome in part.args:
                return False
        return True

    @contextmanager
    def opened(self, function: Term, domain: Term | None = None) -> Iterator[tuple[Var, Term]]:
        type_ = function.type.domain
        discrete = domain is not None and extent(domain).integer
        usual = "ω" if type_ == OUTCOME else "i" if discrete else "x"
        hint = function.hint if isinstance(function, Lam) and type_ != OUTCOME else usual
        self.opened_so_far += 1
        variable = Var(f"%bound {self.opened_so_far}:{hint}", type_)
        self.names[variable] = self.unused(hint)
        body = function(variable)
        if type_ == OUTCOME and self.can_hide(variable, body):
            self.hidden.add(variable)
        if discrete:
            self.indices.add(variable)
        yield variable, body
        del self.names[variable]
        self.hidden.discard(variable)
        self.indices.discard(variable)

    def name(self, variable: Var) -> str:
        return self.names[variable]

    def prefers_decimal(self, value: fmpq) -> bool:
        return bool(value.p != 1)

    def numeral(self, value: fmpq) -> Text:
        if value < 0:
            return Text("−" + self.numeral(-value).text, Level.SUM)
        if is_decimal(value) and self.prefers_decimal(value):
            whole, part = divmod(int((value * 10**12).p), 10**12)
            return Text(f"{whole}.{part:012}".rstrip("0"))
        return Text(str(value), Level.ATOM if value.q == 1 else Level.QUOTIENT)

    def words(self, text: str) -> str:
        return text

    def braces(self, text: str) -> str:
        return f"{{{text}}}"

    def script(self, text: str) -> str:
        return text if len(text) == 1 else "{" + re.sub(r" ([+−=∈<>≤≥]) ", r"\1", text) + "}"

    def universe(self, type_: Type) -> str:
        if type_.is_function and type_.codomain == BOOL:
            return f"subsets({self.universe(type_.domain)})"
        if type_.parts:
            joint = " → " if type_.is_function else " × "
            return f"({joint.join(map(self.universe, type_.parts))})"
        return {REAL: "ℝ", OUTCOME: "Ω", BOOL: "{true, false}"}.get(type_, type_.name)

    def plain(self, term: Term) -> str:
        return self.write(term).text

    def write(self, term: Term) -> Text:
        match term:
            case Num(value):
                return self.numeral(value)
            case Var():
                return Text(self.name(term))
            case App():
                return self.application(term)
            case Lam():
                return self.function(term)
            case Op():
                return self.operator(term)
        return Text(repr(term))

    def is_index(self, term: Term) -> bool:
        if isinstance(term, Var):
            return term in self.indices or term.hint in INDEX_LETTERS
        if isinstance(term, Num):
            return bool(term.value.q == 1)
        return is_op(term, "add", "mul") and all(map(self.is_index, term.children))

    def application(self, term: Term) -> Text:
        head, arguments = spine(term)
        shown = [argument for argument in arguments if argument not in self.hidden]
        member = shown.pop() if term.type == BOOL and arguments[-1].type != OUTCOME else None
        text = self.write(head).at(Level.ATOM)
        if shown and self.takes_subscript(head, shown[0]) and "_" not in text:
            text += "_" + self.script(self.plain(shown.pop(0)))
        if shown:
            text += f"({', '.join(map(self.plain, shown))})"
        if member is not None:
            return Text(f"{self.write(member).at(Level.SUM)} ∈ {text}", Level.RELATION)
        return Text(text)

    def takes_subscript(self, head: Term, first: Term) -> bool:
        if not isinstance(head, Var) or head.type.domain != REAL:
            return False
        if head.type.codomain.is_function and head.type.codomain.domain != REAL:
            return True
        return self.is_index(first) and (first in self.indices or head.hint not in FUNCTION_LETTERS)

    def function(self, term: Lam) -> Text:
        if term.type.codomain == BOOL and term.type.domain != OUTCOME:
            return Text(self.set(term))
        with self.opened(term) as (variable, body):
            if variable.type != OUTCOME and is_coordinatewise(variable, body):
                self.hidden.add(variable)
            if variable in self.hidden:
                return self.write(body)
            return Text(f"({self.name(variable)} ↦ {self.plain(body)})")

    def set(self, term: Lam) -> str:
        with self.opened(term) as (variable, body):
            if isinstance(body, App) and is_coordinatewise(variable, body):
                return self.plain(body.function)
            if body == TRUE:
                return self.universe(variable.type)
            named = self.named_set(extent_of(variable, body))
            return named or self.comprehension(variable, body)

    def comprehension(self, variable: Var, condition: Term) -> str:
        return self.braces(f"{self.name(variable)} : {self.plain(condition)}")

    def named_set(self, found: Extent) -> str | None:
        if found.rest or len(found.lower) > 1 or len(found.upper) > 1:
            return None
        if found.members is not None:
            alone = not (found.integer or found.lower or found.upper)
            return self.braces(", ".join(map(self.plain, found.members))) if alone else None
        low, high = (ends[0] if ends else None for ends in (found.lower, found.upper))
        if not found.integer:
            return self.interval(low, high)
        if low is None or low.strict or (high is not None and high.strict):
            return "ℤ ∩ " + self.interval(low, high) if low or high else "ℤ"
        if high is None and isinstance(low.value, Num):
            return self.braces(
                f"{self.plain(low.value)}, {self.plain(Num(low.value.value + 1))}, …"
            )
        return self.braces(
            f"{self.plain(low.value)}, …{', ' + self.plain(high.value) if high else ''}"
        )

    def interval(self, low: End | None, high: End | None) -> str:
        start = "(−∞" if low is None else "[("[low.strict] + self.plain(low.value)
        end = "∞)" if high is None else self.plain(high.value) + "])"[high.strict]
        return f"{start}, {end}"

    def operator(self, term: Op) -> Text:
        name, args = term.name, term.args
        match name, args:
            case ("add", _):
                return self.sum(operands("add", term))
            case ("mul", _):
                return self.product(operands("mul", term))
            case ("pow", (base, exponent)):
                return self.power(base, exponent)
            case ("exp", (Num(value),)) if value == 1 and "e" not in self.names.values():
                return Text("e")
            case ("factorial", (n,)):
                return Text(self.write(n).at(Level.ATOM) + "!", Level.POWER)
            case ("and" | "or", _):
                return self.connective(name, operands(name, term))
            case ("not", (statement,)):
                return Text(
                    self.words("not ") + self.write(statement).at(Level.ATOM), Level.RELATION
                )
            case ("implies" | "eq", (left, right)) if left.type == BOOL:
                sides = (self.write(side).at(Level.CONNECTIVE) for side in args)
                return Text((" ⇔ " if name == "eq" else " ⇒ ").join(sides), Level.IMPLICATION)
            case (_, (left, right)) if name in RELATIONS:
                sides = (self.write(side).at(Level.SUM) for side in (left, right))
                return Text(f" {RELATIONS[name]} ".join(sides), Level.RELATION)
            case ("forall" | "exists", (domain, function)):
                return self.quantifier(name, domain, function)
            case (_, (domain, function)) if name in (*_BIG, "integral", "limit"):
                return self.binder(name, domain, function)
            case ("expect" | "prob" | "conditional", _):
                return self.expectation(name, *args)
            case ("derivative", (function, point)):
                return Text(f"{self.write(function).at(Level.ATOM)}′({self.plain(point)})")
            case ("restrict", (domain, function)):
                return Text(self.family(domain, function))
            case ("norm", (_, p, vector)):
                return Text(f"‖{self.plain(vector)}‖_{self.script(self.plain(p))}")
            case ("vector", (coordinates, vector)):
                ends = as_range(coordinates)
                size = ends[1] if ends and ends[0] == ONE else coordinates
                return Text(
                    f"{self.plain(vector)} ∈ ℝ^{self.script(self.plain(size))}", Level.RELATION
                )
            case ("bounded", (domain, values)) if domain == OUTCOMES:
                return Text(self.plain(values) + self.words(" is bounded"), Level.RELATION)
            case (_, (domain, function, *rest)) if name in self.family_phrases:
                parts = self.family(domain, function), *map(self.plain, rest)
                return Text(self.family_phrases[name].format(*parts), Level.RELATION)
        if name in self.phrases:
            texts = (self.write(arg).at(Level.SUM) for arg in args)
            return Text(self.phrases[name].format(*texts), Level.RELATION)
        if name in self.atoms:
            return Text(self.atoms[name].format(*map(self.plain, args)))
        return self.call(name, args)

    def call(self, name: str, args: Sequence[Term]) -> Text:
        return Text(f"{name}({', '.join(map(self.plain, args))})")

    def sum(self, terms: Sequence[Term]) -> Text:
        text = ""
        for term in terms:
            piece = self.write(term).at(Level.SUM)
            if text:
                piece = " − " + piece[1:] if piece.startswith("−") else " + " + piece
            text += piece
        return Text(text, Level.SUM)

    def fraction(self, factors: Sequence[Term]) -> tuple[bool, list[Term], list[Term]]:
        """Whether a product is negated, and its factors above and below the line."""
        above: list[Term] = []
        below: list[Term] = []
        negative = False
        for factor in sorted(factors, key=lambda factor: not _is_numeral(factor)):
            match factor:
                case Num(value):
                    negative ^= value < 0
                    if self.numeral(abs(value)).level == Level.QUOTIENT:
                        below.append(Num(value.q))
                        value = fmpq(value.p)
                    above += [Num(abs(value))] * (abs(value) != 1)
                case Op("pow", (base, Num(value))) if value == -1:
                    below.append(base)
                case _:
                    above.append(factor)
        return negative, above, below

    def product(self, factors: Sequence[Term]) -> Text:
        negative, *sides = self.fraction(factors)
        above, below = ([self.write(factor) for factor in side] for side in sides)
        reaching = [above.pop()] if below and above and above[-1].level == Level.BINDER else []
        result = _juxtaposed(above)
        if below:
            denominator = _juxtaposed(below).at(Level.POWER)
            result = Text(f"{result.at(Level.PRODUCT)}/{denominator}", Level.QUOTIENT)
        result = _juxtaposed([result, *reaching])
        return Text("−" + result.at(Level.BINDER), Level.SUM) if negative else result

    def power(self, base: Term, exponent: Term) -> Text:
        if exponent == Num(-1):
            return self.product([base**exponent])
        text = self.write(base).at(Level.ATOM)
        if exponent == HALF:
            simple = isinstance(base, Var | Num) or text == f"({self.plain(base)})"
            return Text("√" + (text if simple else f"({text})"), Level.POWER)
        if isinstance(exponent, Num) and exponent.value.q == 1:
            return Text(text + str(exponent.value).translate(_SUPERSCRIPTS), Level.POWER)
        raised = self.plain(exponent)
        return Text(f"{text}^{raised if len(raised) == 1 else f'({raised})'}", Level.POWER)

    def connective(self, name: str, parts: Sequence[Term]) -> Text:
        membership = self.membership(name, parts)
        if membership:
            return Text(membership, Level.RELATION)
        texts = (self.write(part).at(Level.RELATION) for part in parts)
        return Text(self.words(f" {name} ").join(texts), Level.CONNECTIVE)

    def membership(self, name: str, parts: Sequence[Term]) -> str | None:
        """`x ∈ S`, if the parts are what an interval, a range or a listed set says of `x`."""
        shared = [x for x in parts[0].children if all(x in part.children for part in parts)]
        if len(parts) < 2 or len(shared) != 1 or isinstance(shared[0], Num):
            return None
        point = Var("%member:x", shared[0].type)

        def about_point(part: Term) -> Term:
            if not isinstance(part, Op):
                return part
            return Op(part.name, tuple(point if a == shared[0] else a for a in part.args), BOOL)

        named = self.named_set(extent_of(point, Op(name, tuple(map(about_point, parts)), BOOL)))
        return named and f"{self.write(shared[0]).at(Level.SUM)} ∈ {named}"

    def quantifier(self, name: str, domain: Term, function: Term) -> Text:
        with self.opened(function, domain) as (variable, body):
            if name == "forall" and variable in self.hidden and domain(variable) == TRUE:
                return Text(
                    self.write(body).at(Level.IMPLICATION) + self.words(" a.s."), Level.SENTENCE
                )
            self.hidden.discard(variable)
            opening = "for all" if name == "forall" else "for some"
            text = f"{opening} {self.ranging(variable, domain)}: {self.plain(body)}"
            return Text(text, Level.SENTENCE)

    def ranging(self, variable: Var, domain: Term) -> str:
        membership = domain(variable)
        if membership == TRUE:
            return f"{self.name(variable)} ∈ {self.universe(variable.type)}"
        if is_op(membership, "le", "lt") and membership.children[1] == variable:
            sign = "≥" if is_op(membership, "le") else ">"
            return f"{self.name(variable)} {sign} {self.plain(membership.children[0])}"
        return f"{self.name(variable)} ∈ {self.plain(domain)}"

    def limits(self, variable: Var, domain: Term) -> str:
        match extent(domain):
            case Extent(_, True, [End(low, False)], [] | [End(_, False)] as upper, None, []):
                high = self.plain(upper[0].value) if upper else "∞"
                start = f"{self.name(variable)} = {self.plain(low)}"
                return f"_{self.script(start)}^{self.script(high)}"
        return "_" + self.script(self.ranging(variable, domain))

    def binder(self, name: str, domain: Term, function: Term) -> Text:
        with self.opened(function, domain) as (variable, body):
            self.hidden.discard(variable)
            inside, bound = self.write(body).at(Level.BINDER), self.name(variable)
            if name == "integral":
                return Text(f"∫_{{{self.plain(domain)}}} {inside} d{bound}", Level.BINDER)
            if name == "limit":
                return Text(f"lim_{{{bound}→∞}} {inside}", Level.BINDER)
            if name in ("sup", "inf"):
                under = self.script(self.ranging(variable, domain))
                return Text(f"{name}_{under} {inside}", Level.BINDER)
            return Text(f"{_BIG[name]}{self.limits(variable, domain)} {inside}", Level.BINDER)

    def family(self, domain: Term, function: Term) -> str:
        with self.opened(function, domain) as (variable, body):
            return f"({self.plain(body)}){self.limits(variable, domain)}"

    def expectation(self, name: str, quantity: Term, *conditioning: Term) -> Text:
        given = at = ""
        if conditioning:
            element, outcome = conditioning
            given = " | " + self.plain(element)
            at = "" if outcome in self.hidden else f"({self.plain(outcome)})"
        with self.opened(quantity) as (variable, body):
            over = "" if variable in self.hidden else "_" + self.script(self.name(variable))
            if name == "prob":
                return Text(f"P{over}({self.plain(body)})")
            return Text(f"E{over}[{self.plain(body)}{given}]{at}")
