"""`scorpion rebuild`: mending every key, then working totals, boards and feeds out again from the games."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from scorpion.model.contests.base import Contest
from scorpion.store.damage import Record
from scorpion.store.integrity.kinds import Role
from scorpion.store.outbox import Task
from scorpion.usecases.players.callers import app_of
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.failures import try_or_log
from scorpion.usecases.upkeep.mending import Fate, Outcome, deal_with
from scorpion.usecases.upkeep.outbox import drain

_MOST_PASSES = 4


@contextmanager
def mended_keys(services: Services, *, discard: bool = False) -> Iterator[dict[Record, Outcome]]:
    """No board turns final until the block has rebuilt the rest."""
    store, may_change = services.store, [role for role in Role if discard or role is not Role.SOURCE]
    outcomes: dict[Record, Outcome] = {}
    for _ in range(_MOST_PASSES):  # mending one record can show what another lacks
        removed, changed = store.reports.with_verdict("rebuild"), False
        for finding in store.inspector.inspect_all(services.clock, replay_finished=discard):
            if finding.record not in outcomes or outcomes[finding.record].fate == Fate.MENDED:
                outcome = outcomes[finding.record] = deal_with(services, finding, may_change)
                changed |= outcome.fate in (Fate.MENDED, Fate.DISCARDED)
        if not changed:
            break
    yield outcomes
    store.reports.forget(removed)


def rebuild_players(services: Services) -> Iterator[bool]:
    """Recount each player from their stored games, and republish their rows. Play may go on meanwhile.

    Yields false for one who has to wait, as for a newer release.
    """
    return (_run(services, player_id, Task.REBUILD) for player_id in services.store.players.ids())


def prune_boards(services: Services) -> Iterator[int]:
    """Yields, for each board, how many rows it had that belong to no player's standing."""
    return (strays for _, strays in services.store.boards.prune(partial(_reclaim_rows, services)))


def _reclaim_rows(services: Services, contest: Contest, player_ids: Sequence[str]) -> list[bool]:
    """A row that its player's totals know nothing of, after lost writes, is emptied."""
    store = services.store
    for player_id in store.totals.add_missing_standings(player_ids, contest):
        _run(services, player_id, Task.REPUBLISH)
    return store.players.not_gone(player_ids)


def _run(services: Services, player_id: str, task: Task) -> bool:
    def run() -> None:
        app_of(services, player_id)  # behind damage, the task could only wait and hold boards back
        services.store.outbox.add(player_id, task, services.clock())
        drain(services, player_id)

    return not try_or_log(services, run, player=player_id)
