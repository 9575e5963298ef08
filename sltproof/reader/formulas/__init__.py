"""Formulas: their syntax, the symbols in force, and their terms."""

from sltproof.reader.formulas.declarations import bind, introduce, mentions, subjects, symbol_for
from sltproof.reader.formulas.definitions import define, is_definable
from sltproof.reader.formulas.elaboration import as_element, as_function, as_set, elaborate
from sltproof.reader.formulas.parser import parse
from sltproof.reader.formulas.readings import Index, Reading
from sltproof.reader.formulas.symbols import LOG_BASE, OMEGA, PLAIN_NORM, VECTOR, Scope, Symbol
from sltproof.reader.formulas.syntax import Unreadable, links, spell
from sltproof.reader.formulas.usage import survey

__all__ = [
    "LOG_BASE", "OMEGA", "PLAIN_NORM", "VECTOR", "Index", "Reading", "Scope", "Symbol",
    "Unreadable", "as_element", "as_function", "as_set", "bind", "define", "elaborate", "introduce",
    "is_definable", "links", "mentions", "parse", "spell", "subjects", "survey", "symbol_for",
]  # fmt: skip
