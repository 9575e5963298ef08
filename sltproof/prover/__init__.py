"""The search for proofs. Nothing here is trusted: the kernel accepts or rejects each step."""

from sltproof.prover.attempt import Attempt, prove, prove_stage
from sltproof.prover.work import Lemma

__all__ = ["Attempt", "Lemma", "prove", "prove_stage"]
