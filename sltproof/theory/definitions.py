"""Operators that abbreviate others. An engine may treat one itself, or unfold it."""

from __future__ import annotations

from collections.abc import Callable, Collection

from sltproof.terms import (
    OUTCOME,
    REAL,
    Lam,
    Op,
    Term,
    Var,
    fresh,
    is_op,
    lam,
    map_children,
    sorts_of,
)
from sltproof.theory.build import (
    HALF,
    ONE,
    OUTCOMES,
    REALS,
    TRUE,
    all_of,
    bind,
    eq,
    exists,
    exp,
    forall,
    implies,
    integer_range,
    interval,
    listed_set,
    log,
)
from sltproof.theory.signatures import op


def _point(hint: str, domain: Term, *avoid: Term) -> Var:
    return fresh(hint, domain.type.domain, domain, *avoid)


def _over(name: str, domain: Term, body: Callable[..., Term], *functions: Term) -> Term:
    """Bind `body` of the values of `functions` at one point of `domain`."""
    point = _point("i", domain, *functions)
    return bind(name, point, domain, body(*(function(point) for function in functions)))


def pointwise(body: Callable[..., Term], *functions: Term) -> Term:
    """The function whose value is `body` of the values of `functions`.

    What `body` closes over must not hold a fresh symbol named `point`.
    """
    point = fresh("point", functions[0].type.domain, *functions)
    value = lam(point, body(*(function(point) for function in functions)))
    return Lam(point.type, value.body, getattr(functions[0], "hint", "x"))


def _for_pairs(domain: Term, body: Callable[[Var, Var], Term], *avoid: Term) -> Term:
    x, y = _point("x", domain, *avoid), _point("y", domain, *avoid)
    return forall(x, domain, forall(y, domain, body(x, y)))


def mixture(weight: Term, first: Term, second: Term) -> Term:
    """The convex combination of two numbers or vectors."""
    if not first.type.is_function:
        return weight * first + (1 - weight) * second
    index = fresh("i", first.type.domain, weight, first, second)
    return lam(index, mixture(weight, first(index), second(index)))


def _convex(domain: Term, f: Term) -> Term:
    t = fresh("t", REAL, domain, f)

    def below_chord(x: Var, y: Var) -> Term:
        return forall(t, interval(0, 1), f(mixture(t, x, y)) <= mixture(t, f(x), f(y)))

    return _for_pairs(domain, below_chord, f)


def _bounded(domain: Term, f: Term) -> Term:
    bound, x = fresh("M", REAL, domain, f), _point("x", domain, f)
    return exists(bound, REALS, forall(x, domain, op("abs", f(x)) <= bound))


def _minimizes(domain: Term, f: Term, best: Term) -> Term:
    other = _point("x", domain, f, best)
    return all_of([domain(best), forall(other, domain, f(best) <= f(other))])


def _norm(coordinates: Term, p: Term, x: Term) -> Term:
    i = _point("i", coordinates, p, x)
    return bind("sum", i, coordinates, op("abs", x(i)) ** p) ** (1 / p)


def _partial(f: Term, point: Term, coordinate: Term) -> Term:
    t, j = (fresh(hint, REAL, f, point, coordinate) for hint in "tj")
    moved = lam(j, op("ite", eq(j, coordinate), t, point(j)))
    return op("derivative", lam(t, f(moved)), point(coordinate))


def _pseudometric(space: Term, d: Term) -> Term:
    z = _point("z", space, d)

    def laws(x: Var, y: Var) -> Term:
        triangle = forall(z, space, d(x, z) <= d(x, y) + d(y, z))
        return all_of([eq(d(x, x), 0), d(x, y) >= 0, eq(d(x, y), d(y, x)), triangle])

    return _for_pairs(space, laws, d)


def _covering_number(space: Term, d: Term, radius: Term) -> Term:
    cover = fresh("C", space.type, space, d, radius)
    x, centre = _point("x", space, d, radius), _point("c", space, d, radius)
    reaches = forall(x, space, exists(centre, cover, d(x, centre) <= radius))
    covers = lam(cover, all_of([op("subset", cover, space), op("finite", cover), reaches]))
    return bind("inf", cover, covers, op("card", cover))


def _covariance(x: Term, y: Term) -> Term:
    w = fresh("ω", OUTCOME, x, y)
    return op("expect", lam(w, (x(w) - op("expect", x)) * (y(w) - op("expect", y))))


def _chance_of(x: Term, value: Term) -> Term:
    w = fresh("ω", OUTCOME, x, value)
    return op("prob", lam(w, eq(x(w), value)))


def _entropy(x: Term) -> Term:
    w = fresh("ω", OUTCOME, x)
    return op("expect", lam(w, -log(_chance_of(x, x(w)))))


def _sub_gaussian(x: Term, proxy: Term) -> Term:
    rate, w = fresh("λ", REAL, x, proxy), fresh("ω", OUTCOME, x)
    tilted = lam(w, exp(rate * x(w)))
    bound = op("expect", tilted) <= exp(rate**2 * proxy / 2)
    return forall(rate, REALS, op("integrable", tilted) & bound)


def _drifts(relation: str) -> Callable[[Term, Term, Term], Term]:
    def definition(times: Term, x: Term, history: Term) -> Term:
        t, w = _point("t", times, x, history), fresh("ω", OUTCOME, times, x, history)
        step = forall(
            w, OUTCOMES, op(relation, op("conditional", x(t), history(t - 1), w), x(t - 1, w))
        )
        adapted = op("measurable", x(t), history(t)) & op("integrable", x(t))
        return op("filtration", times, history) & forall(
            t, times, adapted & implies(times(t - 1), step)
        )

    return definition


def _stopping_time(times: Term, stop: Term, history: Term) -> Term:
    t, w = _point("t", times, stop, history), fresh("ω", OUTCOME, stop)
    return forall(t, times, op("measurable", lam(w, stop(w) <= t), history(t)))


def _discrete_law(x: Term, support: Term, mass: Callable[[Term], Term], *avoid: Term) -> Term:
    k = _point("k", support, x, *avoid)
    w = fresh("ω", OUTCOME, x, support)
    masses = forall(k, support, eq(_chance_of(x, k), mass(k)))
    return forall(w, OUTCOMES, support(x(w))) & masses


def _two_point_law(x: Term, low: int, p: Term) -> Term:
    w = fresh("ω", OUTCOME, x)
    mean = eq(op("expect", x), p + (1 - p) * low)
    return forall(w, OUTCOMES, listed_set(low, 1)(x(w))) & mean


DEFINITIONS: dict[str, Callable[..., Term]] = {
    "ne": lambda a, b: ~eq(a, b),
    "ge": lambda a, b: b <= a,
    "gt": lambda a, b: b < a,
    "sign": lambda x: op("indicator", x > 0) - op("indicator", x < 0),
    "ceil": lambda x: -op("floor", -x),
    "cosh": lambda x: (exp(x) + exp(-x)) / 2,
    "sinh": lambda x: (exp(x) - exp(-x)) / 2,
    "tanh": lambda x: (exp(2 * x) - 1) / (exp(2 * x) + 1),
    "inf": lambda s, f: -_over("sup", s, lambda value: -value, f),
    "nonempty": lambda s: _over("exists", s, lambda: TRUE),
    "subset": lambda s, t: op("forall", s, t),
    "card": lambda s: _over("sum", s, lambda: ONE),
    "vector": lambda s, x: eq(x, op("restrict", s, x)),
    "inner": lambda s, x, y: _over("sum", s, lambda a, b: a * b, x, y),
    "norm": _norm,
    "max_norm": lambda s, x: _over("sup", s, lambda a: op("abs", a), x),
    "partial": _partial,
    "convex": _convex,
    "increasing": lambda s, f: _for_pairs(s, lambda x, y: implies(x <= y, f(x) <= f(y)), f),
    "bounded": _bounded,
    "lipschitz": lambda s, d, f, constant: _for_pairs(
        s, lambda x, y: op("abs", f(x) - f(y)) <= constant * d(x, y), d, f, constant
    ),
    "minimizes": _minimizes,
    "pseudometric": _pseudometric,
    "metric": lambda s, d: (
        op("pseudometric", s, d) & _for_pairs(s, lambda x, y: implies(eq(d(x, y), 0), eq(x, y)), d)
    ),
    "covering_number": _covering_number,
    "prob": lambda event: op("expect", pointwise(lambda holds: op("indicator", holds), event)),
    "variance": lambda x: _covariance(x, x),
    "covariance": _covariance,
    "entropy": _entropy,
    "measurable": lambda x, g: _for_pairs(
        OUTCOMES, lambda v, w: implies(eq(g(v), g(w)), eq(x(v), x(w))), x, g
    ),
    "identically_distributed": lambda s, x: _for_pairs(
        s, lambda i, j: op("same_law", x(i), x(j)), x
    ),
    "sub_gaussian": _sub_gaussian,
    "filtration": lambda times, history: _for_pairs(
        times, lambda s, t: implies(s <= t, op("measurable", history(s), history(t))), history
    ),
    "martingale": _drifts("eq"),
    "submartingale": _drifts("ge"),
    "supermartingale": _drifts("le"),
    "stopping_time": _stopping_time,
    "rademacher_law": lambda x: _two_point_law(x, -1, HALF),
    "bernoulli_law": lambda x, p: _two_point_law(x, 0, p),
    "binomial_law": lambda x, n, p: _discrete_law(
        x, integer_range(0, n), lambda k: op("binomial", n, k) * p**k * (1 - p) ** (n - k), p
    ),
    "discrete_uniform_law": lambda x, s: (
        op("finite", s) & _discrete_law(x, s, lambda _: 1 / op("card", s))
    ),
    "poisson_law": lambda x, rate: _discrete_law(
        x, integer_range(0, None), lambda k: exp(-rate) * rate**k / op("factorial", k), rate
    ),
}


def unfolds(statement: Term) -> bool:
    """Has it a definition? Convexity has none on an abstract set, whose points cannot be mixed."""
    if is_op(statement, "convex"):
        return not any(True for _ in sorts_of(statement.children[0].type))
    return isinstance(statement, Op) and statement.name in DEFINITIONS


def unfold_once(term: Op) -> Term:
    """The definition of the operator at the root of `term`, which has no loose index."""
    return DEFINITIONS[term.name](*term.args)


def unfold(term: Term, keep: Collection[str] = ()) -> Term:
    """`term` with every defined operator but those in `keep` replaced by its definition."""
    if isinstance(term, Op) and term.name not in keep and unfolds(term):
        return unfold(unfold_once(term), keep)
    return map_children(term, lambda child: unfold(child, keep))
