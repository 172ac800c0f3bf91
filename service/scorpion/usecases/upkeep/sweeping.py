"""The background worker's regular sweep. Several may run at once."""

import random
from functools import partial

from scorpion.model.time import SECOND
from scorpion.store.games import Lookup
from scorpion.usecases.apps.accounts import republish_players
from scorpion.usecases.contests.endings import announce
from scorpion.usecases.games.access import expire
from scorpion.usecases.players.guests import retire_lapsed_guests
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.failures import try_or_log
from scorpion.usecases.upkeep.outbox import drain

# A request stamps its time a little before its write lands, and servers' clocks differ.
IN_FLIGHT = 60 * SECOND
_RETRY_AFTER = 10 * SECOND  # for a game that cannot be read: several tries before its board turns final


def sweep(services: Services) -> None:
    """End the games whose time is up, finish what crashes left in the outboxes, and trim the feeds."""
    store = services.store
    for app_id in store.apps.ids():  # first, since it adds to the outboxes
        try_or_log(partial(republish_players, services, app_id), app=app_id)
    try_or_log(partial(retire_lapsed_guests, services))
    now = services.clock()
    while due := store.game_index.due(now):
        random.shuffle(due)  # so that several workers share midnight's dailies instead of racing for each
        for player_id, game_id in due:
            if not try_or_log(partial(_look_at, services, player_id, game_id), player=player_id):
                store.game_index.postpone(player_id, game_id, now + _RETRY_AFTER)
        _drain_all(services)
    _drain_all(services)
    store.outbox.mark_settled_until(now - IN_FLIGHT)
    for tournament_id in store.tournaments.to_announce(min(now, store.outbox.settled_until())):
        try_or_log(partial(announce, services, tournament_id))
    for app_id in store.apps.ids():
        try_or_log(partial(store.feeds.drop_before, app_id, now - services.retention.results), app=app_id)


def _drain_all(services: Services) -> None:
    for player_id in services.store.outbox.players_waiting():
        try_or_log(partial(drain, services, player_id), player=player_id)


def _look_at(services: Services, player_id: str, game_id: str) -> None:
    store = services.store
    loaded = store.games.load(Lookup(game_id))
    game = loaded.game
    if game is not None and not game.is_due(services.clock()):
        store.game_index.postpone(player_id, game_id, game.expires_at)
    elif game is not None and game.setup.competitive:
        expire(services, game, loaded.stamp, publish=False)  # a player's games are then counted together
    else:
        store.games.delete(game_id, player_id, if_stamp=loaded.stamp)
