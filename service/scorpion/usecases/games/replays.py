"""Earlier versions of games. A worker keeps checkpoints of long games, so paging replays an action once."""

import threading
import time
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from scorpion.model.game import Game, Setup
from scorpion.model.history import replay_from
from scorpion.model.referee import start
from scorpion.store.codecs.games import History

T = TypeVar("T")

_SECONDS_BETWEEN_PAUSES = 0.001
_CHECKPOINT_EVERY = 50
_LONG_GAME = 200  # actions; a shorter game is replayed from its opening
_MOST_ACTIONS_KEPT = 50_000


def cooperatively(steps: Iterator[T]) -> Iterator[T]:
    """Long work lets the worker's other requests in."""
    pause_at = time.monotonic() + _SECONDS_BETWEEN_PAUSES
    for step in steps:
        yield step
        if time.monotonic() >= pause_at:
            time.sleep(1e-6)
            pause_at = time.monotonic() + _SECONDS_BETWEEN_PAUSES


class _Checkpoints(NamedTuple):
    history: History
    games: list[Game]  # every _CHECKPOINT_EVERY versions, from 0 on


class Replays:
    def __init__(self) -> None:
        self._kept = LRUCache[str, _Checkpoints](_MOST_ACTIONS_KEPT, lambda it: len(it.history))
        self._lock = threading.Lock()

    def versions(self, setup: Setup, history: History, first: int = 0) -> Iterator[Game]:
        """Each version from `first` on, as the reply to its action showed it."""
        checkpoints = self._checkpoints(setup, history)
        nearest = checkpoints[min(first // _CHECKPOINT_EVERY, len(checkpoints) - 1)]
        for game in cooperatively(replay_from(nearest, history.entries(nearest.version))):
            if game.version == len(checkpoints) * _CHECKPOINT_EVERY:
                checkpoints.append(game)
            if game.version >= first:
                yield game

    def version(self, setup: Setup, history: History, version: int) -> Game:
        return next(self.versions(setup, history, version))

    def _checkpoints(self, setup: Setup, history: History) -> list[Game]:
        if len(history) < _LONG_GAME:
            return [start(setup)]
        with self._lock:
            kept = self._kept.get(setup.id)
            # A failover or a restore can take back actions that were replayed here.
            games = kept.games if kept and history.continues(kept.history) else [start(setup)]
            self._kept[setup.id] = _Checkpoints(history, games)
        return games
