"""The basic facts about one atom that every query receives: signs and ranges."""

from __future__ import annotations

from sltproof import kernel
from sltproof.kernel import Proof
from sltproof.prover.context import Context, Offers
from sltproof.prover.scalar.atom_facts import SCALAR_FACTS
from sltproof.prover.structure.atom_facts import STRUCTURE_FACTS
from sltproof.terms import REAL, Op, Term

_FACTS: dict[str, Offers] = {**SCALAR_FACTS, **STRUCTURE_FACTS}


def facts_of(context: Context, atom: Term) -> list[Proof]:
    if not isinstance(atom, Op) or atom.type != REAL:
        return []
    if not atom.free and (bounds := kernel.enclosure(atom, 24)):
        return kernel.split(bounds)
    found = _FACTS[atom.name](context, atom) if atom.name in _FACTS else ()
    return [part for proof in found if proof for part in kernel.split(proof)]
