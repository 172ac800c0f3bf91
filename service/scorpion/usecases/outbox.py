"""Working through a player's outbox. Anyone may do it, at any time, and several at once."""

from contextlib import suppress
from itertools import chain

from scorpion.model.game import Game
from scorpion.model.player_totals import PlayerTotals, count, recount
from scorpion.model.players import Player
from scorpion.model.rankings import contests_of
from scorpion.model.results import Result, result_of, start_of_game
from scorpion.store.outbox import Pending
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.services import Services


def publish_result(services: Services, game: Game) -> None:
    """After a save: if it ended a player's game, bring their totals, boards and app's feed up to date."""
    if game.end_reason is not None and game.setup.player_id is not None:
        try_to_drain(services, game.setup.player_id)


def try_to_drain(services: Services, player_id: str) -> None:
    """For a request whose own write has landed: if this fails, the background worker finishes it."""
    with suppress(*STORE_ERRORS):
        drain(services, player_id)


def drain(services: Services, player_id: str) -> None:
    outbox = services.store.outbox
    entry = outbox.first(player_id)
    while entry is not None:
        done: Pending | None = entry
        if entry.player is not None and entry.task == "erase":
            _erase(services, entry.player)
        elif entry.player is not None:
            done = _count_and_publish(services, entry.player, entry)
        entry = outbox.first(player_id, done=done)


def _count_and_publish(services: Services, player: Player, entry: Pending) -> Pending | None:
    """The entry as it can now be dropped, or None to look at the queue again."""
    store, game = services.store, entry.game
    before = after = store.totals.get(player.id, contests_of(game)) if game else store.totals.whole(player.id)
    if entry.earned is None and game is not None:
        after = count(before, game)
    elif entry.earned is None and entry.task == "rebuild":
        after = _recount(services, player, before)

    fences = store.boards.fences(player, after.standings)
    counted = store.outbox.count(entry, before, after)
    if counted is None:
        return None
    entry, sequence = counted
    # Read after the entry: a change of `private` queues one for each player, which then sees the change.
    public = player.app_id is None or not store.apps.is_private(player.app_id)
    if not store.boards.publish(player, after.standings, sequence, fences, public=public):
        return None
    if game:
        _index_tournament_game(services, player, game)
    if game and game.end_reason and player.app_id and player.external_id:
        earned, now = entry.earned or (), services.clock()
        store.feeds.append(player.app_id, game, player.external_id, earned, now, excluded=player.excluded)
    return entry


def _index_tournament_game(services: Services, player: Player, game: Result) -> None:
    """A start lists the tournament as entered, and a finish adds to its results. A repeat changes nothing."""
    tournaments = services.store.tournaments
    if game.round is None or game.round.tournament_id is None:
        return
    if game.end_reason is not None:
        tournaments.add_result(game.round.tournament_id, game.game_id)
    elif player.app_id is None and (tournament := tournaments.get(game.round.tournament_id)):
        tournaments.list_as_entered(tournament, player.id)  # an app's player reads the app's list instead


def _recount(services: Services, player: Player, old: PlayerTotals) -> PlayerTotals:
    store = services.store
    games: list[tuple[Result, Result | None]] = [
        (start_of_game(game), result_of(game) if game.end_reason else None)
        for page in store.game_index.pages(player.id)
        for game in store.games.load_many(page)
        if game is not None and game.setup.counts
    ]
    # What waits behind this entry will be counted in its turn. It is read last, so it covers all that we saw.
    waiting = {(game.game_id, game.end_reason is not None) for game in store.outbox.waiting_games(player.id)}
    counted = [
        (start, None if (start.game_id, True) in waiting else finish)
        for start, finish in reversed(games)
        if (start.game_id, False) not in waiting
    ]
    for event in chain.from_iterable(counted):
        if event is not None:
            _index_tournament_game(services, player, event)
    return recount(old, counted)


def _erase(services: Services, player: Player) -> None:
    store = services.store
    store.boards.erase(player, store.totals.whole(player.id).standings)
    for page in store.game_index.pages(player.id):
        for game_id in page:
            store.games.delete(game_id, player.id)
    if player.app_id and player.external_id:
        store.apps.swap_player(player.app_id, player.external_id, player.id, None)
    store.players.erase(player.id, services.clock())
