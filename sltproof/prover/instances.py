"""Instances of the universal facts that are known."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context
from sltproof.prover.derived import cut
from sltproof.prover.knowledge import Kind, Rule, head_of
from sltproof.prover.matching import Match, matches
from sltproof.prover.polys import comparison
from sltproof.prover.scalar.shapes import roots
from sltproof.terms import REAL, App, Num, Term, Var, is_op, lam, spine, substitute
from sltproof.theory.build import FALSE, TRUE, all_of
from sltproof.theory.sets import extent

_MOST_PER_RULE = 24
_MOST_MEMBERS = 5


def no_match(rule: Rule) -> Match:
    return Match(rule.unknowns, {})


def could_match(rule: Rule, pattern: Term, target: Term) -> bool:
    """A cheap test before the real one."""
    head = head_of(pattern)
    if head in rule.unknowns:
        return isinstance(target, App) and pattern.type == target.type
    return pattern.free - target.free <= rule.unknowns and head == head_of(target)


def members(context: Context, domain: Term) -> Iterator[Term]:
    """Terms that may belong to `domain`, the likeliest first."""
    bounds = extent(domain)
    yield from bounds.members or ()
    ends = [end.value for end in bounds.lower + bounds.upper]
    yield from ends
    if len(ends) == 2:
        yield (ends[0] + ends[1]) / 2
    for test in bounds.rest if domain.type.domain == REAL else ():
        if is_op(test, "eq") and (found := comparison(context.normal(test))):
            yield from roots(found[1], bounds.variable)
    for fact in context.known.facts:
        if isinstance(fact, App) and fact.argument.type == domain.type.domain:
            yield fact.argument
    scope: Context | None = context
    while scope:
        if scope.variable is not None and scope.variable.type == domain.type.domain:
            yield scope.variable
        scope = scope.parent
    if domain.type.domain == REAL:
        yield from (Num(0), Num(1), *(end + 1 for end in ends), *(end - 1 for end in ends))
    else:
        yield Var("%any:", domain.type.domain)


def some_member(context: Context, domain: Term) -> Term | None:
    likely = islice(dict.fromkeys(members(context, domain)), _MOST_MEMBERS)
    return context.remember(
        ("member", domain), lambda: next((t for t in likely if context.show(domain(t))), None)
    )


def instantiated(
    context: Context,
    rule: Rule,
    match: Match,
    *,
    guarded: bool = False,
    anywhere: bool = False,
    tested: Term | None = None,
) -> Proof | None:
    """The body of `rule` at `match`. If `guarded`, a bound that is not shown stays as a condition.

    So does the statement `tested`, which the goal has in an indicator.
    A variable that `match` leaves open gets any value, if the body does not depend on it or
    `anywhere` is set.
    """
    values = dict(match.values)
    for variable in rule.variables:
        if variable not in values:
            own = [g for g in rule.guards if variable in g.free]
            if variable in rule.body.free and not anywhere:
                return None
            own = [g for g in own if g.free.intersection(rule.variables) <= {variable, *values}]
            value = some_member(context, lam(variable, substitute(all_of(own), values)))
            if value is None:
                return None
            values[variable] = value
    proofs, open_guards = [], []
    for guard in (substitute(guard, values) for guard in rule.guards):
        if proof := context.show(guard):
            proofs.append(proof)
        elif guard == tested or (guarded and comparison(guard) and not context.show(~guard)):
            open_guards.append(guard)
        else:
            return None
    proof = kernel.instantiate(rule.proof, values)
    for guard in open_guards:
        proof = kernel.discharge(guard, proof)
    return cut(proof, *proofs)


def triggered(context: Context, atom: Term, kind: Kind) -> list[Proof]:
    """The instances, in normal form, that `atom` settles alone."""
    found = []
    for rule in (rule for rule in context.known.rules if rule.kind == kind):
        needed = rule.body.free.intersection(rule.variables)
        for trigger in rule.triggers:
            if needed <= trigger.free and could_match(rule, trigger, atom):
                for match in matches(context, trigger, atom, no_match(rule)):
                    if proof := instantiated(context, rule, match, guarded=True, tested=atom):
                        found.append(context.normalized(proof))
                    break
    return [proof for proof in found if proof.conclusion != TRUE]


def unconditional(context: Context) -> list[Proof]:
    """Rules whose body, once simplified, no longer mentions their variables."""
    rules = [rule for rule in context.known.rules if rule.body.free.isdisjoint(rule.variables)]
    found = (instantiated(context, rule, no_match(rule)) for rule in rules)
    return [proof for proof in found if proof]


def at_members(context: Context) -> list[Proof]:
    """One instance of each rule, to expose rules that nothing can satisfy."""
    found = (
        instantiated(context, rule, no_match(rule), anywhere=True)
        for rule in context.known.rules
        if comparison(rule.body) or rule.body == FALSE
    )
    return [context.normalized(proof) for proof in found if proof]


def combined(context: Context, atoms: Sequence[Term]) -> list[Proof]:
    """The instances that need several of `atoms`, or a plain term for a variable."""
    found: dict[Term, Proof] = {}
    for rule in context.known.rules:
        needed = rule.body.free.intersection(rule.variables)
        if not needed or any(needed <= trigger.free for trigger in rule.triggers):
            continue
        seen = set()
        for match in _covering(context, rule, needed, atoms, no_match(rule)):
            key = tuple(match.values.get(variable) for variable in rule.variables)
            if key not in seen and (proof := instantiated(context, rule, match, guarded=True)):
                proof = context.normalized(proof)
                found.setdefault(proof.conclusion, proof)
            seen.add(key)
            if len(seen) > _MOST_PER_RULE:
                break
    return [proof for statement, proof in found.items() if statement not in (TRUE, FALSE)]


def _covering(
    context: Context, rule: Rule, needed: Iterable[Var], atoms: Sequence[Term], match: Match
) -> Iterator[Match]:
    missing = [
        variable
        for variable in rule.variables
        if variable in needed and variable not in match.values
    ]
    if not missing:
        yield match
        return
    triggers = [trigger for trigger in rule.triggers if missing[0] in trigger.free]
    for trigger in triggers:
        for atom in atoms:
            if could_match(rule, trigger, atom):
                for extended in matches(context, trigger, atom, match):
                    if missing[0] in extended.values:
                        yield from _covering(context, rule, needed, atoms, extended)
                    break
    if not triggers:
        for atom in atoms:
            if isinstance(spine(atom)[0], Var) and (extended_by := match.bound(missing[0], atom)):
                yield from _covering(context, rule, needed, atoms, extended_by)


def known_instance(context: Context, statement: Term) -> Proof | None:
    """`statement`, a property in normal form, as an instance of a rule."""
    for rule in context.known.rules:
        if could_match(rule, rule.body, statement):
            for match in matches(context, rule.body, statement, no_match(rule)):
                proof = instantiated(context, rule, match)
                if proof and (proof := context.normalized(proof)).conclusion == statement:
                    return proof
    return None
