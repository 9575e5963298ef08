import random

from sltproof import kernel
from sltproof.prover.countermodels import has_countermodel
from sltproof.terms import BOOL, Num, Var
from sltproof.theory.build import eq, exp, log, sqrt
from sltproof.theory.signatures import op

x, y, n = map(Var, "xyn")
p = Var("p", BOOL)


def test_what_does_not_follow_has_a_countermodel():
    assert has_countermodel(x > 0, [x >= 0])
    assert has_countermodel(p, [x > 0, op("implies", p, x > 0)])
    assert has_countermodel(eq(x, y), [op("integer", n), x >= 1, x <= n, y >= 1, y <= n])
    # True, but not by the signs of exp alone, which are all that z3 would be told.
    assert has_countermodel(exp(x) <= exp(y), [x <= y, exp(x) > 0, exp(y) > 0])


def test_what_follows_has_none():
    assert not has_countermodel(n >= 1, [n > 0, op("integer", n)])
    assert not has_countermodel(sqrt(x) ** 2 <= x, [x >= 0])
    assert not has_countermodel(p, [x > 0, x < 0])


def test_no_proof_that_z3_finds_is_lost():
    rng, decider, proved, spared = random.Random(3), kernel.Decider(), 0, 0

    def number(depth):
        if not depth:
            return rng.choice([x, x, y, n, Num(rng.randint(-2, 3))])
        a, b = number(depth - 1), number(rng.randrange(depth))
        return rng.choice([a + b, a - b, a * b, a**2, 1 / a, sqrt(a), exp(a), log(a), op("abs", a)])

    def statement():
        relation = op(rng.choice(["le", "le", "lt", "eq"]), 0, number(rng.randrange(3)))
        return rng.choice([relation, relation, relation, ~relation, op("integer", n), relation | p])

    for _ in range(600):
        goal, premises = statement(), [statement() for _ in range(rng.randrange(5))]
        proof, _ = decider.decide(goal, [*map(kernel.assume, premises)], 12_000)
        is_spared = has_countermodel(goal, premises)
        assert not (proof and is_spared), (goal, premises)
        proved, spared = proved + bool(proof), spared + is_spared
    assert proved > 100 and spared > 250
