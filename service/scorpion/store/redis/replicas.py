"""Holding a reply back until replicas have all that it rests on.

WAIT covers only what its own connection has written. A repeated request finds its record and writes
nothing, yet acknowledges that record. So a marker is written before each WAIT. Replication is one ordered
stream, so a replica that has the marker has all that the commands before it wrote or read.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

import redis

from scorpion.store.redis.pool import Pool

# It leaves no key, skips the primary's append-only file, and works on a full Redis.
_MARK = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], '')
return redis.call('DEL', KEYS[1])
"""
_SHARE_OF_TIMEOUT = 0.5  # so that Redis gives up well before the socket does
_SILENT_SECONDS = 3  # a replica reports to its primary every second
_READINGS = 80  # 20 seconds of them

# Calls wait unless the request or thread that makes them says otherwise, so new code is safe by default.
must_wait = ContextVar("must_wait", default=True)


class NotReplicatedError(redis.TimeoutError):
    """The primary ran the command, but too few replicas confirmed it. A failover may undo it."""


def marker_key(number: int = 0) -> str:
    """The number chooses the cluster slot."""
    return f"replication-marker:{number}"


class Quorum(NamedTuple):
    replicas: int | None  # None is every one that is in sync
    timeout: float

    def commands(self, marker: str, replicas: int) -> list[tuple[Any, ...]]:
        """What to send after the commands that are to be confirmed, on the same connection."""
        milliseconds = max(1, int(self.timeout * _SHARE_OF_TIMEOUT * 1000))  # 0 would mean for ever
        return [("EVAL", _MARK, 1, marker), ("WAIT", replicas, milliseconds)]


def shortfall(replicas: int, marked: object, confirmed: int | Exception) -> NotReplicatedError | None:
    """The error, if any, that the replies to `Quorum.commands` amount to."""
    if isinstance(marked, Exception):
        return NotReplicatedError(f"The replicas could not be asked: {marked}")
    if isinstance(confirmed, Exception):
        return NotReplicatedError(f"The replicas could not be asked: {confirmed}")
    if confirmed < replicas:
        return NotReplicatedError(f"{confirmed} of {replicas} replicas confirmed in time.")
    return None


class ReplicaCount:
    """The most replicas that one primary has had in sync in the last 20 seconds.

    It falls late, since a replica that leaves may have been promoted, and then the old primary's writes are
    discarded. It goes by readings and not by the clock, so a primary that was frozen gains nothing.
    """

    def __init__(self, node: redis.Redis, pool: Pool) -> None:
        self._node, self._pool = node, pool
        self._readings: deque[int] = deque(maxlen=_READINGS)
        self._most = 0
        self._predecessor = ""

    def __call__(self) -> int:
        if not self._pool.is_polling(self):
            self._read()
            self._pool.poll(self, self._read)
        return self._most

    def _read(self) -> None:
        info: Any = {}
        with suppress(redis.ResponseError):  # this user may be denied INFO
            info = self._node.info("replication")
        # Promotion sets this id. A restart clears it, and must not clear the count.
        predecessor = str(info.get("master_replid2", "")).strip("0")
        if predecessor and predecessor != self._predecessor:
            self._predecessor = predecessor
            self._pool.reconnect_all()  # behind one address, some may still lead to the old primary
            self._readings.clear()
        self._readings.append(replicas_in_sync(info))
        self._most = max(self._readings)


def replicas_in_sync(info: dict[str, Any]) -> int:
    """One that is still loading its copy is online too, but has confirmed nothing."""
    replicas = (info.get(f"slave{number}", {}) for number in range(info.get("connected_slaves", 0)))
    return sum(
        replica.get("state") == "online"
        and replica.get("lag", 0) < _SILENT_SECONDS
        and (replica.get("offset") != 0 or not info.get("master_repl_offset"))
        for replica in replicas
    )


@contextmanager
def waiting_for_replicas(wait: bool) -> Iterator[None]:
    token = must_wait.set(wait)
    try:
        yield
    finally:
        must_wait.reset(token)
