"""`scorpion rebuild`: working totals and boards out again from the stored games."""

from collections.abc import Iterator, Sequence
from functools import partial

from scorpion.model.contests.base import Contest
from scorpion.model.players import Player
from scorpion.store.outbox import Task
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.failures import try_or_log
from scorpion.usecases.upkeep.outbox import drain


def rebuild_players(services: Services) -> Iterator[str | None]:
    """Recount each player from their stored games, and republish their rows. Play may go on meanwhile.

    Yields each one's id, or None for a player with a record that cannot be read.
    """
    for player_id in services.store.players.ids():
        services.store.outbox.add(player_id, Task.REBUILD, services.clock())
        yield player_id if try_or_log(partial(drain, services, player_id), player=player_id) else None


def prune_boards(services: Services) -> Iterator[int]:
    """Yields, for each board, how many rows it had that belong to no player's standing."""
    return services.store.boards.prune(partial(_reclaim_rows, services))


def _reclaim_rows(services: Services, contest: Contest, player_ids: Sequence[str]) -> list[Player | None]:
    """The players on a board. A row that their totals know nothing of, after lost writes, is emptied."""
    store = services.store
    for player_id in store.totals.add_missing_standings(player_ids, contest):
        store.outbox.add(player_id, Task.REPUBLISH, services.clock())
        try_or_log(partial(drain, services, player_id), player=player_id)
    return store.players.get_many(player_ids)
