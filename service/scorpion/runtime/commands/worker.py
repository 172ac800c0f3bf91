from typing import Any

import click

from scorpion.runtime.commands.options import opened_store, store_options
from scorpion.runtime.worker import run_worker


@click.command()
@store_options
def worker(**flags: Any) -> None:
    """Deliver webhooks, end expired games, and finish what a crash left.

    `scorpion serve` runs one for you. Several may run at once.
    """
    with opened_store(**flags) as settings:
        run_worker(settings)
