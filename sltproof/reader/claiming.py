"""The assertions that a clause makes: one for each link of a chain."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from sltproof.reader import formulas
from sltproof.reader.assembly import Assertion, Ledger
from sltproof.reader.assuming import Assumption
from sltproof.reader.binders import Layer, folded, layers_of
from sltproof.reader.cases import excludes
from sltproof.reader.caution import carried_along
from sltproof.reader.context import Frame, Lifetime, Premise
from sltproof.reader.doubts import doubt, letters_named, new_letters, not_understood
from sltproof.reader.formulas.readings import Index
from sltproof.reader.formulas.symbols import OMEGA, Scope, Symbol
from sltproof.reader.formulas.syntax import (
    Node,
    Unreadable,
    is_a,
    is_demanded,
    letters,
    links,
)
from sltproof.reader.notions.binding import completed, says_what_number
from sltproof.reader.notions.defining import unfolded
from sltproof.reader.notions.interpreter import FAILURES, Findings, Interpreter, cause_of
from sltproof.reader.notions.mentions import relation
from sltproof.reader.notions.things import Kind, NotUnderstood, Said
from sltproof.reader.prose.constants import dependence
from sltproof.reader.prose.meaning import Has, Math, argument_of, names_of, saying
from sltproof.reader.prose.parts import Part
from sltproof.reader.prose.reach import CHANCES
from sltproof.reader.prose.sentences import text_of, units_of
from sltproof.reader.steps import Aside, Fact, Message, Place
from sltproof.reader.tex.items import Mark, Note, Piece
from sltproof.reader.varying import takes_a_mean
from sltproof.terms import BOOL, REAL, Term, Var, is_op, substitute
from sltproof.theory.build import ONE, REALS, all_of, conjuncts, exists, implies, universe
from sltproof.theory.sets import extent

_ARROWS = ("⇒", "⇔", "⇐")


class Claiming:
    """One asserted clause, read in a frame of its own that holds its quantifiers."""

    def __init__(self, ledger: Ledger, frame: Frame, part: Part, on_event: Term | None) -> None:
        self.ledger, self.outer, self.part = ledger, frame, part
        self.frame = frame.child()
        self.layers: list[Layer] = []  # the binders that stay inside the claim
        self.opened: list[Layer] = []  # and those that become its hypotheses
        self.findings = Findings()
        self.witnesses: frozenset[Var] = frozenset()  # of `there is`
        self.together: list[Said] = []  # the links so far that hold on one event, or of one witness
        self.antecedent: Said | None = None  # what stands before its first arrow
        self.is_one_way = False  # whether none of its arrows is a `⇔`
        self.on_event = on_event  # the event that it is claimed on, if it follows a likely one

    def assertions(self) -> Iterator[Assertion]:
        math = self.part.formula or _as_equation(self.part)
        if not self.together:
            self._bind()
        if math is None:
            yield self._in_words()
        elif math.node.kind == "chain":
            yield from self._chain(math.node, math)
        elif math.relations or math.node.kind == "error":
            yield self._link(math.node, math)
        else:
            self.ledger.asides.append(
                Aside(math.node.place, "expression", text_of(self.part.units))
            )

    def shares_witnesses(self, part: Part) -> bool:
        """Whether `part` says more of what this clause claims to exist."""
        return self._has_witnesses and bool(self.together) and part.binders == self.part.binders

    @property
    def _has_witnesses(self) -> bool:
        return any(layer.word == "some" for layer in self.layers)

    def existence(self, parts: Sequence[Part]) -> Assertion | None:
        """`There is c such that …`, whose clauses are `parts`. None unless all is understood."""
        self._bind()
        trial, witnesses = self.frame.child(), list[Var]()
        for part in parts:
            own = replace(part, binders=[b for b in part.binders if b not in self.part.binders])
            made = Assumption(Ledger(), trial, own, "new" if witnesses else "anew").make()
            witnesses += [symbol.var for symbol in made.declared if symbol.meaning is None]
        stated = [p for p in trial.premises if p not in self.frame.premises and p.certain]
        is_whole = all(p.trust == "all" for p in parts) and len(trial.doubts) <= len(
            self.frame.doubts
        )
        if not (witnesses and stated and is_whole) or trial.universal != self.frame.universal:
            return None
        self.witnesses, claim = (
            frozenset(witnesses),
            all_of(premise.fact.term for premise in stated),
        )
        for witness in reversed(witnesses):
            claim = exists(witness, universe(witness.type), claim)
        claim = folded(self.layers, [Said(claim)], self.frame.scope)
        shown = [math for part in parts for math in part.names if math.display]
        place = shown[0].node.place if shown else parts[0].place
        frame, others = self._frame_for(claim, ()), self._with_more_witnesses(claim)
        return Assertion(place, bool(shown), frame, claim, others=others)

    def _with_more_witnesses(self, claim: Term) -> list[Term]:
        """After `there is k`, a letter that was never introduced may be said to exist too."""
        new = {v for v in claim.free if self.frame.scope.symbol_of(v) is None}
        new -= self.frame.declared_at.keys()
        for variable in sorted(new, key=str):
            claim = exists(variable, universe(variable.type), claim)
        return [claim] if new else []

    def obtain(self, assertion: Assertion, frame: Frame) -> None:
        """After `for some c, …`, the text goes on with such a `c`."""
        claim, now = assertion.claim, len(self.ledger.steps)
        if claim is None or self.opened or not self.layers or self.layers[0].word != "some":
            return
        said = all_of(each.term for each in self.together)
        witnesses = [index.variable for index in self.layers[0].variables(said, self.frame.scope)]
        own = frozenset(witnesses)
        for variable in witnesses:
            symbol = self.frame.scope.symbol_of(variable) or Symbol(variable.name, variable.type)
            if not is_op(claim, "exists"):
                return
            frame.declared_at[frame.scope.update(replace(symbol, role="")).var] = now
            domain, body = (side(variable) for side in claim.children)
            claim = body
            stated = conjuncts(domain if is_op(body, "exists") else all_of([domain, body]))
            frame.premises += [
                Premise(Fact(t, assertion.place, "convention"), own, conservative=True)
                for t in stated
            ]

    def _bind(self) -> None:
        for binder in self.part.binders:
            try:
                if (binder.is_gap or binder.trust != "all") and binder.force != "vaguely":
                    doubt(self.frame, not_understood(binder.units), None)
                inside = any(layer.word in CHANCES for layer in self.layers)
                layers = list(layers_of([binder], self.frame, self.findings, in_a_chance=inside))
            except FAILURES as error:
                doubt(self.frame, not_understood(binder.units, cause_of(error)), None)
                continue
            for layer in layers:
                random = any(OMEGA in said.term.free for said in layer.conditions) or any(
                    OMEGA in index.domain.free for index in layer.indices
                )
                if layer.word == "some" and _are_constants(binder, self.part, self.outer):
                    self.frame.universal |= {index.variable for index in layer.indices}
                    self.frame.policy = dependence(binder.value) or self.frame.policy
                elif binder.trust == "nothing" and layer.word not in CHANCES:
                    continue
                elif self.layers or random or layer.word not in ("every", "if"):
                    outside = layer.word == "every" and any(
                        index.variable in inner.chance.free
                        for index in layer.indices
                        for inner in self.layers
                    )
                    (self.opened if outside else self.layers).append(layer)
                else:
                    self.opened.append(layer)
        for layer in self.opened:
            self._end_rivals(layer)
            for variable, _ in layer.indices:
                self.frame.arbitrary.add(variable)
                self.frame.declared_at[variable] = len(self.ledger.steps)
            for said in layer.conditions:
                self._grant(self.frame, said.closed, "hypothesis")
        if any(says_what_number(binder.value) for binder in self.part.binders):
            self.frame.typed |= {index.variable for layer in self.opened for index in layer.indices}

    def _end_rivals(self, layer: Layer) -> None:
        """`When u < 0` ends what was only guessed to go on from `when u = 0`."""
        stated = [part for said in layer.conditions for part in conjuncts(said.closed)]
        for frame in (self.outer, self.frame):
            frame.drop(
                lambda p: (
                    p.fact.kind == "convention"
                    and any(excludes(p.fact.term, term) for term in stated)
                )
            )

    def _grant(self, frame: Frame, term: Term, kind: Kind, *subjects: Index) -> None:
        place = (self.part.binders or [self.part])[0].units[0].place
        own = frozenset(index.variable for index in subjects)
        frame.premises += [Premise(Fact(part, place, kind), own) for part in conjuncts(term)]

    def _frame_for(self, body: Term, loose: Sequence[Index]) -> Frame:
        """The frame of one link, in which each letter that is left free has its range."""
        frame = self.frame.child()
        frame.weaken(lambda premise: premise.pointwise and takes_a_mean(body))
        ranges = [index for layer in self.opened for index in layer.variables(body, frame.scope)]
        for index in ranges:
            self._grant(frame, index.domain(index.variable), "hypothesis", index)
        for index in loose:
            if index.variable in body.free and all(index.variable != i.variable for i in ranges):
                self._grant(frame, index.domain(index.variable), "convention", index)
                ranges.append(index)
        bounded = {v for premise in frame.premises for v in premise.constrains}
        for variable in sorted((body.free & frame.arbitrary) - bounded - frame.typed, key=str):
            if variable.type == REAL and variable.hint in "ijkt":  # as after `fix i`
                index = completed(Index(variable, REALS), body, frame.scope)
                self._grant(frame, index.domain(variable), "convention", index)
        for variable, _ in ranges:
            frame.arbitrary.add(variable)
            frame.declared_at.setdefault(variable, len(self.ledger.steps))
        return frame

    def _in_words(self) -> Assertion:
        place = next((u.place for u in self.part.units if u.math), self.part.units[0].place)
        reader = Interpreter(self.frame.scope, self.frame.memory)
        try:
            stated = reader.whole(self.part.value)
            claim = folded(self.layers, [*self.together, *stated], self.frame.scope)
        except FAILURES as error:
            return Assertion(
                place, False, self.frame, failure=not_understood(self.part.units, cause_of(error))
            )
        self.together += stated if self._has_witnesses else []
        if is_op(claim, "eq") and claim.children[0].type == BOOL:
            self.antecedent = Said(claim.children[0])
        frame = self._frame_for(claim, ())
        subjects = self.part.value.subjects if isinstance(self.part.value, Has) else ()
        if len(subjects) == 1 and subjects[0].names and not self.part.binders:
            self.outer.memory.remember((), reader.referents(subjects[0]))
        return Assertion(place, False, frame, claim, readings=reader.findings.readings)

    def _chain(self, chain: Node, math: Math) -> Iterator[Assertion]:
        signs = [part.text for part in chain.children[1::2]]
        if not set(signs) & set(_ARROWS):
            memory = self.outer.memory
            if chain.children[0].kind == "empty" and memory.last_side is not None:
                chain = chain._replace(children=(memory.last_side, *chain.children[1:]))
            rough = None
            for link in links(chain):
                if is_demanded(link):
                    self._set_aside(link)
                elif not self._defined(link):
                    yield replace(self._link(link, math), unsure=rough or _congruence(link))
                if (sign := link.children[1].text) in ("≈", "→"):
                    cause = f"after {sign}, the rest of the chain may be approximate too"
                    rough = Message(link.place, cause, "start a new display for what is exact")
            memory.last_side = chain.children[-1] if math.display else memory.last_side
            return
        self._note_antecedent(chain)
        for link in links(chain):
            before, arrow, after = link.children
            if arrow.text == "⇐":
                before, after = after, before
            if before.kind == "empty":
                yield from self._chain(after, math) if after.kind == "chain" else ()
            elif arrow.text != "⇐" and _solves(before, after, self.frame.scope):
                yield from self._solution(
                    before, after, math, link.children[0] is chain.children[0]
                )
            elif arrow.text == "⇔" or after.kind != "chain":
                yield self._link(link._replace(place=_first_sign(after, arrow)), math)
            else:
                if link.children[0] is chain.children[0] and len(links(before)) > 1:
                    yield from self._premise_links(before, math)
                yield from (self._link(step, math, before) for step in links(after))

    def _note_antecedent(self, chain: Node) -> None:
        first = chain.children[-1 if chain.children[1].text == "⇐" else 0]
        with suppress(Unreadable, *FAILURES):  # the arrow's own step reports it
            term = self._rebound(formulas.elaborate(first, self.frame.scope).term)
            if term.type == BOOL and not self.layers:
                self.antecedent = Said(term)
                self.is_one_way = all(sign.text != "⇔" for sign in chain.children[1::2])

    def _solution(self, equation: Node, root: Node, math: Math, opens: bool) -> Iterator[Assertion]:
        """`f′(λ) = … = 0 ⇒ λ* = c` claims that the last equation gives λ = c, and names c."""
        *steps, last = links(equation)
        yield from (self._link(step, math) for step in steps if opens)
        name, sign, value = links(root)[0].children
        plain = name._replace(text=name.text.rstrip("*"))
        yield self._link(relation(plain, "=", value)._replace(place=sign.place), math, last)
        self._defined(relation(name, "≔", value))
        yield from (self._link(step, math) for step in links(root)[1:])

    def _premise_links(self, chain: Node, math: Math) -> Iterator[Assertion]:
        """A whole derivation before an arrow is most likely asserted too."""
        for link in links(chain):
            if is_demanded(link):
                self._set_aside(link)
            else:
                unsure = Message(link.place, "this may be only the premise of the arrow after it")
                yield replace(self._link(link, math), unsure=unsure)

    def _set_aside(self, demand: Node) -> None:
        """It is no claim, but nothing may be refuted that holds once it is met."""
        part = replace(self.part, value=saying(Math(demand)), trust="all", force="want")
        Assumption(self.ledger, self.outer, part, certain=False).make()

    def _defined(self, link: Node) -> bool:
        """Make a definition of a link such as `… =: c`, if it is one."""
        left, sign, *_, right = link.children
        if sign.text != "≔":
            return False
        if not formulas.is_definable(left, self.outer.scope):
            left, right = (
                (right, left) if formulas.is_definable(right, self.outer.scope) else (left, right)
            )
        part = replace(
            self.part, value=saying(Math(relation(left, "≔", right))), binders=[], trust="all"
        )
        for frame in (self.outer, self.frame):
            ledger = self.ledger if frame is self.outer else Ledger()
            Assumption(ledger, frame, part, defining=True).make()
        return True

    def _link(self, link: Node, math: Math, premise: Node | None = None) -> Assertion:
        assertion = Assertion(link.place, math.display, self.frame, reason=_reason(link, math))
        try:
            readings = [
                formulas.elaborate(node, self.frame.scope) for node in (link, premise) if node
            ]
            reading, *premises = readings
            if any(each.term.type != BOOL for each in readings):
                raise Unreadable(link.place, "this states nothing")
            claims = [
                self._claim(self._rebound(term), [self._rebound(p.term) for p in premises])
                for term in (reading.term, *reading.others)
            ]
        except Unreadable as error:
            return replace(assertion, failure=error.message)
        except FAILURES as error:
            return replace(assertion, failure=Message(link.place, cause_of(error)))
        if reading.is_random and any(layer.word in CHANCES for layer in self.layers):
            self.together.append(Said(self._rebound(reading.term)))
        elif self._has_witnesses:
            given = all_of(self._rebound(each.term) for each in premises)
            self.together.append(Said(implies(given, self._rebound(reading.term)), reading.loose))
        claims += self._with_more_witnesses(claims[0]) if self._has_witnesses else []
        guesses = []
        if reading.is_random and self.outer.event is not None and not self.together:
            if self.on_event is None:
                claims.append(
                    folded(
                        self.layers,
                        [Said(implies(self.outer.event, reading.term))],
                        self.frame.scope,
                    )
                )
            else:
                guesses.append("this is claimed on the event of the last high-probability bound")
        bare = {name for layer in self.opened for name in layer.bare}
        loose = [index for each in readings for index in each.loose]
        frame = self._frame_for(claims[0], loose)
        if self.part.force in ("recall", "since"):  # a lemma holds whatever its own letters are
            own = {
                s.var for s in reading.undeclared if s.var.type == REAL
            } - frame.declared_at.keys()
            frame.arbitrary |= own & carried_along(claims[0])
        return replace(
            assertion,
            frame=frame,
            claim=claims[0],
            others=claims[1:],
            readings=[*readings, *self.findings.readings],
            guesses=guesses,
            quantified=frozenset(v for v in claims[0].free if v.name in bare and v.type == REAL),
        )

    def _rebound(self, term: Term) -> Term:
        """Under `for every I`, what was defined for one `I` is meant of that one."""
        for variable, _ in (i for layer in (*self.opened, *self.layers) for i in layer.indices):
            outer = self.outer.scope.find(variable.hint)
            if outer and outer.var != variable and outer.var.type == variable.type:
                opened = unfolded(term, {outer.var}, self.outer.scope)
                if opened is None:
                    raise NotUnderstood(f"a symbol here was defined for another {variable.hint}")
                term = substitute(opened, {outer.var: variable})
        return term

    def _claim(self, term: Term, premises: Sequence[Term]) -> Term:
        random = OMEGA in term.free
        given = [p if random else Said(p).closed for p in premises]
        if random and self.on_event is not None:
            given.append(self.on_event)
        body = Said(implies(all_of(given), term))
        if not any(layer.word in CHANCES for layer in self.layers):
            return folded(self.layers, [*self.together, body], self.frame.scope)
        if not random:
            return folded(
                [layer for layer in self.layers if layer.word not in CHANCES],
                [body],
                self.frame.scope,
            )
        return folded(self.layers, [*self.together, body], self.frame.scope)

    def linger(self, frame: Frame, *, certain: bool) -> None:
        """The letters and conditions of a sentence are often still meant in the next."""
        place, now = self.part.place, len(self.ledger.steps)
        lifetime: Lifetime = "assumption" if certain else "paragraph"

        def hold(term: Term, *, surely: bool, is_antecedent: bool = False) -> None:
            premise = Premise(Fact(term, place, "hypothesis"), lifetime=lifetime, steps_before=now)
            frame.premises.append(replace(premise, certain=surely, is_antecedent=is_antecedent))

        for layer in self.opened:
            for variable, domain in layer.indices:
                symbol = self.frame.scope.symbol_of(variable)
                is_index = variable.hint in "ijklst" and (
                    extent(domain).integer or not extent(domain).lower
                )
                namesakes = frame.scope.named(symbol.name) if symbol else []
                if symbol and (certain or not (is_index or namesakes)):
                    frame.keep(symbol, domain, place, "hypothesis" if certain else "convention")
                    frame.typed |= self.frame.typed & {variable}
                elif namesakes and not is_index and namesakes[0].var.type == variable.type:
                    for term in conjuncts(domain(namesakes[0].var)):
                        hold(term, surely=False)
            for said in layer.conditions:
                hold(said.closed, surely=certain, is_antecedent=layer.word == "if")
        if (first := self.antecedent) is not None:
            is_plain = self.is_one_way and OMEGA not in first.term.free
            hold(first.closed, surely=certain and is_plain, is_antecedent=True)
        frame.doubts = self.frame.doubts if certain else frame.doubts
        frame.universal |= self.frame.universal
        frame.policy = self.frame.policy

    def event(self) -> Term | None:
        """What holds with high probability, if that is what the clause claims."""
        chances = [
            at for at, layer in enumerate(self.layers) if layer.word in ("likely", "unlikely")
        ]
        if not chances or not self.together:
            return None
        inside = [Layer("likely", chance=ONE), *self.layers[chances[0] + 1 :]]
        return folded(inside, self.together, self.frame.scope).children[0].children[0](OMEGA)


def _as_equation(part: Part) -> Math | None:
    """`f(t) is t` says what `f(t) = t` does, in which the one side shows what the other is."""
    if len(part.names) != 1 or part.names[0].relations or part.value.subjects[0].qualities:
        return None
    (left,), predicates = part.names, part.value.predicates
    right = next(iter(argument_of(predicates, "eq")), None)
    if (
        not isinstance(right, Math)
        or right.relations
        or names_of(predicates) - {"verb", "main", "eq"}
    ):
        return None
    return Math(relation(left.node, "=", right.node))


def _solves(equation: Node, root: Node, scope: Scope) -> bool:
    if equation.kind != "chain" or root.kind != "chain" or equation.children[-2].text != "=":
        return False
    name, sign = root.children[:2]
    is_starred = name.kind == "name" and name.text.endswith("*") and not scope.named(name.text)
    return is_starred and sign.text == "=" and name.text.rstrip("*") in letters(equation)


def _congruence(link: Node) -> Message | None:
    """`a = b mod n` may compare both remainders, and not only take that of b."""
    if [is_a(side, "infix", "mod") for side in link.children[::2]] != [False, True]:
        return None
    return Message(link.place, "this may be a congruence", "write \\bmod on both sides")


def _first_sign(statement: Node, arrow: Node) -> Place:
    return statement.children[1].place if statement.kind == "chain" else arrow.place


def _reason(link: Node, math: Math) -> str:
    notes = (note for note in math.notes if note.relation == link.place and note.kind != "label")
    return "; ".join(filter(None, (text_of(units_of(_worded(note))) for note in notes)))


def _worded(note: Note) -> list[Piece]:
    return [piece for piece in note.pieces if not isinstance(piece, Mark)]


def _are_constants(binder: Part, claim: Part, frame: Frame) -> bool:
    """A plain `there is c` may depend on whatever was fixed before it."""
    names = letters_named(binder.units[:3])
    is_open = letters_named(claim.units) == new_letters(claim.units, frame)
    is_lettered = names and names <= {"C", "c", "C'", "K"} and is_open
    return bool(is_lettered or binder.words & {"constant", "universal"})
