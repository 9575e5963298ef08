"""A point in a proof: its hypotheses, its normal forms, and the way in and out of binders."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from sltproof import kernel
from sltproof.kernel import Proof, Simplifier
from sltproof.prover import learning
from sltproof.prover.derived import applied, as_true, conditions_of, instance, obtained, spelled_out
from sltproof.prover.knowledge import Knowledge
from sltproof.prover.polys import Poly, read
from sltproof.prover.work import Work
from sltproof.terms import Op, Operand, Term, Type, Var, is_op
from sltproof.theory.build import TRUE, conjuncts, forall

T = TypeVar("T")
Prover = Callable[[Term], Proof | None]
Proofs = Iterator[Proof | None]  # the outcomes of several tries, made as they are asked for
Offers = Callable[["Context", Op], Proofs]  # what a rule has to say about one operator

_DEEPEST_CONDITION = 14


class Context:
    def __init__(self, work: Work, parent: Context | None = None, variable: Var | None = None):
        self.work, self.parent, self.variable = work, parent, variable
        self.depth: int = parent.depth + 1 if parent else 0
        self.known: Knowledge = parent.known.copy() if parent else Knowledge()
        self.sources: tuple[Proof, ...] = parent.sources if parent else ()
        self._shown: dict[Term, Proof] = {}
        self._pending: set[Term] = set()
        self.refresh()

    def refresh(self) -> None:
        """Forget failures and normal forms, which new facts may improve."""
        outer = (
            (self.variable, self.parent.simplifier)
            if self.variable is not None and self.parent
            else None
        )
        self.simplifier: Simplifier = Simplifier(self, outer)
        self._memory: dict[Any, Any] = {}

    def remember(self, key: Any, compute: Callable[[], T]) -> T:
        if key not in self._memory:
            self._memory[key] = compute()
        result: T = self._memory[key]
        return result

    def home(self, term: Term) -> Context:
        """The outermost context that knows all that this one does about `term`."""
        context = self
        while context.parent and context.variable is not None and context.variable not in term.free:
            context = context.parent
        return context

    def new_symbol(self, hint: str, type_: Type) -> Var:
        self.work.names += 1
        return Var(f"%n{self.work.names}:{hint}", type_)

    # Normal forms

    def normal(self, term: Term) -> Term:
        return kernel.other_side(self.simplifier.normalize(term), term)

    def poly(self, term: Term) -> Poly:
        return read(self.normal(term))

    def normalized(self, proof: Proof) -> Proof:
        return kernel.convert(self.simplifier.normalize(proof.conclusion), proof)

    def cleared(self, proof: Proof) -> Proof:
        """The same fact without denominators or positive factors."""
        return kernel.convert(self.simplifier.clear(proof.conclusion), proof)

    def in_normal_form(self, goal: Term, prove: Prover) -> Proof | None:
        """Prove `goal` by proving its normal form."""
        return _through(self.simplifier.normalize(goal), goal, prove)

    def in_cleared_form(self, goal: Term, prove: Prover) -> Proof | None:
        return _through(self.simplifier.clear(goal), goal, prove)

    def by_definition(self, goal: Op, prove: Prover) -> Proof | None:
        return _through(kernel.definition(goal), goal, prove)

    def restated(self, proof: Proof | None, goal: Term) -> Proof | None:
        """`goal`, from a proof of something that differs from it only in form."""
        if proof is None or proof.conclusion == goal:
            return proof
        found = self.normalized(proof)
        return self.in_normal_form(
            goal, lambda g: found if g == found.conclusion else self.work.decide(g, [found], 10)[0]
        )

    # Proving

    def show(self, condition: Term) -> Proof | None:
        """A quick attempt, meant for side conditions: signs, membership, finiteness."""
        home = self.home(condition)
        proof = self.known.facts.get(condition) or home._shown.get(condition)
        failure = ("failed", condition, self.work.hasty)
        if proof or condition in home._pending or failure in home._memory:
            return proof
        if self.work.nesting >= _DEEPEST_CONDITION:
            return None
        home._pending.add(condition)
        self.work.nesting += 1
        try:
            self.work.spend(0.1 + condition.size / 300)
            proof = home.in_normal_form(
                condition, lambda g: home.known.facts.get(g) or self.work.show(home, g)
            )
        finally:
            home._pending.discard(condition)
            self.work.nesting -= 1
        if proof:
            home._shown[condition] = proof
        else:
            home._memory[failure] = True
        return proof

    def prove(self, goal: Term, depth: int) -> Proof | None:
        """The full search, with tactics nested at most `depth` deep."""
        return self.work.search(self, goal, depth)

    def prover(self, depth: int) -> Prover:
        return lambda goal: self.prove(goal, depth)

    def satisfy(
        self, implication: Proof, prove: Prover | None = None, *have: Proof
    ) -> Proof | None:
        """The consequence of `implication`, if its conditions are in `have` or can be proved."""
        if not is_op(implication.conclusion, "implies"):
            return implication
        proofs = {proof.conclusion: proof for proof in have}
        for condition in conditions_of(implication):
            if condition not in proofs:
                if not (proof := (prove or self.show)(condition)):
                    return None
                proofs[condition] = proof
        return applied(implication, *(proofs[c] for c in conditions_of(implication)))

    def use(
        self, axiom: str, *values: Operand, by: Prover | None = None, have: Iterable[Proof] = ()
    ) -> Proof | None:
        """The conclusion of an axiom at `values`; its conditions go to `by`, or to `show`."""
        self.work.spend(0.15)
        return self.satisfy(instance(axiom, *values), by, *have)

    def at(self, universal: Proof, *values: Term) -> Proof | None:
        """Nested ∀ at `values`, if they can be shown to lie in its sets."""
        proof: Proof | None = universal
        for value in values:
            proof = proof and self.satisfy(kernel.specialize(proof, value))
        return proof

    # Inner contexts

    def enter(self, domain: Term, hint: str = "x") -> tuple[Var, Context]:
        """An arbitrary member of `domain`, and the context in which it is one."""

        def entered() -> tuple[Var, Context]:
            variable = Var(f"%d{self.depth}:{hint}", domain.type.domain)
            return variable, Context(self.work, self, variable)._assuming(domain(variable))

        return self.remember(("enter", domain), entered)

    def inside(self, binder: Term) -> tuple[Var, Context, Term]:
        """The variable, context and body of a sum, supremum or quantifier."""
        domain, function = binder.children
        variable, inner = self.enter(domain, getattr(function, "hint", "x"))
        return variable, inner, function(variable)

    def for_all(
        self, statement: Term, prove: Callable[[Context, Term], Proof | None]
    ) -> Proof | None:
        variable, inner, body = self.inside(statement)
        proof = prove(inner, body)
        return proof and kernel.generalize(variable, statement.children[0], proof)

    def throughout(self, domain: Term, claim: Callable[[Var], Term]) -> Term:
        """The statement that `claim` holds for every member of `domain`."""
        variable, _ = self.enter(domain)
        return forall(variable, domain, claim(variable))

    def given(self, condition: Term) -> Context:
        """This context with one more hypothesis. Older facts keep their form."""
        return self.remember(
            ("given", condition), lambda: Context(self.work, self)._assuming(condition)
        )

    def supposing(self, condition: Term, prove: Callable[[Context], Proof | None]) -> Proof | None:
        """Prove something under `condition`, which stays a hypothesis of the result.

        Dearer than `given`: older facts are simplified anew in its light.
        """
        unnamed = [source for source in self.sources if is_op(source.conclusion, "exists")]
        again = learning.affected(self, condition)
        supposed = [*map(kernel.assume, conjuncts(condition)), *unnamed]
        context = Context(self.work, self)
        context.sources = tuple(source for source in self.sources if source not in unnamed)
        return _with_witnesses(context, supposed, again, prove)

    def defining(self, definitions: Iterable[Term]) -> Context:
        """This context, in which some more symbols stand for their definitions."""
        context = Context(self.work, self)
        added = [*map(kernel.assume, definitions)]
        context.sources += tuple(added)
        learning.learn_all(context, added)
        return context

    def knowing(self, proofs: Iterable[Proof]) -> Context:
        """This context with some of its consequences at hand. Normal forms stay as they are."""
        context = Context(self.work, self)
        context.simplifier, context._shown = self.simplifier, dict(self._shown)
        for proof in proofs:
            context.sources += (proof,)
            learning.learn(context, proof, rewriting=False)
        return context

    def _assuming(self, condition: Term) -> Context:
        self.work.spend(0.2)
        for part in conjuncts(condition):
            self.sources += (kernel.assume(part),)
            learning.learn(self, self.sources[-1])
        self.refresh()
        return self

    # What the kernel's simplifier asks for

    def side_condition(self, condition: Term) -> Proof | None:
        """As `show`, with less effort for signs: they are asked for often, and mostly unknown."""
        saved, self.work.hasty = self.work.hasty, True
        try:
            return self.show(condition)
        finally:
            self.work.hasty = saved

    def rewrite(self, atom: Term) -> Proof | None:
        self.work.spend(0.05 + atom.size / 300)
        saved, self.work.hasty = self.work.hasty, False
        try:
            return self.work.rewrite(self, atom)
        finally:
            self.work.hasty = saved

    def simplifier_inside(self, domain: Term, hint: str) -> tuple[Var, Simplifier]:
        variable, inner = self.enter(domain, hint)
        return variable, inner.simplifier

    def simplifier_given(self, condition: Term) -> Simplifier:
        return self.given(condition).simplifier


def within(
    work: Work, sources: Sequence[Proof], prove: Callable[[Context], Proof | None], depth: int = 0
) -> Proof | None:
    """Run `prove` in a new context that knows `sources`, with a witness for each that says ∃."""
    context = Context(work)
    context.depth = depth
    return _with_witnesses(context, sources, [], prove)


def _with_witnesses(
    context: Context,
    sources: Sequence[Proof],
    again: Sequence[Proof],
    prove: Callable[[Context], Proof | None],
) -> Proof | None:
    witnesses, pending, count = [], list(sources), len(context.sources)
    while pending:
        for part in kernel.split(pending.pop(0)):
            statement = part.conclusion
            if is_op(statement, "nonempty", "bounded"):
                context.sources += (part,)
                pending.append(spelled_out(part))
            elif is_op(statement, "exists"):
                domain, predicate = statement.children
                witness = context.new_symbol(getattr(predicate, "hint", "x"), domain.type.domain)
                witnesses.append((part, witness))
                pending += map(kernel.assume, conjuncts(domain(witness) & predicate(witness)))
            else:
                context.sources += (part,)
    learning.learn_all(context, [*context.sources[count:], *again])
    proof = prove(context)
    for existence, witness in reversed(witnesses):
        if proof and any(witness in hypothesis.free for hypothesis in proof.hypotheses):
            proof = obtained(existence, witness, proof)
    return proof


def _through(equation: Proof, goal: Term, prove: Prover) -> Proof | None:
    other = kernel.other_side(equation, goal)
    if other == TRUE:
        return as_true(equation)
    proof = prove(other)
    return proof and kernel.convert(equation, proof)
