from collections import Counter
from typing import Any

import click
from tqdm import tqdm

from scorpion.runtime.commands.options import opened_store, store_options
from scorpion.runtime.logs import configure_logs
from scorpion.runtime.wiring import build_services
from scorpion.usecases.upkeep.rebuilding import prune_boards, rebuild_players


@click.command()
@store_options
def rebuild(**flags: Any) -> None:
    """Recompute statistics and leaderboards from the stored games.

    Play may go on meanwhile. It is safe to interrupt, and to run again.
    """
    with opened_store(may_be_new=False, **flags) as settings:
        configure_logs(settings.log_level)
        services = build_services(settings)
        total = services.store.players.count()
        recounted = Counter(map(bool, tqdm(rebuild_players(services), "Players", total, unit=" players")))
        strays = list(tqdm(prune_boards(services), "Boards", unit=" boards"))
    click.echo(f"Players recounted: {recounted[True]:,}\nBoards checked: {len(strays):,}")
    click.echo(f"Stray rows removed: {sum(strays):,}")
    if recounted[False]:
        raise click.ClickException(
            f"Players left out, for a record that cannot be read: {recounted[False]:,}."
        )
