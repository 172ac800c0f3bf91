"""Following a game as it is played. A worker reads it once for all who have the same right to it."""

import math
import random
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from scorpion.model.game import Game
from scorpion.model.time import SECOND
from scorpion.refusals import Refusal
from scorpion.store.games import Lookup
from scorpion.store.ids import Credential
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.store.redis.sender import result_of
from scorpion.usecases.games.access import GameAccess, request_access
from scorpion.usecases.players.callers import identify
from scorpion.usecases.services import Services

_RETRY_SECONDS = 1.0


class Sight(NamedTuple):
    game: Game
    event: bytes
    stamp: bytes
    began: float  # its read, by the monotonic clock


class _Lookout:
    def __init__(self, access: GameAccess, interest: int, event_of: Callable[[Game], bytes]) -> None:
        self._access, self._interest, self._event_of = access, interest, event_of
        self._lock, self._began = threading.Lock(), -math.inf
        self._found: Sight | Exception

    def sight(self, since: float) -> Sight:
        """From a read that began no earlier than this."""
        with self._lock:
            if self._began < since:
                began = time.monotonic()
                try:
                    # Ask to be woken before loading, so that no change falls between the two.
                    self._access.services.store.games.watch(self._access.lookup.game_id, self._interest)
                    game, loaded = self._access.open()
                    self._found = Sight(game, self._event_of(game), loaded.stamp, began)
                except (Refusal, *STORE_ERRORS) as error:
                    self._found = error
                self._began = began
            sight: Sight = result_of(self._found)
            return sight


_lookouts: WeakValueDictionary[object, _Lookout] = WeakValueDictionary()


def follow(
    services: Services,
    game_id: str,
    credential: Credential | None,
    heartbeat_seconds: float,
    event_of: Callable[[Game], bytes],
) -> Generator[Sight | None, None, None]:
    """The game now and after each change, or None for a heartbeat, until it is over or gone.

    It also ends when the token expires. Only the first step can raise. Later, a Redis outage is waited out.
    """
    access = request_access(services, Lookup(game_id), credential, playing=False)
    store, caller = services.store, identify(services, credential)
    expires_at = caller.expires_at if caller and caller.expires_at else math.inf
    interest = int((3 * heartbeat_seconds + 5) * SECOND)
    own, anyones = (
        _lookouts.setdefault((store, game_id, it.credential), _Lookout(it, interest, event_of))
        for it in (access, GameAccess(services, Lookup(game_id), None, playing=False))
    )

    def look(since: float) -> Sight:
        if credential and not access.lookup.token:  # an onlooker needs no token where anyone may look
            with suppress(Refusal):
                return anyones.sight(since)
        return own.sight(since)

    with store.wakeups.on_change(game_id) as alarm:
        yield (last := look(time.monotonic()))
        pause = heartbeat_seconds * random.uniform(0.5, 1)  # streams opened together must not beat together
        while last.game.end_reason is None and not store.wakeups.closed:
            is_rung = alarm.wait(min(pause, max(expires_at - services.clock(), 0) / SECOND))
            alarm.clear()
            if (now := services.clock()) >= expires_at:
                return
            pause, stamp = heartbeat_seconds, last.stamp
            try:
                if is_rung or store.games.watch(game_id, interest) != stamp or last.game.is_due(now):
                    last = look(max(alarm.rung_at, last.began) if is_rung else time.monotonic())
            except STORE_ERRORS:
                pause = min(heartbeat_seconds, _RETRY_SECONDS)
            except Refusal:
                return
            yield None if last.stamp == stamp else last
