"""The long fault run: `python -m tests.faults`."""

import shutil
import signal
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import click

from tests.faults.audit import CHECKS
from tests.faults.run import FaultRun


@click.command(context_settings={"show_default": True})
@click.option("--actions", default=100_000, type=click.IntRange(1), help="Acknowledged actions, at least.")
@click.option("--faults", default=64, type=click.IntRange(1))
@click.option("--minutes", default=30, type=click.IntRange(1, 50), help="The run fails if it needs longer.")
@click.option("--seed", default=1)
def main(actions, faults, minutes, seed):
    """Play through faults, check what is left, and print the counts."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the servers are stopped
    folder, began = Path(tempfile.mkdtemp(prefix="scorpion-faults-")), time.monotonic()
    click.echo(f"The logs and the store are in {folder}, and stay there if the run fails.", err=True)
    with FaultRun(folder, seed) as run:
        run.play(actions=actions, faults=faults, seconds=60 * minutes, tell=partial(click.echo, err=True))
        click.echo(
            f"Seed {seed}, {time.monotonic() - began:.0f} s of play.\n\n| what | count |\n| --- | --- |"
        )
        for what, count in run.counts.items():
            click.echo(f"| {what} | {count:,} |")
        click.echo("\n| holds | compared |\n| --- | --- |")
        for check, unit in CHECKS.items():
            click.echo(f"| {check.__name__.replace('_', ' ')} | {check(run):,} {unit} |")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
