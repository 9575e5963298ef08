"""The choices of notation that must agree throughout one theorem and its proof."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sltproof.latex.arranging import arranged
from sltproof.latex.characters import is_name, spelled_in
from sltproof.terms import (
    BOOL,
    OUTCOME,
    REAL,
    Lam,
    Num,
    Op,
    Term,
    Type,
    Var,
    fresh,
    is_op,
    lam,
    open_function,
    set_type,
    spine,
    subterms,
)
from sltproof.terms.types import sorts_of
from sltproof.theory.build import TRUE, conjuncts
from sltproof.theory.folding import Abbreviation, folded, largest_first
from sltproof.theory.printing import FAMILY_PHRASES, FUNCTION_LETTERS, INDEX_LETTERS
from sltproof.theory.sets import extent
from sltproof.theory.signatures import op

_SORT_LETTERS = {"point": "X", "hypothesis": "H", "index": "I", "first": "U", "second": "V"}
_ALWAYS_CALLED = frozenset("φϕψΦΨ")


class Occurrence(NamedTuple):
    arguments: tuple[Term, ...]
    ranges: Mapping[Term, tuple[Term, str]]  # each bound variable's set, and what binds it


def value_type(type_: Type) -> Type:
    """What a function gives once it has all of its arguments; a set counts as a value."""
    while type_.is_function and (type_.codomain != BOOL or type_.domain == OUTCOME):
        type_ = type_.codomain
    return type_


def is_history(symbol: Var) -> bool:
    return value_type(symbol.type).name == "history"


def random_symbols(term: Term) -> frozenset[Var]:
    return frozenset(symbol for symbol in term.free if _is_random(symbol.type))


def _is_random(type_: Type) -> bool:
    return type_.is_function and (type_.domain == OUTCOME or _is_random(type_.codomain))


def with_notions(
    abbreviations: Iterable[tuple[str, Term]], terms: Sequence[Term]
) -> list[tuple[str, Term]]:
    """Adds names for a covering number and its distance, which words must introduce."""
    named = [*abbreviations]
    taken = {name for name, _ in named} | {symbol.hint for term in terms for symbol in term.free}
    numbers = (x for term in terms for x in subterms(term) if is_op(x, "covering_number"))
    for space, distance in dict.fromkeys(number.children[:2] for number in numbers):
        if space.reach or distance.reach:
            continue
        radius = fresh("r", REAL, space, distance)
        number = lam(radius, op("covering_number", space, distance, radius))
        for letters, meaning in (("dρ", distance), ("NM", number)):
            free = [letter for letter in letters if letter not in taken]
            if free and isinstance(meaning, Lam) and all(meaning != other for _, other in named):
                named.append((free[0], meaning))
                taken.add(free[0])
    return named


class Notation:
    """`terms` are stated under `facts`, and `proofs` holds all else that will be printed."""

    def __init__(
        self,
        terms: Iterable[Term],
        facts: Sequence[Term] = (),
        abbreviations: Iterable[tuple[str, Term]] = (),
        renamed: Mapping[str, str] | None = None,
        proofs: Iterable[Term] = (),
    ) -> None:
        terms, proofs = [*facts, *terms], [*proofs]
        taken = {symbol.hint for term in terms for symbol in term.free}
        self.abbreviations = largest_first(each for each in abbreviations if each[0] not in taken)
        self.renamed = {spelled_in(old): spelled_in(new) for old, new in (renamed or {}).items()}
        self.facts = [part for fact in facts for part in conjuncts(fact)]
        self.occurrences: dict[tuple[str, Type], list[Occurrence]] = defaultdict(list)
        self.whole_sorts: set[Type] = set()  # those that something ranges over without a set
        self.symbols: dict[Var, None] = {}  # in order of appearance
        self.letters: set[str] = set()  # of bound variables too
        self._prepared: dict[int, tuple[Term, Term]] = {}
        self._indices: dict[tuple[str, Type], int] = {}
        self._survey_all(terms)
        self.index_sets = {symbol: self.index_set(symbol) for symbol in self.symbols}
        self._survey_all(proofs)

    def _survey_all(self, terms: Sequence[Term]) -> None:
        for term in terms:
            self._survey(self.prepared(term), {})
        while new := [each for each in self.abbreviations if self._is_unsurveyed(each)]:
            for each in new:
                self._survey(self.meaning(each), {})

    def _is_unsurveyed(self, each: Abbreviation) -> bool:
        return each.symbol in self.symbols and id(each) not in self._prepared

    def prepared(self, term: Term) -> Term:
        """`term` as it is to be written. Equal terms may differ in their bound names."""
        if id(term) not in self._prepared:
            self._prepared[id(term)] = term, arranged(folded(term, self.abbreviations))
        return self._prepared[id(term)][1]

    def meaning(self, each: Abbreviation) -> Term:
        if id(each) not in self._prepared:
            smaller = self.abbreviations[self.abbreviations.index(each) + 1 :]
            self._prepared[id(each)] = each.body, arranged(folded(each.body, smaller))
        return self._prepared[id(each)][1]

    def _survey(self, term: Term, ranges: Mapping[Term, tuple[Term, str]]) -> None:
        head, arguments = spine(term)
        if isinstance(head, Var):
            self.letters |= {spelled_in(head.hint)} if head.type != OUTCOME else set()
            self.occurrences[head.hint, head.type].append(Occurrence(arguments, ranges))
            is_fresh = head.name[1:2].isdigit()  # as `fresh` names them
            if head not in ranges and not is_fresh:
                self.symbols[head] = None
        elif isinstance(head, Lam):
            variable, body = open_function(head, *ranges)
            self._survey(body, {**ranges, variable: (TRUE, "")})
        elif isinstance(head, Op):
            self._survey_operands(head, ranges)
        for argument in arguments:
            self._survey(argument, ranges)

    def _survey_operands(self, term: Op, ranges: Mapping[Term, tuple[Term, str]]) -> None:
        for at, operand in enumerate(term.args):
            domain = term.args[0]
            is_bound = at and operand.type.is_function and term.name not in ("eq", "subset", "pair")
            if not (is_bound and domain.type == set_type(operand.type.domain)):
                self._survey(operand, ranges)
                continue
            variable, body = open_function(operand, *ranges)
            if domain(variable) == TRUE and variable.type.kind == "sort":
                self.whole_sorts.add(variable.type)
            self._survey(body, {**ranges, variable: (domain, term.name)})

    def name(self, symbol: str) -> str:
        return self.renamed.get(spelled_in(symbol), symbol)

    def check_renaming(self) -> None:
        """Refuses a name that is none, or that would stand for two things."""
        present = {spelled_in(symbol.hint) for symbol in self.symbols}
        given: dict[str, str] = {}
        for old, new in self.renamed.items():
            if not is_name(new):
                raise ValueError(f"{new!r} is not a name; write one like n, eta, n_0 or X'")
            if old in self.letters and (new in given or new in present - self.renamed.keys()):
                raise ValueError(f"{old} cannot be called {new}, as another symbol has that name")
            given |= {new: old} if old in self.letters else {}

    def indices(self, symbol: Var) -> int:
        """How many of the first arguments of `symbol` are written as subscripts."""
        key = symbol.hint, symbol.type
        if key not in self._indices:
            count, type_ = 0, symbol.type
            while value_type(type_) != type_ and type_.domain != OUTCOME:
                if not self._takes_index(symbol, type_, count):
                    break
                count, type_ = count + 1, type_.codomain
            self._indices[key] = count
        return self._indices[key]

    def _takes_index(self, symbol: Var, type_: Type, position: int) -> bool:
        is_family = type_.codomain.is_function and type_.codomain.domain == OUTCOME
        is_family &= all(symbol != each.symbol for each in self.abbreviations)
        if type_.domain.name == "index" or (is_family and not type_.domain.is_function):
            return position == 0 or type_.domain == REAL
        if type_.domain != REAL or symbol.hint in _ALWAYS_CALLED:
            return False
        return self.takes_integers(symbol, position)

    def takes_integers(self, symbol: Var, position: int) -> bool:
        uses = [
            use for use in self.occurrences[symbol.hint, symbol.type] if use.arguments[position:]
        ]
        defined = next((each for each in self.abbreviations if each.symbol == symbol), None)
        if defined and self._is_passed_as_index(
            defined.parameters[position], self.meaning(defined)
        ):
            return True
        is_called = defined or symbol.hint in FUNCTION_LETTERS
        letters = INDEX_LETTERS - {"s", "t", "d"} if is_called else INDEX_LETTERS
        return any(self._is_whole(use.arguments[position], use, letters) for use in uses)

    def _is_passed_as_index(self, parameter: Var, meaning: Term) -> bool:
        sums = (part.children[0] for part in subterms(meaning) if is_op(part, "sum", "prod"))
        calls = (spine(part) for part in subterms(meaning))
        return any(parameter in domain.free for domain in sums) or any(
            isinstance(head, Var) and parameter in arguments[: self.indices(head)]
            for head, arguments in calls
        )

    def _is_whole(self, number: Term, use: Occurrence, letters: frozenset[str]) -> bool:
        if is_op(number, "add"):
            return all(
                isinstance(x, Num) or self._is_whole(x, use, letters) for x in number.children
            )
        if not isinstance(number, Var):
            return False
        if number in use.ranges and use.ranges[number][1] in ("sum", "prod", *FAMILY_PHRASES):
            return True
        if number in use.ranges and use.ranges[number][1]:
            return extent(use.ranges[number][0]).integer
        is_integer = any(is_op(fact, "integer") and number in fact.children for fact in self.facts)
        return is_integer or number.hint in letters

    def index_set(self, symbol: Var) -> Term | None:
        """The set over which a family's first index runs, if the statement keeps to one."""
        uses = [use for use in self.occurrences[symbol.hint, symbol.type] if use.arguments]
        bound = [use.ranges[use.arguments[0]] for use in uses if use.arguments[0] in use.ranges]
        closed = [(found, by) for found, by in bound if by and found.free <= self.symbols.keys()]
        stated = [found for found, by in closed if by in FAMILY_PHRASES]
        shifted = any(is_op(use.arguments[0], "add") or use.arguments[0] == Num(0) for use in uses)
        sets = {found for found, _ in closed}
        if symbol.type.is_function and (carrier := self.carrier(symbol.type.domain)) is not None:
            sets = {carrier}
        return next(iter(stated or ([] if shifted or len(sets) > 1 else sets)), None)

    def index_letter(self, symbol: Var, position: int) -> str:
        uses = self.occurrences[symbol.hint, symbol.type]
        indices = (index for use in uses for index in use.arguments[position : position + 1])
        return next(
            (index.hint for index in indices if isinstance(index, Var) and index.hint != "x"), "i"
        )

    def usual_letter(self, sort: Type) -> str:
        letters = (hint for hint, type_ in self.occurrences if type_ == sort and hint not in "ix")
        return next(letters, "x")

    def carrier(self, sort: Type) -> Var | None:
        """The set that holds all that is mentioned of a sort, and so can stand for it."""
        sets = [symbol for symbol in self.symbols if symbol.type == set_type(sort)]
        inside = {fact.children[0] for fact in self.facts if is_op(fact, "subset")}
        assumed = {symbol for fact in self.facts for symbol in fact.free}
        outermost = [symbol for symbol in sets if symbol not in inside]
        if len(outermost) > 1:
            outermost = [symbol for symbol in outermost if symbol in assumed][:1]
        is_sampled = any(_is_random(s.type) and value_type(s.type) == sort for s in self.symbols)
        is_apart = sort in self.whole_sorts or (is_sampled and sort.name != "hypothesis")
        return None if is_apart or not outermost or sort == REAL else outermost[0]

    def sort_name(self, sort: Type) -> str:
        """A calligraphic capital, and a different one for each sort."""
        taken = {self.name(symbol.hint) for symbol in self.symbols if is_history(symbol)}
        for other in sorted({*self.sorts(), sort}, key=lambda s: (s.name not in _SORT_LETTERS, s)):
            wanted = _SORT_LETTERS.get(other.name, other.name[:1].upper())
            options = [wanted] * ("A" <= wanted <= "Z") + [*"XYZUVWABCDEFGHIJKLM"]
            letter = next((letter for letter in options if letter not in taken), wanted)
            if other == sort:
                break
            taken.add(letter)
        return f"\\mathcal{{{letter}}}"

    def sorts(self) -> Iterator[Type]:
        for _, type_ in list(self.occurrences):
            yield from (sort for sort in sorts_of(type_) if sort.name != "history")

    def sample_size(self, function: Var, position: int) -> Term | None:
        """The indices of the samples that `function` takes there, if they are always the same."""
        uses = self.occurrences[function.hint, function.type]
        samples = [use.arguments[position] for use in uses if use.arguments[position:]]
        sets = {
            x.children[0]
            for sample in samples
            for x in [*subterms(sample)][:1]
            if is_op(x, "restrict")
        }
        return sets.pop() if len(sets) == 1 else None
