import re
import subprocess
import sys
from pathlib import Path

import pytest

import sltproof
from sltproof.library import Definition, LibraryError, Verifier, lemmas, load

OWN_THEOREM = """
from sltproof.library import Theorem
from sltproof.symbolic import real

x = real("x")
square = Theorem("{id}", "squares", purpose="Squares are nonnegative.", source="folklore")
square.claim(x**2 >= 0).proof()
"""
LIST_LEMMAS = """
import sys
from sltproof.library import lemmas
print(hash(tuple(lemma.statement for lemma in lemmas())), "sympy" in sys.modules)
"""


def written(tmp_path, text):
    path = tmp_path / "mine.py"
    path.write_text(text, "utf-8")
    return path


def test_every_entry_says_what_it_is_for_and_where_it_is_from():
    for theorem in load().values():
        assert theorem.purpose.endswith(".") and theorem.source and theorem.topic
        assert theorem.notation if isinstance(theorem, Definition) else theorem.claims


def test_every_module_of_theorems_is_a_topic():
    from sltproof import theorems

    modules = {path.stem for path in Path(theorems.__file__).parent.glob("*.py")}
    assert modules - {"__init__", "sources"} == set(theorems.TOPICS)


def test_a_file_of_ones_own_adds_a_lemma(tmp_path):
    path = written(tmp_path, OWN_THEOREM.format(id="my-square"))
    assert [lemma.id for lemma in lemmas([path, str(path)])][len(lemmas()) :] == ["my-square"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWN_THEOREM.format(id="markov"), "two theorems have the id markov"),
        (OWN_THEOREM.format(id="My Square"), r"mine.py:6: .*lower-case"),
        (OWN_THEOREM.format(id="a") + "square.claim(y >= 0)", r"mine.py:8: NameError"),
        (OWN_THEOREM.format(id="a") + "square.claim(x + 1, 'b')", r"a \(b\).*not a statement"),
        ("x = (", "mine.py:1: "),
        ("x = 1", "no Theorem"),
    ],
)
def test_a_bad_file_gets_a_message(tmp_path, text, message):
    with pytest.raises(LibraryError, match=message):
        lemmas([written(tmp_path, text)])


def test_a_missing_file_gets_a_message(tmp_path):
    with pytest.raises(LibraryError, match="no such file"):
        load([tmp_path / "absent.py"])


def test_an_unknown_id_gets_a_suggestion():
    with pytest.raises(LibraryError, match="did you mean markov"):
        load().find("markof")


def test_search_puts_names_before_purposes():
    found = [theorem.id for theorem in load().search("Hoeffding inequality")]
    assert found.index("azuma-hoeffding") < found.index("mcdiarmid")


def test_cached_lemmas_need_no_sympy_and_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("SLTPROOF_CACHE", str(tmp_path))

    def run():
        command = [sys.executable, "-c", LIST_LEMMAS]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    digest, _ = run()
    assert run() == [digest, "False"]
    (stored,) = tmp_path.rglob("*.pickle")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert run() == [digest, "True"]


def test_the_documented_example_is_proved():
    example = Path(__file__).parents[2] / "examples" / "my_theorems.py"
    result = Verifier(load([example])).proof("fourth-moment-tail")
    assert (result.status, result.uses) == ("proved", ("markov",))


def test_the_manual_shows_that_example_and_its_python_runs():
    root = Path(__file__).parents[2]
    page = (root / "docs" / "library.md").read_text("utf-8")
    example, session = re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)
    assert example in (root / "examples" / "my_theorems.py").read_text("utf-8")
    exec(session, {})


def test_a_theorem_of_ones_own_proves_a_step_that_is_otherwise_only_tested(tmp_path):
    path = written(
        tmp_path,
        "from sltproof.library import Theorem\n"
        "from sltproof.symbolic import E, Eq, normal_law, random_variable\n"
        "X = random_variable('X')\n"
        "sixth = Theorem('sixth', 'the sixth moment', purpose='None.', source='None')\n"
        "sixth.claim(Eq(E(X**6), 15), given=[normal_law(X, 0, 1)])\n",
    )
    step = {"statement": r"\mathbb{E}[X^6] = 15", "given": r"Let $X \sim N(0, 1)$."}
    assert sltproof.claim(**step, effort=0.1).verdict == "tested"
    assert sltproof.claim(**step, effort=0.1, theorems=[path]).verdict == "proved"
