"""`python -m benchmarks [NAME...] [--quick]`"""

import os
import shutil
import signal
import sys

import click

from benchmarks.harness.effort import FULL, QUICK
from benchmarks.harness.page import NAMES, PAGE, measure
from scorpion.runtime.logs import configure_logs
from scorpion.solver.backend import COMPILED


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option(
    "--quick", is_flag=True, help="Only show that they run: small sizes, and the page is left alone."
)
def main(names: tuple[str, ...], quick: bool) -> None:
    """Run the named benchmarks, or all, and write their sections of docs/internals/benchmarks.md.

    An unexpected reply fails its benchmark, which then writes nothing.
    """
    if not shutil.which("wrk"):
        raise click.ClickException("The load generator is missing: install wrk.")
    if not COMPILED:
        raise click.ClickException("The solver is not compiled: install a C compiler, then install again.")
    _forget_own_settings()
    configure_logs("warning")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the servers are stopped
    if failed := measure(names or NAMES, QUICK if quick else FULL, PAGE):
        raise click.ClickException(f"These failed: {', '.join(failed)}.")


def _forget_own_settings() -> None:
    """The defaults are what is measured, and never on a developer's real store."""
    for name in list(os.environ):
        if name == "REDIS_URL" or (name.startswith("SCORPION_") and name != "SCORPION_REDIS_SERVER"):
            del os.environ[name]


if __name__ == "__main__":
    main()
