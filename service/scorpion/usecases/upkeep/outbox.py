"""Working through a player's outbox. Anyone may do it, at any time, and several at once."""

from collections.abc import Collection, Sequence
from itertools import takewhile

import structlog

from scorpion.model.game import Game
from scorpion.model.player_totals import PlayerTotals, count
from scorpion.model.players import Player
from scorpion.model.rankings import is_closed_by
from scorpion.model.results import Result
from scorpion.store.outbox import BATCH, Pending, Queue, Task
from scorpion.store.player_totals import StoredTotals
from scorpion.store.redis.connection import is_outage
from scorpion.store.redis.replicas import waiting_for_replicas
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.recounting import index_tournament_game, recount_player

log = structlog.get_logger()


def publish_result(services: Services, game: Game) -> None:
    """After a save: if it ended a player's game, bring their totals, boards and app's feed up to date."""
    if game.end_reason is not None and game.setup.player_id is not None:
        try_to_drain(services, game.setup.player_id, ("count", "relist"))


def try_to_drain(
    services: Services, player_id: str, tasks: Collection[Task] = ("count", "relist", "erase")
) -> None:
    """For a request whose own write has landed. What it fails at, or leaves, the background worker finishes.

    It stops at a rebuild, which can take seconds of CPU and would hold up the worker's other callers.
    """
    try:
        _work_off(services, player_id, tasks)
    except Exception as error:
        if not is_outage(error):
            log.exception("outbox_failed", player=player_id)


def drain(services: Services, player_id: str) -> None:
    """Work off at least all that is in the queue now."""
    while _work_off(services, player_id, ("count", "relist", "rebuild", "erase")) == BATCH:
        pass


def _work_off(services: Services, player_id: str, tasks: Collection[Task]) -> int:
    """See that the entries found at the first look get done, by whomever. Says how many those were.

    Later ones are left to their own requests, so nobody's work grows with the player's other connections.
    """
    outbox = services.store.outbox
    with waiting_for_replicas(True):  # this copies across slots, so no source may be lost afterwards
        queue = outbox.look(player_id)
        due = {entry.id for entry in queue.entries}
        while batch := list(takewhile(lambda entry: entry.id in due and entry.task in tasks, queue.entries)):
            # Games are counted together. Any other task goes alone.
            batch = list(takewhile(lambda entry: entry.game, batch)) or batch[:1]
            if queue.player is not None and batch[0].task == "erase":
                _erase(services, queue.player)
            elif queue.player is not None:
                batch = _count_and_publish(services, queue.player, queue, batch)
            queue = outbox.look(player_id, done=batch)
    return len(due)


def _count_and_publish(
    services: Services, player: Player, queue: Queue, batch: Sequence[Pending]
) -> list[Pending]:
    """The entries as they can now be dropped, or none to look at the queue again."""
    store = services.store
    stored, totals = _count(services, player, batch)
    standings = totals.standings
    if batch[0].game is None:
        dropped = store.boards.dropped_until()
        standings = {contest: own for contest, own in standings.items() if not is_closed_by(contest, dropped)}
    counted = [entry.counted(_earned_by(entry.game, stored.totals, totals)) for entry in batch]

    fences = store.boards.fences(player, standings)
    sequence = store.outbox.count(queue, counted, stored.changes_to(totals))
    if sequence is None:
        return []
    # Read after the entry: a change of `private` queues one for each player, which then sees the change.
    public = player.app_id is None or not store.apps.is_private(player.app_id)
    on_boards = store.boards.publish(player, standings, sequence, fences, public=public)
    if on_boards is None:
        return []
    if on_boards > sequence:
        store.outbox.catch_up(player.id, on_boards)
        return []
    for entry in counted:
        if entry.game is not None:
            _pass_on(services, player, entry.game, entry.earned or ())
    return counted


def _count(services: Services, player: Player, batch: Sequence[Pending]) -> tuple[StoredTotals, PlayerTotals]:
    """The totals as they are stored, and with the entries that are not yet counted."""
    if games := [entry.game for entry in batch if entry.game]:
        stored = services.store.totals.for_counting(player.id, games)
        return stored, count(stored.totals, *(e.game for e in batch if e.game and e.earned is None))
    stored = services.store.totals.whole(player.id)
    if batch[0].task == "rebuild" and batch[0].earned is None:
        return stored, recount_player(services, player, stored.totals)
    return stored, stored.totals


def _earned_by(game: Result | None, before: PlayerTotals, after: PlayerTotals) -> list[str]:
    if game is None or game.end_reason is None:
        return []
    return [
        name
        for name, earned in after.achievements.items()
        if earned.game_id == game.game_id and name not in before.achievements
    ]


def _pass_on(services: Services, player: Player, game: Result, earned: Sequence[str]) -> None:
    """To the game's tournament, and to the feed of the player's app."""
    index_tournament_game(services, player, game)
    if game.end_reason and player.app_id and player.external_id:
        services.store.feeds.append(
            player.app_id, game, player.external_id, earned, services.clock(), excluded=player.excluded
        )


def _erase(services: Services, player: Player) -> None:
    store = services.store
    store.boards.erase(player, store.totals.contests(player.id))
    for page in store.game_index.pages(player.id):
        store.games.delete_many(page, player.id)
    if player.app_id and player.external_id:
        store.apps.swap_player(player.app_id, player.external_id, player.id, None)
    store.players.erase(player.id, services.clock())
