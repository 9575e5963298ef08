"""A small language for grammar rules, and a parser that finds the cheapest reading of each span.

    word  one|other  take~    a word, either word, any form of a verb (plurals always match)
    [ … ]   ( … / … )         an optional part, alternatives
    <rule>  <rule>?  <rule>*  another rule; its value, or None, or the tuple of its values

Articles are not matched: they are recorded on the word after them. No rule may be left-recursive.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from sltproof.reader.prose.meaning import Unit
from sltproof.reader.prose.words import forms_of, stem
from sltproof.reader.tex import limits

# For each place where a match can end: its cost and its value.
Matches: TypeAlias = dict[int, tuple[int, Any]]
_State: TypeAlias = tuple[int, int, tuple[Any, ...]]  # a place, the cost so far, the values so far
Action: TypeAlias = Callable[..., Any]
Lookaround: TypeAlias = Callable[[Sequence[Unit], int], Matches]
_EMPTY = "<>"  # stands first in a match of no units


class Tangled(Exception):
    """A sentence can be read in too many ways."""


class _Reference(NamedTuple):
    rule: str
    repeat: str


class _Choice(NamedTuple):
    options: tuple[_Pattern, ...]


_Pattern: TypeAlias = tuple[frozenset[str] | _Reference | _Choice, ...]


class _Rule(NamedTuple):
    pattern: _Pattern
    action: Action
    cost: int


def _choice(parts: Iterator[str]) -> _Choice:
    options: list[_Pattern] = [()]
    for part in parts:
        if part in ")]":
            break
        if part == "/":
            options.append(())
        elif part in "([":
            inner = _choice(parts).options
            options[-1] += (_Choice((*inner, ()) if part == "[" else inner),)
        elif part.startswith("<"):
            rule, _, repeat = part[1:].partition(">")
            options[-1] += (_Reference(rule, repeat),)
        else:
            spellings = (forms_of(w[:-1]) if w[-1] == "~" else [w] for w in part.split("|"))
            options[-1] += (frozenset(stem(form) for forms in spellings for form in forms),)
    return _Choice(tuple(options))


def _openers(pattern: _Pattern) -> set[str]:
    """The words that a match can start with; the empty string stands for any."""
    if not pattern or isinstance(pattern[0], _Reference):
        return {""}
    if isinstance(pattern[0], frozenset):
        return set(pattern[0])
    return {word for option in pattern[0].options for word in _openers(option + pattern[1:])}


class Grammar:
    def __init__(self) -> None:
        self.rules: dict[str, dict[str, list[_Rule]]] = defaultdict(lambda: defaultdict(list))
        self.terminals: dict[str, Callable[[Unit], Any]] = {}  # None if the unit does not fit
        self.lookarounds: dict[str, Lookaround] = {}
        self._starts: dict[str, set[str]] = {}
        self._general: dict[str, list[tuple[_Rule, set[str]]]] = {}

    def add(self, name: str, pattern: str, action: Action = lambda v=(): v, cost: int = 0) -> None:
        """`action` is given the values of the rules that matched; it refuses by giving None."""
        parts = iter(re.findall(r"[\[\]()/]|[^\s\[\]()/]+", pattern))
        for option in _choice(parts).options:
            openers = _openers(option)
            for word in [""] if "" in openers else openers:
                self.rules[name][word].append(_Rule(option, action, cost))

    def rule(self, name: str, pattern: str, cost: int = 0) -> Callable[[Action], Action]:
        def register(action: Action) -> Action:
            self.add(name, pattern, action, cost)
            return action

        return register

    def general(self, name: str) -> list[tuple[_Rule, set[str]]]:
        """The rules that do not begin with a word of their own, and what each can start with."""
        if name not in self._general:
            rules = self.rules[name].get("", ())
            self._general[name] = [(rule, self._first(rule.pattern)) for rule in rules]
        return self._general[name]

    def starts(self, name: str) -> set[str]:
        """The words, and the terminals in their angle brackets, that a match can start with."""
        if name not in self._starts:
            if name in self.terminals or name in self.lookarounds:
                self._starts[name] = {f"<{name}>" if name in self.terminals else _EMPTY}
            else:
                words = self.rules[name].keys() - {""}
                self._starts[name] = words.union(*(first for _, first in self.general(name)))
        return self._starts[name]

    def _first(self, pattern: _Pattern) -> set[str]:
        found = {_EMPTY}
        for part in pattern:
            if _EMPTY not in found:
                break
            found.remove(_EMPTY)
            if isinstance(part, frozenset):
                found |= part
            elif isinstance(part, _Reference):
                found.update(self.starts(part.rule), [_EMPTY] if part.repeat else [])
            else:
                found.update(*map(self._first, part.options))
        return found


class Chart:
    """The matches of one sentence. Each rule is tried once at each place."""

    def __init__(self, grammar: Grammar, units: Sequence[Unit]) -> None:
        self._grammar, self._units = grammar, units
        self.stems = [*(unit.stem for unit in units), ""]
        self._known: dict[tuple[str, int], Matches] = {}
        self._work = 0
        self._keys = [{_EMPTY, word} for word in self.stems]  # as in `Grammar.starts`
        for at, unit in enumerate(units):
            for name, value_of in grammar.terminals.items():
                if (value := value_of(unit)) is not None:
                    self._known[name, at] = {at + 1: (0, value)}
                    self._keys[at].add(f"<{name}>")

    def matches(self, name: str, start: int) -> Matches:
        found = self._known.get((name, start))
        if found is None:
            is_hopeless = self._keys[start].isdisjoint(self._grammar.starts(name))
            found = self._known[name, start] = {} if is_hopeless else self._search(name, start)
        return found

    def _search(self, name: str, start: int) -> Matches:
        grammar, word, keys = self._grammar, self.stems[start], self._keys[start]
        if name in grammar.lookarounds:
            return grammar.lookarounds[name](self._units, start)
        general = [rule for rule, first in grammar.general(name) if not keys.isdisjoint(first)]
        found: Matches = {}
        for rule in [*(grammar.rules[name].get(word, ()) if word else ()), *general]:
            for end, cost, values in self._follow(rule.pattern, [(start, rule.cost, ())]):
                if end not in found or cost < found[end][0]:
                    value = rule.action(*values)
                    if value is not None:
                        found[end] = (cost, value)
        return found

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > limits.PARSES:
            raise Tangled

    def _follow(self, pattern: _Pattern, states: list[_State]) -> list[_State]:
        """Every way through a pattern is kept, since its action may refuse the cheapest."""
        for part in pattern:
            after: list[_State] = []
            if isinstance(part, frozenset):
                for at, cost, values in states:
                    if self.stems[at] in part:
                        after.append((at + 1, cost, values))
            elif isinstance(part, _Reference):
                name, repeat = part
                search = self._repeats if repeat == "*" else self.matches
                for at, cost, values in states:
                    for end, (more, value) in search(name, at).items():
                        after.append((end, cost + more, (*values, value)))
                    if repeat == "?":
                        after.append((at, cost, (*values, None)))
            else:
                for option in part.options:
                    after += self._follow(option, states)
            states = after
            self._spend(len(states))
            if not states:
                break
        return states

    def _repeats(self, name: str, start: int) -> Matches:
        if (name + "*", start) in self._known:
            return self._known[name + "*", start]
        reached = self._known[name + "*", start] = {start: (0, ())}
        pending = {start}
        while pending:
            pending.remove(at := min(pending))
            cost, values = reached[at]
            if len(values) == limits.REPEATS:
                continue
            following = self.matches(name, at)
            self._spend(len(following))
            for end, (more, value) in following.items():
                if end > at and (end not in reached or cost + more < reached[end][0]):
                    reached[end] = (cost + more, (*values, value))
                    pending.add(end)
        return reached
