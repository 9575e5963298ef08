"""Signs of sums, expectations and suprema, from the signs of what is inside."""

from __future__ import annotations

from sltproof.prover.context import Context, Offers, Proofs
from sltproof.prover.instances import some_member
from sltproof.prover.structure.averages import Average
from sltproof.terms import Op, is_op
from sltproof.theory.signatures import op


def _average(context: Context, atom: Op) -> Proofs:
    average = Average.at_root(atom)
    assert average
    variable, inner = average.enter(context)
    body = atom.args[atom.name == "sum"](variable)
    sign = inner.show(body >= 0)
    if sign:
        yield average.lift(context, inner.show(body > 0) or sign)
    if is_op(body, "indicator") and (ceiling := inner.show(1 - body >= 0)):
        lifted = average.lift(context, ceiling)
        yield lifted and context.normalized(lifted)


def _supremum(context: Context, atom: Op) -> Proofs:
    domain, function = atom.args
    _, inner, body = context.inside(atom)
    if inner.show(body <= 0):
        yield context.use("sup_le", domain, function, 0)
    elif inner.show(body >= 0) and (member := some_member(context, domain)) is not None:
        relation = "lt" if context.show(function(member) > 0) else "le"
        sign = context.show(op(relation, 0, function(member)))
        if sign and (above := context.use("le_sup", domain, function, member)):
            yield context.work.decide(op(relation, 0, atom), [above, sign], 2)[0]


def _product(context: Context, atom: Op) -> Proofs:
    domain, function = atom.args
    yield context.use("product_increasing", domain, function, function)


STRUCTURE_FACTS: dict[str, Offers] = {
    "sum": _average,
    "expect": _average,
    "conditional": _average,
    "sup": _supremum,
    "prod": _product,
}
