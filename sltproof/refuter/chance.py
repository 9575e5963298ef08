"""Which random symbols must be independent, alike or of a given law, as the conditions say."""

from __future__ import annotations

from dataclasses import dataclass, field

from sltproof.models.definitions import pattern
from sltproof.models.memory import remembered
from sltproof.models.syntax import (
    Clause,
    is_local,
    is_random,
    local,
    opened,
    parameters,
    shape_of,
    symbols_of,
    walk,
)
from sltproof.refuter.constraints import Constraints
from sltproof.terms import OUTCOME, REAL, Num, Op, Term, Var, is_op, lam, spine, substitute
from sltproof.theory.build import (
    HALF,
    ONE,
    TRUE,
    ZERO,
    eq,
    integer_range,
    listed_set,
    total,
    universe,
)
from sltproof.theory.sets import extent
from sltproof.theory.signatures import op


@dataclass(frozen=True)
class Law:
    support: Term  # a finite set
    mass: Term  # a function on it


@dataclass(eq=False)
class Source:
    """One factor of the probability space, or one for each index, and the symbols that read it."""

    symbols: list[Var]
    indexed: bool = False
    alike: bool = False  # the same law at every index
    mutual: bool = False  # independent across indices
    pairwise: bool = False
    law: Law | None = None
    original: Source | None = None  # whose law it copies


@dataclass
class Chance:
    sources: list[Source] = field(default_factory=list)
    free: list[Var] = field(default_factory=list)  # these may depend on everything
    adapted: list[Var] = field(default_factory=list)  # these depend on the past, index by index
    histories: list[Var] = field(default_factory=list)
    apart: set[frozenset[Var]] = field(default_factory=set)
    only_in_pairs: bool = True  # no independence is asked of three symbols together

    def source_of(self, symbol: Var) -> Source | None:
        return next((source for source in self.sources if symbol in source.symbols), None)

    def are_apart(self, first: list[Var], second: list[Var]) -> bool:
        return any(frozenset((a, b)) in self.apart for a in first for b in second)


def _is_sequence(symbol: Var) -> bool:
    return shape_of(symbol.type)[0][0] != OUTCOME


def _has_time(symbol: Var) -> bool:
    return shape_of(symbol.type)[0][0] == REAL


def _random_in(term: Term, known: dict[Var, Constraints]) -> list[Var]:
    return [symbol for symbol in _heads(term) if symbol in known and is_random(symbol)]


@remembered
def _heads(term: Term) -> list[Var]:
    heads = (spine(part)[0] for part, _ in walk(term, lambda part: bool(symbols_of(part))))
    return list(dict.fromkeys(head for head in heads if isinstance(head, Var)))


def chance_of(clauses: list[Clause], known: dict[Var, Constraints]) -> Chance:
    chance = Chance()
    laws = _laws(clauses, known)
    for symbol, law in laws.items():
        chance.sources.append(Source([symbol], _is_sequence(symbol), law=law))
    elements = [
        (clause.body.name, [_random_in(arg, known) for arg in clause.body.args[-2:]])
        for clause in clauses
        if isinstance(clause.body, Op) and clause.body.name in _ABOUT_LAWS
    ]
    for name, (first, second) in elements:
        if name == "independent_of":
            chance.apart |= {frozenset((a, b)) for a in first for b in second if a != b}
            chance.only_in_pairs &= len(first) == len(second) == 1
    for name, sides in sorted(elements, key=lambda element: _ABOUT_LAWS.index(element[0])):
        _note(chance, name, *sides)
    for symbol in filter(is_random, known):
        if chance.source_of(symbol) is not None:
            continue
        if _is_sequence(symbol) and _is_history(symbol, clauses):
            chance.histories.append(symbol)
        elif _has_time(symbol) and any(_looks_back(r.given) for r in known[symbol].relations):
            chance.adapted.append(symbol)
        else:
            chance.free.append(symbol)
    return chance


_ABOUT_LAWS = ["independent", "identically_distributed", "same_law", "independent_of"]


def _looks_back(given: Term | None) -> bool:
    return given is not None and bool(symbols_of(given))


def _is_history(symbol: Var, clauses: list[Clause]) -> bool:
    named = any(is_op(c.body, "filtration") and c.body.children[1] == symbol for c in clauses)
    result = shape_of(symbol.type)[1]
    return result.kind == "sort" and (named or result.name == "history")


def _note(chance: Chance, name: str, first: list[Var], second: list[Var]) -> None:
    if name in ("independent", "identically_distributed"):
        for source in _sources(chance, second):
            source.mutual |= name == "independent"
            source.alike |= name == "identically_distributed"
    elif set(first) == set(second):
        for source in _sources(chance, first):
            source.pairwise |= name == "independent_of"
            source.alike |= name == "same_law"
    elif name == "same_law" and len(first) == len(second):
        if chance.source_of(first[0]) is None and chance.source_of(second[0]) is not None:
            first, second = second, first
        for a, b in zip(_sources(chance, first), _sources(chance, second), strict=False):
            if chance.sources.index(a) > chance.sources.index(b):
                a, b = b, a
            if b.original is None and a is not b and len(a.symbols) == len(b.symbols):
                b.original = a
    else:
        _sources(chance, first)
        _sources(chance, second)


def _sources(chance: Chance, symbols: list[Var]) -> list[Source]:
    """Symbols that are named together share a source, unless they must be independent."""
    found: list[Source] = []
    for symbol in symbols:
        source = chance.source_of(symbol)
        if source is None:
            for other in found:
                fits = other.law is None and other.indexed == _is_sequence(symbol)
                if fits and not chance.are_apart(other.symbols, [symbol]):
                    other.symbols.append(symbol)
                    break
            else:
                source = Source([symbol], _is_sequence(symbol))
                chance.sources.append(source)
        if source is not None and source not in found:
            found.append(source)
    return found


def _two_points(low: Term, high: Term, chance_of_high: Term) -> Law:
    k = local("k", REAL, high, chance_of_high)
    mass = op("ite", eq(k, high), chance_of_high, 1 - chance_of_high)
    return Law(listed_set(low, high), lam(k, mass))


def _named_law(name: str, arguments: tuple[Term, ...]) -> Law | None:
    match name, arguments:
        case "rademacher_law", ():
            return _two_points(-ONE, ONE, HALF)
        case "bernoulli_law", (p,):
            return _two_points(ZERO, ONE, p)
        case "binomial_law", (n, p):
            k = local("k", REAL, n, p)
            mass = op("binomial", n, k) * p**k * (1 - p) ** (n - k)
            return Law(integer_range(0, n), lam(k, mass))
        case "discrete_uniform_law", (support,) if not support.type.domain.parts:
            return Law(support, lam(local("k", support.type.domain), 1 / op("card", support)))
    return None


def _laws(clauses: list[Clause], known: dict[Var, Constraints]) -> dict[Var, Law]:
    laws: dict[Var, Law] = {}
    masses: dict[Var, list[tuple[Term, Term]]] = {}
    for clause in clauses:
        for subject, law, point in _statements_of_law(clause, known):
            symbol, arguments = spine(subject)
            if not isinstance(symbol, Var) or symbol not in known or len(arguments) > 2:
                continue
            if not arguments or arguments[-1].type != OUTCOME:
                continue
            values = pattern(clause, arguments, parameters(symbol.type)).values
            if law is not None:
                laws[symbol] = Law(substitute(law.support, values), substitute(law.mass, values))
            elif point is not None:
                value, mass = (substitute(part, values) for part in point)
                masses.setdefault(symbol, []).append((value, mass))
    for symbol, points in masses.items():
        laws.setdefault(symbol, _from_masses(points, known[symbol].members))
    return {s: law for s, law in laws.items() if _is_usable(law, s, known)}


def _is_usable(law: Law, symbol: Var, known: dict[Var, Constraints]) -> bool:
    """It must not be random itself, and may vary with the first index only."""
    bound = set(filter(is_local, law.mass.free | law.support.free))
    indices = known[symbol].general[: _is_sequence(symbol)]
    return bound <= set(indices) and not _random_in(law.mass, known)


def _statements_of_law(
    clause: Clause, known: dict[Var, Constraints]
) -> list[tuple[Term, Law | None, tuple[Term, Term] | None]]:
    """What the clause is about, with its whole law or the mass of one point."""
    match clause.body:
        case Op(name, (x, *rest)) if name.endswith("_law"):
            return [(opened(x)[1], _named_law(name, tuple(rest)), None)]
        case Op("eq", (Op("prob", (event,)), mass)) | Op("eq", (mass, Op("prob", (event,)))):
            w, happens = opened(event, *clause.variables)
            if not is_op(happens, "eq"):
                return [(happens, None, (TRUE, mass))]
            subject, value = sorted(happens.children, key=lambda side: w not in side.free)
            for variable, domain in clause.prefix:
                if variable == value and variable is not None and w not in value.free:
                    return [(subject, Law(domain, lam(variable, mass)), None)]
            return [(subject, None, (value, mass))] if w not in value.free else []
        case Op("eq", (Op("expect", (x,)), mean)):
            subject = opened(x)[1]
            head = spine(subject)[0]
            members = known[head].members if isinstance(head, Var) and head in known else None
            match None if members is None else extent(members).members:
                case [low, high]:
                    return [(subject, _two_points(low, high, (mean - low) / (high - low)), None)]
    return []


def _from_masses(points: list[tuple[Term, Term]], members: Term | None) -> Law:
    """What is left of the mass is shared by the other members."""
    values = [value for value, _ in points]
    type_ = values[0].type
    closed = [mass.value for _, mass in points if isinstance(mass, Num)]
    if type_ == REAL and len(closed) == len(points) and sum(closed) == 1:
        members = listed_set(*values)
    elif type_ != REAL:
        members = universe(type_)
    elif members is None:
        members = listed_set(*values, total(op("abs", value) for value in values) + 1)
    k = local("k", type_, members, *(part for point in points for part in point))
    others = op("card", members) - len(points)
    mass = (1 - total(mass for _, mass in points)) / others
    for value, share in points:
        mass = op("ite", eq(k, value), share, mass)
    return Law(members, lam(k, mass))
