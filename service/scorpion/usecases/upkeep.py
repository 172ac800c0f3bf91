"""The background worker's rounds, and rebuilding what is counted. Several may run at once."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import structlog

from scorpion.model.players import Player
from scorpion.model.rankings import AnyContest
from scorpion.model.time import SECOND
from scorpion.store.games import Lookup
from scorpion.store.redis.connection import is_outage
from scorpion.usecases.apps import relist_players
from scorpion.usecases.game_access import expire
from scorpion.usecases.guests import retire_lapsed_guests
from scorpion.usecases.outbox import drain
from scorpion.usecases.services import Services
from scorpion.usecases.tournament_endings import announce

# A request stamps its time a little before its write lands, and servers' clocks differ.
IN_FLIGHT = 60 * SECOND
_RETRY_AFTER = 10 * SECOND  # for a game that cannot be read: several tries before its board turns final

log = structlog.get_logger()


def sweep(services: Services) -> None:
    """End the games whose time is up, finish what crashes left in the outboxes, and trim the feeds."""
    store = services.store
    for app_id in store.apps.ids():  # first, since it adds to the outboxes
        survives(partial(relist_players, services, app_id), app=app_id)
    survives(partial(retire_lapsed_guests, services))
    now = services.clock()
    while due := store.game_index.due(now):
        random.shuffle(due)  # so that several workers share midnight's dailies instead of racing for each
        for player_id, game_id in due:
            if not survives(partial(_look_at, services, player_id, game_id), player=player_id):
                store.game_index.postpone(player_id, game_id, now + _RETRY_AFTER)
        _drain_all(services)
    _drain_all(services)
    store.outbox.mark_settled_until(now - IN_FLIGHT)
    for tournament_id in store.tournaments.to_announce(min(now, store.outbox.settled_until())):
        survives(partial(announce, services, tournament_id))
    for app_id in store.apps.ids():
        survives(partial(store.feeds.drop_before, app_id, now - services.retention.results), app=app_id)


def rebuild_players(services: Services) -> Iterator[str | None]:
    """Recount each player from their stored games, and republish their rows. Play may go on meanwhile.

    Yields each one's id, or None for a player with a record that cannot be read.
    """
    for player_id in services.store.players.ids():
        services.store.outbox.add(player_id, "rebuild", services.clock())
        yield player_id if survives(partial(drain, services, player_id), player=player_id) else None


def prune_boards(services: Services) -> Iterator[int]:
    """Yields, for each board, how many rows it had that belong to no player's standing."""
    return services.store.boards.prune(partial(_reclaim_rows, services))


def _reclaim_rows(services: Services, contest: AnyContest, player_ids: Sequence[str]) -> list[Player | None]:
    """The players on a board. A row that their totals know nothing of, after lost writes, is emptied."""
    store = services.store
    for player_id in store.totals.add_missing_standings(player_ids, contest):
        store.outbox.add(player_id, "relist", services.clock())
        survives(partial(drain, services, player_id), player=player_id)
    return store.players.get_many(player_ids)


def _drain_all(services: Services) -> None:
    for player_id in services.store.outbox.players_waiting():
        survives(partial(drain, services, player_id), player=player_id)


def _look_at(services: Services, player_id: str, game_id: str) -> None:
    store = services.store
    loaded = store.games.load(Lookup(game_id))
    game = loaded.game
    if game is not None and not game.is_due(services.clock()):
        store.game_index.postpone(player_id, game_id, game.expires_at)
    elif game is not None and game.setup.counts:
        expire(services, game, loaded.stamp, publish=False)  # a player's games are then counted together
    else:
        store.games.delete(game_id, player_id, if_stamp=loaded.stamp)


def survives(work: Callable[[], None], **whose: str) -> bool:
    """One bad record must not hold up everyone else's, so its failure is only logged, with `whose`.

    Boards turn final without such a record, so it has to fail twice. An outage of Redis, or a lack of memory
    or descriptors, is not the record's fault: that ends the round.
    """
    for tries_left in (1, 0):
        try:
            work()
        except Exception as error:
            if is_outage(error) or isinstance(error, MemoryError | OSError):
                raise
            if not tries_left:
                log.exception("sweep_failed", **whose)
        else:
            return True
    return False
