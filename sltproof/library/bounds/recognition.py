"""Reading a claim as a bound: its kind, its deviation, its formula and its parameters."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sltproof import terms
from sltproof.library.bounds import comparisons, instances, quantities
from sltproof.library.bounds.algebra import ARITHMETIC, ORDERS, factors, is_scalar, summands, tidy
from sltproof.library.bounds.comparisons import Chance, Comparison, stripped
from sltproof.library.bounds.estimate import DELTA, EPSILON, Estimate, Kind, Origin
from sltproof.library.bounds.instances import Instance
from sltproof.library.bounds.quantities import Parameter, spelled
from sltproof.library.errors import LibraryError
from sltproof.terms import REAL, Num, Op, Term, Var, is_op, subterms
from sltproof.theory.build import CONVERSE, ONE, all_of, conjuncts, open_binder, operands, total
from sltproof.theory.problem import Problem
from sltproof.theory.signatures import op


def estimates(origin: Origin, problem: Problem) -> list[Estimate]:
    """The ways to read a claim as a bound, the most general first. There may be none."""
    found = []
    parts = conjuncts(problem.claim)
    for position, part in enumerate(parts, 1):
        name = f"{origin.claim}-{position}".lstrip("-") if len(parts) > 1 else origin.claim
        own, instance = replace(origin, claim=name), instances.numbered(Instance.of(problem, part))
        if (general := _read(own, instance)) is not None:
            found.append(general)
            if level := instances.levelled(instance, [meaning for _, meaning in general.defined]):
                found += filter(None, [_read(replace(own, levelled=True), level)])
    return found


def specialised(estimate: Estimate, values: Mapping[str, Term]) -> Estimate:
    """With terms for symbols that are not numbers, such as X² for a random variable X."""
    instance, chosen = estimate.instance, dict[Var, Term]()
    symbols = {spelled(x.name): x for x in all_of([*instance.hypotheses, instance.claim]).free}
    for name, term in values.items():
        if (symbol := symbols.get(spelled(name))) is None:
            names = ", ".join(sorted({*symbols, *(p.name for p in estimate.parameters)}))
            raise LibraryError(f"{estimate.label} has no symbol {name!r}; it has {names}")
        if symbol.type != term.type:
            raise LibraryError(f"{name} in {estimate.label} is {symbol.type}, not {term.type}")
        chosen[symbol] = term
    result = _read(estimate.origin, instance.at(chosen))
    if result is None:
        raise LibraryError(f"with these values {estimate.label} is no longer a bound")
    return result


def _risk(claim: Term) -> tuple[Term, Term, bool] | None:
    """An event, the most that failure may weigh, and whether the event is the failure."""
    match claim:
        case Op("le", (Op("prob", (event,)), most)) | Op("ge", (most, Op("prob", (event,)))):
            return event, most, True
        case Op("ge", (Op("prob", (event,)), least)) | Op("le", (least, Op("prob", (event,)))):
            return (event, tidy(1 - least), False) if ONE in summands(least) else None
    return None


def _read(origin: Origin, instance: Instance) -> Estimate | None:
    if risk := _risk(instance.claim):
        event, level, failure = risk
        symbol = _deviation(event, level, failure, instance.hypotheses)
        scale, powers = factors(level)
        if symbol is not None and powers == {symbol: 1} and scale > 0 and symbol != EPSILON:
            instance = _renamed(instance, symbol, DELTA, EPSILON).at(
                {DELTA: DELTA / Num(scale)} if scale != 1 else {}
            )
            return _confidence(origin, instance)
        if symbol is not None:
            return _tail(origin, _renamed(instance, symbol, EPSILON, DELTA), symbol)
    if (comparison := comparisons.asserted(instance.claim)) is None:
        return None
    left = comparison.left
    is_count = is_op(left, "card", "covering_number") or op("integer", left) in instance.hypotheses
    is_count |= is_op(left, "sup") and is_op(open_binder(left)[2], "card")
    letters = "pqr" if is_op(left, "prob") else "NMK" if is_count else "εNMK"
    target = Var(next(letter for letter in (*letters, "bound") if letter not in instance.names))
    about = replace(comparison, right=target)
    return _assembled(origin, instance, "plain", about, comparison.right, target)


def _deviation(event: Term, level: Term, failure: bool, hypotheses: Sequence[Term]) -> Var | None:
    """The symbol that moves both the threshold of the event and its probability."""
    hidden = {symbol for quantity in _quantities(level) for symbol in quantity.free}
    for comparison in comparisons.in_event(event, failure=failure):
        for side in (comparison.right, comparison.left):
            shared = [
                symbol
                for symbol in sorted((side.free & level.free) - hidden, key=repr)
                if symbol.type == REAL and op("integer", symbol) not in hypotheses
            ]
            if shared:
                return EPSILON if EPSILON in shared else shared[0]
    return None


def _renamed(instance: Instance, old: Var, new: Var, reserved: Var) -> Instance:
    """With `new` for `old`. Any other use of that name, or of the `reserved` one, gets a prime."""
    clashes = {x for x in (new, reserved) if x != old and x.name in instance.names}
    values: dict[Var, Term] = {x: Var(x.name + "'") for x in clashes}
    return instance.at(values | ({old: new} if old != new else {}))


def chance_of(claim: Term, symbol: Var) -> Chance:
    """A tail or confidence statement taken apart, at the comparison that `symbol` moves."""
    risk = _risk(claim)
    assert risk is not None
    event, level, failure = risk
    found = comparisons.in_event(event, failure=failure)
    return Chance(next(c for c in found if symbol in c.left.free | c.right.free), level, failure)


def _tail(origin: Origin, instance: Instance, was: Var) -> Estimate:
    about, level, _ = chance_of(instance.claim, EPSILON)
    estimate = _assembled(origin, instance, "tail", about, level, DELTA)
    aliases = (spelled(was.name), "t") * (was != DELTA)
    renamed = (
        replace(p, aliases=aliases) if p.symbol == EPSILON else p for p in estimate.parameters
    )
    return replace(estimate, parameters=tuple(renamed))


def _confidence(origin: Origin, instance: Instance) -> Estimate | None:
    about = chance_of(instance.claim, DELTA).comparison
    if DELTA not in about.right.free:
        about = replace(about, order=CONVERSE[about.order], left=about.right, right=about.left)

    def is_centre(part: Term) -> bool:
        """A mean or an empirical risk, from which the deviation is measured."""
        if DELTA in part.free:
            return False
        means = [fact.children for fact in map(stripped, instance.hypotheses) if is_op(fact, "eq")]
        if is_op(part, "expect") and not any(is_op(x, "sup") for x in subterms(part)):
            return True
        return any(part in sides for sides in means) or any(
            quantity.free & about.local
            and not quantities.is_familiar(quantity, instance.hypotheses)
            for quantity in _quantities(part)
        )

    parts = operands("add", about.right)
    radius = total(part for part in parts if not is_centre(part))
    threshold = total([*filter(is_centre, parts), EPSILON if about.is_upper else -EPSILON])
    about = replace(about, right=threshold)
    if DELTA in about.holding().free or any(DELTA in q.free for q in _quantities(radius)):
        return None
    formula = radius if about.is_upper else tidy(-radius)
    return _assembled(origin, instance, "confidence", about, formula, EPSILON)


def _quantities(formula: Term) -> Iterator[Term]:
    """The largest parts of a formula that are not arithmetic."""
    if isinstance(formula, Op) and formula.name in ARITHMETIC | ORDERS:
        yield from (quantity for arg in formula.args for quantity in _quantities(arg))
    elif not is_scalar(formula):
        yield formula


def _assembled(
    origin: Origin, instance: Instance, kind: Kind, about: Comparison, formula: Term, target: Var
) -> Estimate:
    hypotheses = instance.hypotheses
    free = all_of([*hypotheses, instance.claim]).free | {target}
    plain = [quantities.plain(x, hypotheses) for x in sorted(free, key=repr) if x.type == REAL]
    if kind == "plain":
        # In T ≤ R²/γ², to solve for T is to ask for the bound.
        own = [p.name for p in plain if p.symbol == about.left and p.symbol not in formula.free]
        names = [*own, spelled(target.name), "bound", "value", "epsilon"]
        plain = [p for p in plain if p.name not in own and p.symbol != target]
        plain.append(Parameter(target, names[0], tuple(names[1:])))
    meanings = [*_quantities(formula), *sorted(formula.free & about.local, key=repr)]
    for width in subterms(formula):
        if not width.reach and quantities.is_width(width, hypotheses):
            meanings += [width] * terms.replace(formula, width, ONE).free.isdisjoint(width.free)
    for meaning in dict.fromkeys(meanings):
        if meaning in subterms(formula) and meaning.type == REAL:
            taken = [name for p in plain for name in (p.name, spelled(p.symbol.name))]
            plain.append(quantities.named(meaning, hypotheses, taken))
            formula = terms.replace(formula, meaning, plain[-1].symbol)
    used = sorted(
        plain, key=lambda p: (p.symbol not in formula.free | {target}, p.symbol == target)
    )
    return Estimate(origin, instance, kind, about, formula, target, tuple(used))
