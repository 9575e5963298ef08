"""The layout of a document: its steps in their order, with arcs beside them to those they use.

The theorems stand on the left, each near the first step that uses it.
"""

from __future__ import annotations

from dataclasses import replace

import networkx as nx

from sltproof.report.graphs.drawing import Box, Curve, Drawing
from sltproof.report.graphs.nodes import boxes_of

_GAP, _GUTTER, _ARROW = 6, 56, 7


def by_line(graph: nx.DiGraph) -> Drawing:
    sized = boxes_of(graph)
    theorems = [box for box in sized if graph.nodes[box.id]["kind"] == "theorem"]
    x = theorems[0].width + _GUTTER if theorems else 0
    placed: dict[str, Box] = {}
    y = 0.0
    for box in sized:
        if box not in theorems:
            placed[box.id] = replace(box, x=x, y=y)
            y += box.height + _GAP

    def wanted(theorem: Box) -> float:
        return min((placed[user].y for user in graph.predecessors(theorem.id)), default=0)

    y = 0.0
    for box in sorted(theorems, key=wanted):
        placed[box.id] = replace(box, y=max(y, wanted(box)))
        y = placed[box.id].y + box.height + _GAP
    curves = tuple(_curve(placed[user], placed[used]) for user, used in graph.edges)
    return Drawing(tuple(placed.values()), curves)


def _curve(user: Box, used: Box) -> Curve:
    x, y = used.x + used.width, used.y + used.height / 2
    end = user.y + user.height / 2
    if user.x == used.x:
        # What leaves a step is kept apart from what arrives at it.
        y, end = y + 8, end - 8
        bend, stop, tip = x + 14 + 4.5 * abs(end - y) ** 0.5, x + _ARROW, x
    else:
        bend, stop, tip = x + _GUTTER / 2, user.x - _ARROW, user.x
    return Curve(user.id, used.id, ((x, y), (bend, y), (bend, end), (stop, end)), (tip, end))
