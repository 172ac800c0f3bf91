from collections import Counter

import click
from tqdm import tqdm

from scorpion.runtime.commands.options import describe, with_services
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.mending import Fate
from scorpion.usecases.upkeep.rebuilding import mended_keys, prune_boards, rebuild_players


@click.command()
@click.option(
    "--discard", is_flag=True, help="Also remove what cannot be read or worked out again, for good."
)
@with_services()
def rebuild(services: Services, discard: bool) -> None:
    """Mend damaged records, and recompute statistics, boards and feeds from the stored games.

    Play may go on meanwhile. It is safe to interrupt, and to run again.
    """
    click.echo("Reading every key.", err=True)
    with mended_keys(services, discard=discard) as outcomes:
        for finding, owner, fate in outcomes.values():
            if fate == Fate.DISCARDED:
                click.echo(f"Discarded: {describe(finding.record, owner, finding.problem)}")
        total = services.store.players.count()
        recounted = Counter(tqdm(rebuild_players(services), "Players", total, unit=" players"))
        strays = list(tqdm(prune_boards(services), "Boards", unit=" boards"))
    fates = Counter(outcome.fate for outcome in outcomes.values())
    click.echo(f"Players recounted: {recounted[True]:,}\nBoards checked: {len(strays):,}")
    click.echo(f"Stray rows removed: {sum(strays):,}")
    click.echo(f"Records mended: {fates[Fate.MENDED]:,}\nRecords set aside: {fates[Fate.SET_ASIDE]:,}")
    if fates[Fate.WAITS]:
        raise click.ClickException(f"Records from a newer release: {fates[Fate.WAITS]:,}. Use that release.")
    if any(it.fate == Fate.SET_ASIDE and not it.finding.readable for it in outcomes.values()):
        raise click.ClickException(
            "Some records cannot be read. `scorpion check` names them, and --discard removes them."
        )
    if fates[Fate.SET_ASIDE]:
        click.echo("They can be read, but disagree with others. --discard removes them.")
    if recounted[False]:
        raise click.ClickException(f"Players left for the background worker: {recounted[False]:,}.")
