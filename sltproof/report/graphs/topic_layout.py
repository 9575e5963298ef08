"""The layout of a whole library: a card for each topic, in layers, on about one screen.

A layer for each theorem would be thousands of pixels tall, since half of them rest on axioms alone.
"""

from __future__ import annotations

from dataclasses import replace
from statistics import fmean

import networkx as nx

from sltproof.report.graphs.drawing import Box, Curve, Drawing, clipped, wrapped
from sltproof.report.graphs.nodes import name

_TEXT = 12.5
_WIDTH, _GUTTER = 196, 18
_LINE, _SPACING, _HEADER, _INSET, _GAP = 14, 5, 24, 4, 10
_ASPECT = 1.9  # of a browser's window, less the explorer's bars


def by_topic(graph: nx.DiGraph) -> Drawing:
    rows: dict[str, Box] = {}  # each placed as if its card were at the origin
    heights: dict[str, int] = {}
    for id, node in graph.nodes(data=True):
        width, y = _WIDTH - 2 * _INSET, heights.get(node["topic"], _HEADER + 2) - 2
        lines = wrapped(name(node), _TEXT, width - 21, 2)
        rows[id] = Box(id, _INSET, y, width, _LINE * len(lines) + _SPACING - 2, lines)
        heights[node["topic"]] = y + _LINE * len(lines) + _SPACING + 2
    uses = _between_topics(graph, list(heights))

    def height_of(layer: list[str]) -> int:
        return sum(heights[topic] + _GAP for topic in layer) - _GAP

    def extent(layers: list[list[str]]) -> float:
        return max(len(layers) * (_WIDTH + _GUTTER), _ASPECT * max(map(height_of, layers)))

    rooms = range(max(heights.values()) + _GAP, height_of(list(heights)) + 2 * _GAP, 2 * _GAP)
    layers = min((_layers(uses, heights, room) for room in rooms), key=extent)
    height = max(map(height_of, layers))
    cards: dict[str, Box] = {}
    for column, layer in enumerate(layers):
        y = (height - height_of(layer)) // 2
        for topic in sorted(layer, key=lambda topic: _pull(uses, cards, topic)):
            title = clipped(topic, _TEXT, _WIDTH - 16)
            x = column * (_WIDTH + _GUTTER)
            cards[topic] = Box(topic, x, y, _WIDTH, heights[topic], (title,))
            y += heights[topic] + _GAP
    boxes = {
        id: replace(rows[id], x=cards[topic].x + rows[id].x, y=cards[topic].y + rows[id].y)
        for id, topic in graph.nodes(data="topic")
    }
    return Drawing(
        tuple(boxes.values()),
        tuple(_curve(boxes[user], boxes[used]) for user, used in graph.edges),
        tuple(cards.values()),
    )


def _between_topics(graph: nx.DiGraph, topics: list[str]) -> nx.DiGraph:
    """Which topic uses which earlier one. Uses of later ones are left out: they close cycles."""
    uses = nx.DiGraph()
    uses.add_nodes_from(topics)
    pairs = ((graph.nodes[user]["topic"], graph.nodes[used]["topic"]) for user, used in graph.edges)
    uses.add_edges_from(pair for pair in pairs if topics.index(pair[0]) > topics.index(pair[1]))
    return uses


def _layers(uses: nx.DiGraph, heights: dict[str, int], room: int) -> list[list[str]]:
    """Layers that fit `room`, each topic after all that it uses, the longest chains first."""
    above: dict[str, int] = {}
    for topic in nx.topological_sort(uses):
        above[topic] = max((above[user] + 1 for user in uses.predecessors(topic)), default=0)
    waiting = sorted(uses, key=lambda topic: -above[topic])
    layers = []
    while waiting:
        layer, left = [], room
        for topic in waiting:
            if heights[topic] + _GAP <= left and not any(used in waiting for used in uses[topic]):
                layer.append(topic)
                left -= heights[topic] + _GAP
        layers.append([topic for topic in uses if topic in layer])
        waiting = [topic for topic in waiting if topic not in layer]
    return layers


def _pull(uses: nx.DiGraph, placed: dict[str, Box], topic: str) -> float:
    """The mean height of what `topic` uses. Sorting a layer by it keeps the curves short."""
    return fmean([placed[used].y + placed[used].height / 2 for used in uses[topic]] or [0])


def _curve(user: Box, used: Box) -> Curve:
    x, y = used.x + used.width, used.y + used.height / 2
    end = user.y + user.height / 2
    if user.x == used.x:
        bulge = x + min(10 + abs(end - y) / 6, _GUTTER)
        return Curve(user.id, used.id, ((x, y), (bulge, y), (bulge, end), (x, end)))
    reach = max(abs(user.x - x) / 2, 24)
    return Curve(user.id, used.id, ((x, y), (x + reach, y), (user.x - reach, end), (user.x, end)))
