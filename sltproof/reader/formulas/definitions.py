"""Definitions: a new symbol of the right type, and the equation that fixes it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sltproof.reader.formulas import vocabulary as words
from sltproof.reader.formulas.binders import optimisation
from sltproof.reader.formulas.calls import arguments_of, literal_call, told_apart
from sltproof.reader.formulas.chance import is_statement
from sltproof.reader.formulas.context import Context
from sltproof.reader.formulas.elaboration import attempt, reading_of
from sltproof.reader.formulas.functions import is_function_word
from sltproof.reader.formulas.guesses import insist_random, note_range, usual_shape
from sltproof.reader.formulas.heads import Head, head_of, is_indexed
from sltproof.reader.formulas.indices import Binding, closed, open_binding
from sltproof.reader.formulas.looks import entry
from sltproof.reader.formulas.names import declared
from sltproof.reader.formulas.ranges import intersection
from sltproof.reader.formulas.readings import Definition, Index, almost_surely, for_all
from sltproof.reader.formulas.sets import NUMBER_SETS
from sltproof.reader.formulas.statements import is_optimum, optimum_parts
from sltproof.reader.formulas.symbols import OMEGA, VECTOR, Scope, Symbol, one_spelling
from sltproof.reader.formulas.syntax import (
    Node,
    Unreadable,
    factors,
    is_a,
    letters,
    spell,
    walk,
)
from sltproof.reader.formulas.values import NUMBER, Shape, Value, Want, paired
from sltproof.terms import REAL, Num, Term, Var, lam
from sltproof.theory.build import all_of, eq, integer_range, universe
from sltproof.theory.sets import extent
from sltproof.theory.signatures import op


class Pattern(NamedTuple):
    """The left side of a definition."""

    name: str
    entry: str
    subscripts: tuple[Node, ...]
    arguments: tuple[Node, ...]
    known: Symbol | None  # if the symbol is there already, and this says more about it


def _is_offset(node: Node) -> bool:
    """Whether it is like `t`, `t + 1` or `0`."""
    parts = node.children if node.kind == "sum" else (node,)
    return parts[0].kind in ("name", "number") and not any(map(letters, parts[1:]))


def _is_parameter(node: Node) -> bool:
    if is_a(node, "group", "()"):
        return node.children[0].kind == "list" and all(
            n.kind == "name" for n in node.children[0].children
        )
    return node.kind == "name"


def _pattern(left: Node, right: Node | None, context: Context) -> Pattern | None:
    first, *rest = factors(left)
    head = head_of(first, context)
    if head is None or head.exponent is not None or len(rest) > 1 or head.name in NUMBER_SETS:
        return None
    if (
        head.name in words.AVERAGES - set("EPV")
        or (head.name in ("𝟙", "𝟏") and not all(map(_is_parameter, head.subscripts)))
        or words.is_binder(first)
        or is_function_word(first)
    ):
        return None
    group = rest[0] if rest and is_a(rest[0], "group", "()", "[]") else None
    if rest and group is None and not _is_operator_on(head, rest[0], context):
        return None
    arguments = tuple(arguments_of(group)) if group else tuple(rest)
    if group is not None and (is_statement(group) or not arguments):
        return None
    head = told_apart(head, group, context) if group else head
    found = declared(head, context, called=bool(arguments))
    is_random = any(_is_random(argument, context) for argument in arguments)
    if (
        group is not None
        and (is_random or not all(map(_is_parameter, arguments)))
        and found is None
    ):
        if not all(a.kind in ("name", "script") or is_a(a, "group", "()") for a in arguments):
            return None
        name = literal_call(head, group)
        return Pattern(name, head.entry, (), (), context.scope.find(name))
    if found is not None and len(found[1]) == len(found[0].indices):
        return Pattern(found[0].name, head.entry, found[1], arguments, found[0])
    if head.subscripts and all(map(_is_offset, head.subscripts)) and _varies(head, right, context):
        return Pattern(head.name, head.entry, head.subscripts, arguments, None)
    if any(node.kind == "sum" for node in head.subscripts) and not all(
        map(_is_offset, head.subscripts)
    ):
        return None
    return Pattern(head.literal, head.entry, (), arguments, None)


def _is_random(argument: Node, context: Context) -> bool:
    """The `h` of `L(h)` is a parameter, even beside a random `h_S`."""
    symbols = (s for name in letters(argument) for s in context.scope.named(name) if s.random)
    is_bare = argument.kind == "name" and argument.text.islower()
    return any(not (is_bare and symbol.indices) for symbol in symbols)


def _is_operator_on(head: Head, operand: Node, context: Context) -> bool:
    """`P_n f`."""
    is_function = operand.kind == "name" and operand.text in context.usage.functions
    return is_function and words.stem(head.name).isupper() and not context.scope.find(head.literal)


def _varies(head: Head, right: Node | None, context: Context) -> bool:
    """Whether the subscripts are parameters. In `L_n(h)` with one `n` throughout, they are not."""
    names = {name for node in head.subscripts for name in letters(node)}
    mentioned = names & letters(right) if right is not None else names
    is_family = one_spelling(head.name) in context.usage.families
    fixed = {n for n in names if (s := context.scope.find(n)) is not None and s.role != "index"}
    if fixed - mentioned and not is_family:
        return False
    is_plain = all(words.font_of(name) == "" for name in names)
    return is_indexed(head, context) or (is_family and is_plain and names == mentioned != set())


def is_definable(left: Node, scope: Scope) -> bool:
    """Whether `left` is a name, with any parameters, that has not been declared."""

    def task(context: Context) -> bool:
        pattern = _pattern(left, None, context)
        head = head_of(factors(left)[0], context)
        if pattern is None or head is None or pattern.known is not None:
            return False
        other = declared(head, context, called=False)
        is_call = len(factors(left)) > 1
        return other is None or (is_call and not other[0].value.is_function)

    try:
        return attempt(left, scope, task)[0]
    except Unreadable:
        return False


class _Parameters:
    """The letters of a pattern that the equation holds for all values of."""

    def __init__(self, pattern: Pattern, right: Node, context: Context) -> None:
        self.pattern, self.context = pattern, context
        self.given: list[Index] = []  # bound by the text around the definition
        self.bindings: list[Binding] = []
        nodes = [(n.children[0] if n.kind == "sum" else n, True) for n in pattern.subscripts]
        nodes += [(node, False) for node in pattern.arguments]
        for node, is_subscript in {spell(n): (n, s) for n, s in nodes if _is_parameter(n)}.values():
            known = context.scope.find(node.text)
            if known is not None and known.role == "index" and isinstance(known.term, Var):
                within = universe(known.value) if known.within is None else known.within
                self.given.append(Index(known.term, within))
            elif (
                known is None
                or not is_subscript
                or (pattern.known is None and node.text in letters(right))
            ):
                self.bindings += open_binding(node, None, context)
        is_recursive = any(part.text == pattern.name for part in walk(right) if part.kind == "name")
        self.is_recursive = is_recursive and bool(pattern.subscripts)

    def terms(self, known: Symbol | None) -> list[Term]:
        nodes = self.pattern.subscripts + self.pattern.arguments
        domains = known.indices + known.arguments if known else ()
        if len(domains) != len(nodes):
            return [self.context.value(node).term for node in nodes]
        terms = [
            self.context.term(n, Shape(d.type.domain)) for n, d in zip(nodes, domains, strict=True)
        ]
        for node, term, domain in zip(nodes, terms, domains, strict=True):
            if not (self.is_recursive and node.kind == "sum"):  # the last update gives `w_{T+1}`
                note_range(term, domain, self.context)
        return terms

    def indices(self) -> list[Index]:
        found = [
            closed(b._replace(usual=None), self.context, False, is_open=True) for b in self.bindings
        ]
        return self.given + [self._from_its_start(index) for index in found]

    def _from_its_start(self, index: Index) -> Index:
        """A recursion with no range does not run backwards for ever."""
        steps = [n for n in self.pattern.subscripts if letters(n) == {index.variable.hint}]
        if not (self.is_recursive and steps) or extent(index.domain).lower:
            return index
        starts_at_zero = "0" in {
            s.split(",")[0] for s in self.context.usage.subscripts.get(self.pattern.name, ())
        }
        first = 1 - starts_at_zero + (steps[0].kind == "name")
        first = min(first, 1)
        return Index(index.variable, intersection([integer_range(first, None), index.domain]))


def _expected(pattern: Pattern, context: Context) -> tuple[Want, bool]:
    """The shape and randomness that the document shows, for a base case like `w_1 = 0`."""
    usage = context.usage

    def symbols(entries: set[str]) -> list[Symbol]:
        names = [name.rstrip("_") for name in sorted(entries)]
        return [
            s for name in names for end in ("", "_0", "_1") for s in context.scope.named(name + end)
        ]

    if not pattern.subscripts or pattern.arguments:
        return None, False
    alike = [s for s in symbols(usage.alike.get(pattern.entry, set())) if s.value.is_function]
    usual = usual_shape(pattern.entry, context)
    shape = Shape(alike[0].value, alike[0].axes) if alike else usual
    return shape, any(symbol.random for symbol in symbols(usage.made_of.get(pattern.entry, set())))


def _is_of_functions(pattern: Pattern, right: Node, context: Context) -> bool:
    """`h = f + g` or `h = αf`, where h, f and g are called elsewhere."""
    usage = context.usage
    is_called = pattern.entry in usage.functions or pattern.entry + "()" in usage.operands
    terms = right.children if right.kind == "sum" else (right,) * (right.kind == "product")
    names = [entry(factors(term)[-1]) for term in terms]
    are_functions = bool(names) and all(name in usage.functions for name in names)
    return is_called and are_functions and not pattern.arguments


def _symbol(pattern: Pattern, right: Node, context: Context) -> Symbol:
    """The symbol that the right side calls for."""
    parameters = _Parameters(pattern, right, context)
    terms = parameters.terms(pattern.known)
    count, known = len(pattern.subscripts), pattern.known
    want, is_random = _expected(pattern, context)
    is_base_case = not any(map(letters, pattern.subscripts))
    domains = [universe(term.type) for term in terms]
    symbol = Symbol(
        pattern.name,
        (want or NUMBER).type,
        tuple(domains[:count]),
        tuple(domains[count:]),
        axes=want.axes if want else (),
    )
    if known is not None:
        want = Shape(known.value, known.axes)
    elif parameters.is_recursive:
        context.scope.update(symbol)
    elif right.kind != "number":
        want = Shape(VECTOR) if _is_of_functions(pattern, right, context) else None
    if is_optimum(right):
        domain, objective, shape = optimisation(*optimum_parts(right), context)
        value, made_of = (
            Value(context.variable("", shape.type), shape.axes),
            paired([domain, objective]),
        )
    else:
        value = context.value(right, want)
        made_of = value.term
    if (
        pattern.entry in context.usage.random
        and OMEGA not in made_of.free
        and made_of.free & context.opaque
    ):
        insist_random(made_of, context)
    indices = {index.variable: index.domain for index in parameters.indices()}
    if not parameters.is_recursive:
        own = [
            indices.get(t, d) if isinstance(t, Var) else d
            for t, d in zip(terms, domains, strict=True)
        ]
        domains = [d if d.free.isdisjoint(indices) else universe(d.type.domain) for d in own]
    behind = [
        s
        for variable in made_of.free
        if (s := context.symbol_of(variable)) and variable not in indices
    ]
    body = None
    if set(terms) == set(indices) and len(terms) == len(indices) and not is_optimum(right):
        body = lam(OMEGA, made_of) if OMEGA in made_of.free else made_of
        for term in reversed(terms):
            body = lam(term, body) if isinstance(term, Var) else body
    body = None if parameters.is_recursive or (is_random and is_base_case) else body
    opaque = made_of.free & context.opaque
    return replace(
        symbol,
        body=None if opaque else body,
        rough_body=(body, opaque) if opaque and body is not None else None,
        value=value.term.type,
        axes=value.axes,
        indices=tuple(domains[:count]),
        arguments=tuple(domains[count:]),
        random=OMEGA in made_of.free or (is_random and is_base_case),
        sources=frozenset().union(*({s.var, *s.sources} for s in behind)) - {OMEGA},
    )


def _equation(pattern: Pattern, symbol: Symbol, right: Node, context: Context) -> Value:
    parameters = _Parameters(pattern, right, context)
    left = symbol.at(*parameters.terms(symbol))
    if is_optimum(right):
        domain, objective, _ = optimisation(*optimum_parts(right), context)
        statement: Term = op("minimizes", domain, objective, left)
    else:
        term = context.term(right, Shape(symbol.value, symbol.axes))
        if (
            symbol.random
            and pattern.known is None
            and OMEGA not in term.free
            and term.free & context.opaque
        ):
            insist_random(term, context)
        statement = eq(left, term)
    return Value(for_all(parameters.indices(), almost_surely(statement)))


def _earlier_members(family: Symbol, scope: Scope) -> Iterator[Term]:
    """An `x_1` that was introduced on its own is the start of the recursion for `x_k`."""
    for subscript in sorted(scope.usage.subscripts.get(family.name, ())):
        member = scope.find(f"{family.name}_{subscript}") if subscript.isdigit() else None
        is_indexed_by_numbers = family.indices[0].type.domain == REAL
        if member is not None and member.value == family.value and is_indexed_by_numbers:
            yield almost_surely(eq(family.at(Num(int(subscript))), member.at()))


def define(left: Node, right: Node, scope: Scope) -> Definition:
    """Equate `left` to `right`, declaring what it names unless such a symbol is there."""
    whole = Node("list", "", (left, right), left.place)
    pattern = attempt(whole, scope, lambda context: _pattern(left, right, context))[0]
    if pattern is None:
        advice = "put a name on the left, as in `f(x) := \\dots`"
        raise Unreadable(left.place, f"{spell(left)} is not something that can be defined", advice)
    symbol, known = (
        attempt(whole, scope, lambda context: _symbol(pattern, right, context))[0],
        pattern.known,
    )
    trial = scope.child()
    if (
        known is not None
        and known.meaning is None
        and known.value == symbol.value
        and known.random >= symbol.random
    ):
        symbol = trial.update(replace(known, sources=known.sources | symbol.sources - {known.var}))
    else:
        # What was said of a symbol of another type is lost, so nothing may be refuted through it.
        symbol = trial.declare(
            replace(symbol, opaque=known is not None and bool(pattern.subscripts))
        )
    sees_itself = bool(pattern.subscripts or pattern.arguments) or known is None
    reading = reading_of(
        whole,
        trial if sees_itself else scope,
        lambda context: _equation(pattern, symbol, right, context),
    )
    if known is None and len(symbol.indices) == 1 and not symbol.arguments:
        reading = replace(reading, term=all_of([reading.term, *_earlier_members(symbol, scope)]))
    scope.update(symbol)
    return Definition(symbol, reading)
