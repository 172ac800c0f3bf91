"""Counting a player again, from their stored games and the archive of those that have been removed."""

from collections.abc import Iterator
from itertools import chain

from scorpion.model.game import Game
from scorpion.model.player_totals import PlayerTotals, recount, with_nothing_dropped
from scorpion.model.players import Player
from scorpion.model.results import Result, result_of, start_of_game
from scorpion.usecases.services import Services

_PAGE = 100


def recount_player(
    services: Services, player: Player, old: PlayerTotals
) -> tuple[PlayerTotals, list[Result]]:
    """The totals, and the starts and finishes that it counted.

    A record that cannot be read costs no result that has been counted, until it is discarded.
    The totals are good only while the player's sequence number stands, since archiving raises it.
    """
    store = services.store
    archived_place = store.archive.mark(player.id).place
    archived = store.archive.totals.if_readable(player.id)
    read_all = archived is not None
    events = []
    for place, game in chain.from_iterable(pages_of_games(services, player.id, _PAGE)):
        read_all &= game is not None
        if game and game.setup.competitive and place > archived_place:
            events.append(start_of_game(game))
        if game and game.end_reason:
            events.append(result_of(game))
    # What waits in the outbox will be counted in its turn. It is read last, so it covers all that we saw.
    waiting = {(it.game_id, it.end_reason) for it in store.outbox.waiting_games(player.id, counted_too=False)}
    events = [game for game in events if (game.game_id, game.end_reason) not in waiting]

    totals, dropped = recount(old, archived or PlayerTotals({}, {}, {}), events), store.boards.dropped_until()
    totals = totals if read_all else with_nothing_dropped(old, totals)
    # Games may outlive their boards. A standing that is still stored stays until its rows have been removed.
    kept = {
        contest: standing
        for contest, standing in totals.standings.items()
        if contest in old.standings or not contest.is_closed_by(dropped)
    }
    return totals._replace(standings=kept), events


def pages_of_games(
    services: Services, player_id: str, size: int = 4
) -> Iterator[list[tuple[int, Game | None]]]:
    """The player's games in the order of starting, each with its place. None if one cannot be read.

    `size` is the first page's: a caller that stops at the first game should not pay for a long one.
    """
    after = -1
    while page := services.store.game_index.oldest(player_id, after, size):
        places, game_ids = zip(*page, strict=True)
        games = services.store.games.load_many(game_ids)
        own = (game if game and game.setup.player_id == player_id else None for game in games)
        yield list(zip(places, own, strict=True))
        after, size = places[-1], _PAGE
