"""Simply typed higher-order terms: the one language that every other package speaks."""

from sltproof.terms.term import (
    App,
    Bound,
    Lam,
    Num,
    Op,
    Operand,
    Oversized,
    Term,
    Var,
    as_term,
    fresh,
    is_op,
    lam,
    map_children,
    open_function,
    replace,
    retype,
    spine,
    substitute,
    subterms,
)
from sltproof.terms.types import (
    BOOL,
    OUTCOME,
    REAL,
    IllTyped,
    Type,
    function_type,
    match_type,
    pair_type,
    random_type,
    replace_sorts,
    set_type,
    sort,
    sorts_of,
)

__all__ = [
    "BOOL", "OUTCOME", "REAL", "App", "Bound", "IllTyped", "Lam", "Num", "Op", "Operand",
    "Oversized", "Term", "Type", "Var", "as_term", "fresh", "function_type", "is_op", "lam",
    "map_children", "match_type", "open_function", "pair_type", "random_type", "replace",
    "replace_sorts", "retype", "set_type", "sort", "sorts_of", "spine", "substitute", "subterms",
]  # fmt: skip
