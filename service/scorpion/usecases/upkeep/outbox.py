"""Working through a player's outbox. Anyone may do it, at any time, and several at once."""

from collections.abc import Collection
from itertools import takewhile

from scorpion.model.game import Game
from scorpion.store.damage import Damaged
from scorpion.store.outbox import BATCH, Task
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.store.redis.replicas import waiting_for_replicas
from scorpion.usecases.metrics import GAMES_FINISHED
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.failures import log_failure, report_damage
from scorpion.usecases.upkeep.mending import look_into
from scorpion.usecases.upkeep.outbox_tasks import HANDLERS, Batch


def publish_result(services: Services, game: Game) -> None:
    """After a save: if it ended a player's game, bring their totals, boards and app's feed up to date."""
    if game.end_reason is None:
        return
    GAMES_FINISHED[game.end_reason].inc()
    if game.setup.player_id is not None:
        try_to_drain(services, game.setup.player_id, (Task.COUNT, Task.REPUBLISH))


def try_to_catch_up(services: Services, player_id: str) -> None:
    """For a read that must show all of the player's results."""
    if services.store.outbox.waiting_games(player_id):
        try_to_drain(services, player_id, (Task.COUNT, Task.REPUBLISH))


def try_to_drain(
    services: Services, player_id: str, tasks: Collection[Task] = (Task.COUNT, Task.REPUBLISH, Task.ERASE)
) -> None:
    """For a request whose own write has landed. What it fails at, or leaves, the background worker finishes.

    It stops at a rebuild, which can take seconds of CPU and would hold up the worker's other callers.
    """
    try:
        _work_off(services, player_id, tasks)
    except Exception as error:
        if not isinstance(error, STORE_ERRORS):
            log_failure(services, error, "outbox_failed", player=player_id)


def drain(services: Services, player_id: str) -> None:
    """Work off at least all that is in the queue now."""
    for recounts_left in (2, 1, 0):  # both the queue and the totals may be damaged
        try:
            while _work_off(services, player_id, HANDLERS) == BATCH:
                pass
            return
        except Damaged as damage:
            if report_damage(services, damage) or not (
                recounts_left and look_into(services, damage.suspects)
            ):
                raise


def _work_off(services: Services, player_id: str, tasks: Collection[Task]) -> int:
    """Process up to BATCH entries that are already queued, alongside any other worker. Says how many.

    Later ones are left to their own requests, so nobody's work grows with the player's other connections.
    """
    outbox = services.store.outbox
    with waiting_for_replicas(True):  # this copies across slots, so no source may be lost afterwards
        queue = outbox.look(player_id)
        due = {entry.id for entry in queue.entries}
        while batch := list(takewhile(lambda entry: entry.id in due and entry.task in tasks, queue.entries)):
            task = batch[0].task
            # Games are counted together. Any other task goes alone.
            batch = list(takewhile(lambda entry: entry.task == Task.COUNT, batch)) or batch[:1]
            player = queue.player  # an erased player's entries are only dropped
            done = HANDLERS[task](services, Batch(player, queue, batch)) if player else batch
            queue = outbox.look(player_id, done=done)
    return len(due)
