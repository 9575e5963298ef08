"""A graph as SVG, as PNG, and in Graphviz's DOT language."""

from __future__ import annotations

from importlib.resources import files

from markupsafe import Markup

from sltproof.report.graphs.document_layout import by_line
from sltproof.report.graphs.drawing import Drawing, text_width
from sltproof.report.graphs.graph import Graph
from sltproof.report.graphs.layered_layout import layered
from sltproof.report.graphs.nodes import caption, name, statuses
from sltproof.report.graphs.topic_layout import by_topic
from sltproof.report.palette import TINTS
from sltproof.report.templating import render
from sltproof.report.wording import printable

_MOST_PIXELS = 40e6


def _drawing(graph: Graph) -> Drawing:
    layout = by_line if graph.has_steps else by_topic if graph.is_wide else layered
    return layout(graph.networkx)


def shapes(graph: Graph) -> tuple[Markup, float, float]:
    """The boxes and curves alone, with their width and height."""
    drawing = _drawing(graph)
    markup = render("shapes.svg", drawing=drawing, graph=graph.networkx, root=graph.root)
    return markup, *drawing.size


def _framed(graph: Graph, font: str, size: float) -> tuple[str, float]:
    """The picture with its title and legend, and its area."""
    markup, width, height = shapes(graph)
    legend, x = [], 0.0
    for status, words in statuses(graph.networkx.nodes.values()).items():
        legend.append((x, status, words))
        x += text_width(legend[-1][2], 12) + 32
    if graph.has_declared:
        legend.append((x, "declared", "declared use, in a part that is not proved"))
        x += text_width(legend[-1][2], 12) + 32
    width = max(width, x, text_width(graph.title, 17))
    picture = render(
        "picture.svg",
        title=graph.title,
        shapes=markup,
        legend=legend,
        width=width,
        height=height,
        font=font,
        size=size,
    )
    return f"{picture}\n", width * height


def as_svg(graph: Graph) -> str:
    return _framed(graph, "Helvetica, Arial, Liberation Sans, sans-serif", 13)[0]


def as_png(graph: Graph) -> bytes:
    """Set in the font that comes with matplotlib, since a machine may have none of its own."""
    from resvg_py import svg_to_bytes

    picture, area = _framed(graph, "DejaVu Sans", 11.5)  # as wide as Helvetica is at 13
    return svg_to_bytes(
        picture,
        zoom=min(2, (_MOST_PIXELS / max(area, 1)) ** 0.5),
        font_dirs=[str(files("matplotlib") / "mpl-data" / "fonts" / "ttf")],
    )


def _quoted(*lines: str) -> str:
    """A DOT string. Graphviz gives backslashes and ampersands a meaning inside one."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(printable(line).translate(escapes) for line in lines) + '"'


def as_dot(graph: Graph) -> str:
    lines = [
        f"digraph {_quoted(graph.title)} {{",
        "  rankdir=RL;",
        '  node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=11];',
        '  edge [dir=back, color="#8c959f"];',
    ]
    for id, node in graph.networkx.nodes(data=True):
        label, tint = _quoted(name(node), caption(id, node)), TINTS[node["status"]]
        colours = f'color="{tint}", fillcolor="{tint}20"'
        lines.append(f"  {_quoted(id)} [label={label}, status={node['status']}, {colours}];")
    for user, used, is_declared in graph.networkx.edges(data="declared"):
        lines.append(f"  {_quoted(user)} -> {_quoted(used)}{' [style=dashed]' * is_declared};")
    return "\n".join([*lines, "}\n"])
