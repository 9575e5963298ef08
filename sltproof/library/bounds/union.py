"""The union bound over k instances of a bound, as a derived theorem."""

from __future__ import annotations

from dataclasses import replace

from sltproof.library.bounds.algebra import is_scalar, tidy
from sltproof.library.bounds.comparisons import Chance
from sltproof.library.bounds.derivations import (
    Derived,
    Fact,
    Writer,
    at_hand,
    have,
    ranging,
    rule,
    weakening,
)
from sltproof.library.bounds.estimate import DELTA, Estimate
from sltproof.library.bounds.forms import form
from sltproof.library.bounds.proofs import proved
from sltproof.library.bounds.quantities import Parameter
from sltproof.library.bounds.settings import with_values
from sltproof.library.errors import LibraryError
from sltproof.library.steps import For, Only, Step, Use
from sltproof.models.syntax import is_random
from sltproof.symbolic.nodes import Verbatim
from sltproof.symbolic.to_terms import AMBIENT
from sltproof.terms import BOOL, REAL, Num, Term, Var, function_type, lam, substitute
from sltproof.theory.build import all_of, bind, exists, forall, integer_range
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import op

_K, _J, _LEVEL, _CHANCES = Var("k"), Var("j"), Var("c"), Var("p", function_type(REAL, REAL))
_EACH = forall(_J, integer_range(1, _K), _CHANCES(_J) <= _LEVEL)
_TOTAL = bind("sum", _J, integer_range(1, _K), _CHANCES(_J)) <= _K * _LEVEL
_EQUAL_SHARES = Derived(Problem((op("integer", _K), _K >= 1, _EACH), _TOTAL))


def _is_shared(symbol: Var) -> bool:
    """Numbers and index sets are the same in every instance."""
    is_set = symbol.type.is_function and symbol.type.codomain == BOOL and not is_random(symbol)
    return symbol.type == REAL or is_set


def _letter(parameter: Parameter, taken: set[str]) -> Var:
    names = (*(name for name in parameter.aliases if len(name) == 1), "μ", "u", "w")
    return Var(next(name for name in names if name not in taken))


def union(estimate: Estimate, source: Fact, count: Term) -> Derived:
    """The bound for `count` instances at once, each with its own variables and functions.

    Nothing is assumed of how the instances depend on each other.
    """
    if estimate.kind == "plain":
        raise LibraryError(f"{estimate.label} has no probability to share among events")
    taken = estimate.instance.names | {p.symbol.name for p in estimate.parameters}
    if clash := taken & {symbol.name for symbol in count.free}:
        raise LibraryError(f"{estimate.label} already uses {min(clash)}; count with another letter")
    if isinstance(count, Num) and (count.value.q != 1 or count.value < 1):
        raise LibraryError(f"the number of events must be a positive integer, not {count}")
    for p in estimate.parameters:
        if p.is_own_notation and p.meaning is not None and not all(map(_is_shared, p.meaning.free)):
            letter = _letter(p, taken)
            estimate, taken = with_values(estimate, {p.name: letter}), taken | {letter.name}
    single = form(estimate)
    one, j, members = proved(single, source), Var("%union:j"), integer_range(1, count)
    numeric = all_of(filter(is_scalar, one.problem.hypotheses)).free
    numeric |= substitute(estimate.formula, estimate.values).free
    # A number that no formula has, such as a mean, may differ too.
    values: dict[Var, Term] = {
        x: Var(x.name, function_type(REAL, x.type))(j)
        for x in all_of([*one.problem.hypotheses, single.claim]).free
        if not _is_shared(x) or (x.type == REAL and x not in numeric)
    }
    numbers = [fact for fact in (op("integer", count), op("ge", count, 1)) if fact.free]
    hypotheses: list[Term] = [*numbers]
    for fact in one.problem.hypotheses:
        each = substitute(fact, values)
        hypotheses.append(forall(j, members, each) if j in each.free else fact)

    is_tail = estimate.kind == "tail"
    if not is_tail:
        values[DELTA] = DELTA / count
    raw = at_hand(single.comparison.at(values))
    about = replace(raw, right=tidy(raw.right))
    level = single.values[DELTA] if is_tail else DELTA / count
    failure = about.failing() if is_tail else ~about.holding()
    chance, total = about.chance(failure), tidy(count * level)
    failures = Verbatim(lam(j, lam(AMBIENT, failure)))

    def steps(writer: Writer) -> list[Step]:
        each = [writer.use(one, values)]
        if not is_tail:
            each += weakening(Chance(raw, level, False), Chance(about, level, False))
            each.append(have(op("indicator", failure) + op("indicator", about.holding()) <= 1))
            each.append(have(chance + about.chance(about.holding()) <= 1))
        known = [bind("sum", j, members, chance) <= count * level, *numbers]
        done = [
            For(ranging(j, members), *each, have(chance <= level)),
            Use(rule("union-bound", "events"), I=Verbatim(members), A=failures),
            writer.use(_EQUAL_SHARES, {_K: count, _CHANCES: lam(j, chance), _LEVEL: level}),
            have(bind("sum", j, members, chance) <= total, Only(*map(Verbatim, known))),
        ]
        if is_tail:
            return done
        successes = Verbatim(lam(j, lam(AMBIENT, about.holding())))
        return [*done, Use(rule("events", "all"), I=Verbatim(members), A=successes, B=failures)]

    if is_tail:
        claim = about.chance(exists(j, members, failure)) <= total
    else:
        claim = op("ge", about.chance(forall(j, members, about.holding())), 1 - DELTA)
    return Derived(Problem(tuple(hypotheses), claim), steps)
