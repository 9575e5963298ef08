"""That random elements are independent, or have the same law."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from sltproof.kernel import Proof
from sltproof.prover.context import Context, Proofs
from sltproof.prover.derived import applied, instance, spelled_out
from sltproof.prover.instances import instantiated, known_instance, no_match, some_member
from sltproof.prover.knowledge import Rule
from sltproof.prover.matching import Match, matches
from sltproof.prover.structure.measurability import sources
from sltproof.terms import (
    App,
    Op,
    Term,
    Var,
    is_op,
    lam,
    map_children,
    open_function,
    replace,
    spine,
    subterms,
)
from sltproof.theory.build import listed_set
from sltproof.theory.signatures import op


def any_independence(context: Context) -> bool:
    return any(context.known.headed("independent", "independent_of"))


def independent_of(context: Context, goal: Op) -> Proofs:
    first, second = goal.args
    outcome, value = open_function(second, first)
    if outcome not in value.free:
        yield instance("independent_constant", value, first)
    elif outcome not in first(outcome).free:
        yield _swapped(instance("independent_constant", first(outcome), second))
    elif set(sources(first(outcome), outcome)).isdisjoint(
        s for s in sources(value, outcome) if not s.reach
    ):
        yield _separated(context, first, second)
        proof = _separated(context, second, first)
        yield proof and _swapped(proof)


def _swapped(proof: Proof) -> Proof:
    return applied(instance("independent_symmetric", *proof.conclusion.children), proof)


def _narrowed(context: Context, proof: Proof, element: Term) -> Proof | None:
    """Y ⊥ G gives Y ⊥ element, if that is a function of G."""
    other, given = proof.conclusion.children
    if element == given:
        return proof
    return context.use("independent_function", element, given, other, have=[proof])


def _separated(context: Context, first: Term, second: Term) -> Proof | None:
    # Each entry pairs a known independence G ⊥ K, with `first` a function of G, with first ⊥ K.
    partners: list[tuple[Proof, Proof]] = []
    for known in _known_pairs(context, first, second):
        for oriented in (known, _swapped(known)):
            if own := _narrowed(context, _swapped(oriented), first):
                partners.append((oriented, _swapped(own)))
                if proof := _narrowed(context, partners[-1][1], second):
                    return proof
    for outer, _ in partners:
        for _, inner in partners:
            near, far = inner.conclusion.children[1], outer.conclusion.children[1]
            if near != far:
                outcome = open_function(first, near)[0]
                both = _narrowed(
                    context,
                    _swapped(outer),
                    lam(outcome, op("pair", first(outcome), near(outcome))),
                )
                joined = both and context.use(
                    "independent_regrouped", first, near, far, have=[inner, both]
                )
                if joined and (proof := _narrowed(context, joined, second)):
                    return proof
    return None


def _known_pairs(context: Context, first: Term, second: Term) -> Iterator[Proof]:
    """Independences that may have `first` on one side."""
    outcome, value = open_function(first, second)
    own = sources(value, outcome)
    elements = [lam(outcome, s) for s in (*own, *sources(second(outcome), outcome)) if not s.reach]
    for rule in context.known.headed("independent_of"):
        for match in _each_side(context, rule, rule.body.children, elements, no_match(rule)):
            if proof := instantiated(context, rule, match):
                yield proof
    for rule in context.known.headed("independent"):
        domain, family = rule.body.children
        if not rule.variables and not family.free.isdisjoint(first.free):
            indices = [
                k for s in own if not s.reach for k in spine(s)[1] if k.type == domain.type.domain
            ]
            blocks = [listed_set(*dict.fromkeys(indices))] if indices else []
            blocks += [
                part.children[0]
                for part in subterms(value)
                if is_op(part, "sum", "prod", "sup", "restrict") and outcome in part.free
            ]
            for block in dict.fromkeys(blocks):
                if (
                    block.type == domain.type
                    and not block.reach
                    and block != domain
                    and outcome not in block.free
                ):
                    yield applied(instance("independent_blocks", domain, family, block), rule.proof)


def _each_side(
    context: Context, rule: Rule, patterns: tuple[Term, ...], elements: Sequence[Term], match: Match
) -> Iterator[Match]:
    if not patterns:
        yield match
    elif not match.open_in(patterns[0]):
        yield from _each_side(context, rule, patterns[1:], elements, match)
    else:
        for element in elements:
            for found in matches(context, patterns[0], element, match):
                yield from _each_side(context, rule, patterns[1:], elements, found)
                break
        if len(patterns) > 1:
            yield from _each_side(context, rule, patterns[1:], elements, match)


def independent(context: Context, goal: Op) -> Proofs:
    """Each member is a function of the same member of an independent family, or of two."""
    domain, family = goal.args
    known = [
        rule.proof
        for rule in context.known.headed("independent")
        if not rule.variables and rule.body.children[0].type == domain.type
        if not rule.body.children[1].free.isdisjoint(family.free)
    ]
    for proof in known:
        yield context.use(
            "independent_each", *proof.conclusion.children, domain, family, have=[proof]
        )
    if len(known) == 2:
        indices, one = known[0].conclusion.children
        if pairs := context.use("independent_pairs", indices, one, known[1].conclusion.children[1]):
            yield context.use(
                "independent_each", *pairs.conclusion.children, domain, family, have=[pairs]
            )


def same_law(context: Context, goal: Op) -> Proofs:
    first, second = goal.args
    backwards = op("same_law", second, first)
    if reverse := context.known.facts.get(backwards) or known_instance(context, backwards):
        yield applied(instance("same_law_symmetric", second, first), reverse)
    for rule in context.known.headed("identically_distributed"):
        if not rule.variables:
            one, other = (_index_in(rule.body.children[1], element) for element in goal.args)
            if one is not None and other is not None:
                yield context.at(spelled_out(rule.proof), one, other)


def _index_in(family: Term, element: Term) -> Term | None:
    outcome, value = open_function(element, family)
    for source in sources(value, outcome):
        for index in spine(source)[1]:
            if not index.reach and index.type == family.type.domain and family(index) == element:
                return index
    return None


def copies(context: Context, body: Term, outcome: Var) -> Iterator[tuple[Term, Term]]:
    """Random elements in `body`, each with the standard one that has the same law."""
    own = [source for source in sources(body, outcome) if not source.reach]
    for rule in context.known.headed("identically_distributed"):
        if not rule.variables:
            domain, family = rule.body.children
            standard = representative(context, domain)
            indices = {k: None for s in own for k in spine(s)[1] if k.type == domain.type.domain}
            for index in indices:
                element = family(index)
                shared = set(sources(element(outcome), outcome)) & set(own)
                if (
                    shared
                    and standard is not None
                    and index != standard
                    and outcome not in index.free
                ):
                    yield element, family(standard)
    for rule in context.known.headed("same_law"):
        smaller, larger = sorted(
            rule.body.children, key=lambda t: (t.size, _names(t.free.difference(rule.variables)))
        )
        if not rule.variables and larger(outcome) in subterms(body):
            yield larger, smaller
        elif rule.variables and larger.free.difference(rule.variables) <= body.free:
            for source in own:
                for match in islice(
                    matches(context, larger, lam(outcome, source), no_match(rule)), 1
                ):
                    if not match.open_in(smaller):
                        yield lam(outcome, source), match.fill(smaller)


def _names(symbols: frozenset[Var]) -> list[tuple[int, str]]:
    return sorted((len(variable.name), variable.name) for variable in symbols)


def representative(context: Context, domain: Term) -> Term | None:
    """The same member wherever it is asked for."""
    return some_member(context.home(domain), domain)


def abstracted(context: Context, body: Term, outcome: Var, element: Term) -> Term:
    """H such that `body` is H(ω)(element(ω)), leaving as little as it can to the first ω."""
    hole = context.new_symbol("x", element.type.codomain)
    return lam(outcome, lam(hole, _in_terms_of(body, element(outcome), hole)))


def _in_terms_of(body: Term, value: Term, path: Term) -> Term:
    match value:
        case Op("pair", (first, second)):
            return _in_terms_of(
                _in_terms_of(body, first, op("first", path)), second, op("second", path)
            )
        case Op("restrict", (_, family)):
            index, member = open_function(family, body, path)
            head, arguments = spine(member)
            if isinstance(head, Var) and arguments[0] == index and len(arguments) == 2:
                return _replace_member(body, head, arguments[1], path)
    return replace(body, value, path)


def _replace_member(term: Term, family: Var, outcome: Term, path: Term) -> Term:
    if family not in term.free or not outcome.free <= term.free:
        return term
    match term:
        case App(App(head, index), last) if head == family and last == outcome:
            return path(index)
    return map_children(term, lambda child: _replace_member(child, family, outcome, path))
