"""Rules put together from the kernel's."""

from __future__ import annotations

from functools import lru_cache

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.terms import (
    IllTyped,
    Op,
    Operand,
    Term,
    Type,
    Var,
    as_term,
    fresh,
    is_op,
    lam,
    match_type,
    replace_sorts,
)
from sltproof.theory.axioms import AXIOMS
from sltproof.theory.build import TRUE, conjuncts, eq


@lru_cache(maxsize=1 << 12)
def instance(name: str, *operands: Operand) -> Proof:
    """The axiom `name` at the given values of its parameters, conditions and all."""
    sorts: dict[Type, Type] = {}
    pairs = list(zip(AXIOMS[name].variables, map(as_term, operands), strict=True))
    if not all(match_type(variable.type, value.type, sorts) for variable, value in pairs):
        raise IllTyped(f"the axiom {name} does not fit {operands}")
    values = {Var(v.name, replace_sorts(v.type, sorts)): value for v, value in pairs}
    return kernel.instantiate(kernel.axiom(name), values, sorts)


def conditions_of(implication: Proof) -> list[Term]:
    statement = implication.conclusion
    return conjuncts(statement.children[0]) if is_op(statement, "implies") else []


def applied(implication: Proof, *conditions: Proof) -> Proof:
    """The consequence, from proofs of exactly the conjuncts of the condition."""
    required = implication.conclusion.children[0]
    return kernel.modus_ponens(implication, kernel.regroup(required, *conditions))


def cut(proof: Proof, *lemmas: Proof) -> Proof:
    """`proof`, with each hypothesis that a lemma concludes replaced by that lemma's own."""
    for lemma in lemmas:
        if lemma.conclusion in proof.hypotheses:
            proof = kernel.modus_ponens(kernel.discharge(lemma.conclusion, proof), lemma)
    return proof


def undischarged(implication: Proof) -> Proof:
    """⊢ p ∧ q → r  gives  p, q ⊢ r"""
    return applied(implication, *map(kernel.assume, conditions_of(implication)))


def at(universal: Proof, value: Term) -> Proof:
    """⊢ ∀x ∈ S. p(x)  gives  a ∈ S ⊢ p(a)"""
    return undischarged(kernel.specialize(universal, value))


def spelled_out(proof: Proof) -> Proof:
    """⊢ a defined property  gives  ⊢ its definition"""
    assert isinstance(proof.conclusion, Op)
    return kernel.convert(kernel.definition(proof.conclusion), proof)


def congruent(function: Term, equation: Proof) -> Proof:
    """⊢ a = b  gives  ⊢ f(a) = f(b)"""
    return applied(instance("congruence", function, *equation.conclusion.children), equation)


def chained(first: Proof, middle: Term, second: Proof) -> Proof:
    """⊢ a = m,  ⊢ m = b  gives  ⊢ a = b"""
    start = kernel.other_side(first, middle)
    hole = fresh("x", middle.type, start)
    return kernel.convert(congruent(lam(hole, eq(start, hole)), second), first)


def as_true(equation: Proof) -> Proof:
    """⊢ p = true  gives  ⊢ p"""
    return kernel.convert(equation, kernel.regroup(TRUE))


def obtained(existence: Proof, witness: Var, proof: Proof) -> Proof:
    """⊢ ∃x ∈ S. p(x),  w ∈ S, p(w) ⊢ q  gives  ⊢ q"""
    domain, predicate = existence.conclusion.children
    each = kernel.generalize(witness, domain, kernel.discharge(predicate(witness), proof))
    return applied(instance("exists_elim", domain, predicate, proof.conclusion), existence, each)
