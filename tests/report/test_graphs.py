import json
import random
import struct
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest
from pygraphviz import AGraph

from sltproof.report.graphs import Graph
from sltproof.report.graphs.document_layout import by_line
from sltproof.report.graphs.drawing import text_width, wrapped
from sltproof.report.graphs.layered_layout import layered
from sltproof.report.graphs.topic_layout import by_topic

HOSTILE = '<b>"x"</b> &amp; \\N \\" ]]> \x1b[2J\u202e\\'


def graph_of(uses, declared=(), title=str.upper, topic=lambda id: "all"):
    graph = nx.DiGraph()
    for id in uses:
        status = "partial" if any(user == id for user, _ in declared) else "proved"
        graph.add_node(id, title=title(id), topic=topic(id), status=status, kind="theorem")
    for user, used in uses.items():
        graph.add_edges_from((user, id, {"declared": (user, id) in declared}) for id in used)
    return Graph(graph, "Example")


def small():
    uses = {"a": "", "b": "a", "c": "b", "d": "cb", "e": "a", "f": ""}
    return graph_of(uses, [("d", "c")], topic=lambda id: "first part" if id < "c" else "rest")


def random_graph(seed, size):
    """Its nodes are not listed in a reading order."""
    chance = random.Random(seed)
    uses = {f"t{n}": [f"t{m}" for m in range(n) if chance.random() < 2.5 / n] for n in range(size)}
    shuffled = dict(chance.sample(list(uses.items()), size))
    return graph_of(
        shuffled,
        title=lambda id: "some words " * chance.randint(1, 7),
        topic=lambda id: f"topic {chance.randrange(9)}",
    )


def test_the_tree_opens_each_node_once_and_marks_declared_uses():
    assert small().rests_on("d").text().splitlines()[:7] == [
        "d        partial  D",
        "├┄ c     proved   C  (declared)",
        "│  └─ b  proved   B  (see below)",
        "└─ b     proved   B",
        "   └─ a  proved   A",
        "",
        "It rests on 3 results (3 proved).",
    ]


def test_a_tree_that_is_cut_off_says_so():
    assert small().used_by("a", 1).text().splitlines() == [
        "a     proved  A",
        "├─ b  proved  B",
        "└─ e  proved  E",
        "",
        "Resting on it: 2 results (2 proved), to a depth of 1.",
    ]
    assert "depth" not in small().used_by("a", 2).text()


def test_a_long_chain_needs_no_recursion():
    chain = graph_of({f"t{n}": [f"t{n - 1}"] * bool(n) for n in range(1100)})
    assert chain.rests_on("t1099").text().endswith("1,099 results (1,099 proved).\n")


def test_paths_are_found_from_either_end():
    assert small().path("a", "d") == small().path("d", "a") == ["d", "b", "a"]
    assert "Other paths go through c." in small().between("a", "d").text()
    with pytest.raises(ValueError, match="neither of c and e rests on the other; both rest on a"):
        small().between("c", "e")


@pytest.mark.parametrize("seed", range(5))
def test_the_answers_agree_with_walking_every_path(seed):
    graph = random_graph(seed, 14)

    def walks(id):
        return [[id]] + [[id, *walk] for used in graph.networkx[id] for walk in walks(used)]

    every = [walk for id in graph.networkx for walk in walks(id)]
    order = graph.order()
    assert all(walk == sorted(walk, key=order.index, reverse=True) for walk in every)
    for id in graph.networkx:
        below = {walk[-1] for walk in every if walk[0] == id}
        near = {walk[0] for walk in every if walk[-1] == id and len(walk) <= 3}
        assert set(graph.rests_on(id).networkx) == below
        assert set(graph.used_by(id, 2).networkx) == near
        shown = {
            line.lstrip("│├└─ ").split(" ")[0] for line in graph.rests_on(id).text().split("\n")
        }
        assert shown >= below
        for other in below:
            joining = [walk for walk in every if (walk[0], walk[-1]) == (id, other)]
            assert set(graph.between(other, id).networkx) == {n for walk in joining for n in walk}
            assert len(graph.path(other, id)) == min(map(len, joining))


def test_a_topic_comes_with_what_it_uses():
    assert list(small().topic("First-part").networkx) == ["a", "b"]
    rest = small().topic("rest").networkx
    assert [id for id, outside in rest.nodes(data="outside") if outside] == ["a", "b"]
    assert list(rest) == list("abcdef") and ("b", "a") not in rest.edges
    with pytest.raises(ValueError, match="there are: first part, rest"):
        small().topic("other")


@pytest.mark.parametrize(("layout", "size"), [(layered, 30), (by_topic, 120)])
@pytest.mark.parametrize("seed", range(3))
def test_no_two_boxes_overlap_and_each_curve_joins_its_own(layout, size, seed):
    graph = random_graph(seed, size).networkx
    drawing = layout(graph)
    boxes = {box.id: box for box in drawing.boxes}
    assert boxes.keys() == set(graph)
    for a, b in combinations(drawing.boxes, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        assert across <= 0 or min(a.y + a.height, b.y + b.height) <= max(a.y, b.y)
    assert {(curve.user, curve.used) for curve in drawing.curves} == set(graph.edges)
    for curve in drawing.curves:
        for id, (x, y) in (
            (curve.used, curve.points[0]),
            (curve.user, curve.tip or curve.points[-1]),
        ):
            box = boxes[id]
            assert box.x - 3 <= x <= box.x + box.width + 3 and box.y <= y <= box.y + box.height
        assert layout is by_topic or boxes[curve.used].x < boxes[curve.user].x


def test_a_document_is_drawn_in_its_own_order():
    graph = graph_of({"lemma": "", "other": "", "z": ["lemma", "other"], "y": "", "x": "z"})
    for id in "xyz":
        graph.networkx.nodes[id].update(kind="step", where=id, goal=False)
    boxes = {box.id: box for box in by_line(graph.networkx).boxes}
    assert boxes["z"].y < boxes["y"].y < boxes["x"].y
    assert boxes["lemma"].y + boxes["lemma"].height < boxes["other"].y
    assert boxes["other"].x + boxes["other"].width < boxes["x"].x == boxes["z"].x


def test_text_is_wrapped_and_cut_to_its_box():
    lines = wrapped("one two three " + "W" * 80 + " four", 13, 100, 2)
    assert lines[0] == "one two three" and lines[1].endswith("W…")
    assert max(text_width(line, 13) for line in lines) <= 100


def test_json_is_read_back_by_networkx():
    read = nx.node_link_graph(json.loads(small().json()), edges="edges")
    assert nx.utils.graphs_equal(read, small().networkx)


def test_graphviz_reads_the_dot_and_draws_its_text_as_it_is():
    graph = graph_of({"a": "", "b": "a", "c": "b"}, [("c", "b")], title=lambda id: HOSTILE)
    read = AGraph(string=graph.dot())
    styles = {tuple(edge): edge.attr["style"] for edge in read.edges()}
    assert styles == {("b", "a"): "", ("c", "b"): "dashed"}
    drawn = "".join(ElementTree.fromstring(read.draw(format="svg", prog="dot")).itertext())
    assert '<b>"x"</b> &amp; \\N \\" ]]>' in drawn


def test_a_picture_keeps_text_as_text_and_dashes_declared_uses():
    graph = graph_of({"a": "", "b": "a", "c": "b"}, [("c", "b")], title=lambda id: HOSTILE)
    picture = ElementTree.fromstring(graph.svg())
    assert '<b>"x"</b> &amp;' in "".join(picture.itertext())
    edges = picture.iterfind(".//*[@data-user]")
    dashed = {edge.get("data-user"): "stroke-dasharray" in edge[0].attrib for edge in edges}
    assert dashed == {"b": False, "c": True}
    assert not set(graph.text() + graph.dot() + graph.svg() + graph.json()) & set("\x1b\u202e")


def test_a_png_is_the_picture_at_twice_the_size(tmp_path):
    small().save(tmp_path / "graph.PNG")
    content = (tmp_path / "graph.PNG").read_bytes()
    width = float(ElementTree.fromstring(small().svg()).get("width"))
    assert content[1:4] == b"PNG" and abs(struct.unpack(">I", content[16:20])[0] - 2 * width) <= 2


@pytest.mark.parametrize("form", ["text", "svg", "png", "dot", "json", "html"])
def test_an_empty_graph_has_every_format(form):
    assert getattr(graph_of({}), form)()
