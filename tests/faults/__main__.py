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
from tests.faults.injuries import FAULTS
from tests.faults.run import FaultRun


@click.command(context_settings={"show_default": True})
@click.option("--topology", default="cluster", type=click.Choice(list(FAULTS)))
@click.option(
    "--wait-replicas", default="auto", type=click.Choice(["auto", "0", "1"]), help="With 0, see the run fail."
)
@click.option("--actions", default=300_000, type=click.IntRange(1), help="Acknowledged actions, at least.")
@click.option(
    "--long-batch", default=300, type=click.IntRange(0, 500), help="Actions in a batch of undos and redos."
)
@click.option("--faults", default=156, type=click.IntRange(1))
@click.option("--minutes", default=50, type=click.IntRange(1, 120), help="The run fails if it needs longer.")
@click.option("--seed", default=1)
def main(topology, wait_replicas, actions, long_batch, faults, minutes, seed):
    """Play through faults, check what is left, and print the counts."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the servers are stopped
    folder, began = Path(tempfile.mkdtemp(prefix="scorpion-faults-")), time.monotonic()
    click.echo(f"The logs and the store are in {folder}, and stay there if the run fails.", err=True)
    with FaultRun(
        folder, seed, topology, lifetime=20, wait_replicas=wait_replicas, long_batch=long_batch
    ) as run:
        run.play(
            FAULTS[topology],
            actions=actions,
            faults=faults,
            seconds=60 * minutes,
            tell=partial(click.echo, err=True),
        )
        click.echo(f"{topology.capitalize()}, seed {seed}, {time.monotonic() - began:.0f} s of play.\n")
        click.echo("| what | count |\n| --- | --- |")
        for what, count in run.counts.items():
            click.echo(f"| {what} | {count:,} |")
        run.await_every_delivery()
        click.echo("\n| holds | compared |\n| --- | --- |")
        for check, unit in CHECKS.items():
            click.echo(f"| {check.__name__.replace('_', ' ')} | {check(run):,} {unit} |")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
