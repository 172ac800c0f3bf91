"""Holding a reply back until replicas have all that it rests on.

WAIT covers only what its own connection has written. A repeated request finds its record and writes
nothing, yet acknowledges that record. So a marker is written before each WAIT. Replication is one ordered
stream, so a replica that has the marker has all that the commands before it wrote or read.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import redis

# It leaves no key, skips the primary's append-only file, and works on a full Redis.
_MARK = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], '')
return redis.call('DEL', KEYS[1])
"""
_SHARE_OF_TIMEOUT = 0.5  # so that Redis gives up well before the socket does

# Calls wait unless the request or thread that makes them says otherwise, so new code is safe by default.
must_wait = ContextVar("must_wait", default=True)


class NotReplicatedError(redis.TimeoutError):
    """The primary ran the command, but too few replicas confirmed it. A failover may undo it."""


def marker_key(number: int = 0) -> str:
    """The number chooses the cluster slot."""
    return f"replication-marker:{number}"


class Quorum(NamedTuple):
    replicas: int
    timeout: float

    def commands(self, marker: str) -> list[tuple[Any, ...]]:
        """What to send after the commands that are to be confirmed, on the same connection."""
        milliseconds = max(1, int(self.timeout * _SHARE_OF_TIMEOUT * 1000))  # 0 would mean for ever
        return [("EVAL", _MARK, 1, marker), ("WAIT", self.replicas, milliseconds)]

    def shortfall(self, marked: object, confirmed: int | Exception) -> NotReplicatedError | None:
        """The error, if any, that the replies to `commands` amount to."""
        if isinstance(marked, Exception):
            return NotReplicatedError(f"The replicas could not be asked: {marked}")
        if isinstance(confirmed, Exception):
            return NotReplicatedError(f"The replicas could not be asked: {confirmed}")
        if confirmed < self.replicas:
            return NotReplicatedError(f"{confirmed} of {self.replicas} replicas confirmed in time.")
        return None


@contextmanager
def waiting_for_replicas(wait: bool) -> Iterator[None]:
    token = must_wait.set(wait)
    try:
        yield
    finally:
        must_wait.reset(token)
