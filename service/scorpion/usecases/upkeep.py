"""The background worker's rounds, and rebuilding what is counted. Several may run at once."""

import random
from collections.abc import Callable, Iterator
from functools import partial

import structlog

from scorpion.model.time import SECOND
from scorpion.store.games import Lookup
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.apps import relist_players
from scorpion.usecases.game_access import expire
from scorpion.usecases.guests import retire_lapsed_guests
from scorpion.usecases.outbox import drain
from scorpion.usecases.services import Services
from scorpion.usecases.tournament_endings import announce

# A request stamps its time a little before its write lands, and servers' clocks differ.
IN_FLIGHT = 60 * SECOND

log = structlog.get_logger()


def sweep(services: Services) -> None:
    """End the games whose time is up, finish what crashes left in the outboxes, and trim the feeds."""
    store = services.store
    for app_id in store.apps.ids():  # first, since it adds to the outboxes
        _survives(partial(relist_players, services, app_id))
    _survives(partial(retire_lapsed_guests, services))
    now = services.clock()
    failed: set[tuple[str, str]] = set()
    while due := [ids for ids in store.game_index.due(now) if ids not in failed]:
        random.shuffle(due)  # so that several workers share midnight's dailies instead of racing for each
        failed.update(ids for ids in due if not _survives(partial(_look_at, services, *ids)))
    settled = [
        _survives(partial(drain, services, player)) for player in store.outbox.players_waiting_since(now)
    ]
    if all(settled) and not failed:
        store.outbox.mark_settled_until(now - IN_FLIGHT)
    for tournament_id in store.tournaments.to_announce(min(now, store.outbox.settled_until())):
        _survives(partial(announce, services, tournament_id))
    for app_id in store.apps.ids():
        store.feeds.drop_before(app_id, now - services.retention.results)


def rebuild_players(services: Services) -> Iterator[str]:
    """Recount each player from their stored games, and republish their rows. Play may go on meanwhile."""
    for player_id in services.store.players.ids():
        services.store.outbox.add(player_id, "rebuild", services.clock())
        drain(services, player_id)
        yield player_id


def prune_boards(services: Services) -> Iterator[int]:
    """Yields, for each board, how many rows it had that belong to no player's standing."""
    return services.store.boards.prune(services.store.players.get_many)


def _look_at(services: Services, player_id: str, game_id: str) -> None:
    store = services.store
    loaded = store.games.load(Lookup(game_id))
    game = loaded.game
    if game is not None and not game.is_due(services.clock()):
        store.game_index.postpone(player_id, game_id, game.expires_at)
    elif game is not None and game.setup.counts:
        expire(services, game, loaded.stamp)
    else:
        store.games.delete(game_id, player_id, if_stamp=loaded.stamp)


def _survives(work: Callable[[], None]) -> bool:
    """One unreadable record must not hold up everyone else's."""
    try:
        work()
    except STORE_ERRORS:
        raise
    except Exception:
        log.exception("sweep_failed")
        return False
    return True
