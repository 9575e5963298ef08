"""What verifying a theorem finds, as plain data."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from sltproof.models import Counterexample

Status = Literal["proved", "partial", "cited", "definition"]


@dataclass(frozen=True)
class Checked:
    """`proved`: every claim has a kernel proof. `partial`: a proof has `gaps`.
    `cited`: some claim is taken from the literature, and no proof has a gap."""

    status: Status
    uses: tuple[str, ...] = ()  # the theorems that the kernel's proofs rest on directly
    axioms: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    declared: tuple[str, ...] = ()  # the theorems that an unproved part is said to rest on


@dataclass(frozen=True)
class Attack:
    """A variant of a statement that should be false, and the counterexample if one was found."""

    claim: str  # the name of the claim that was changed; empty for a wrong version
    kind: str  # "direction", "hypothesis", "constant", "wrong version" or "statement"
    description: str
    counterexample: Counterexample | None


@dataclass(frozen=True)
class Searched:
    """What the refuter made of a theorem's claims, their mutants and its wrong versions."""

    models: int = 0  # that met the hypotheses of a claim and were not trivial
    faults: tuple[str, ...] = ()
    refutations: tuple[Attack, ...] = ()  # one for each mutant
    wrong_versions: tuple[Attack, ...] = ()
    false_claims: tuple[Attack, ...] = ()  # each of them is a fault too

    @property
    def mutants(self) -> int:
        return len(self.refutations)

    @property
    def mutants_refuted(self) -> int:
        return sum(attack.counterexample is not None for attack in self.refutations)

    @property
    def needed_hypotheses(self) -> list[Attack]:
        """A refuted mutant for each hypothesis dropped, once even if several claims share it."""
        first: dict[str, Attack] = {}
        for attack in self.refutations:
            if attack.kind == "hypothesis" and attack.counterexample is not None:
                first.setdefault(attack.description, attack)
        return list(first.values())


@dataclass(frozen=True)
class Verified:
    id: str
    title: str
    checked: Checked  # with the gaps of what it rests on
    searched: Searched
