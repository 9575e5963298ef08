"""Values as people type them: `delta=5%`, `10^6`, `1/sqrt(n)`."""

from __future__ import annotations

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import reduce

from flint import fmpq

from sltproof.library.bounds.quantities import spelled
from sltproof.library.errors import LibraryError
from sltproof.terms import Num, Term, Var
from sltproof.theory.build import PI, exp, log, sqrt
from sltproof.theory.signatures import op

_LONGEST_TEXT, _MOST_DIGITS = 200, 1000
_EXAMPLES = "write a number such as 0.05, 1e-3, 1/20, 10^6 or 5%, or a formula such as 1/sqrt(n)"
_HINTS = (
    (r"\d+,\d+", "use a point for decimals"),
    (r".+\.\..+", "a range is the axis of a plot, and anywhere else a value is one number"),
    (r".*=.*", "give each name a --set of its own"),
    (r".*", _EXAMPLES),
)
_SPELLINGS = (
    (r"[⁰¹²³⁴-⁹⁻]+", lambda power: f"^({unicodedata.normalize('NFKC', power[0])})"),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\cdot|\\times|[·×]", "*"),
    (r"(?<![\d.,])([1-9]\d{0,2}(?:[, ]\d{3})+)(?![\d,])", lambda big: re.sub("[, ]", "", big[1])),
    (r"(?<![\w.])0+(?=\d)", ""),
    (r"([\d.]+(?:[eE]-?\d+)?) *\\?%", r"(\1/100)"),
    (r"√(\w+)", r"sqrt(\1)"),
    ("√", "sqrt"),
    (r"[\\$]|\|(?=\w\|)|(?<=\|\w)\|", ""),
    (r"(?<![\w.])([\d.]+) *(?![eE][-+]?\d)(?=[^\W\d_kKM]|\()", r"\1*"),
    (r"\blambda\b", "λ"),
    ("−", "-"),
    (r"\^", "**"),
    (r"\{", "("),
    (r"\}", ")"),
)
_OPERATORS: dict[type, Callable[..., Term]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Pow: operator.pow,
    ast.Div: operator.truediv, ast.USub: operator.neg, ast.UAdd: lambda term: term,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[[Term], Term]] = {
    "sqrt": sqrt, "exp": exp, "log": log, "ln": log,
    "log2": lambda x: log(x) / log(2), "log10": lambda x: log(x) / log(10),
    "floor": lambda x: op("floor", x), "ceil": lambda x: op("ceil", x),
}  # fmt: skip
_CONSTANTS = {"e": exp(1), "pi": PI}


def assignments(texts: Iterable[str]) -> dict[str, str]:
    """The names and values of arguments NAME=VALUE."""
    found: dict[str, str] = {}
    for text in texts:
        name, _, setting = (part.strip() for part in text.partition("="))
        if not name or not setting:
            raise LibraryError(f"cannot read {text!r}; write NAME=VALUE, such as delta=0.05")
        if found.setdefault(name, setting) != setting:
            raise LibraryError(f"{name} is set twice, to {found[name]} and to {setting}")
    return found


def parsed(text: str, symbol: Callable[[str], Term | None] = lambda _: None) -> Term:
    """The formula that `text` spells. It is taken apart as a tree, and never executed."""
    if len(text) > _LONGEST_TEXT:
        raise LibraryError(f"a value may have at most {_LONGEST_TEXT} characters")
    source = reduce(lambda done, rule: re.sub(*rule, done), _SPELLINGS, text.strip())  # type: ignore[call-overload]

    def term(node: ast.expr) -> Term:
        match node:
            case ast.Constant(int() | float()):
                number = Decimal(ast.get_source_segment(source, node) or "")
                if abs(number.adjusted()) <= _MOST_DIGITS:
                    return Num(fmpq(*number.as_integer_ratio()))
                raise LibraryError(f"{text} is beyond 10^±{_MOST_DIGITS}")
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](term(left), term(right))
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](term(operand))
            case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
                return _FUNCTIONS[name](term(argument))
            case ast.Name(name) if spelled(name) in _CONSTANTS:
                return _CONSTANTS[spelled(name)]
            case ast.Name(name) if (known := symbol(name)) is not None:
                return known
        raise SyntaxError

    try:
        return term(ast.parse(source, mode="eval").body)
    except (SyntaxError, ArithmeticError):
        hint = next(hint for slip, hint in _HINTS if re.fullmatch(slip, text, re.S))
        raise LibraryError(f"cannot read the value {text!r}; {hint}") from None


def letter(name: str) -> Var | None:
    """A new symbol. Longer names are more likely to be slips."""
    greek = (chr(code) for code in range(ord("α"), ord("ω") + 1))
    sign = next((sign for sign in greek if spelled(sign) == spelled(name)), name)
    return Var(sign) if re.fullmatch(r"[^\W\d_](_?\d)?", sign) else None
