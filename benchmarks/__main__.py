"""`python -m benchmarks [NAME...] [--quick]`"""

import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from importlib import import_module

import click

from benchmarks.harness.effort import FULL, QUICK
from benchmarks.harness.report import describe_machine
from benchmarks.harness.wrk import FailedRunError

# Each is a module here, with a `run(effort)`.
NAMES = (
    "moves",
    "release",
    "batches",
    "ranked_batches",
    "offline",
    "big_store",
    "long_game",
    "memory",
    "guests",
    "streams",
    "busy_solver",
    "greedy",
    "flat_out",
    "advice",
    "boards",
    "tournaments",
    "capacity",
    "growth",
    "filling",
    "year",
    "exports",
    "hanging_receivers",
    "replicas",
    "failover",
)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("names", nargs=-1, type=click.Choice([*NAMES, "solver"]))
@click.option("--quick", is_flag=True, help="Small and short: shows that they run, and little else.")
@click.option("--rounds", type=click.IntRange(1, 100), help=f"Turns for each load.  [default: {FULL.rounds}]")
@click.option("--seconds", type=click.IntRange(1, 60), help=f"A turn's length.  [default: {FULL.seconds}]")
@click.option("--workers", type=click.IntRange(1, 64), help=f"Web workers.  [default: {FULL.workers}]")
def main(names: tuple[str, ...], quick: bool, **given: int | None) -> None:
    """Run the named benchmarks, or all but `solver`, and print Markdown.

    A missed target is reported. An unexpected reply fails its benchmark, and the command.
    """
    effort = replace(QUICK if quick else FULL, **{name: value for name, value in given.items() if value})
    if names != ("solver",) and not shutil.which("wrk"):
        raise click.ClickException("The load generator is missing: install wrk.")
    _forget_own_settings()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the servers are stopped
    describe_machine(effort)
    failed = []
    for name in names or NAMES:
        began = time.monotonic()
        try:
            if name == "solver":
                subprocess.run([sys.executable, "-m", "benchmarks.solver", *["--quick"] * quick], check=True)
            else:
                import_module(f"benchmarks.{name}").run(effort)
        except (FailedRunError, subprocess.CalledProcessError) as error:
            failed.append(name)
            click.echo(f"**Failed:** {error}\n")
        click.echo(f"{name} took {time.monotonic() - began:.0f} s", err=True)
    if failed:
        raise click.ClickException(f"These failed: {', '.join(failed)}.")


def _forget_own_settings() -> None:
    """The defaults are what is measured, and never on a developer's real store."""
    for name in list(os.environ):
        if name == "REDIS_URL" or (name.startswith("SCORPION_") and name != "SCORPION_REDIS_SERVER"):
            del os.environ[name]


if __name__ == "__main__":
    main()
