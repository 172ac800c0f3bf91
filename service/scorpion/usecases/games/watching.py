"""Following a game as it is played."""

import math
import random
from collections.abc import Generator

from scorpion.model.game import Game
from scorpion.model.time import SECOND
from scorpion.refusals import Refusal
from scorpion.store.games import Lookup
from scorpion.store.ids import Credential
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.games.access import request_access
from scorpion.usecases.players.callers import identify
from scorpion.usecases.services import Services

_RETRY_SECONDS = 1.0


def follow(
    services: Services, game_id: str, credential: Credential | None, heartbeat_seconds: float
) -> Generator[Game | None, None, None]:
    """The game now and after each change, or None for a heartbeat, until it is over or gone.

    It also ends when the token expires. Only the first step can raise. Later, a Redis outage is waited out.
    """
    access = request_access(services, Lookup(game_id), credential, playing=False)
    store, caller = services.store, identify(services, credential)
    expires_at = caller.expires_at if caller and caller.expires_at else math.inf
    interest = int((3 * heartbeat_seconds + 5) * SECOND)
    # Ask to be woken before loading, so that no change falls between the two.
    with store.wakeups.on_change(game_id) as alarm:
        store.games.watch(game_id, interest)
        game, loaded = access.open()
        yield game
        pause = heartbeat_seconds * random.uniform(0.5, 1)  # streams opened together must not beat together
        while game.end_reason is None and not store.wakeups.closed:
            alarm.wait(min(pause, max(expires_at - services.clock(), 0) / SECOND))
            alarm.clear()
            if services.clock() >= expires_at:
                return
            pause, stamp = heartbeat_seconds, loaded.stamp
            try:
                if store.games.watch(game_id, interest) != stamp or game.is_due(services.clock()):
                    game, loaded = access.open()
            except STORE_ERRORS:
                pause = min(heartbeat_seconds, _RETRY_SECONDS)
            except Refusal:
                return
            yield None if loaded.stamp == stamp else game
