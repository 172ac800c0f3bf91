"""`python -m benchmarks.solver [PART...] [--quick]`"""

import click

from benchmarks.solver import following, levels, searching, stepping
from scorpion.solver.backend import COMPILED

PARTS = {
    "verdicts": searching.verdicts,
    "speed": searching.speed,
    "draws": searching.draws,
    "shares": searching.shares,
    "hints": following.targets,
    "chances": following.chances,
    "remembered": following.remembered,
    "levels": levels.levels,
    "told": levels.told,
    "gym": stepping.steps,
}


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--quick", is_flag=True, help="A fiftieth of the deals: shows that they run, and little else.")
def main(parts: tuple[str, ...], quick: bool) -> None:
    """Run the named parts, or all, and print Markdown. A wrong verdict ends the run with an error."""
    if not COMPILED:
        raise click.ClickException("The solver is not compiled: install a C compiler, then install again.")
    for part in parts or PARTS:
        PARTS[part](0.02 if quick else 1)


if __name__ == "__main__":
    main()
