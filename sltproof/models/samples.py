"""Large i.i.d. samples, by counting how often each outcome of one draw comes up.

The draft is specialised to the case in which the tuples (X_i, Y_i, …) are independent copies of
one tuple (X, Y, …), and the model's outcomes are those of that one draw. An expectation that
looks at one index becomes an expectation of the draw. One that treats all indices alike becomes
a sum over vectors of counts. If anything else looks at the sample, there is no such draft.
"""

from __future__ import annotations

from contextlib import suppress
from functools import reduce

from sltproof.models.draft import Draft
from sltproof.models.syntax import Clause, internal, local, opened, outside_binders, shape_of
from sltproof.terms import (
    BOOL,
    OUTCOME,
    REAL,
    App,
    Lam,
    Op,
    Term,
    Var,
    is_op,
    lam,
    map_children,
    random_type,
    replace,
)
from sltproof.theory.build import ONE, OUTCOMES, TRUE, bind
from sltproof.theory.sets import as_range
from sltproof.theory.signatures import op

_OF_ONE_DRAW = (
    "expect",
    "proxy",
    "prob",
    "integrable",
    "forall",
    "exists",
    "sup",
    "inf",
    "bounded",
)


class _NotSymmetric(Exception):
    pass


def counted(draft: Draft) -> Draft | None:
    if draft.recursions or draft.laws:
        return None
    try:
        return _Counter(_with_one_law(draft)).rewritten()
    except _NotSymmetric:
        return None


def _with_one_law(draft: Draft) -> Draft:
    """Where each draw has a parameter of its own, as in Bernoulli(p_i), all get the same."""
    result = draft.copy()
    for clause in (condition.clause for condition in draft.conditions):
        if not isinstance(clause.body, Op) or not clause.body.name.endswith("_law"):
            continue
        for part in (part for given in clause.body.args[1:] for part in outside_binders(given)):
            match part:
                case App(Var() as sequence, Var() as i) if (
                    i in clause.variables and i.type == REAL and sequence in result.symbols()
                ):
                    result.define(sequence, lam(i, result.new_symbol(sequence.hint, part.type)))
    return result


class _Counter:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.indices = draft, set[Term]()
        self.draws: dict[Term, Var] = {}
        for symbol in draft.symbols():
            kinds = shape_of(symbol.type)[0]
            if kinds[:2] == (REAL, OUTCOME):
                self.draws[symbol] = Var(symbol.name, symbol.type.codomain)
            elif OUTCOME in kinds[1:]:
                raise _NotSymmetric

    def rewritten(self) -> Draft:
        result = self.draft.copy()
        result.claim, result.conditions = self._term(self.draft.claim), []
        if not self.indices:
            raise _NotSymmetric
        for condition in self.draft.conditions:
            try:
                statement = self._hypothesis(condition.clause)
            except _NotSymmetric:
                if condition.waivable:
                    continue
                raise
            result.assume(statement, condition.origin, waivable=condition.waivable)
        ranges = [as_range(indices) for indices in self.indices]
        if len(ranges) != 1 or ranges[0] is None or ranges[0][0] != ONE:
            raise _NotSymmetric
        if any(not term.free.isdisjoint(self.draws) for term in result.terms()):
            raise _NotSymmetric
        result.samples = dict.fromkeys(self.draws.values(), ranges[0][1])
        for symbol, meaning in self.draft.meanings.items():
            if symbol.type == REAL:
                with suppress(_NotSymmetric):  # only shown, never relied on
                    result.meanings[symbol] = self._term(meaning)
        return result

    def _hypothesis(self, clause: Clause) -> Term:
        """What the clause asks of one draw; this is enough for it to hold of the sample."""
        match clause.body:
            case Op("independent" | "identically_distributed", (_, family)):
                i, element = opened(family, *clause.variables)
                draw, index = self._one_draw(element)
                if index != i or i in draw.free:
                    raise _NotSymmetric
                return TRUE
            case Op("independent_of", sides):
                return op("independent_of", *map(self._all_read_by, sides))
            case Op("same_law", sides):
                sets = [self._coordinates(side) for side in sides]
                if sets[0][0] != sets[1][0]:
                    raise _NotSymmetric
                body: Term = op("same_law", *(draw for _, draw in sets))
            case Op(name, (x, *rest)) if name.endswith("_law"):
                body = op(name, self._one_draw(x)[0], *map(self._term, rest))
            case _:
                # Outcomes go innermost, so that each meets a single index.
                movable = all(
                    v.type != OUTCOME
                    for _, part in clause.prefix
                    for v in part.free & {*clause.variables}
                )
                prefix = sorted(clause.prefix, key=lambda e: movable and e[1] == OUTCOMES)
                return self._term(Clause(tuple(prefix), clause.body).term)
        return Clause(tuple((v, self._term(part)) for v, part in clause.prefix), body).term

    def _coordinates(self, element: Term) -> tuple[Term | None, Term]:
        w, body = opened(element)
        if not is_op(body, "restrict"):
            return None, self._one_draw(element)[0]
        places, function = body.children
        i, entry = opened(function, w)
        draw, index = self._one_draw(lam(w, entry))
        if index != i or i in draw.free or w in places.free:
            raise _NotSymmetric
        return places, draw

    def _all_read_by(self, element: Term) -> Term:
        w, body = opened(element)
        heads = sorted({head for head, _, _ in self._readings(body, w)}, key=repr)
        values = [self.draws.get(head, head)(w) for head in heads]
        return lam(w, reduce(lambda a, b: op("pair", a, b), values) if values else ONE)

    def _readings(self, body: Term, w: Var) -> list[tuple[Term, Term | None, set[Var]]]:
        """Each random symbol that is read at `w`, its index, and the variables bound around it."""
        found: list[tuple[Term, Term | None, set[Var]]] = []

        def visit(term: Term, bound: set[Var]) -> None:
            match term:
                case _ if w not in term.free:
                    return
                case App(App(head, index), at) if (
                    head in self.draws and at == w and w not in index.free
                ):
                    found.append((head, index, bound))
                case App(Var(name) as head, at) if at == w and not name.startswith("%#"):
                    found.append((head, None, bound))
                case Var():
                    raise _NotSymmetric
                case Lam():
                    variable, inner = opened(term, w, *bound)
                    visit(inner, bound | {variable})
                case _:
                    for child in term.children:
                        visit(child, bound)

        visit(body, set())
        return found

    def _one_draw(self, element: Term) -> tuple[Term, Term | None]:
        w, body = opened(element)
        found = self._at_one_index(self._term(body), w)
        if found is None:
            raise _NotSymmetric
        return lam(w, found[0]), found[1]

    def _at_one_index(self, body: Term, w: Var) -> tuple[Term, Term | None] | None:
        readings = self._readings(body, w)
        indices = {index for _, index, _ in readings}
        if len(indices) > 1 or any(i is not None and i.free & bound for _, i, bound in readings):
            return None
        index = next(iter(indices), None)
        return (body if index is None else self._moved(body, index, w, w)), index

    def _moved(self, body: Term, index: Term, w: Var, to: Var) -> Term:
        for family, draw in self.draws.items():
            body = replace(body, family(index, w), draw(to))
        return body

    def _term(self, term: Term) -> Term:
        if isinstance(term, Lam):
            variable, body = opened(term)
            return lam(variable, self._term(body))
        elements = [a for a in term.children if a.type.parts[:1] == (OUTCOME,) and a != OUTCOMES]
        if not isinstance(term, Op) or not elements:
            return map_children(term, self._term)
        if term.name not in _OF_ONE_DRAW or len(elements) > 1 or elements[0] is not term.args[-1]:
            raise _NotSymmetric
        w, body = opened(elements[0])
        body = self._term(body)
        if (found := self._at_one_index(body, w)) is not None:
            return Op(term.name, (*term.args[:-1], lam(w, found[0])), term.type)
        if term.name not in ("expect", "prob"):
            raise _NotSymmetric
        counts = local("counts", random_type(), body)
        body = self._by_counts(op("indicator", body) if term.name == "prob" else body, w, counts)
        ends = as_range(next(iter(self.indices))) if self.indices else None
        if w in body.free or ends is None or any(v.is_made_up for v in ends[1].free):
            raise _NotSymmetric
        vectors = lam(counts, internal("counts", BOOL, ends[1], counts))
        mean = bind("sum", counts, vectors, internal("multinomial", REAL, counts) * body)
        return internal("chance", REAL, mean) if term.name == "prob" else mean

    def _by_counts(self, term: Term, w: Var, counts: Var) -> Term:
        if w not in term.free:
            return term
        if isinstance(term, Lam):
            variable, body = opened(term, counts)
            return lam(variable, self._by_counts(body, w, counts))
        term = map_children(term, lambda child: self._by_counts(child, w, counts))
        if is_op(term, "sum") and term.children[0].type.domain == REAL:
            i, summand = opened(term.children[1], counts, w)
            atom = local("atom", OUTCOME, summand, counts, w)
            moved = self._moved(summand, i, w, atom)
            if i not in moved.free and atom in moved.free:
                self.indices.add(term.children[0])
                return bind("sum", atom, OUTCOMES, counts(atom) * moved)
        return term
