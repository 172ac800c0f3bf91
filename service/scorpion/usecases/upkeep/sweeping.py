"""The background worker's regular sweep. Several may run at once."""

import random
from functools import partial

from scorpion.model.contests.kinds import contests_of
from scorpion.model.results import start_of_game
from scorpion.model.time import IN_FLIGHT, day_of
from scorpion.store.damage import Damaged
from scorpion.store.games import Lookup
from scorpion.usecases.apps.accounts import republish_players
from scorpion.usecases.contests.endings import announce
from scorpion.usecases.games.access import expire
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.failures import try_or_log
from scorpion.usecases.upkeep.mending import look_into
from scorpion.usecases.upkeep.outbox import drain

Failures = dict[str, Exception]  # by the id of a game, or of a player


def sweep(services: Services) -> None:
    """End or delete what has run out of time, finish what is in the outboxes, and turn boards final."""
    # Those that add to the outboxes come first.
    for step in (_record_first_local_day, _republish, _retire_guests, _settle, _announce, _trim_feeds):
        try_or_log(services, partial(step, services))


def _record_first_local_day(services: Services) -> None:
    """Before the first settling, after which a new store would pass for an earlier release's."""
    services.store.shared_deals.first_local_day(day_of(services.clock()))


def _republish(services: Services) -> None:
    for app_id in services.store.apps.ids():
        try_or_log(services, partial(republish_players, services, app_id), app=app_id)


def _retire_guests(services: Services) -> None:
    """Some at a time, so that a crowd of them holds up nothing else. Their outboxes erase them."""
    store, now = services.store, services.clock()
    for guest in store.players.lapsed_guests(now):
        try_or_log(services, partial(store.players.retire, guest, now, if_lapsed=True), player=guest)


def _settle(services: Services) -> None:
    """Bring in every result that is due. Damage holds back the boards that it could make wrong."""
    store, now = services.store, services.clock()
    games, players = _end_due_games(services, now), _drain_all(services)
    # No reader would notice a missing row, so a board is looked into before it is announced.
    try_or_log(services, partial(store.tournaments.suspect_boards, now - IN_FLIGHT))
    is_recounting = look_into(services, store.reports.with_verdict("suspect", "aside"))
    is_explained = all(isinstance(error, Damaged) for error in (*games.values(), *players.values()))
    if is_recounting or not is_explained or (held := store.reports.contests_in_doubt()) is None:
        return
    for game in filter(None, store.games.load_many(list(games))):
        held.update(contests_of(start_of_game(game)))
    for player_id in players:
        held.update(store.outbox.contests_waiting(player_id))
    store.outbox.settle(now - IN_FLIGHT, held)


def _end_due_games(services: Services, now: int) -> Failures:
    stuck: Failures = {}
    while due := services.store.game_index.due(now, but_for=stuck):
        random.shuffle(due)  # so that several workers share midnight's dailies instead of racing for each
        for player_id, game_id in due:
            if error := try_or_log(services, partial(_end, services, player_id, game_id), player=player_id):
                stuck[game_id] = error
        _drain_all(services)
    return stuck


def _drain_all(services: Services) -> Failures:
    waiting = services.store.outbox.players_waiting()
    errors = {it: try_or_log(services, partial(drain, services, it), player=it) for it in waiting}
    return {player_id: error for player_id, error in errors.items() if error}


def _end(services: Services, player_id: str, game_id: str) -> None:
    store = services.store
    loaded = store.games.load(Lookup(game_id))
    game = loaded.game
    if game is not None and not game.is_due(services.clock()):
        store.game_index.postpone(player_id, game_id, game.expires_at)
    elif game is not None and game.setup.competitive:
        expire(services, game, loaded.stamp, publish=False)  # a player's games are then counted together
    else:
        store.games.delete(game_id, player_id, if_stamp=loaded.stamp)


def _announce(services: Services) -> None:
    settled = services.store.outbox.settled()
    for its_id in services.store.tournaments.to_announce(min(services.clock(), settled.until)):
        try_or_log(services, partial(announce, services, its_id, settled), tournament=its_id)


def _trim_feeds(services: Services) -> None:
    store, cutoff = services.store, services.clock() - services.retention.results
    for app_id in store.apps.ids():
        try_or_log(services, partial(store.feeds.drop_before, app_id, cutoff), app=app_id)
