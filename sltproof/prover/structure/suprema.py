"""A supremum is above each of its values, and below each upper bound."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice, product

from sltproof.kernel import Proof
from sltproof.prover.context import Context
from sltproof.prover.derived import cut, obtained
from sltproof.prover.goal import Goal
from sltproof.prover.instances import instantiated, some_member
from sltproof.prover.matching import Match
from sltproof.prover.polys import comparison, deep_atoms, linear_in, read
from sltproof.prover.relevance import quickly
from sltproof.prover.structure.focus import DOWN, Focus, trend
from sltproof.terms import (
    OUTCOME,
    REAL,
    App,
    Term,
    Type,
    Var,
    is_op,
    open_function,
    spine,
    subterms,
)
from sltproof.theory.sets import extent, extent_of

_MOST_CANDIDATES = 6
_MOST_WITNESSES = 3


def each_value(goal: Goal) -> Proof | None:
    """To bound a supremum from above, bound an arbitrary one of its values."""
    if goal.relation not in ("le", "lt"):
        return None
    context = goal.context
    for atom in deep_atoms(goal.normal):
        if is_op(atom, "sup") and trend(context, goal.normal, atom) == DOWN:
            return _arbitrary(goal, atom) or attained(goal, atom)
    return None


def _arbitrary(goal: Goal, atom: Term) -> Proof | None:
    context = goal.context
    parts = linear_in(read(goal.difference), atom)
    if goal.relation != "le" or not parts or not context.show(parts[0].term() < 0):
        return None
    slope, rest = (part.term() for part in parts)
    if atom in deep_atoms(rest + slope):
        return None
    # This loses nothing, so it costs no depth.
    bounded = context.use(
        "sup_le", *atom.children, -rest / slope, by=context.prover(goal.depth + 1)
    )
    if not bounded:
        return None
    cleared = context.cleared(context.normalized(bounded))
    return quickly(
        context, goal.normal, [context.normalized(bounded), cleared], 20
    ) or context.in_cleared_form(goal.normal, lambda g: quickly(context, g, [cleared], 20))


def attained(goal: Goal, atom: Term) -> Proof | None:
    """Name the point where a finite maximum is attained."""
    context = goal.context
    existence = context.use("sup_attained", *atom.children)
    if not existence:
        return None
    domain, predicate = existence.conclusion.children
    point = context.new_symbol(getattr(atom.children[1], "hint", "x"), domain.type.domain)
    proof = context.supposing(
        domain(point) & predicate(point), lambda inner: inner.prove(goal.normal, goal.depth)
    )
    return proof and obtained(existence, point, proof)


def candidates(focus: Focus, type_: Type) -> list[Term]:
    """The terms of a type that the goal and its context single out."""
    context = focus.context
    statements = [focus.statement, *(p.conclusion for p in (*focus.found, *focus.facts))]
    found: list[Term] = []
    scope: Context | None = context
    while scope:
        if scope.variable is not None and scope.variable.type == type_:
            found.append(scope.variable)
        scope = scope.parent
    for statement in statements:
        for part in subterms(statement):
            if type_ == REAL:
                if isinstance(part, App) and part.argument.type == REAL and not part.argument.reach:
                    found.append(part.argument)
            elif part.type == type_ and not part.reach and isinstance(spine(part)[0], Var):
                found.append(part)
    found += [
        f.argument for f in context.known.facts if isinstance(f, App) and f.argument.type == type_
    ]
    opened = (v for source in context.sources for v in source.conclusion.free if v.is_made_up)
    found += sorted((v for v in opened if v.type == type_), key=lambda v: v.name)
    return list(dict.fromkeys(found))[: 2 * _MOST_CANDIDATES]


def values(focus: Focus) -> Iterator[Proof | None]:
    """Each supremum that should be large is at least its value at each point in sight."""
    context = focus.context
    for atom in focus.structured():
        if atom.name == "sup" and focus.wanted(atom) != DOWN:
            domain, function = atom.args
            points = [p for p in candidates(focus, domain.type.domain) if context.show(domain(p))]
            points += extent(domain).members or ()
            for image in islice(_images(focus, domain), _MOST_CANDIDATES):
                yield context.use("le_sup", domain, function, image, by=context.prover(3))
            if not points and (member := some_member(context, domain)) is not None:
                points = [member]
            for point in points[:_MOST_CANDIDATES]:
                yield context.use("le_sup", domain, function, point)


def _images(focus: Focus, domain: Term) -> Iterator[Term]:
    """Members of a set written as {f(a, b) : a ∈ A, b ∈ B}, from the points in sight."""
    member, test = open_function(domain)

    def images(statement: Term) -> Iterator[Term]:
        if is_op(statement, "exists"):
            among, predicate = statement.children
            for point in candidates(focus, among.type.domain):
                if focus.context.show(among(point)):
                    yield from images(predicate(point))
        else:
            yield from extent_of(member, statement).members or ()

    return images(test) if is_op(test, "exists") else iter(())


def rules_at_points(focus: Focus) -> Iterator[Proof | None]:
    """Rules about members of an abstract set, at the members in sight."""
    context = focus.context
    in_sight = cache(partial(candidates, focus))
    for rule in context.known.rules:
        options = []
        for variable in rule.variables:
            if variable.type == REAL and not any(is_op(g, "integer") for g in rule.guards):
                break
            options.append(in_sight(variable.type)[:4])
        else:
            if any(v.type not in (REAL, OUTCOME) for v in rule.variables) and comparison(rule.body):
                for choice in islice(product(*options), 12):
                    match = Match(rule.unknowns, dict(zip(rule.variables, choice, strict=True)))
                    yield instantiated(context, rule, match)


def witnesses(goal: Goal) -> Proof | None:
    """Name what a fact says exists for each point, at the points in sight."""
    context, focus = goal.context, Focus(goal.context, goal.normal, 0)
    if any(symbol.name.startswith("%n") for s in context.sources for symbol in s.conclusion.free):
        return None  # one witness at a time
    found = []
    for rule in context.known.headed("exists"):
        if rule.variables and not (rule.body.free - set(rule.variables)).isdisjoint(
            goal.normal.free
        ):
            options = [candidates(focus, variable.type)[:3] for variable in rule.variables]
            for choice in islice(product(*options), 9):
                values = dict(zip(rule.variables, choice, strict=True))
                proof = instantiated(context, rule, Match(frozenset(values), values))
                if proof and all(value.free <= goal.normal.free for value in choice):
                    found.append(proof)
    for existence in found[:_MOST_WITNESSES]:
        if proof := context.supposing(
            existence.conclusion, lambda inner: inner.prove(goal.normal, 1)
        ):
            return cut(proof, existence)
    return None
