"""The tree of scopes: headings, theorems, proofs, lists and directives."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from sltproof.reader import labels
from sltproof.reader.assembly import Assertion, Ledger
from sltproof.reader.cases import end_case, end_paragraph, gives_a_value
from sltproof.reader.context import Frame, Premise
from sltproof.reader.discourse import Discourse
from sltproof.reader.doubts import doubt, settle
from sltproof.reader.formulas import survey
from sltproof.reader.headings import count_items, kind_of, proof_follows, starts_exercise
from sltproof.reader.notions.memory import horizon, sum_ranges
from sltproof.reader.prose.grammar.patterns import Tangled
from sltproof.reader.prose.meaning import Move, Unit
from sltproof.reader.prose.sentences import Block, Sentence, blocks, text_of, units_of
from sltproof.reader.roles import Setting
from sltproof.reader.stated import Stated, Theorems, stated_in
from sltproof.reader.steps import Aside, Message
from sltproof.reader.tex import limits
from sltproof.reader.tex.items import (
    Begin,
    Directive,
    End,
    Heading,
    Item,
    Label,
    ListItem,
    Lost,
    Paragraph,
    Word,
)

_SETTINGS: dict[str, Setting] = {"theorem": "theorem", "definition": "definition", "proof": "proof"}


@dataclass
class _Open:
    """An environment or a section that has begun."""

    kind: str
    outer: Frame
    goals: int
    results: int
    name: str = ""  # of an environment
    level: int = -1  # of a heading
    lead: Sequence[Move] = ()
    steps: int = 0
    own_frame: bool = True
    parts: Sequence[Stated] = ()  # of the theorem, for a list that proves them one by one
    label: str = ""  # of a theorem or an item
    has_ended: bool = False  # an exercise whose solution may follow as plain text


class Outline:
    def __init__(self, ledger: Ledger, frame: Frame) -> None:
        self.ledger = ledger
        self.discourse = Discourse(ledger, frame)
        self._open: list[_Open] = []
        self._lead: Sequence[Move] = ()
        self._unproved: tuple[Frame, list[Assertion]] | None = None
        self._theorems = Theorems()
        self._skipping = False
        self._ahead: Iterable[Block] = ()
        self._following: Block | None = None
        self._ends_paragraph = False
        self._common: list[Item] = []  # the text that stands outside every exercise

    def assume(self, stream: Sequence[Item]) -> None:
        for block in blocks(stream):
            if isinstance(block, Sentence):
                self._read_sentence(block, (), "assume")

    def read(self, stream: Sequence[Item]) -> None:
        found = list(labels.with_plain_headings(blocks(stream)))
        self._survey(found)
        for at, block in enumerate(found):
            self._ahead = (found[later] for later in range(at + 1, len(found)))
            later = (b for b in found[at + 1 : at + 4] if not isinstance(b, Paragraph | Label))
            self._following = next(later, None)
            self._ends_paragraph = all(
                isinstance(each, Paragraph | Heading) for each in found[at + 1 : at + 2]
            )
            if isinstance(block, End):
                self._end(block, found[at + 1 : at + 40])
            elif self._inside("ignored"):
                continue
            elif isinstance(block, Sentence):
                self._sentence(block)
            elif isinstance(block, Begin):
                self._begin(block)
            elif isinstance(block, Heading):
                self._heading(block)
            elif isinstance(block, ListItem):
                self._item(block)
            elif isinstance(block, Directive):
                self._directive(block)
            elif isinstance(block, Lost):
                self._lost(block)
            elif isinstance(block, Label) and self._open and self._open[-1].kind == "theorem":
                self._open[-1].label = self._open[-1].label or block.name
            elif isinstance(block, Paragraph):
                self._paragraph()
        while self._open:
            self._close()
        self._give_up_proof()
        self.discourse.goals.close(self.discourse.frame)

    def _survey(self, found: Iterable[Block], *, own_usage: bool = False) -> None:
        """Look ahead at how letters are used. One exercise says nothing of those of another."""
        frame = self.discourse.frame
        sentences = [block for block in found if isinstance(block, Sentence)]
        nodes = (unit.math.node for each in sentences for unit in each.units if unit.math)
        frame.memory.summed_over = sum_ranges(nodes)
        frame.memory.counts = horizon([unit for each in sentences for unit in each.units])
        if own_usage:
            frame.scope.usage = survey(
                [*self._common, *(item for each in sentences for item in each.source)]
            )

    def _inside(self, *kinds: str) -> bool:
        return any(each.kind in kinds for each in self._open)

    def _sentence(self, sentence: Sentence) -> None:
        discourse = self.discourse
        if self._skipping and any(unit.math for unit in sentence.units):
            self._skipping = False
            self.ledger.asides.append(Aside(sentence.place, "skip", text_of(sentence.units)))
            return
        if not self._inside("exercise"):
            self._common += sentence.source
        kinds = [each.kind for each in self._open if each.kind not in ("list", "item", "")]
        innermost = kinds[-1] if kinds else ""
        discourse.setting = _SETTINGS.get(innermost, "text")
        force = "assume" if innermost == "assumption" else "so" if self._must_conclude() else ""
        if self._read_label(sentence):
            return
        theorem, length = self._theorems.setting_of(sentence.units)
        if theorem is not None and sentence.units[length:]:
            theorem.restore(discourse.frame)
            sentence = replace(sentence, units=sentence.units[length:])
        self._lead = self._read_sentence(sentence, self._lead, force)

    def _read_sentence(self, sentence: Sentence, lead: Sequence[Move], force: str) -> list[Move]:
        """Gives the cues that it leaves open. One that is refused may have said anything."""
        cause, advice = (
            f"this sentence has more than {limits.SENTENCE} words and formulas",
            "split it",
        )
        try:
            if len(sentence.units) <= limits.SENTENCE:
                return self.discourse.read(sentence, lead, force)
        except Tangled:
            cause = "this sentence can be read in too many ways"
        except Exception as error:  # a fault in one sentence must not cost the document
            cause = f"internal error while reading this sentence: {type(error).__name__}"
            advice = "please report it"
        self.ledger.errors.append(Message(sentence.place, cause, advice))
        doubt(self.discourse.frame, self.ledger.errors[-1], None)
        return []

    def _must_conclude(self) -> bool:
        """Whether this sentence ends a theorem that has claimed nothing yet."""
        opened = self._open[-1] if self._open else None
        if (
            opened is None
            or opened.kind != "theorem"
            or self.discourse.goals.pending[opened.goals :]
        ):
            return False
        if isinstance(self._following, End):
            return self._following.name == opened.name
        # A statement under a bold word has no end but what comes next.
        if isinstance(self._following, Begin):
            return not opened.name and self._following.name == "proof"
        return not opened.name and self._ends_paragraph

    def _paragraph(self) -> None:
        self._lead = ()
        end_paragraph(self.discourse.frame)
        if any(goal.in_text for goal in self.discourse.goals.pending):  # its proof may be over
            self.discourse.frame.make_guesses(lambda premise: premise.is_antecedent)
        # A statement under a bold word, with no environment, ends with its paragraph.
        last = self._open[-1] if self._open else None
        if (
            last
            and last.level >= 4
            and last.kind == "theorem"
            and self.discourse.goals.pending[last.goals :]
        ):
            last.kind = "proof"
            self._start_proof()
        elif last and last.level >= 4 and last.kind in ("definition", "assumption", "aside"):
            self._close()

    def _push(self, kind: str, *, name: str = "", level: int = -1, own_frame: bool = True) -> _Open:
        discourse, ledger = self.discourse, self.ledger
        opened = _Open(
            kind, discourse.frame, len(discourse.goals.pending), len(ledger.results), name, level
        )
        opened.steps, opened.own_frame = len(ledger.steps), own_frame
        self._open.append(opened)
        if own_frame:
            if kind != "item":
                end_paragraph(discourse.frame)
            discourse.frame = discourse.frame.child()
            discourse.frame.event = None
            self._lead = ()
        if kind == "exercise" and not any(each.kind == kind for each in self._open[:-1]):
            self._survey(
                takewhile(lambda block: not starts_exercise(block), self._ahead), own_usage=True
            )
        if kind in ("theorem", "exercise"):
            self._theorems.items = []
        if kind in ("theorem", "exercise", "aside", "definition"):
            discourse.frame.deriving = False
            discourse.last_claiming = None
        return opened

    def _begin(self, begin: Begin) -> None:
        kind = kind_of(begin)
        if len(self._open) >= limits.SCOPES:
            cause = f"environments nest more than {limits.SCOPES} deep"
            if all(error.cause != cause for error in self.ledger.errors[-1:]):
                self.ledger.errors.append(Message(begin.place, cause))
                doubt(self.discourse.frame, self.ledger.errors[-1], None)
            return
        if kind == "list":
            is_in_proof = bool(self._open) and self._open[-1].kind == "proof"
            opened = self._push(kind, name=begin.name, own_frame=False)
            opened.lead = self._lead
            items = self._theorems.items
            if is_in_proof and (
                all(i.label for i in items) or count_items(self._ahead) == len(items)
            ):
                opened.parts = items
            return
        if kind:
            self.ledger.self_contained = self.ledger.self_contained and kind in ("theorem", "proof")
        if kind == "proof":
            self._proof(units_of(begin.option), name=begin.name)
            return
        while kind == "exercise" and any(
            e.has_ended or e.kind == "proof" for e in self._nameless()
        ):
            self._close()
        if kind in ("theorem", "exercise"):
            self._give_up_proof()
        self._push(kind, name=begin.name, own_frame=kind not in ("", "assumption", "ignored"))

    def _nameless(self) -> Iterable[_Open]:
        """The innermost scopes that no environment holds open."""
        return takewhile(lambda each: not each.name, reversed(self._open))

    def _proof(self, title: Sequence[Unit], *, name: str = "", level: int = -1) -> None:
        discourse = self.discourse
        if self._open and self._open[-1].kind == "theorem" and self._open[-1].level >= 0:
            self._suspend()
        theorem = self._theorems.named(title)
        is_distant = theorem is not None and (
            theorem is not self._theorems.last or not self._unproved
        )
        if is_distant:
            self._give_up_proof()
        self._push("proof", name=name, level=level)
        if theorem is not None and is_distant:
            theorem.restore(discourse.frame)
        if self._unproved is not None:
            frame, goals = self._unproved
            discourse.frame, self._unproved = frame, None
            discourse.goals.pending += goals
        self._start_proof()

    def _start_proof(self) -> None:
        discourse = self.discourse
        claiming, discourse.last_claiming = discourse.last_claiming, None
        pending = discourse.goals.pending[self._open[-1].goals :]
        if claiming is not None and pending and claiming.outer is discourse.frame:
            alone = all(goal.frame.scope.parent is claiming.frame.scope for goal in pending)
            claiming.linger(discourse.frame, certain=alone)
        for goal in pending:
            goal.in_text = False
        discourse.frame.deriving = True

    def _pop(self) -> _Open:
        opened = self._open.pop()
        if opened.kind == "theorem":
            self._theorems.last = stated_in(self.discourse.frame, opened.outer)
            self._theorems.by_label.update(
                {opened.label: self._theorems.last} if opened.label else {}
            )
        return opened

    def _suspend(self) -> None:
        """Set a statement aside until its proof begins."""
        opened, discourse = self._pop(), self.discourse
        self._unproved = discourse.frame, discourse.goals.pending[opened.goals :]
        del discourse.goals.pending[opened.goals :]
        discourse.frame = opened.outer

    def _give_up_proof(self) -> None:
        if self._unproved is not None:
            for goal in self._unproved[1]:
                self.ledger.add(goal)
            self._unproved = None

    def _end(self, end: End, ahead: Sequence[Block]) -> None:
        names = [each.name for each in self._open]
        if end.name not in names:
            return
        while self._open[-1].name != end.name:
            self._close()
        opened = self._open[-1]
        if opened.kind in ("theorem", "exercise") and proof_follows(ahead):
            self._suspend()
        elif opened.kind == "exercise":
            opened.name, opened.level, opened.has_ended = "", 3, True
        else:
            self._close()

    def _close(self) -> None:
        opened, discourse = self._pop(), self.discourse
        inner = discourse.frame
        self._lead = ()
        if opened.kind == "list" and self._inside("theorem"):
            # A proof that is not divided in the same way may be relying on any of them.
            inner.weaken(self._theorems.is_of_an_item)
        if not opened.own_frame:
            return
        goals = discourse.goals.pending[opened.goals :]
        if opened.kind != "item" or opened.parts or not self._inside("theorem", "exercise"):
            discourse.goals.close(inner, opened.goals)
        elif goals:
            self._theorems.items.append(stated_in(inner, opened.outer, goals, opened.label))
        results = self.ledger.results
        if opened.kind in ("proof", "exercise", "theorem", "aside") or opened.parts:
            proved_goals = [result for result in results[opened.results :] if result.is_goal]
            if proved_goals or opened.kind != "proof":
                results[opened.results :] = proved_goals
        discourse.frame = opened.outer
        discourse.frame.memory.sentence = inner.memory.sentence
        if opened.kind in ("section", "part", "item", "definition") and not opened.parts:
            _carry_over(inner, opened, made_claims=bool(goals or self.ledger.steps[opened.steps :]))
            discourse.frame = inner
        elif opened.kind in ("theorem", "proof"):
            discourse.frame.deriving = True
        if opened.kind != "item":
            end_paragraph(discourse.frame)

    def _heading(self, heading: Heading) -> None:
        units = units_of(heading.title)
        kind = kind_of(heading)
        self._lead = ()
        if kind == "proof":
            self._proof(units, level=6)
            return
        if kind == "case" or (not kind and labels.case(units)):
            self._next_case()
            self._case(units)
            return
        if not kind:
            if labels.is_stage_of_induction(units):
                self._next_stage()
            end_paragraph(self.discourse.frame)
            self._lead = labels.announced(units)
            return
        level = min(heading.level, 3) if kind == "exercise" else heading.level
        while self._open and not self._open[-1].name and self._open[-1].level >= level:
            self._close()
        self._give_up_proof()
        self.ledger.self_contained = False
        self._push(kind, level=level)
        if kind != "part":
            self.discourse.frame.deriving = False

    def _read_label(self, sentence: Sentence) -> bool:
        """Act on a `Problem 2.` or a `Case 1:` in plain type. Gives whether all has been read."""
        units = sentence.units
        if label := labels.case(units):
            self._labelled_case(label, sentence)
            return True
        if self._inside("item") and labels.is_bare_case(units):
            self._labelled_case((), sentence)
            return True
        if label := labels.exercise(units):
            self._heading(Heading(3, (Word(label[0].text, sentence.place),), sentence.place))
            if rest := units[len(label) :]:
                self._sentence(replace(sentence, units=rest))
            return True
        if labels.is_stage_of_induction(units):
            self._next_stage()
        return False

    def _labelled_case(self, label: tuple[Unit, ...], sentence: Sentence) -> None:
        """What stands before a colon is the condition, and what follows is claimed under it."""
        self._next_case()
        units = sentence.units[len(label) :]
        colon = next((at for at, unit in enumerate(units) if unit.stem == ":"), len(units))
        label = label or units[:1]
        self._lead = [Move("assume", None, label)]
        if units[:colon]:
            self._sentence(replace(sentence, units=units[:colon]))
        if units[colon + 1 :]:
            self._lead = [Move("so", None, label)]
            self._sentence(replace(sentence, units=units[colon + 1 :]))

    def _next_case(self) -> None:
        end_case(self.discourse.frame, len(self.ledger.steps))
        self.discourse.frame.deriving = True

    def _next_stage(self) -> None:
        """The value that a base case gave its counter ends with it."""
        frame = self.discourse.frame
        frame.drop(lambda p: p.lifetime in ("case", "paragraph") and gives_a_value(p.fact.term))
        frame.deriving = True

    def _case(self, title: Sequence[Unit]) -> None:
        """The condition stands in the heading, or is the first thing after it."""
        condition = [
            u for u in title[len(labels.case(title)) or 1 :] if u.stem.isalpha() or not u.stem
        ]
        if any(unit.math for unit in condition):
            lead = [Move("assume", None, tuple(title[:1]))]
            self.discourse.read(Sentence(tuple(condition), "."), lead)
        else:
            self._lead = [Move("assume", None, tuple(title))]

    def _item(self, item: ListItem) -> None:
        if self._open and self._open[-1].kind in ("item", "part") and not self._open[-1].name:
            self._close()
        lead = self._open[-1].lead if self._open and self._open[-1].kind == "list" else ()
        name = "".join(piece.text for piece in item.label if isinstance(piece, Word))
        parts = self._open[-1].parts if self._open and self._open[-1].kind == "list" else ()
        proved = next((part for part in parts if part.label in ("", name) or not name), None)
        if proved is None:
            self._push("item").label = name
        else:
            self._open[-1].parts = [part for part in parts if part is not proved]
            self._prove_item(proved)
        self._lead = lead
        label = units_of(item.label)
        if label and label[0].stem == "case":
            self.discourse.frame.deriving = True
            self._case(label)

    def _prove_item(self, item: Stated) -> None:
        """The item has the hypotheses of its namesake in the theorem, and ends with its goals."""
        goals = self.discourse.goals
        goals.pending = [g for g in goals.pending if all(g is not own for own in item.goals)]
        self._push("item").parts = [item]
        goals.pending += item.goals
        defined = {v for p in item.premises if p.fact.kind == "definition" for v in p.subjects}
        for goal in item.goals:  # later items may use it of anything that meets its hypotheses
            goal.frame.arbitrary |= {s.var for s in item.symbols if s.meaning is None} - defined
        self.discourse.frame.drop(lambda p: not p.certain and self._theorems.is_of_an_item(p))
        item.restore(self.discourse.frame)

    def _lost(self, lost: Lost) -> None:
        frame = self.discourse.frame
        if all(each.about is not None or each.lifetime for each in frame.doubts):  # one is enough
            doubt(frame, Message(lost.place, lost.cause), None)

    def _directive(self, directive: Directive) -> None:
        if directive.verb == "skip":
            self._skipping = True
        elif directive.verb == "assume":
            self.ledger.asides.append(Aside(directive.place, "assume", directive.text))
            settle(self.discourse.frame, self.discourse.unread, units_of(directive.pieces))
            self.assume(directive.pieces)
        else:
            cause = f"unknown directive “{directive.verb}”"
            self.ledger.errors.append(Message(directive.place, cause, "write assume or skip"))


def _carry_over(frame: Frame, opened: _Open, *, made_claims: bool) -> None:
    """Notation outlives its section. What was assumed for the claims of one may not."""

    def own(premise: Premise) -> bool:
        return premise not in opened.outer.premises and premise.fact.kind != "definition"

    if opened.kind == "definition":
        frame.drop(lambda premise: own(premise) and not premise.subjects)
    elif not made_claims:
        return
    opening = (premise for premise in frame.premises if premise.steps_before <= opened.steps)
    frame.lapsed = [premise for premise in opening if own(premise) and premise.lifetime]
    frame.drop(
        lambda p: own(p) and p.lifetime and (opened.kind != "section" or p.lifetime != "assumption")
    )
    frame.weaken(lambda premise: own(premise) and premise.lifetime)
    frame.weaken(
        lambda p: p.supposed and gives_a_value(p.fact.term) and p not in opened.outer.premises
    )
    frame.make_guesses(own)
    frame.doubts = [d for d in frame.doubts if d in opened.outer.doubts or d.introduces]
    frame.absurd, frame.event = False, None
