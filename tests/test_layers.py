"""Data flows one way: a package imports only from the layers above its own."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    {"terms", "storage"},
    {"theory"},
    {"numerics", "planning"},
    {"kernel", "models", "reader"},
    {"symbolic"},
    {"prover", "refuter"},
    {"library"},
    {"theorems", "latex"},
    {"checker"},
    {"report"},
    {"api", "bounds", "cli"},
    {"magic"},
    {"__init__", "__main__"},
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in sorted(layer)}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def files_of(package):
    place = ROOT / package if package == "theorems" else ROOT / "sltproof" / package
    return sorted(place.rglob("*.py")) or [place.with_suffix(".py")]


def test_every_package_has_a_layer():
    packages = {path.parent.name for path in ROOT.glob("sltproof/*/__init__.py")}
    modules = {path.stem for path in ROOT.glob("sltproof/*.py")}
    assert packages | modules | {"theorems"} == set(DEPTH)


@pytest.mark.parametrize("package", DEPTH)
def test_imports_go_one_way(package):
    for path in files_of(package):
        for name in imports(path):
            top, used, *_ = *name.split("."), ""
            assert top != "theorems", f"{path} would load a second copy of {name}"
            if top == "sltproof" and used != package:
                assert DEPTH[used] < DEPTH[package], f"{path} imports {name}"


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("cli", {"flint", "subprocess", "rich"}),
        ("cli.running", {"sympy", "numpy", "z3", "networkx"}),
    ],
)
def test_the_command_starts_light(module, heavy):
    script = f"import sys, sltproof.{module}; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert not heavy & set(done.stdout.split())


def test_only_workers_load_the_engines(tmp_path):
    (tmp_path / "hw.tex").write_text(r"Let $x>0$. Then \[ x \le 2x \le x. \]")
    script = "import sys, sltproof; print(sltproof.check('hw.tex').text(), *sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert {"proved", "refuted"} <= set(done.stdout.split())
    assert not {"sympy", "numpy", "z3"} & set(done.stdout.split())
