"""Integrals, derivatives and gradients."""

from __future__ import annotations

from collections.abc import Sequence

from sltproof.reader.formulas import functions
from sltproof.reader.formulas import vocabulary as words
from sltproof.reader.formulas.binders import over
from sltproof.reader.formulas.calls import arguments_of
from sltproof.reader.formulas.context import Context
from sltproof.reader.formulas.customs import is_customary
from sltproof.reader.formulas.guesses import guessed, usual_shape
from sltproof.reader.formulas.heads import head_of
from sltproof.reader.formulas.laws import distribution
from sltproof.reader.formulas.names import coordinate, declared
from sltproof.reader.formulas.readings import Index
from sltproof.reader.formulas.syntax import (
    Node,
    Unreadable,
    factors,
    is_a,
    joined,
    leaf,
    letters,
    scripts,
    spell,
    walk,
    with_scripts,
)
from sltproof.reader.formulas.values import NUMBER, Value, Want, describe, mapped
from sltproof.terms import OUTCOME, IllTyped, Term, lam
from sltproof.theory.build import REALS, interval, product
from sltproof.theory.signatures import op

_LAWS = frozenset("DFPQ")
_MEASURES = _LAWS | set("μνρπ")


def differential_at(nodes: Sequence[Node]) -> int | None:
    """Where the `dx` of the integral that starts `nodes` stands."""
    depth = 0
    for at, node in enumerate(nodes):
        depth += is_a(scripts(node)[0], "sign", "∫")
        if _is_differential(nodes[at : at + 2]):
            depth -= 1
            if depth == 0:
                return at
    return None


def _is_differential(pair: Sequence[Node]) -> bool:
    is_d = len(pair) == 2 and is_a(pair[0], "name", "d")
    return (
        is_d
        and (scripts(pair[1])[0].kind == "name" or is_a(pair[1], "group", "()"))
        and not scripts(pair[1])[2]
    )


def integral(nodes: Sequence[Node], context: Context) -> tuple[Value, int]:
    sign, below, above = scripts(nodes[0])
    at = differential_at(nodes)
    if at == 1 and any(nodes[2].text in letters(node) for node in nodes[3:]):  # `∫ dx f(x)`
        is_factor = _is_differential(nodes[-2:])
        rest = (
            [joined("product", nodes[1:3]), *nodes[3:]] if is_factor else [*nodes[3:], *nodes[1:3]]
        )
        return integral([nodes[0], *rest], context)[0], len(nodes)
    if at is None and len(nodes) > 1 and is_a(nodes[1], "form", "frac"):
        numerator, denominator = nodes[1].children
        *start, d, letter = (numerator, *factors(numerator))[-max(len(factors(numerator)), 2) :]
        if _is_differential([d, letter]):
            top = joined("product", start or [leaf("number", "1", d.place)])
            fraction = nodes[1]._replace(children=(top, denominator))
            return integral([nodes[0], fraction, d, letter], context)[0], 2
    if at is None:
        return context.atom(joined("product", nodes)), len(nodes)
    integrand = joined("product", nodes[1:at] or [leaf("number", "1", sign.place)])
    letter, group = nodes[at + 1], next(iter(nodes[at + 2 : at + 3]), None)
    if (
        group is not None
        and is_a(group, "group", "()")
        and (group.children[0].kind == "name" or words.stem(letter.text) in _MEASURES)
    ):
        if above is None and group.children[0].kind == "name":
            return _by_measure(integrand, below, letter, group.children[0], context), at + 3
        return context.atom(joined("product", nodes[: at + 3])), at + 3
    if letter.kind == "group":  # `d(g(x))` is `g'(x) dx`
        names = sorted(letters(letter) & context.usage.integrated)
        if len(names) != 1:
            return context.atom(joined("product", nodes[: at + 2])), at + 2
        d, x = nodes[at], leaf("name", names[0], letter.place)
        rate = Node(
            "form", "frac", (joined("product", [d, letter]), joined("product", [d, x])), d.place
        )
        return integral([*nodes[:at], rate, d, x], context)[0], at + 2
    name = spell(letter)
    if above is None and name not in letters(integrand) and words.stem(name) in _MEASURES:
        return context.atom(joined("product", nodes[: at + 2])), at + 2
    if above is None and usual_shape(name, context).axes:
        return _by_measure(
            integrand, below, leaf("word", "volume", sign.place), letter, context
        ), at + 2
    domain, variable = _domain(nodes[0], name, context), context.variable(name)
    with context.binding():
        context.bind(name, Value(variable), domain)
        return over("integral", [Index(variable, domain)], context.value(integrand)), at + 2


def _domain(sign: Node, name: str, context: Context) -> Term:
    _, below, above = scripts(sign)
    if below is None:
        return context.unknown(f"range of {name}", [], NUMBER.set_of).term
    if above is None:
        return context.term(below, NUMBER.set_of)
    if spell(below).lstrip("+") == "∞" or spell(above) == "-∞":
        advice = "exchange them, and change the sign"
        raise Unreadable(sign.place, "the limits of this integral are in the wrong order", advice)
    return interval(*(None if _is_endless(end) else context.number(end) for end in (below, above)))


def _is_endless(end: Node) -> bool:
    return spell(end).lstrip("+-") == "∞"


def _by_measure(
    integrand: Node, part: Node | None, measure: Node, letter: Node, context: Context
) -> Value:
    """A mean. A measure that is not a law is one with an unknown density."""
    known = context.scope.find(spell(measure))
    is_law = known.role == "distribution" if known else words.stem(spell(measure)) in _LAWS
    source = distribution(measure, usual_shape(letter.text, context), context)
    outcome = context.variable("ω", OUTCOME)
    point = Value(source.term(outcome), source.axes)
    weights = (
        [] if is_law else [op("abs", context.unknown(f"d{spell(measure)}", [point.term]).term)]
    )
    if part is not None:
        weights.append(op("indicator", context.term(part, point.shape.set_of)(point.term)))
    with context.binding():
        context.bind(letter.text, point)
        value = context.value(integrand)
    return mapped(
        lambda term: op("expect", lam(outcome, product([*weights, term]))), value, *weights
    )


def evaluated(node: Node, context: Context, want: Want) -> Value:
    """`[F(x)]_a^b`, and `F(x)|_{x = a}`."""
    group, below, above = scripts(node)
    assert below is not None
    body, ends = group.children[0], [end for end in (below, above) if end is not None]
    names = sorted(letters(group) & context.usage.integrated)
    names = [name for name in names if all(name not in letters(end) for end in ends)] or names
    names = [name for name in names if name == "x" or not context.is_known(name)] or names
    if is_a(below, "chain") and below.children[1].text == "=":
        names = [spell(below.children[0])]
    elif above is None:
        names = []
    if len(names) != 1:
        return context.atom(node, want)
    values = [
        _at(body, names[0], end.children[-1] if end.kind == "chain" else end, context)
        for end in ends
    ]
    return Value(values[0] if above is None else values[1] - values[0])


def _at(body: Node, name: str, end: Node, context: Context) -> Term:
    far = context.variable(name)
    point = Value(-far if spell(end) == "-∞" else far) if _is_endless(end) else context.value(end)
    with context.binding():
        context.bind(name, point)
        value = context.number(body)
    return op("limit", REALS, lam(far, value)) if _is_endless(end) else value


def derivative_parts(node: Node) -> tuple[Sequence[Node], Node, int] | None:
    """What is on top after the `d`, the variable and the order, if `node` is like `d²f/dx²`.

    The order is 0 if it is not one that is worked out.
    """
    if not is_a(node, "form", "frac"):
        return None
    (d, *function), bottom = factors(node.children[0]), factors(node.children[1])
    sign, _, order = scripts(d)
    if sign.text == "d" and order is not None and _holds_differentials(bottom):
        return function, node.children[1], 0
    if sign.text not in ("d", "∂") or len(bottom) != 2 or bottom[0].text != sign.text:
        return None
    base, below, above = scripts(bottom[1])
    if base.kind != "name" or (order and spell(order)) != (above and spell(above)):
        return None
    return (
        function,
        with_scripts(base, below, None),
        {"2": 2, "3": 3}.get(spell(order), 0) if order else 1,
    )


def _holds_differentials(bottom: Sequence[Node]) -> bool:
    """Whether a denominator is like `dx dy` or `(dx)²`."""
    base, _, power = scripts(bottom[0])
    is_power = len(bottom) == 1 and power is not None and is_a(base, "group", "()")
    parts = factors(base.children[0]) if is_power else bottom
    is_several = len(parts) == 2 if is_power else len(parts) >= 4
    return is_several and all(is_a(part, "name", "d") for part in parts[::2])


def derivative(nodes: Sequence[Node], context: Context, want: Want) -> tuple[Value, int]:
    function, variable, order = derivative_parts(nodes[0]) or ((), nodes[0], 1)
    end = 1 if function else len(nodes)
    is_called = len(function) == 1 and len(nodes) > 1 and is_a(nodes[1], "group", "()")
    if is_called and letters(function[0]).isdisjoint(letters(variable)):
        return context.atom(joined("product", nodes[:2]), want), 2
    if not order:
        return context.atom(joined("product", nodes[:end]), want), end
    body = joined("product", function or nodes[1:] or [nodes[0].children[0]])
    head = head_of(body, context)
    if head is not None and declared(head, context, called=True) and not head.exponent:
        body = joined("product", [body, Node("group", "()", (variable,), body.place)])
    vector, index, _ = scripts(variable)
    if (
        index is not None
        and order == 1
        and _shows_dependence(body, vector, context)
        and context.scope.find(vector.text)
    ):
        return coordinate(_differentiated(body, vector, 1, context), index, context), end
    # Whatever else is written may depend on the variable in a way that is not shown.
    if end == len(nodes) == 1 and not function or not _shows_dependence(body, variable, context):
        return context.atom(joined("product", nodes[:end]), want), end
    return _differentiated(body, variable, order, context), end


def _shows_dependence(body: Node, variable: Node, context: Context) -> bool:
    made_of = {
        v.hint for name in letters(body) for s in context.scope.named(name) for v in s.sources
    }
    return variable.kind == "name" and variable.text in letters(body) | made_of


def _differentiated(body: Node, letter: Node, order: int, context: Context) -> Value:
    point = context.value(letter)
    variable = context.variable(letter.text, point.term.type)
    with context.binding():
        context.bind(letter.text, Value(variable, point.axes))
        function: Term = lam(variable, context.number(body))
    return _rates(function, point, order, context)


def _rates(function: Term, point: Value, order: int, context: Context) -> Value:
    """The derivative of that order: a number, a gradient or a Hessian."""
    variable = context.variable("x", point.term.type)
    if point.is_number:
        for _ in range(order):
            function = lam(variable, op("derivative", function, variable))
        return Value(function(point.term))
    if not point.is_vector:
        raise IllTyped(f"a derivative is taken at {describe(point.shape)}")
    index, axis = context.variable("j"), point.axes[0]
    if order == 1:
        rate = Value(op("partial", function, point.term, index))
    else:
        rate = _rates(
            lam(variable, op("partial", function, variable, index)), point, order - 1, context
        )
    return Value(op("restrict", axis, lam(index, rate.term)), (axis, *rate.axes))


def gradient(nodes: Sequence[Node], context: Context) -> tuple[Value, int]:
    """`∇f(w)`, or `∇_w` before an expression in `w`. A script after a call applies to the whole."""
    is_call = len(nodes) > 2 and head_of(nodes[1], context) is not None
    group = words.bracket_of(nodes[2]) if is_call else None
    if group is None or functions.is_operator(nodes[1]):
        is_one = len(nodes) > 1 and (functions.is_operator(nodes[1]) or nodes[1].kind == "group")
        end = 1 + functions.extent(nodes[1:], context) if is_one else len(nodes)
        return _gradient_of(nodes[0], nodes[1:end], context), end
    return context.under_scripts(nodes[2], _gradient_of(nodes[0], [nodes[1], group], context)), 3


def _has_scripts(body: Node, name: str) -> bool:
    return any(base.text == name and below for base, below, _ in map(scripts, walk(body)))


def _gradient_of(sign: Node, operand: Sequence[Node], context: Context) -> Value:
    _, below, above = scripts(sign)
    shape = context.vector() if above is None else context.matrix()
    whole = joined("product", [sign, *operand])
    if not operand or (above is not None and above.text != "2"):
        return context.atom(whole, shape)
    order, body = 1 if above is None else 2, joined("product", operand)
    if below is not None and _shows_dependence(body, below, context):
        return _differentiated(body, below, order, context)
    weights = [name for name in letters(body) if words.stem(name) in ("w", "θ")]
    is_plain = below is None and body.kind == "group" and len(weights) == 1
    is_plain = is_plain and not _has_scripts(body, weights[0])
    if is_plain and is_customary("∇", f"the gradient in {weights[0]}", context):
        return _differentiated(body, leaf("name", weights[0], sign.place), order, context)
    head = (
        head_of(operand[0], context) if len(operand) == 2 and operand[1].kind == "group" else None
    )
    if head is None or functions.is_operator(operand[0]):
        return context.atom(whole, shape)
    arguments = arguments_of(operand[1])
    if below is None and len(arguments) == 1 and not letters(operand[0]) & {"θ"}:
        point = context.value(arguments[0], context.vector())
        variable = context.variable("w", point.term.type)
        inside = operand[1]._replace(
            children=(context.hold(Value(variable, point.axes), sign.place),)
        )
        function = lam(variable, context.number(joined("product", [operand[0], inside])))
        return _rates(function, point, order, context)
    if any(s.role or s.random or s.sources for s in context.scope.named(head.name)):
        return context.atom(whole, shape)
    base, subscript, _ = scripts(head.node)
    named = with_scripts(
        base._replace(text=spell(sign).replace("_", "") + base.text), subscript, None
    )
    return guessed(
        head._replace(name=scripts(named)[0].text, node=named), arguments, context, shape
    )
