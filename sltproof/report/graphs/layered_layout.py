"""A layered layout by Graphviz's `dot`, with the foundations on the left."""

from __future__ import annotations

from dataclasses import replace

import networkx as nx
from pygraphviz import AGraph

from sltproof.report.graphs.drawing import Box, Curve, Drawing, Point
from sltproof.report.graphs.nodes import boxes_of

_POINTS_PER_INCH = 72


def layered(graph: nx.DiGraph) -> Drawing:
    # Graphviz sees only numbers and sizes, so no text can be taken for its syntax.
    ids = list(graph)
    numbers = {id: number for number, id in enumerate(ids)}
    boxes = boxes_of(graph)
    needed = nx.transitive_reduction(graph).edges
    gutter = min(0.5 + len(graph.edges) / 50, 1.2)  # in inches: more curves need more room
    dot = AGraph(directed=True, rankdir="LR", nodesep=0.16, ranksep=gutter, nslimit=20)
    dot.node_attr.update(shape="box", fixedsize=True, label="")
    dot.edge_attr.update(arrowsize=0.65, tailport="e", headport="w")
    for number, box in reversed([*enumerate(boxes)]):  # `dot` fills a layer from the bottom up
        dot.add_node(
            number, width=box.width / _POINTS_PER_INCH, height=box.height / _POINTS_PER_INCH
        )
    for user, used in graph.edges:
        dot.add_edge(numbers[used], numbers[user], weight=4 if (user, used) in needed else 1)
    dot.layout("dot")
    height = float(dot.graph_attr["bb"].split(",")[-1])

    def point(text: str) -> Point:
        x, y = map(float, text.split(",")[-2:])
        return x, height - y

    def placed(number: int, box: Box) -> Box:
        x, y = point(dot.get_node(number).attr["pos"])
        return replace(box, x=x - box.width / 2, y=y - box.height / 2)

    def curve(user: str, used: str) -> Curve:
        tip, *points = map(point, dot.get_edge(numbers[used], numbers[user]).attr["pos"].split())
        return Curve(user, used, tuple(points), tip, (user, used) not in needed)

    return Drawing(
        tuple(placed(number, box) for number, box in enumerate(boxes)),
        tuple(curve(*edge) for edge in graph.edges),
    )
