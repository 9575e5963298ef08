"""From a problem to a draft in which every symbol left is a plain table."""

from __future__ import annotations

from collections.abc import Callable

from sltproof.models import definitions, equations, shapes, vectors
from sltproof.models.draft import Condition, Draft
from sltproof.models.elements import is_finite_type
from sltproof.models.listing import lister
from sltproof.models.normal import normal
from sltproof.models.syntax import (
    Clause,
    abstracted,
    clauses,
    inequality,
    internal,
    is_monomial,
    local,
    opened,
    parameters,
    shape_of,
    symbols_of,
)
from sltproof.models.values import Unsupported
from sltproof.models.walks import is_own_history
from sltproof.terms import (
    BOOL,
    OUTCOME,
    REAL,
    Op,
    Term,
    Var,
    function_type,
    is_op,
    lam,
    sort,
    spine,
    substitute,
)
from sltproof.theory.build import (
    ONE,
    TRUE,
    all_of,
    bind,
    conjuncts,
    eq,
    exists,
    integer_range,
)
from sltproof.theory.definitions import unfold_once, unfolds
from sltproof.theory.problem import Problem
from sltproof.theory.sets import as_range, extent
from sltproof.theory.signatures import op

_MAX_STEPS = 400
_QUANTIFIED = ("convex", "increasing", "lipschitz", "minimizes", "sub_gaussian")


def prepare(problem: Problem) -> Draft:
    draft = Draft(normal(problem.claim), problem.claim.free)
    for hypothesis in problem.hypotheses:
        draft.assume(
            all_of(_with_any_filtration(draft, h) for h in conjuncts(hypothesis)), hypothesis
        )
    return settle(draft)


def _with_any_filtration(draft: Draft, statement: Term) -> Term:
    """A martingale for some filtration is one for its own, which has no end to write out."""
    match statement:
        case Op("martingale" | "submartingale" | "supermartingale" as name, (times, x, history)):
            starts = [end.value for end in extent(times).lower if not end.strict]
            if not lister(times) and len(starts) == 1 and is_own_history(x, history, starts[0]):
                some = draft.new_symbol("ℱ", function_type(REAL, OUTCOME, sort("history")))
                draft.stand_ins.add(some)
                return op(name, times, x, some)
    return statement


def settle(draft: Draft) -> Draft:
    for _ in range(_MAX_STEPS):
        if not any(step(draft) for step in _STEPS):
            if not definitions.well_founded(draft.recursions):
                raise Unsupported("its definitions refer to each other in a circle")
            return draft
    raise Unsupported("it has too many definitions")


def _split_a_pair(draft: Draft) -> bool:
    for symbol in draft.symbols():
        arguments, result = shape_of(symbol.type)
        if result.kind == "pair":
            general = parameters(symbol.type)
            halves = [
                draft.new_symbol(f"{name} of {symbol.hint}", function_type(*arguments, part))
                for name, part in zip(("first", "second"), result.parts, strict=True)
            ]
            draft.define(symbol, abstracted(general, op("pair", *(h(*general) for h in halves))))
            return True
    return False


def _number_the_indices(draft: Draft) -> bool:
    """A set of numbers that indexes independent variables is taken to be 1, …, n."""
    for condition in draft.conditions:
        match condition.clause.body:
            case Op("independent", (Var() as indices, _)) if (
                indices.type.domain == REAL and indices in draft.symbols()
            ):
                size = draft.new_symbol(f"|{indices.hint}|", REAL)
                draft.assume(op("integer", size) & (size >= 1), TRUE)
                draft.define(indices, integer_range(1, size))
                draft.notes.append(f"{indices.hint} = {{1, …, {size.hint}}}")
                return True
    return False


def _list_a_set(draft: Draft) -> bool:
    """A set of numbers, vectors or functions becomes a list of a few members."""
    for symbol in draft.symbols():
        arguments, result = shape_of(symbol.type)
        if result != BOOL or not arguments or (is_finite_type(arguments[-1])):
            continue
        *general, x = parameters(symbol.type)
        size = draft.new_symbol(f"|{symbol.hint}|", REAL)
        members = draft.new_symbol(symbol.hint, function_type(*arguments[:-1], REAL, x.type))
        j = local("j", REAL)
        listed = exists(j, integer_range(1, size), eq(x, members(*general, j)))
        draft.assume(op("integer", size) & (size >= 1), TRUE)
        draft.define(symbol, abstracted([*general, x], listed))
        draft.sets[symbol] = size, members
        return True
    return False


def _name_a_witness(draft: Draft) -> bool:
    """Something said to exist gets a symbol, unless it is as easy to look through the set."""
    for condition in draft.conditions:
        clause = condition.clause
        if not is_op(clause.body, "exists"):
            continue
        domain, function = clause.body.children
        y, body = opened(function, *clause.variables)
        member = _member_picked(body, y)
        if lister(domain) and member is None:
            continue
        given = [v for v in clause.variables if v in clause.body.free]
        hint = y.hint if member is None else f"position of {member.hint}"
        witness = draft.new_symbol(hint, function_type(*(v.type for v in given), y.type))(*given)
        draft.exchange(condition, [clause.closing(domain(witness) & function(witness))])
        return True
    return False


def _member_picked(body: Term, y: Var) -> Var | None:
    """The symbol that `body` equates with something that depends on `y`."""
    fixed = [side for side in body.children if y not in side.free] if is_op(body, "eq") else []
    head = spine(fixed[0])[0] if len(fixed) == 1 else None
    alone = head in symbols_of(body) and sum(head in side.free for side in body.children) == 1
    return head if alone and isinstance(head, Var) else None


def _open_the_claim(draft: Draft) -> bool:
    """To fail for some value is to fail for a new symbol, and to fail is to meet the premises."""
    parts = clauses(draft.claim)
    for clause in parts:
        rewritten = _opened_once(draft, clause, alone=len(parts) == 1)
        if rewritten is not None:
            draft.claim = normal(all_of(rewritten if c is clause else c.term for c in parts))
            return True
    return False


def _opened_once(draft: Draft, clause: Clause, *, alone: bool) -> Term | None:
    if isinstance(clause.body, Op) and clause.body.name in _QUANTIFIED and unfolds(clause.body):
        return clause.closing(unfold_once(clause.body))
    endless = [k for k, (v, part) in enumerate(clause.prefix) if v is not None and not lister(part)]
    for k, (variable, part) in enumerate(clause.prefix):
        if not part.free.isdisjoint(clause.variables):
            continue
        rest = clause.prefix[:k] + clause.prefix[k + 1 :]
        if variable is None and alone:
            draft.assume(part, TRUE)
            return Clause(rest, clause.body).term
        needed = any(j == k or variable in clause.prefix[j][1].free for j in endless)
        if variable is not None and needed and variable.type != OUTCOME:
            taken = {symbol.name for symbol in (*draft.symbols(), *draft.meanings)}
            name = variable.hint
            while name in taken:
                name += "'"
            opened_ = Clause(((None, part(variable)), *rest), clause.body).term
            return substitute(opened_, {variable: Var(name, variable.type)})
    return None


def _take_the_first_instance(draft: Draft) -> bool:
    """ "Each has mean μ" gives μ its value; the hypothesis stays, to be checked."""
    for condition in draft.conditions:
        clause = condition.clause
        if not is_op(clause.body, "eq") or len(clause.prefix) != 1 or not clause.variables:
            continue
        [(variable, domain)], ends = clause.prefix, None
        if variable is not None and variable.type == REAL:
            ends = as_range(domain)
        if ends is None or variable is None:
            continue
        trial = draft.copy()
        trial.conditions = [c for c in draft.conditions if is_op(c.clause.body, "integer")]
        first = substitute(clause.body, {variable: ends[0]})
        trial.assume(first, condition.origin)
        if definitions.solve_an_equation(trial):
            draft.assume(first, condition.origin)
            return definitions.solve_an_equation(draft)
    return False


def _read_off_a_function(draft: Draft) -> bool:
    """If f(X) is to equal Y, then f(x) is the value of Y where X is x. The equation stays."""
    for condition in draft.conditions:
        clause = condition.clause
        if not is_op(clause.body, "eq") or [v.type for v in clause.variables] != [OUTCOME]:
            continue
        [w] = clause.variables
        for target, value in (clause.body.children, clause.body.children[::-1]):
            f, arguments = spine(target)
            if f not in draft.symbols() or not isinstance(f, Var) or f.is_made_up:
                continue
            if len(arguments) != 1 or target.type != REAL or f in value.free | arguments[0].free:
                continue
            x = local("x", arguments[0].type, clause.body)
            where = lam(w, eq(arguments[0], x))
            elsewhere = draft.new_fallback(f)
            read = op("ite", op("nonempty", where), bind("sup", w, where, value), elsewhere(x))
            draft.define(f, lam(x, read))
            return True
    return False


def _bound_a_moment_generating_function(draft: Draft) -> bool:
    """A centred variable is sub-Gaussian with any proxy above the one that `proxy` gives."""
    for condition in draft.conditions:
        if found := _sub_gaussian(condition):
            prefix, x, proxy = found
            enough = eq(op("expect", x), 0) & (internal("proxy", REAL, x) <= proxy)
            draft.exchange(condition, [prefix.closing(enough)])
            return True
    return False


def _sub_gaussian(condition: Condition) -> tuple[Clause, Term, Term] | None:
    clause = condition.clause
    if is_op(clause.body, "sub_gaussian"):
        return clause, clause.body.children[0], clause.body.children[1]
    match inequality(clause.body):
        case (Op("expect", (tilted,)), Op("exp", (bound,)), False) | (
            Op("log", (Op("expect", (tilted,)),)),
            bound,
            False,
        ):
            w, body = opened(tilted, *clause.variables)
        case _:
            return None
    for rate in clause.variables:
        if rate.type != REAL or not is_op(body, "exp"):
            continue
        exponent = body.children[0]
        if is_monomial(exponent, rate, 1) and is_monomial(bound, rate, 2):
            rest = tuple(entry for entry in clause.prefix if entry[0] != rate)
            rest = tuple((v, p) for v, p in rest if v is not None or rate not in p.free)
            if all(rate not in part.free for _, part in rest):
                x = lam(w, substitute(exponent, {rate: ONE}))
                return Clause(rest, TRUE), x, 2 * substitute(bound, {rate: ONE})
    return None


_STEPS: tuple[Callable[[Draft], bool], ...] = (
    definitions.use_an_equation,
    _split_a_pair,
    _number_the_indices,
    _list_a_set,
    _name_a_witness,
    shapes.name_a_property,
    shapes.give_a_formula,
    shapes.meet_a_property,
    _open_the_claim,
    vectors.go_to_one_dimension,
    _bound_a_moment_generating_function,
    equations.share_a_number,
    equations.find_a_normaliser,
    definitions.solve_an_equation,
    equations.set_one_term,
    _take_the_first_instance,
    definitions.find_a_root,
    _read_off_a_function,
)
