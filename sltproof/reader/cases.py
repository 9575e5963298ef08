"""Where an assumption ends: at the next case, at a contradiction, or with its paragraph."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from sltproof.reader.assembly import Ledger
from sltproof.reader.assuming import Assumption
from sltproof.reader.context import Frame, Premise, names_in
from sltproof.reader.doubts import doubt, letters_named, not_understood
from sltproof.reader.formulas import parse
from sltproof.reader.formulas.syntax import spell
from sltproof.reader.notions.interpreter import FAILURES, Interpreter
from sltproof.reader.prose.meaning import Clause, Math, Move, Unit, saying
from sltproof.reader.prose.parts import Part
from sltproof.reader.prose.sentences import Sentence
from sltproof.reader.prose.words import vocabulary
from sltproof.reader.steps import Fact
from sltproof.reader.tex.items import Formula, Word
from sltproof.terms import BOOL, Num, Op, Term, is_op, subterms

_REPLACING = vocabulary("instead conversely converse case remain")
_MOVING_ON = _REPLACING | vocabulary("now next otherwise second other")
_OF_INDEPENDENCE = vocabulary("independence independent dependent correlated")
_DEPENDING = vocabulary("dependent correlated")
_LIFTING = re.compile(
    r"\b(drop\w*|remov\w+|relax\w*|without(?! loss)) (\w+ ){0,2}"
    r"(assum\w+|hypothesis|condition|independence)"
    r"|^even (if|when|without)|^now .*(not necessarily|need not)|no longer (assum|requir|independ)"
    r"|^now  (be|can be|may be) (arbitrary|any)"
)
_JUSTIFYING = re.compile(
    r"indeed|in fact|to (see|prove|show|check|verify) (this|why|it)|the (reason|proof)"
    r"|this (is|holds|follows)( true)? (because|since|from|as)",
    re.IGNORECASE,
)
_CHANGING = vocabulary(
    "add~ subtract~ update~ increase~ decrease~ increment~ double~ halve~ reset~"
)
_REPEATING = vocabulary("round iteration time whenever repeatedly")
_BUILDING_ON = vocabulary("deduce~ part")
_CONTRAPOSITION = vocabulary("contrapositive contraposition")
_CONTRADICTION = vocabulary("contradiction contradict~ absurd impossible")
# The signs of `left − right` that each relation allows.
_SIGNS = {"lt": {-1}, "le": {-1, 0}, "eq": {0}, "ne": {-1, 1}, "ge": {0, 1}, "gt": {1}}


def _is_lingering(premise: Premise) -> bool:
    return premise.lifetime == "paragraph" and not premise.certain


def end_paragraph(frame: Frame) -> None:
    """A case may go on into the next paragraph, but from there on that is a guess."""
    frame.memory.paragraph_start = frame.memory.sentence + 1
    if antecedents := [p for p in frame.premises if p.is_antecedent and _is_lingering(p)]:
        frame.left_antecedents = antecedents
    frame.drop(_is_lingering)
    frame.weaken(lambda premise: premise.lifetime == "paragraph")
    frame.make_guesses(lambda premise: premise.lifetime == "case" and not frame.absurd)
    frame.doubts = [each for each in frame.doubts if each.lifetime != "paragraph"]
    frame.on_event = False


def take_up_antecedents(frame: Frame, sentence: Sentence) -> None:
    """A paragraph that opens with `to see this` goes on with the implication before it."""
    opening = " ".join(item.text for item in sentence.source[:4] if isinstance(item, Word))
    if _JUSTIFYING.match(opening):
        frame.premises += frame.left_antecedents
    frame.left_antecedents = ()


def end_case(frame: Frame, now: int) -> list[Premise]:
    """End the latest assumption that steps were made under, if there are `now` steps."""
    made = [
        p for p in frame.premises if p.lifetime in ("case", "paragraph") and p.steps_before < now
    ]
    ended = [premise for premise in made if premise.steps_before == made[-1].steps_before]
    frame.drop(ended.__contains__)
    frame.doubts = [each for each in frame.doubts if each.lifetime != "case"]
    return ended


def _leave_assumption(frame: Frame, now: int) -> None:
    """With no case open, `otherwise` and `in general` turn away from what was last assumed."""
    used = [
        p for p in frame.premises if p.lifetime not in ("", "induction") and p.steps_before < now
    ]
    if used and used[-1].supposed and all(premise.lifetime == "assumption" for premise in used):
        frame.weaken(lambda premise: premise in used and premise.fact.place == used[-1].fact.place)


def _event(frame: Frame, what: Math | Clause) -> Term | None:
    reader = Interpreter(frame.scope, frame.memory.copy())
    try:
        event = reader.value(what) if isinstance(what, Math) else reader.statement(what)
    except FAILURES:
        return None
    return event if event.type == BOOL else None


def before_sentence(
    frame: Frame, moves: Sequence[Move], parts: Sequence[Part], now: int, goal: Term | None
) -> None:
    """`goal` is what `suppose not` would deny."""
    kinds, opening = {move.kind for move in moves}, moves[0].units
    frame.on_event |= bool(kinds & {"event", "events", "on"})
    if "events" in kinds:
        both = (frame.earlier_event, frame.event)
        frame.event = None if both[0] is None or both[1] is None else both[0] & both[1]
    for move in (move for move in moves if move.kind == "on"):
        frame.event = _event(frame, move.value)
    frame.absurd |= "absurd" in kinds
    if kinds & {"event", "events", "on"} and frame.event is None:
        doubt(frame, not_understood(opening), None, lifetime="paragraph")
    if "absurd" in kinds and not any(part.force == "absurd" and not part.is_gap for part in parts):
        if goal is None:
            doubt(frame, not_understood(opening), None, lifetime="case")
        else:
            denial = Fact(~goal, opening[0].place, "hypothesis")
            frame.premises.append(Premise(denial, lifetime="case", steps_before=now))
    if "as_before" in kinds:
        frame.premises += [premise for premise in frame.lapsed if premise not in frame.premises]
    words = {unit.stem for move in moves for unit in move.units}
    if words & _CONTRAPOSITION:
        frame.weaken(lambda premise: premise.is_antecedent)
    if words & _BUILDING_ON:
        frame.premises += [
            replace(p, certain=False) for p in frame.lapsed if p not in frame.premises
        ]
    is_inducting = any(premise.lifetime == "induction" for premise in frame.premises)
    if (
        words & {"induction", "inductive"}
        and "hypothesis" in words
        and "reason" in kinds
        and not is_inducting
    ):
        doubt(
            frame,
            not_understood(opening, "no induction hypothesis was stated"),
            None,
            lifetime="paragraph",
        )
    if "concluded" in kinds:
        frame.drop(lambda premise: premise.lifetime == "induction")
    if "which_case" in kinds:
        end_case(frame, now)
        doubt(frame, not_understood(opening), None, lifetime="paragraph")
    if "generally" in kinds:
        _leave_assumption(frame, now)
        frame.weaken(lambda premise: premise.lifetime in ("case", "paragraph"))
    is_alternative = "otherwise" in kinds and ("otherwise" in words or words >= {"or", "else"})
    if "anyway" in kinds:
        end_case(frame, now)
    elif moves[0].kind == "otherwise" and not any(part.force == "if" for part in parts):
        _leave_assumption(frame, now)
        ended = end_case(frame, now)
        if len(ended) == 1:
            fact = replace(ended[0].fact, term=~ended[0].fact.term, place=opening[0].place)
            frame.premises.append(Premise(fact, lifetime="paragraph", steps_before=now))
        elif ended or not any(p.lifetime == "case" for p in frame.premises[-1:]):
            doubt(frame, not_understood(opening), None, lifetime="paragraph")
    elif is_alternative and all(part.force != "if" for part in parts):
        doubt(frame, not_understood(opening), None, lifetime="paragraph")
    elif "assume" in kinds or any(part.force == "if" for part in parts):
        frame.drop(_is_lingering)


def lift(frame: Frame, units: Sequence[Unit]) -> None:
    """After `now drop the assumption …`, what it may mean is no longer relied on.

    Nor is the first value of a letter that `each round adds to`.
    """
    if _CHANGING & {unit.stem for unit in units} and _REPEATING & {unit.stem for unit in units}:
        changed = {u.math.node.text for u in units if u.math and u.math.node.kind == "name"}
        frame.weaken(lambda p: gives_a_value(p.fact.term) and changed & names_in(p.fact.term))
    if not _LIFTING.search(" ".join(unit.stem for unit in units if unit.stem != ",")):
        return
    named = letters_named(unit for unit in units if unit.math and not unit.math.display)
    chance = any(unit.stem in _OF_INDEPENDENCE for unit in units)

    def is_meant(premise: Premise) -> bool:
        term = premise.fact.term
        if chance:
            return any(isinstance(t, Op) and "independent" in t.name for t in subterms(term))
        if named:
            return premise.fact.kind != "definition" and bool(named & names_in(term))
        return premise.fact.kind == "hypothesis"

    frame.weaken(is_meant)


def gives_a_value(statement: Term) -> bool:
    return is_op(statement, "eq") and isinstance(statement.children[1], Num)


def discharge(frame: Frame, letters: frozenset[str]) -> None:
    """`This holds for all such x`: what was shown of the fixed `x` is from here on said of all."""
    ended = {variable for variable in frame.arbitrary if variable.hint in letters}
    frame.arbitrary -= ended
    frame.weaken(lambda premise: ended & premise.constrains)


def set_aside(frame: Frame, move: Move, now: int) -> None:
    """After `the case p = 0 is trivial`, the argument is about the other case."""
    trial = frame.child()
    Assumption(Ledger(), trial, Part("assume", move.units, saying(move.value)), "").make()
    stated = [premise for premise in trial.premises if premise not in frame.premises]
    if len(stated) != 1:
        doubt(frame, not_understood(move.units), letters_named(move.units), lifetime="case")
        return
    fact = replace(stated[0].fact, term=~stated[0].fact.term)
    frame.premises.append(replace(stated[0], fact=fact, lifetime="case", steps_before=now))


def after_sentence(frame: Frame, moves: Sequence[Move], ledger: Ledger) -> None:
    if moves[0].kind == "otherwise":
        frame.weaken(lambda premise: premise.lifetime == "paragraph")
    closing = {
        unit.stem for move in moves if move.kind not in ("absurd", "goal") for unit in move.units
    }
    if closing & _DEPENDING:
        frame.weaken(lambda p: p.fact.kind == "convention" and is_op(p.fact.term, "independent"))
    if closing & _CONTRADICTION and ("impossible" not in closing or frame.absurd):
        steps = ledger.steps
        start = next((premise.steps_before for premise in end_case(frame, len(steps))), len(steps))
        steps[start:] = [replace(step, by_contradiction=True) for step in steps[start:]]
        frame.absurd = False


def _turns_round(sentence: Sentence) -> bool:
    """Whether it opens the second half of an equivalence, with `(⇐)`."""
    opening = (item for item in sentence.source[:3] if isinstance(item, Formula))
    return any(spell(parse(formula)).strip("()") in ("⇐", "⟸", "⇒", "⟹") for formula in opening)


def end_rivals(frame: Frame, older: Sequence[Premise], sentence: Sentence, now: int) -> None:
    """An assumption ends those before it that it rules out, and may cast doubt on others."""
    same = set(map(id, older))  # far quicker than comparing each with all
    new = [p for p in frame.premises if p.lifetime and id(p) not in same and p not in older]
    used = [p for p in older if p.lifetime not in ("", "induction") and p.steps_before < now]
    rivals = {p.fact.place for p in used if any(excludes(p.fact.term, q.fact.term) for q in new)}
    opening = {unit.stem for unit in sentence.units[:4]}
    opening |= {"converse"} if _turns_round(sentence) else set()
    if rivals:
        frame.drop(lambda premise: premise in used and premise.fact.place in rivals)
        frame.premises = [replace(p, lifetime="case") if p in new else p for p in frame.premises]
    elif opening & _MOVING_ON and not sentence.adds:
        symbols = {variable for premise in new for variable in premise.fact.term.free}
        latest = [premise for premise in used if premise.steps_before == used[-1].steps_before]
        related = [premise for premise in latest if premise.fact.term.free & symbols]
        (frame.drop if opening & _REPLACING else frame.weaken)(related.__contains__)


def _comparisons(statement: Term) -> list[tuple[Term, Term, set[int]]]:
    """The statement as a comparison, both ways round."""
    if isinstance(statement, Op) and statement.name == "not":
        return [(a, b, {-1, 0, 1} - signs) for a, b, signs in _comparisons(statement.args[0])]
    if not (isinstance(statement, Op) and statement.name in _SIGNS):
        return []
    (left, right), signs = statement.args, _SIGNS[statement.name]
    return [(left, right, signs), (right, left, {-sign for sign in signs})]


def excludes(first: Term, second: Term) -> bool:
    """Whether they visibly cannot both hold, or are the two sides of a boundary."""
    for subject, bound, signs in _comparisons(first):
        for other_subject, other_bound, other_signs in _comparisons(second):
            if subject != other_subject or isinstance(subject, Num):
                continue
            if bound == other_bound:
                are_halves = sorted(map(sum, (signs, other_signs))) == [-1, 1]
                return are_halves or not signs & other_signs
            if isinstance(bound, Num) and isinstance(other_bound, Num):
                side = 1 if other_bound.value > bound.value else -1
                return side not in signs and -side not in other_signs
    return first == ~second or second == ~first
