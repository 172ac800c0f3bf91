"""What every use case works with."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from scorpion.store.store import Store
from scorpion.usecases.games.replays import Replays
from scorpion.usecases.solver_pool import SolverPool


def system_clock() -> int:
    return time.time_ns() // 1_000_000


@dataclass(frozen=True)
class Retention:
    """Times in milliseconds."""

    idle_game: int
    unplayed_game: int
    ranked_game: int
    results: int
    max_open_games: int
    finished_game: int | None = None  # None is for ever
    past_board: int | None = None


@dataclass(frozen=True)
class Services:
    store: Store
    solver: SolverPool
    retention: Retention
    clock: Callable[[], int] = system_clock
    webhooks_allow_private: bool = False
    replays: Replays = field(default_factory=Replays)
    # By digest, whether each token that this worker has found good is a guest's. It authorises nothing.
    known_tokens: dict[bytes, bool] = field(default_factory=dict)
