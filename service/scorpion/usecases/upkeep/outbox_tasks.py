"""A handler for each task of the outbox. Any may be cut short, repeated, or run by several at once."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from scorpion.model.contests.base import Contest, Standing
from scorpion.model.player_totals import PlayerTotals, count
from scorpion.model.players import Player
from scorpion.model.results import Result
from scorpion.store.outbox import Entry, Queue, Task
from scorpion.store.player_totals import StoredTotals
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.follow_ups import FOLLOW_UPS, Counted, follow_up_again
from scorpion.usecases.upkeep.recounting import recount_player


class Batch(NamedTuple):
    """The first entries of a queue: some games, or any one other task."""

    player: Player
    queue: Queue
    entries: Sequence[Entry]


# The entries that are done, as they are now stored. If there are none, the queue has to be read again.
Done: TypeAlias = Sequence[Entry]


def _count_games(services: Services, batch: Batch) -> Done:
    games = [(entry, entry.game) for entry in batch.entries if entry.game]
    stored = services.store.totals.for_counting(batch.player.id, [game for _, game in games])
    totals = count(stored.totals, *(game for entry, game in games if not entry.counted))
    done = _save_and_publish(services, batch, stored, totals, totals.standings)
    for entry, (_, game) in zip(done, games, strict=False):
        for follow_up in FOLLOW_UPS:
            follow_up(services, Counted(batch.player, game, entry.earned))
    return done


def _republish(services: Services, batch: Batch) -> Done:
    stored = services.store.totals.whole(batch.player.id)
    return _save_and_publish(services, batch, stored, stored.totals, still_kept(services, stored.totals))


def _rebuild(services: Services, batch: Batch) -> Done:
    if batch.entries[0].counted:
        return _republish(services, batch)
    store, player = services.store, batch.player
    store.totals.forget_utc_dailies(player.id)
    stored = store.totals.whole(player.id)
    totals, events = recount_player(services, player, stored.totals)
    if batch.queue.deleted:  # its erasure may have been lost, and no result of theirs may come back
        store.outbox.add(player.id, Task.ERASE, services.clock())
    else:
        follow_up_again(services, player, events, totals)
    return _save_and_publish(services, batch, stored, totals, still_kept(services, totals))


def _erase(services: Services, batch: Batch) -> Done:
    store, player = services.store, batch.player
    store.boards.erase(player, store.totals.contests(player.id))
    for page in store.game_index.pages(player.id):
        store.games.delete_many(page, player.id)
    if player.app_id and player.external_id:
        store.apps.swap_player(player.app_id, player.external_id, player.id, None)
    store.players.erase(player.id, services.clock())
    return batch.entries


HANDLERS: dict[Task, Callable[[Services, Batch], Done]] = {
    Task.COUNT: _count_games,
    Task.REPUBLISH: _republish,
    Task.REBUILD: _rebuild,
    Task.ERASE: _erase,
}


def _save_and_publish(
    services: Services,
    batch: Batch,
    stored: StoredTotals,
    totals: PlayerTotals,
    standings: Mapping[Contest, Standing],
) -> Done:
    """Write the totals and mark the entries counted, in one step. Then put these standings on the boards."""
    store, player = services.store, batch.player
    counted = [entry.as_counted(_earned_by(entry.game, stored.totals, totals)) for entry in batch.entries]
    fences = store.boards.fences(player, standings)
    sequence = store.outbox.count(batch.queue, counted, stored.changes_to(totals))
    if sequence is None:  # another worker counted first
        return []
    if player.banned:  # unlike an excluded player, they are not even counted among a tournament's entrants
        if batch.entries[0].task != Task.COUNT:
            store.boards.erase(player, standings)
        return counted
    # Read after the entry: a change of `private` queues one for each player, which then sees the change.
    on_boards = store.boards.publish(player, standings, sequence, fences, public=is_public(services, player))
    if on_boards is None:  # a player was erased since the fences were read, and it may be this one
        return []
    if on_boards > sequence:  # a failover lost writes
        store.outbox.catch_up(player.id, on_boards)
        return []
    return counted


def is_public(services: Services, player: Player) -> bool:
    return player.app_id is None or not services.store.apps.named(player.app_id).private


def still_kept(services: Services, totals: PlayerTotals) -> dict[Contest, Standing]:
    dropped = services.store.boards.dropped_until()
    return {contest: own for contest, own in totals.standings.items() if not contest.is_closed_by(dropped)}


def _earned_by(game: Result | None, before: PlayerTotals, after: PlayerTotals) -> list[str]:
    if game is None or game.end_reason is None:
        return []
    return [name for name in after.earned_by(game.game_id) if name not in before.achievements]
