"""The command `bound`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sltproof.cli.checking import theorems_option
from sltproof.cli.console import echo, errors_reported, fail

if TYPE_CHECKING:
    from sltproof.library.bounds.estimate import Estimate
    from sltproof.library.bounds.settings import Settings
    from sltproof.library.entries import Catalogue

_PICTURES = (".png", ".svg", ".pdf")
_EXAMPLES = """\b
  sltproof bound dkw
  sltproof bound dkw --solve m --set epsilon=0.05 --set delta=5%
  sltproof bound azuma-hoeffding:two-sided --solve epsilon --set V=n
  sltproof bound dkw glivenko-cantelli-bound --set delta=0.05 --plot d.png --exact uniform
"""


@click.command(epilog=_EXAMPLES)
@click.argument("references", nargs=-1, required=True, metavar="ID[:CLAIM]...")
@click.option(
    "--solve", metavar="NAME", help="The parameter to find. [default: the one left unset]"
)
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="A number (1e-3, 1/20, 10^6, 5%) or a formula. In a plot, LOW..HIGH is an axis.",
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Draw the bounds in this .png, .svg or .pdf file.",
)
@click.option(
    "--exact",
    metavar="LAW",
    help="Also draw the truth, for bernoulli(p), signs, normal, uniform, exponential or poisson.",
)
@theorems_option
def bound(
    references: Sequence[str],
    solve: str | None,
    settings: Sequence[str],
    plot: Path | None,
    exact: str | None,
    theorems: Sequence[str],
) -> None:
    """Show a bound in its tail, confidence and sample-size forms, solve it, or plot it.

    The exit status is 1 if no value meets the bound.
    """
    from sltproof.library.bounds.choosing import candidates
    from sltproof.library.bounds.parsing import assignments
    from sltproof.library.entries import catalogue

    if exact and not plot:
        fail("--exact is drawn in a plot; add --plot FILE.png")
    with errors_reported():
        known, values = catalogue(theorems), assignments(settings)
        choices = [candidates(reference, known) for reference in dict.fromkeys(references)]
        if plot:
            _draw(choices, values, solve, exact, plot)
        else:
            sys.exit(_answer(choices, values, solve, known))


def _answer(
    choices: Sequence[Sequence[Estimate]], values: Settings, solve: str | None, known: Catalogue
) -> int:
    from sltproof.library.bounds.choosing import best, share
    from sltproof.library.bounds.settings import with_values
    from sltproof.library.bounds.solving import answer
    from sltproof.report import bounds
    from sltproof.report.wording import printable

    status, names = 0, [*values, *filter(None, [solve])]
    chosen = [best(found, names) for found in choices]
    for place, (general, own) in enumerate(zip(chosen, share(chosen, values), strict=True)):
        echo([""] * (place > 0))
        try:
            estimate = with_values(general, own)
            solution = answer(estimate, solve)
        except ValueError as error:
            click.echo(f"error: {printable(str(error))}", err=True)
            status = 2
            continue
        id = estimate.origin.id
        summary = bounds.summary(estimate, solution, choices[place], known.settled([id])[id].status)
        heading, *rest = bounds.as_text(summary, known[id].content.abbreviations)
        echo([click.style(heading, bold=True), *rest])
        status = max(status, int(solution is not None and solution.impossible))
    return status


def _draw(
    choices: Sequence[Sequence[Estimate]],
    values: Settings,
    solve: str | None,
    exact: str | None,
    path: Path,
) -> None:
    if path.suffix.lower() not in _PICTURES:
        fail(f"the name of a plot must end in {', '.join(_PICTURES)}; {path.name} does not")
    from sltproof.library.bounds.curves import chart
    from sltproof.report.plots import drawn

    drawing = chart(choices, values, solve, exact=exact)
    try:
        drawn(drawing).savefig(path)
    except OSError as error:
        fail(f"{path}: {error.strerror}")
    echo([f"wrote {path}: {drawing.y.name} against {drawing.x.name}"])
