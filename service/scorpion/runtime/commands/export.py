import sys
from datetime import datetime
from itertools import chain

import click

from scorpion.api.resources.games.export_line import game_line
from scorpion.model.time import start_of
from scorpion.runtime.commands.options import with_services
from scorpion.store.codecs.games import History
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.services import Services

_DATE = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.option("--since", type=_DATE, metavar="YYYY-MM-DD", help="Only games that ended on or after this day.")
@click.option("--before", type=_DATE, metavar="YYYY-MM-DD", help="Only games that ended before this day.")
@with_services()
def export(services: Services, since: datetime | None, before: datetime | None) -> None:
    """Write finished games to standard output as JSON Lines.

    Each line is a game as the API gives it, with its history. Days are in UTC, and the lines are in no
    order. Play may go on meanwhile. It exits with 1 unless the export is whole.
    """
    if since and before and since >= before:
        raise click.UsageError("--since must be earlier than --before.")
    ended = range(start_of(since.date()) if since else 0, start_of(before.date()) if before else sys.maxsize)
    output, written, unreadable = sys.stdout.buffer, 0, 0
    store = services.store
    pages = (zip(page, store.games.loaders(page), strict=True) for page in store.game_index.all_ids())
    for game_id, load in chain.from_iterable(pages):
        try:
            loaded = load()
            game = loaded.game
            if game is None or game.finished_at is None or game.finished_at not in ended:
                continue
            line = b"".join(game_line(game, History(loaded.record), services.clock()))
        except STORE_ERRORS:
            raise
        except Exception as error:
            click.echo(f"Game {game_id} cannot be read: {error}", err=True)
            unreadable += 1
        else:
            output.write(line)
            written += 1
    output.flush()
    click.echo(f"Games exported: {written:,}", err=True)
    if unreadable:
        raise click.ClickException(f"Games that could not be read: {unreadable:,}.")
