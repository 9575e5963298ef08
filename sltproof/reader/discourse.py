"""Reading one sentence after another, and acting on each of its clauses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sltproof.reader import cases, side_moves
from sltproof.reader.assembly import Assertion, Ledger
from sltproof.reader.assuming import Assumption
from sltproof.reader.claiming import Claiming
from sltproof.reader.context import Doubt, Frame, Premise
from sltproof.reader.doubts import (
    doubt,
    leave_open,
    letters_named,
    new_letters,
    not_understood,
    quoted,
)
from sltproof.reader.formulas import LOG_BASE, PLAIN_NORM, Symbol, elaborate
from sltproof.reader.formulas.syntax import letters, links
from sltproof.reader.goals import Goals
from sltproof.reader.manner import Manner, is_musing, manner_of
from sltproof.reader.narration import weigh_gaps
from sltproof.reader.notions.mentions import is_new_head
from sltproof.reader.nouns import note_implied_ranges
from sltproof.reader.prose.constants import Policy, is_about_constants, policy_of
from sltproof.reader.prose.grammar import moves_of
from sltproof.reader.prose.implications import as_conditional
from sltproof.reader.prose.meaning import (
    Move,
    Unit,
    formulas_in,
    gives_a_number,
    names_of,
    saying,
    subject_letters,
)
from sltproof.reader.prose.ordering import (
    in_order,
    left_open,
    with_inner_witnesses,
    with_standing_binders,
    with_subjects_defined,
)
from sltproof.reader.prose.parts import ASSUMING, Part, parts_of
from sltproof.reader.prose.plot import as_plot
from sltproof.reader.prose.qualifiers import is_update
from sltproof.reader.prose.sentences import Sentence, text_of
from sltproof.reader.roles import Role, Roles, Setting, new_subjects
from sltproof.reader.salvage import salvaged
from sltproof.reader.steps import Aside, Fact, Message
from sltproof.reader.varying import takes_a_mean, tie
from sltproof.terms import REAL, Term, Var, is_op, subterms
from sltproof.theory.build import OUTCOMES, TRUE

_INDICES = frozenset("ijkstn")
_IN_THE_MEAN = frozenset({"average", "expectation"})
_AVERAGING = ("taking expectation", "take expectation")
_TRYING = ("plug", "substitut")
_ORDERING = ASSUMING | {"where"}
_NOTATIONS = {"log_base": LOG_BASE, "norm": PLAIN_NORM}


class Discourse:
    def __init__(self, ledger: Ledger, frame: Frame) -> None:
        self.ledger, self.frame, self.goals = ledger, frame, Goals(ledger)
        self.setting: Setting = "text"
        self.only_claims = False  # if there is no prose, and every formula is a claim
        self.last_claiming: Claiming | None = None
        self.unread: list[Doubt] = []  # of the last sentence
        self._pending: list[Assertion] = []  # those of the sentence being read
        self._manner = Manner()
        self._witnesses: frozenset[Var] = frozenset()  # that it claims to exist
        self._last_if: Part | None = None
        self._likely_in = -1  # the sentence of the last high-probability claim

    def read(self, sentence: Sentence, lead: Sequence[Move] = (), force: str = "") -> list[Move]:
        """Read a sentence that follows the cues `lead`. Gives the cues that it leaves open."""
        units, frame, now = sentence.units, self.frame, len(self.ledger.steps)
        frame.memory.sentence += 1
        known, self.unread = {each.message for each in frame.doubts}, []
        if is_about_constants(units):
            frame.policy = policy_of(units)
            if frame.policy is not None:
                return []
        moves = [] if is_musing(sentence) else self._moves(sentence, lead)
        if not moves:
            return []
        parts = self._parts(sentence, moves, force)
        cases.lift(frame, units)
        cases.take_up_antecedents(frame, sentence)
        cases.before_sentence(frame, moves, parts, now, self.goals.only)
        fresh, in_setting, self._pending = new_letters(units, frame), not frame.deriving, []
        before = set(frame.doubts)
        passed = self._act_on(parts, sentence)
        self.ledger.self_contained &= not any(part.is_gap for part in parts)
        older = set(frame.doubts)
        weigh_gaps(
            frame, sentence, parts, passed, fresh, in_setting=in_setting and not self._pending
        )
        tie(frame, parts, before, fresh)
        note_implied_ranges(frame, units, fresh)
        for assertion in self._pending:
            assertion.frame.doubts += [each for each in frame.doubts if each not in older]
            self._add(assertion)
        self._note(moves)
        self.unread = [each for each in frame.doubts if each.message not in known]
        leave_open(frame, self.unread, fresh)
        cases.after_sentence(frame, moves, self.ledger)
        return left_open(moves, parts, sentence)

    def _moves(self, sentence: Sentence, lead: Sequence[Move]) -> list[Move]:
        """Its moves, once those that stand for no clause have had their effect."""
        frame, units = self.frame, sentence.units
        moves = side_moves.without_coining(self.ledger, frame, [*lead, *moves_of(units)])
        if self.setting == "theorem" or any(move.kind == "goal" for move in moves):
            moves = as_conditional(moves)
        frame.memory.note_nouns(units)
        for move in (move for move in moves if move.kind == "replacing"):
            side_moves.replace_member(frame, move, len(self.ledger.steps))
        for move in (move for move in moves if move.kind in _NOTATIONS):  # even after its formula
            number = None if move.value is None else elaborate(move.value.node, frame.scope).term
            frame.scope.declare(Symbol(_NOTATIONS[move.kind], meaning=number))
        side_moves.name_last_side(self.ledger, frame, moves)
        is_early = not (lead or frame.deriving or self.setting != "text")
        plot = is_early and _has_only_numbers(frame) and as_plot(moves, new_letters(units, frame))
        is_story = bool(plot) and moves[0].kind not in ("let", "assume")
        self._manner = manner_of(sentence, plot or moves, story=is_story)
        return plot or moves

    def _parts(self, sentence: Sentence, moves: Sequence[Move], force: str) -> list[Part]:
        frame, kinds = self.frame, {move.kind for move in moves}
        parts = with_inner_witnesses(parts_of(moves, force, self._last_if))
        parts = with_standing_binders(parts, moves, sentence)
        self._last_if = next((part for part in reversed(parts) if part.force == "if"), None)
        if "universal" in kinds:
            frame.policy = Policy()
        if self.setting == "theorem" and "equivalent" in kinds:
            frame.lists_alternatives = True
            cause = "its proof goes from one of the statements to another"
            doubt(frame, not_understood(sentence.units, cause), None)
        if self.setting == "theorem" and frame.lists_alternatives:
            return [replace(part, force="waived") for part in parts if part.is_display]
        return with_subjects_defined(parts, in_theorem=self.setting == "theorem")

    def _act_on(self, parts: Sequence[Part], sentence: Sentence) -> list[Part]:
        """Gives the clauses whose purpose was not clear enough to act on."""
        roles, older, passed = Roles(parts, self.frame, self.setting), list(self.frame.premises), []
        settled = self._existence(parts)
        for part in (part for part in in_order(parts) if part not in settled):
            role = "claim" if self.only_claims else roles.of(part)
            taken, role = salvaged(part, role, roles)
            if role == "loose":
                was_deriving = self.frame.deriving
                self._claim(taken, sure=False)
                self.frame.deriving = was_deriving
                passed.append(part)
            elif not self._act(taken, role):
                passed.append(part)
                self._keep_in_mind(part)
            elif part.force == "assume":
                cases.end_rivals(self.frame, older, sentence, len(self.ledger.steps))
        if self._witnesses:  # they exist only if the step that claims so is right
            self.frame.premises = [
                _of_witnesses(p, self._witnesses) if p not in older else p
                for p in self.frame.premises
            ]
        self._keep_parameters(parts)
        return passed

    def _existence(self, parts: Sequence[Part]) -> Sequence[Part]:
        """Claim what `hence there is …` says. Gives the clauses if they introduce nothing."""
        there, self._witnesses = [part for part in parts if part.force == "there"], frozenset()
        if not there or not there[0].names or any(part.is_gap for part in there):
            return ()
        first = there[0]
        if first.led_by not in ("so", "goal") and (first.led_by or not self.frame.deriving):
            return ()
        leading = [b for b in first.binders if parts.index(b) < parts.index(first)]
        claiming = Claiming(self.ledger, self.frame, replace(first, binders=leading), None)
        assertion = claiming.existence(there)
        if assertion is None:
            return ()
        is_goal = first.led_by == "goal" or self.setting == "theorem"
        self._pending.append(replace(assertion, is_goal=is_goal, reason=self._manner.reason))
        if is_goal and self.setting != "theorem":
            claiming.linger(self.frame, certain=True)
        self.frame.deriving |= self.setting != "theorem"
        for symbol in filter(None, map(self.frame.scope.symbol_of, claiming.witnesses)):
            if not (is_goal or leading):
                self.frame.release(symbol, keep_integer=False)  # the letter now names the new one
        self.last_claiming, self._witnesses = claiming, claiming.witnesses
        return (
            there
            if is_goal or any(b.names and "=" in b.names[0].relations for b in leading)
            else ()
        )

    def _act(self, part: Part, role: Role) -> bool:
        frame = self.frame
        if role == "solve" and (math := part.formula):
            each = (replace(part, value=saying(replace(math, node=n))) for n in links(math.node))
            *steps, equation = each
            for step in steps:
                self._claim(step, sure=True)
            return self._act(replace(equation, force="want", trust="all"), "want")
        if role in ("define", "declare") and (derivation := _after_definition(part, frame)):
            definition, rest = derivation
            self._act(definition, role)
            return self._claim(rest, sure=True)
        if role in ("claim", "unsure"):
            return self._claim(part, sure=role == "claim")
        if not role:
            if part.is_display:
                self.ledger.asides.append(Aside(part.place, "expression", text_of(part.units)))
            return part.force == "waived"
        if qualifier := _qualifier(part, frame):
            whole = sorted((*part.units, *qualifier), key=lambda unit: unit.place)
            message = not_understood(whole, f"{quoted(qualifier)} may change what it says")
            part, named = replace(part, trust="nothing"), letters_named(part.units)
            doubt(frame, message, named or None, new_subjects(part, frame))
        assumption = Assumption(self.ledger, frame, part, "anew" if role == "declare" else "new")
        assumption.defining = role in ("declare", "define")
        assumption.is_guess = role in ("recall", "want") or self._manner.story
        is_local = frame.deriving or self._manner.provisional
        is_case = part.force == "assume" and is_local and not new_letters(part.units, frame)
        if role == "want":
            assumption.lifetime, frame.deriving = "paragraph", True
        elif role == "assume" and (is_case or part.force in ("absurd", "induction")):
            assumption.lifetime = "induction" if part.force == "induction" else "case"
        assumption.at_each_index = self._manner.almost_sure
        assumption.pointwise = self._manner.is_case and not self._manner.almost_sure
        assumption.in_every_round = self._manner.in_every_round
        if self._is_passing(part):
            assumption.lifetime = "paragraph"
        assumption.make()
        if role == "want":  # `we need P(…) ≤ δ` may be what the paragraph sets out to prove
            frame.weaken(
                lambda premise: premise.lifetime == "paragraph" and _is_stochastic(premise)
            )
        for math in assumption.consequences:
            is_sure = math.display and part.force not in ("assume", "where")
            self._claim(replace(part, value=saying(math), force="so"), sure=is_sure)
        return True

    def _is_passing(self, part: Part) -> bool:
        """Whether a value is only being tried out."""
        if self._manner.opening in ("for example", "for instance"):
            return not new_letters(part.units, self.frame)
        return self._manner.opening.startswith(_TRYING) and any(map(gives_a_number, part.units))

    def _claim(self, part: Part, *, sure: bool) -> bool:
        frame, sentence = self.frame, self.frame.memory.sentence
        goes_on = frame.on_event or (part.force == "so" and sentence <= self._likely_in + 1)
        last = self.last_claiming
        if last is not None and last.shares_witnesses(part):
            claiming, last.part = last, part
        else:
            claiming = Claiming(self.ledger, frame, part, frame.event if goes_on else None)
        is_goal = part.force == "goal" or (self.setting == "theorem" and part.force != "since")
        # Words that have no meaning here are narration; a formula that has none is reported.
        made = [a for a in claiming.assertions() if a.claim is not None or part.formula]
        # What was required cannot prove a claim that it holds. A bare formula only spells it out.
        for each in made if part.force else ():
            for held in (frame, each.frame):
                held.weaken(partial(_is_required, each.claim))
        unsure = _why_unsure(part, sure=sure) or self._quotes_another_part(part)
        self._pending += [
            replace(
                a,
                is_goal=is_goal,
                reason="; ".join(filter(None, (a.reason, self._manner.reason))),
                unsure=a.unsure or unsure or self._lacks_its_mean(a),
            )
            for a in made
            if a.claim != TRUE
        ]
        event = None if is_goal else claiming.event()
        if event is not None or claiming.on_event is not None:
            frame.earlier_event = frame.earlier_event if event is None else frame.event
            frame.event, self._likely_in = frame.event if event is None else event, sentence
        if made and self.setting != "theorem":
            claiming.linger(frame, certain=is_goal)
            if not is_goal:
                claiming.obtain(made[-1], frame)
            frame.deriving = True
        self.last_claiming = claiming
        return bool(made)

    def _quotes_another_part(self, part: Part) -> Message | None:
        """That part may not be in the file, and may know more of these symbols."""
        is_quoted = part.force == "recall" or not self.ledger.steps
        if not (self._manner.cites_a_part and is_quoted and part.force != "goal"):
            return None
        cause = "this rests on another part, which may know more of its symbols"
        return Message(part.place, cause, "state it with `% sltproof: assume ...`")

    def _lacks_its_mean(self, assertion: Assertion) -> Message | None:
        """After `taking expectations`, a random statement may be meant only in the mean."""
        claim = assertion.claim
        if self._manner.opening not in _AVERAGING or claim is None or takes_a_mean(claim):
            return None
        is_random = is_op(claim, "forall") and claim.children[0] == OUTCOMES
        cause = "this may be meant only in expectation"
        return Message(assertion.place, cause, "write the expectations out") if is_random else None

    def _add(self, assertion: Assertion) -> None:
        if assertion.is_goal:
            self.goals.pending.append(assertion)
            return
        self.ledger.add(assertion)
        if assertion.claim is not None:
            if assertion.unsure is not None:
                fact = Fact(
                    self.ledger.standing(assertion.claim, self.frame), assertion.place, "hypothesis"
                )
                for frame in (self.frame, *(each.frame for each in self._pending)):
                    frame.premises.append(Premise(fact, certain=False))
            self.goals.reach(assertion.claim, self.frame)

    def _note(self, moves: Sequence[Move]) -> None:
        """Act on the cues that stand for no clause."""
        memory, supposes = self.frame.memory, any(m.kind in ("assume", "induction") for m in moves)
        for move in moves:
            if move.kind == "inducting":
                self.goals.inducting_on = min(subject_letters(move.value), default="")
            elif move.kind == "supposed" and supposes:
                self.goals.suppose(self.frame, move)
            elif move.kind == "supposed":
                self.goals.carry(self.frame, move)
            elif move.kind == "concluded" and {u.stem for u in move.units} & {"proof", "induction"}:
                self.goals.reach(None, self.frame)
            elif move.kind == "discharged" and not any(each.kind == "clause" for each in moves):
                cases.discharge(self.frame, letters_named(move.units))
            elif move.kind == "trivial":
                cases.set_aside(self.frame, move, len(self.ledger.steps))
            elif move.kind == "unnamed":
                memory.unnamed = move.value
            elif move.kind == "space":
                memory.space = move.value.node

    def _keep_in_mind(self, part: Part) -> None:
        """A relation in the midst of unread words may be meant to hold in what follows."""
        frame = self.frame
        if part.formula is None:
            values = letters_named(filter(gives_a_number, part.units))
            if values:
                doubt(frame, not_understood(part.units), values, lifetime="paragraph")
            return
        if not frame.deriving:
            return
        trial, bare = frame.child(), replace(part, trust="all", binders=[])
        Assumption(Ledger(), trial, bare, "", lifetime="paragraph", certain=False).make()
        possible = trial.premises[len(frame.premises) :]
        for each in (frame, *(assertion.frame for assertion in self._pending)):
            each.premises += possible

    def _keep_parameters(self, parts: Sequence[Part]) -> None:
        """After `for a > 0 define C(a) = …`, a bare `a` is still such a number."""
        frame = self.frame
        defining = (part for part in parts if part.force in ("let", "define") and not part.is_gap)
        for binder in dict.fromkeys(binder for part in defining for binder in part.binders):
            named = new_subjects(binder, frame) if binder.force in ("for", "every") else frozenset()
            if named and not named & _INDICES and binder.trust == "all":
                for symbol in Assumption(Ledger(), frame, binder, is_guess=True).make().declared:
                    frame.arbitrary.add(symbol.var)
                    frame.declared_at[symbol.var] = -1


def _after_definition(part: Part, frame: Frame) -> tuple[Part, Part] | None:
    """The first link of a derivation that starts with a new name, and the links that it claims."""
    math = part.formula
    if math is None or not math.display or len(math.relations) < 2 or part.force in _ORDERING:
        return None
    sides = math.node.children
    if math.relations[1] not in "=<≤>≥" or is_new_head(sides[2], frame.scope):
        return None
    first, rest = (
        saying(replace(math, node=math.node._replace(children=each, place=each[1].place)))
        for each in (sides[:3], sides[2:])
    )
    return replace(part, value=first), replace(part, value=rest, force="so")


def _qualifier(part: Part, frame: Frame) -> tuple[Unit, ...]:
    """The words without which a definition or a hypothesis would say more than is meant."""
    if part.altered_by:
        return part.altered_by
    if any(map(is_update, part.names)) and "on" in names_of(part.value.predicates):
        return part.units[1:]
    if is_update(part.formula):
        tests = [binder for binder in part.binders if binder.force == "if"]
        for test in tests:  # one about a new letter would be read as “for every such letter”
            units = [Unit("", "", test.place, math) for math in formulas_in(test.value)]
            if new_letters(units, frame) - letters_named(part.units):
                return test.units
        return () if tests else part.only_when
    return () if part.force or new_letters(part.units, frame) else part.only_when


def _why_unsure(part: Part, *, sure: bool) -> Message | None:
    if part.altered_by:
        cause = f"{quoted(part.altered_by)} may change what this says"
        return Message(part.place, cause, "write that into the formula")
    for binder in part.binders:
        is_spelt_out = binder.words & _IN_THE_MEAN and _takes_a_mean(part)
        if binder.force == "vaguely" and not is_spelt_out:
            cause = f"this is claimed only {quoted(binder.units)}"
            return Message(binder.place, cause, "say exactly when it holds")
    cause = f"{quoted(part.units)} may be meant as an assumption or a definition"
    return (
        None if sure else Message(part.place, cause, "start the sentence with “Assume” or “Then”")
    )


def _of_witnesses(premise: Premise, witnesses: frozenset[Var]) -> Premise:
    own = witnesses & premise.fact.term.free
    guess = replace(premise.fact, kind="convention")
    return (
        replace(premise, fact=guess, subjects=own, conservative=True, lifetime="")
        if own
        else premise
    )


def _takes_a_mean(part: Part) -> bool:
    return bool(part.formula and letters(part.formula.node) & {"E", "𝔼", "𝐄"})


def _has_only_numbers(frame: Frame) -> bool:
    """If so, there is nothing that `its error` or `the radius` could be a quantity of."""
    return all(symbol.var.type == REAL for symbol in frame.scope.visible())


def _is_stochastic(premise: Premise) -> bool:
    return any(is_op(part, "prob", "expect", "sup") for part in subterms(premise.fact.term))


def _is_required(claim: Term | None, premise: Premise) -> bool:
    is_wanted = premise.lifetime == "paragraph" and premise.fact.kind == "convention"
    return is_wanted and premise.fact.term == claim
