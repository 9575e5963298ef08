import re
from pathlib import Path

from sltproof.theory.axioms import AXIOMS
from sltproof.theory.printing import show

PAGE = Path(__file__).parents[2] / "docs" / "trust.md"


def test_the_page_states_every_axiom_and_no_other():
    listed = re.findall(r"^\| `\w+` \|.*", PAGE.read_text("utf-8"), re.M)
    statements = {name: show(axiom.statement).replace("|", r"\|") for name, axiom in AXIOMS.items()}
    assert set(listed) == {f"| `{name}` | {statement} |" for name, statement in statements.items()}


def test_each_axiom_stands_under_its_source():
    sections = re.findall(r"^Source: (.*)\.\n\n((?:\|.*\n)+)", PAGE.read_text("utf-8"), re.M)
    listed = {
        name: source for source, rows in sections for name in re.findall(r"^\| `(\w+)`", rows, re.M)
    }
    assert [name for name, axiom in AXIOMS.items() if axiom.source not in listed[name]] == []
