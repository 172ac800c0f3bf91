"""How full Redis is. On a cluster, the fullest primary speaks for all: a game's result reaches several."""

import time
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

from redis.exceptions import ResponseError

from scorpion.refusals import Refusal
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.store.redis.scripts import Redis

# Shares of `maxmemory`.
PRESSURE_FROM = 0.7  # callers have quotas
HEADROOM_FROM = 0.9  # the rest is for games in play

# True while a request may store nothing new. api/http/storage_limits.py sets it, as the route declares.
only_headroom_left = ContextVar("only_headroom_left", default=False)

_FRESH_SECONDS = 1.0
# A reading lasts until this worker has stored this share of the limit, so that many workers together
# cannot use up the headroom unnoticed.
_DRIFT = 0.001
_DRIFT_WITHOUT_LIMIT = 100_000


def check_headroom() -> None:
    """The store calls this where it creates a record, so a request that only finds one is still answered."""
    if only_headroom_left.get():
        raise store_is_full()


def store_is_full() -> Refusal:
    return Refusal(
        "unavailable",
        "The store is full, but for the room that games in play need to finish. Try again later.",
    )


class Memory(NamedTuple):
    """In bytes. A limit of 0 is none, or one that Redis does not tell."""

    used: int = 0
    limit: int = 0

    @property
    def fullness(self) -> float:
        return self.used / self.limit if self.limit else 0.0


class MemoryGauge:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._memory = Memory()
        self._stale_at = 0.0
        self._bytes_until_stale = 0.0

    def read(self, storing: int) -> Memory:
        """A reading of the last second, for a caller who is about to store this many bytes."""
        if time.monotonic() >= self._stale_at:
            self._bytes_until_stale = 0
        return self.estimate(storing)

    def estimate(self, storing: int) -> Memory:
        """As `read`, but time alone never costs it a round trip."""
        self._bytes_until_stale -= storing
        if self._bytes_until_stale <= 0:
            # Renewed before asking, so that other requests go on with the old reading meanwhile.
            self._renew()
            self._memory = self._measure()
            self._renew()
        return self._memory

    def _renew(self) -> None:
        self._stale_at = time.monotonic() + _FRESH_SECONDS
        self._bytes_until_stale = self._memory.limit * _DRIFT or _DRIFT_WITHOUT_LIMIT

    def _measure(self) -> Memory:
        readings = [Memory()]
        if hasattr(self._redis, "get_primaries"):
            for node in self._redis.get_primaries():
                with suppress(*STORE_ERRORS):  # one node's outage must not stop the others' games
                    readings.append(_memory_in(self._redis.info("memory", target_nodes=node)))
        else:
            with suppress(ResponseError):  # this user may be denied INFO
                readings.append(_memory_in(self._redis.info("memory")))
        return max(readings, key=lambda memory: memory.fullness)


def _memory_in(info: dict[str, Any]) -> Memory:
    """As Redis itself counts against `maxmemory`."""
    used = info.get("used_memory", 0) - info.get("mem_not_counted_for_evict", 0)
    return Memory(used, info.get("maxmemory", 0))
