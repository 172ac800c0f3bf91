import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

import click

from scorpion.api.resources.games.export_line import game_line
from scorpion.model.game import Game
from scorpion.model.time import start_of
from scorpion.runtime.commands.options import with_services
from scorpion.store.codecs.games import History
from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.games import Lookup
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
    for game_id in _candidates(services, ended):
        try:
            loaded = services.store.games.load(Lookup(game_id, history=True))
            game = loaded.game
            if game is None or not _ended_in(game, ended):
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


def _candidates(services: Services, ended: range) -> Iterator[str]:
    """Sifts by the games' heads, a page at a time, which is far quicker than loading each history."""
    for page in services.store.game_index.all_ids():
        games: list[Game | None] = [None] * len(page)
        with suppress(UnknownFormat):
            games = services.store.games.load_many(page)
        # Those that cannot be read too: one by one, the fault gets its name.
        yield from (its_id for its_id, it in zip(page, games, strict=True) if not it or _ended_in(it, ended))


def _ended_in(game: Game, times: range) -> bool:
    return game.finished_at is not None and game.finished_at in times
