"""The rules about verdicts, on steps built directly, with the real engines unless one must lie."""

from dataclasses import replace

import pytest

from sltproof import prover
from sltproof.checker import Options, engines
from sltproof.checker.judge import judge
from sltproof.checker.repairing import with_repairs
from sltproof.checker.workers import TaskFailed
from sltproof.models import Counterexample
from sltproof.prover.scalar import unbounded
from sltproof.reader.steps import Earlier, Fact, Message, Place, Step
from sltproof.refuter import Search
from sltproof.terms import Num, Var
from sltproof.theory.build import eq, exp, log, sqrt
from sltproof.theory.problem import Constant, Problem
from sltproof.theory.signatures import op

x, y, z, u = map(Var, "xyzu")
UNREAD = (Message(Place("hw.tex", 1, 1), "this sentence was not understood"),)
WRONG_SQUARE = eq((x + 1) ** 2, x**2 + 1)


def step(claim, *hypotheses, kind="hypothesis", **fields):
    facts = tuple(Fact(term, Place("hw.tex", 1, 1), kind) for term in hypotheses)
    return Step(Place("hw.tex", 1, 1), True, claim, facts=facts, **fields)


def directly(task, *arguments):
    return task((), *arguments)


def instead_of(replaced, answer):
    def ask(task, *arguments):
        return answer() if task is replaced else directly(task, *arguments)

    return ask


def chain(*steps, ask=directly, **options):
    """Judge steps on lines 10, 11, …, each of which may use all before it."""
    results = []
    for index, each in enumerate(steps):
        earlier = tuple(Earlier(k, before.claim) for k, before in enumerate(steps[:index]))
        placed = replace(each, place=Place("hw.tex", 10 + index, 1), earlier=earlier)
        settings = Options(**{"repairs": False} | options)
        results.append(with_repairs(judge(placed, results.__getitem__, ask, settings), ask))
    return results


def verdicts(*steps, **options):
    return [result.verdict for result in chain(*steps, **options)]


def test_true_and_false_steps():
    assert verdicts(step(2 * x * y <= x**2 + y**2), step(z <= z**2)) == ["proved", "refuted"]


def test_a_step_that_was_not_read_keeps_its_cause():
    (result,) = chain(step(None, failure=UNREAD[0]))
    assert (result.verdict, result.causes) == ("unchecked", UNREAD)


def test_a_true_step_without_proof_is_tested():
    (result,) = chain(step(x**2 >= 0), ask=instead_of(engines.attempt, engines.Outcome))
    assert result.verdict == "tested" and result.coverage.models > 0


def test_a_mistake_carried_forward_is_met_once():
    steps = step(WRONG_SQUARE), step(eq((x + 1) ** 2 - x**2, 1))
    first, second = chain(*steps)
    assert (first.verdict, second.verdict) == ("refuted", "follows")
    assert second.rests_on == ((first.place, "refuted"),)


def test_a_mistake_is_carried_into_a_merged_exponential():
    steps = step(z <= exp(x) * exp(y / 4)), step(z <= exp(x + y / 4))
    assert verdicts(*steps) == ["refuted", "follows"]


def test_a_second_mistake_is_refuted_though_the_first_entails_it():
    assert verdicts(step(WRONG_SQUARE), step(eq((x + 2) ** 2, x**2 + 4))) == ["refuted"] * 2


def test_a_mistake_that_forces_a_quantity_to_vanish_excuses_no_other():
    assert verdicts(step(eq(x + 2 * x, 2 * x)), step(x * y <= x * z)) == ["refuted"] * 2
    assert verdicts(step(eq(x, 0)), step(x * y <= x * z)) == ["refuted", "follows"]


def test_a_step_that_follows_from_a_mistake_gets_the_full_search():
    def ask(task, problem, *rest):
        is_hard = task is engines.search and y in problem.claim.free and rest[0] < 1
        return engines.Finding() if is_hard else directly(task, problem, *rest)

    steps = step(eq(x + 2 * x, 2 * x)), step(x * y <= x * z)
    assert verdicts(*steps, ask=ask) == ["refuted"] * 2


def test_a_true_step_after_a_mistake_is_proved_without_it():
    assert verdicts(step(x**2 >= 1), step(x**2 + 1 >= 1)) == ["refuted", "proved"]


def test_following_from_an_undecided_step_is_not_proved():
    opaque = frozenset({u})
    first, second = chain(step(u <= 1, opaque=opaque), step(2 * u <= 2, opaque=opaque))
    assert (first.verdict, second.verdict) == ("unchecked", "follows")
    assert not second.is_tainted


def test_unread_text_turns_refuted_into_suspect():
    (result,) = chain(step(x >= 0, unread=UNREAD))
    assert (result.verdict, result.causes) == ("suspect", UNREAD)
    assert result.counterexample is not None


def test_a_counterexample_cannot_choose_an_opaque_symbol():
    opaque = frozenset({u})
    assert verdicts(step(u >= 0, opaque=opaque)) == ["unchecked"]
    assert verdicts(step(y >= 0, eq(y, u), kind="definition", opaque=opaque)) == ["unchecked"]
    assert verdicts(step(x >= 0, x >= u, opaque=opaque)) == ["suspect"]


def test_an_idle_fact_blocks_nothing():
    idle = Fact(eq(y, u * x), Place("hw.tex", 1, 1), "definition", idle=True)
    assert verdicts(replace(step(x >= 0, opaque=frozenset({u})), facts=(idle,))) == ["refuted"]


@pytest.mark.parametrize(("other", "verdict"), [(x**2 >= 0, "unchecked"), (x >= 1, "refuted")])
def test_a_step_is_refuted_only_under_every_reading(other, verdict):
    assert verdicts(step(x >= 0, other_readings=(other,))) == [verdict]


def test_contradictory_hypotheses_prove_nothing():
    (result,) = chain(step(x >= 5, x > 1, x < 0))
    assert result.verdict == "unchecked" and "contradict" in result.causes[0].cause


def test_contradictory_hypotheses_refute_nothing():
    assert verdicts(step(y >= 5, x > 1, x < 0)) == ["unchecked"]


def test_a_proof_by_contradiction_is_not_flagged():
    assert verdicts(step(Num(1) < 0, x > 1, x < 0, by_contradiction=True)) == ["proved"]
    assert verdicts(step(x > 1, unread=UNREAD, by_contradiction=True)) == ["unchecked"]
    assert verdicts(step(Num(1) < 0, by_contradiction=True)) == ["unchecked"]


def test_a_slip_inside_a_proof_by_contradiction_is_still_refuted():
    assert verdicts(step(WRONG_SQUARE, x > 1, by_contradiction=True)) == ["refuted"]


def test_guesses_are_visible():
    (result,) = chain(step(eq(y / y, 1) & (x + 1 > 1), x > 0, z > 0, kind="convention"))
    assert result.verdict == "proved"
    assert result.assumes == ("0 < x (by convention)", "y ≠ 0 (for the formula to be defined)")


def test_a_condition_that_follows_is_no_guess():
    (result,) = chain(step(eq(log(x) - log(x), 0), x > 1))
    assert (result.verdict, result.assumes) == ("proved", ())


def test_engines_that_disagree_give_no_verdict():
    lying = instead_of(engines.search, lambda: engines.Finding(Counterexample(("x = 0",))))
    (result,) = chain(step(x**2 >= 0), ask=lying)
    assert result.verdict == "unchecked" and "internal error" in result.causes[0].cause
    assert verdicts(step(x**2 >= 0)) == ["proved"]


@pytest.mark.parametrize("other", [Problem((), x**2 >= 0), Problem((x >= 1,), x >= 0)])
def test_a_proof_of_something_else_is_not_accepted(monkeypatch, other):
    genuine = prover.prove(other)
    assert genuine.proof is not None
    monkeypatch.setattr(prover, "prove_stage", lambda *_, **__: genuine)
    assert verdicts(step(x >= 0)) == ["refuted"]


@pytest.mark.parametrize(("needs", "verdict"), [(y**2 >= 0, "refuted"), (y >= 0, "unchecked")])
def test_a_counterexample_counts_once_its_obligations_are_proved(monkeypatch, needs, verdict):
    found = Search(Counterexample(("x = −1",), obligations=(needs,)))
    monkeypatch.setattr("sltproof.refuter.refute", lambda *_: found)
    assert verdicts(step(x >= 0)) == [verdict]


def test_no_constant_makes_a_square_linear():
    grows = step(x**2 <= u * x, x >= 1, constants=(Constant(u),))
    (result,) = chain(grows)
    assert result.verdict == "refuted" and "no constant" in result.counterexample.description
    assert verdicts(replace(grows, claim=3 * x <= u * x**2)) == ["proved"]


def test_a_disproof_of_something_else_is_not_accepted(monkeypatch):
    genuine = unbounded.disprove(Problem((x >= 1,), x**2 <= u * x, (Constant(u),)))
    monkeypatch.setattr(unbounded, "disprove", lambda _: genuine)
    dependent = Constant(u, may_depend_on=frozenset({x}))
    assert not engines.disprove_constants((), Problem((x >= 1,), x**2 <= u * x, (dependent,)))


def test_a_fault_while_judging_costs_only_that_step():
    results = chain(step(x >= 0), step(y**2 >= 0), ask=lambda task, *_: None)
    assert ["internal error" in result.causes[0].cause for result in results] == [True, True]


def test_one_engine_failing_leaves_the_other_its_answer():
    def crash():
        raise TaskFailed("crashed")

    (result,) = chain(step(x**2 >= 0), ask=instead_of(engines.search, crash))
    assert result.verdict == "proved" and "crashed" in result.notes[0]
    assert verdicts(step(x >= 0), ask=instead_of(engines.attempt, crash)) == ["refuted"]


@pytest.mark.parametrize(
    ("wrong", "text"),
    [
        (eq(sqrt(x**2), x), "if x ≥ 0"),
        (x**2 + y**2 <= 2 * x * y, "the other way round: x² + y² ≥ 2xy"),
        ((x + y) ** 2 <= x**2 + y**2, "with another constant: (x + y)² ≤ 2(x² + y²)"),
        (
            eq((x + y) ** 2, x**2 + 2 * x * z + y**2),
            "with a letter changed: (x + y)² = x² + 2xy + y²",
        ),
        (op("gt", x**2, 0), "with another relation: x² ≥ 0"),
    ],
)
def test_a_checked_repair_is_offered(wrong, text):
    (result,) = chain(step(wrong), repairs=True)
    assert (text, "proved") in [(repair.text, repair.verdict) for repair in result.repairs]


def test_no_repair_is_offered_where_none_holds():
    (result,) = chain(step(eq(x + 17, x * x * x * y)), repairs=True)
    assert (result.verdict, result.repairs) == ("refuted", ())


def test_what_an_idle_definition_needs_is_named_as_the_missing_hypothesis():
    definition = Fact(eq(y, sqrt(x)), Place("hw.tex", 1, 1), "definition", idle=True)
    (result,) = chain(replace(step(x <= 2 * x), facts=(definition,)))
    assert result.verdict == "unchecked" and "only if 0 ≤ x" in result.causes[0].cause
