"""From genes to models that meet as many conditions as possible by construction.

The same code runs on floats for the search and on exact numbers for a candidate.
"""

from __future__ import annotations

from functools import reduce

import numpy as np

from sltproof.models.arithmetic import Arithmetic
from sltproof.models.listing import listing, without_repeats
from sltproof.models.model import Model
from sltproof.models.syntax import shape_of
from sltproof.models.values import Array, Unsupported, along, axis, truth
from sltproof.refuter.chance import Source
from sltproof.refuter.choosing import Chooser
from sltproof.refuter.genes import Genes
from sltproof.refuter.layout import Layout
from sltproof.refuter.ranges import Range
from sltproof.refuter.repairing import Sheet, if_possible
from sltproof.terms import BOOL, OUTCOME, REAL, Var


class Builder:
    def __init__(self, layout: Layout, genes: Genes, arithmetic: Arithmetic) -> None:
        self.layout, self.arithmetic, self.batch = layout, arithmetic, genes.batch
        self.model = Model(arithmetic, layout.plan.draft, layout.sorts, layout.longest)
        self.chooser = Chooser(layout, genes, self.model)
        self._supports: dict[Source, Array] = {}
        self._masses: dict[Source, Array] = {}

    def build(self) -> Model:
        for place, symbol in enumerate(self.layout.plan.order):
            if place == self.layout.plan.before_chance and self.layout.factors:
                self._weigh()
            self._choose(symbol)
        return self.model

    def _weigh(self) -> None:
        arithmetic, shares = self.arithmetic, []
        for factor, digits in zip(self.layout.factors, self.layout.digits, strict=True):
            masses = arithmetic.from_floats(np.ones((factor.atoms, 1, 1)))
            if factor.source is not None:
                masses = self._masses_of(factor.source)[: factor.atoms]
            masses = masses[:, min(factor.place, masses.shape[1] - 1)]
            shares.append(arithmetic.divide(masses, arithmetic.total(masses))[digits])
        self.model.weigh(reduce(arithmetic.mul, shares))

    def _masses_of(self, source: Source) -> Array:
        """By atom, index and model; not yet normalised."""
        if source not in self._masses:
            masses = if_possible(self._masses_by_law, source) if source.law else None
            if masses is None and source.original is not None:
                masses = self._masses_of(source.original)
            elif masses is None:
                atoms = [f.atoms for f in self.layout.factors if f.source is source] or [2]
                shape = (1 if source.alike else len(atoms), max(atoms))
                positive = self.chooser.between(0, np.inf, strict=True)
                masses = self.chooser.numbers((source, "weights"), shape, positive).swapaxes(0, 1)
            self._masses[source] = masses
        return self._masses[source]

    def _masses_by_law(self, source: Source) -> Array:
        assert source.law is not None
        model, symbol = self.model, source.symbols[0]
        environment = {}
        if source.indexed:
            index, indices = self.layout.plan.known[symbol].general[0], self.layout.axes[symbol][0]
            environment[index.name] = indices.sample(model, axis(indices.size, 1))
        type_, atoms = source.law.support.type.domain, self.layout.atoms[source]
        support = listing(model, type_, model.value(source.law.support, environment))
        places = axis(atoms, 2)
        values, member = without_repeats(model, type_, support).at(places % support.size)
        member = np.where(places < support.size, member, -1)
        self._supports[source] = along(values, atoms, 2)
        masses = model.value(source.law.mass, environment).call(values)
        masses = self.arithmetic.blend(member, masses, self.arithmetic.zero)
        negative = self.arithmetic.compare("lt", masses, self.arithmetic.zero)
        return along(self.arithmetic.blend(negative, self.arithmetic.undefined, masses), atoms, 2)

    def _choose(self, symbol: Var) -> None:
        layout, chance = self.layout, self.layout.plan.chance
        sheet = Sheet(self.model, layout.plan.known[symbol], layout.axes[symbol], self.batch)
        source = chance.source_of(symbol)
        if symbol in chance.histories:
            sheet.write(layout.past_at(symbol)[..., None])
        elif source is not None and source in self._supports:
            values = self._supports[source].swapaxes(0, 1)
            sheet.write(self._spread(symbol, values if source.indexed else values[0]))
        elif source is not None and source.original is not None:
            sheet.write(self._copied(symbol, source, source.original))
        else:
            sheet.is_tied = source is not None and source.alike
            self._fill(sheet)

    def _cells(self, symbol: Var) -> Array | None:
        """For each index and outcome, the cell of the genes that the symbol reads."""
        chance = self.layout.plan.chance
        if (source := chance.source_of(symbol)) is not None:
            return self.layout.atom_at(source)
        return self.layout.past_at(symbol) if symbol in chance.adapted else None

    def _spread(self, symbol: Var, by_cell: Array) -> Array:
        """From an entry for each cell to one for each outcome."""
        cells, where = self._cells(symbol), _outcome_place(symbol)
        if cells is None or where == 0:
            return by_cell if cells is None else by_cell[cells[0]]
        index = cells.reshape(
            len(cells), *(1,) * (where - 1), -1, *(1,) * (by_cell.ndim - where - 1)
        )
        return np.take_along_axis(by_cell, index, axis=where)

    def _copied(self, symbol: Var, source: Source, original: Source) -> Array:
        like = original.symbols[source.symbols.index(symbol)]
        mine, theirs = (
            self.layout.axes[each][_outcome_place(each) + 1 :] for each in (symbol, like)
        )
        if mine != theirs or max(map(_outcome_place, (symbol, like))) > 1:
            raise Unsupported("two variables with one law are used in different ways")
        if like not in self.model.tables:
            self._choose(like)
        data, cells = self.model.tables[like].data, self.layout.atom_at(original)
        data = data if original.indexed else data[None]
        atoms = np.arange(self.layout.atoms[original])[:, None]
        count = len(self.layout.reads[source])
        rows = [min(k, len(cells) - 1) for k in range(count)]
        by_cell = np.array([data[k][(cells[k] == atoms).argmax(axis=1)] for k in rows])
        return self._spread(symbol, by_cell if source.indexed else by_cell[0])

    def _fill(self, sheet: Sheet) -> None:
        symbol = sheet.known.symbol
        shape, cells = list(sheet.shape[:-1]), self._cells(symbol)
        if cells is not None:
            shape[_outcome_place(symbol)] = int(cells.max()) + 1
        if sheet.is_tied and _outcome_place(symbol):
            shape[0] = 1
        if sheet.result != REAL:
            self._fill_with_elements(sheet, tuple(shape))
        elif sheet.known.in_sequence:
            sheet.write(self.arithmetic.zero)
            for sheet.row in range(shape[0]):
                self._fill_with_numbers(sheet, tuple(shape))
        else:
            self._fill_with_numbers(sheet, tuple(shape))

    def _fill_with_elements(self, sheet: Sheet, shape: tuple[int, ...]) -> None:
        symbol, is_truth = sheet.known.symbol, sheet.result == BOOL
        choices = self.chooser.between(0, 1 if is_truth else self.model.size_of(sheet.result) - 1)
        drawn = self.arithmetic.floats(self.chooser.numbers(symbol, shape, choices, whole=True))
        sheet.write(self._spread(symbol, truth(drawn > 0) if is_truth else drawn.astype(np.intp)))
        sheet.rewrite()

    def _fill_with_numbers(self, sheet: Sheet, shape: tuple[int, ...]) -> None:
        symbol, whole, row = sheet.known.symbol, sheet.known.integer, sheet.row
        allowed = self._capped(symbol, sheet.allowed())
        within = allowed.reduced((*shape, self.batch))
        if row is None:
            entries = self.chooser.numbers(symbol, shape, within, whole=whole)
        else:
            one_row = (1, *shape[1:])
            entries = self.chooser.numbers((symbol, row), one_row, within.row(row), whole=whole)

        def tilt(k: int) -> Array:
            key, directions = (symbol, k, "tilt"), self.chooser.between(-1, 1)
            return self._spread(symbol, self.chooser.numbers(key, shape, directions))

        sheet.write(self._spread(symbol, entries))
        sheet.snap_to_members()
        sheet.rewrite()
        sheet.repair(allowed, tilt)

    def _capped(self, symbol: Var, allowed: Range) -> Range:
        if (cap := self.layout.caps.get(symbol)) is None:
            return allowed
        # Counting is much faster if every model draws the same number of times.
        draft = self.layout.plan.draft
        fixed = any(symbol in n.free for n in (*draft.samples.values(), *draft.limits.values()))
        fixed &= self.chooser.genes.rng is not None  # a witness may shrink
        return allowed.narrowed(self.chooser.between(cap if fixed else -cap, cap))


def _outcome_place(symbol: Var) -> int:
    kinds = shape_of(symbol.type)[0]
    return kinds.index(OUTCOME) if OUTCOME in kinds else 0
