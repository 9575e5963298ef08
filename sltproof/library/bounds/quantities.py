"""The numbers of a bound that are not plain symbols, such as |H| or Σc², and what to call them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sltproof.library.bounds.algebra import factors
from sltproof.library.bounds.comparisons import stripped
from sltproof.terms import OUTCOME, App, Num, Op, Term, Var, is_op, open_function, spine, subterms
from sltproof.theory.build import operands
from sltproof.theory.printing import show
from sltproof.theory.signatures import op

_SYNONYMS = {
    "eps": "epsilon",
    "varepsilon": "epsilon",
    "ell": "l",
    "lamda": "lambda",
    "lam": "lambda",
}


def spelled(name: str) -> str:
    r"""One spelling for `ε`, `\varepsilon` and `eps`, for `H` and `|H|`, and for `R_n` and `Rn`."""
    letters = []
    for letter in unicodedata.normalize("NFKC", name):
        greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(letter, ""))
        word = _SYNONYMS.get(greek[2].lower(), greek[2].lower()) if greek else letter
        letters.append(word.title() if greek and greek[1] == "CAPITAL" else word)
    plain = re.sub(r"\\math[a-z]+|[\\$|{}()\[\]_\s\u0302-]", "", "".join(letters))
    return _SYNONYMS.get(plain, plain)


@dataclass(frozen=True)
class Parameter:
    """A number that can be set or solved for."""

    symbol: Var
    name: str  # as it is typed
    aliases: tuple[str, ...] = ()
    meaning: Term | None = None  # what the symbol stands for, if the theorem has no letter for it
    words: str = ""
    facts: tuple[Term, ...] = ()  # what is true of every quantity of this kind

    @property
    def described(self) -> str:
        return (
            f"{self.name} ({self.words})"
            if self.words.removeprefix("the ") not in ("", self.name)
            else self.name
        )

    @property
    def is_width(self) -> bool:
        """Whether this is the length b − a of a range of values."""
        return self.meaning is not None and is_op(self.meaning, "add")

    @property
    def is_own_notation(self) -> bool:
        """Whether the symbol is just the quantity written out, as `|H|` is."""
        return self.meaning is not None and self.symbol.name == show(self.meaning)


@dataclass(frozen=True)
class _Kind:
    letter: str | None  # None if the quantity is short enough to stand for itself
    names: tuple[str, ...] = ()
    words: str = ""
    least: int | None = 0
    integer: bool = False
    most: int | None = None


def _body(binder: Term) -> Term:
    return open_function(binder.children[-1])[1]


def _cardinality(term: Term, hypotheses: Sequence[Term]) -> _Kind | None:
    match term:
        case Op("card", (Var() as members,)) if members.is_made_up:
            return _Kind("l", ("l", members.hint, "k"), "the size of the subset", integer=True)
        case Op("card", (Var(name) as members,)):
            least = int(op("nonempty", members) in hypotheses)
            words = f"the size of {name}"
            return _Kind(None, (name, "N", "size", "A", "F", "G"), words, least, integer=True)
    return None


def _moment(term: Term, hypotheses: Sequence[Term]) -> _Kind | None:
    if is_op(term, "variance"):
        return _Kind(None, ("variance", "var", "v", "sigma2"), "the variance")
    if is_op(term, "sum") and is_op(_body(term), "expect"):
        signed = any(_says_nonnegative(fact, _body(_body(term))) for fact in hypotheses)
        return _Kind("μ", ("mu", "mean"), "the sum of the means", 0 if signed else None)
    if is_op(term, "expect"):
        match _body(term):
            case App():
                signed = any(_says_nonnegative(fact, _body(term)) for fact in hypotheses)
                return _Kind(None, ("mean", "mu", "EX"), "the mean", 0 if signed else None)
            case Op("pow", (App(), Num(power))) if power.q == 1 and power.p % 2 == 0:
                return _Kind(None, (f"moment{power}", "moment"), f"the moment of order {power}")
    return None


def _says_nonnegative(fact: Term, quantity: Term) -> bool:
    match stripped(fact):
        case Op("and", parts):
            return any(_says_nonnegative(part, quantity) for part in parts)
        case Op("ge", (value, Num(least))) | Op("le", (Num(least), value)) if least >= 0:
            return bool(spine(value)[0] == spine(quantity)[0])
    return False


def _squares(term: Term, _: Sequence[Term]) -> _Kind | None:
    if is_op(term, "sum"):
        match _body(term):
            case Op("pow", (_, Num(power))) if power == 2:
                return _Kind("V", words="the sum of squares")
        return _squares(_body(term), ())
    return None


def _complexity(term: Term, hypotheses: Sequence[Term]) -> _Kind | None:
    signs = {
        symbol
        for fact in map(stripped, hypotheses)
        if is_op(fact, "rademacher_law")
        for symbol in fact.free
        if symbol.type.is_function
    }
    averaged = is_op(term, "expect") and any(is_op(part, "sup") for part in subterms(term))
    if not averaged or signs.isdisjoint(term.free):
        return None
    names = ("R", "rademacher", "complexity", "Rn", "Rm", "RS", "Rhat")
    if any(symbol.type == OUTCOME for symbol in term.free):
        return _Kind("r", names, "the empirical Rademacher complexity")
    return _Kind("R", names, "the Rademacher complexity")


def _supremum(term: Term, _: Sequence[Term]) -> _Kind | None:
    if is_op(term, "sup") and is_op(_body(term), "card"):
        return _Kind("Π", ("Pi", "growth", "N"), "the growth function", least=1)
    if is_op(term, "sup") and is_op(_body(term), "sum"):
        return _Kind("S", words="the length of the longest chain")
    return None


def _entropy(term: Term, _: Sequence[Term]) -> _Kind | None:
    if is_op(term, "integral") and any(is_op(x, "covering_number") for x in subterms(term)):
        return _Kind("J", ("J", "entropy"), "the entropy integral")
    if is_op(term, "sum"):
        weights = factors(_body(term))[1]
        ratios = [factors(x.children[0])[1] for x in weights if is_op(x, "log")]
        if len(weights) == 2 and ratios and sorted(ratios[0].values()) == [-1, 1]:
            return _Kind("KL", ("KL",), "the relative entropy")
    return None


def _width(term: Term, _: Sequence[Term]) -> _Kind | None:
    if is_op(term, "add"):
        return _Kind("B", ("B", "range", "width"), "the length of the range")
    return _Kind(None, ("norm",), "the norm") if is_op(term, "norm", "max_norm") else None


def _entry(term: Term, hypotheses: Sequence[Term]) -> _Kind | None:
    head = spine(term)[0]
    if not isinstance(term, App) or not isinstance(head, Var):
        return None
    for fact in hypotheses:
        match fact:
            case Op("le" | "eq", (Op("sum", (_, weights)), Num(mass))) if weights == head:
                if mass == 1:
                    return _Kind(head.name, (spelled(head.name), "prior"), "the weight", most=1)
    return _Kind(head.name, least=None)


_KINDS: tuple[Callable[[Term, Sequence[Term]], _Kind | None], ...] = (
    _cardinality, _moment, _squares, _complexity, _supremum, _entropy, _width, _entry,
)  # fmt: skip


def is_familiar(term: Term, hypotheses: Sequence[Term]) -> bool:
    return any(kind(term, hypotheses) for kind in _KINDS)


def is_width(term: Term, hypotheses: Sequence[Term]) -> bool:
    """Whether `term` is b − a, where a < b is a hypothesis."""
    ends = [factors(part) for part in operands("add", term)]
    if sorted(sign for sign, _ in ends) != [-1, 1] or any(len(end) != 1 for _, end in ends):
        return False
    (low,), (high,) = (end for _, end in sorted(ends, key=lambda end: end[0]))
    return isinstance(low, Var) and isinstance(high, Var) and (low < high) in hypotheses


def plain(symbol: Var, hypotheses: Sequence[Term]) -> Parameter:
    """The parameter for one of the theorem's own symbols."""
    for fact in hypotheses:
        match stripped(fact):
            case Op("le", (Op("card", (members,)), most)) if most == symbol:
                # Every set that the class shatters is at most this large.
                if members.free.isdisjoint(fact.free) and any(
                    is_op(x, "exists") for x in subterms(fact)
                ):
                    aliases = ("VC", "VCdim", "dimension", "dVC")
                    return Parameter(
                        symbol, spelled(symbol.name), aliases, words="the VC dimension"
                    )
    return Parameter(symbol, spelled(symbol.name))


def named(term: Term, hypotheses: Sequence[Term], taken: Sequence[str]) -> Parameter:
    """A parameter for the quantity `term`, with a name that is not yet `taken`."""
    kind = next(filter(None, (kind(term, hypotheses) for kind in _KINDS)), _Kind("q", least=None))
    letter = kind.letter or show(term)
    free = [name for name in kind.names or [spelled(letter)] if name not in taken]
    if not free or spelled(letter) in taken:
        stem = kind.names[0] if kind.names else spelled(letter)
        count = next(count for count in range(2, 100) if f"{stem}{count}" not in taken)
        letter, free = f"{letter}_{count}" if kind.letter else letter, [f"{stem}{count}", *free]
    symbol = Var(letter)
    facts: list[Term] = [op("integer", symbol)] * kind.integer
    if kind.least is not None:
        facts.append(op("gt" if is_op(term, "add") else "ge", symbol, kind.least))
    if kind.most is not None:
        facts.append(symbol <= kind.most)
    return Parameter(symbol, free[0], (*free[1:], spelled(letter)), term, kind.words, tuple(facts))
