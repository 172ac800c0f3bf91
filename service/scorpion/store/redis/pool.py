"""A lean pool of connections. Under gevent, redis-py's own costs more than a command."""

import os
import queue
from typing import Any

import redis
from redis.connection import Connection
from redis.sentinel import SentinelConnectionPool

_CONNECTIONS = 128  # from one process to one node


class Pool(redis.ConnectionPool):
    """When every connection is busy, a caller waits for one, for as long as it would wait for a reply."""

    def __init__(self, **options: Any) -> None:
        self._patience: float = options["socket_timeout"]
        super().__init__(max_connections=_CONNECTIONS, **options)

    def reset(self) -> None:
        super().reset()
        self._places: queue.SimpleQueue[None] = queue.SimpleQueue()  # a semaphore, but a quick one
        for _ in range(_CONNECTIONS):
            self._places.put(None)

    def get_connection(self, *_: Any, **__: Any) -> Any:
        self._checkpid()
        try:
            self._places.get(timeout=self._patience)
        except queue.Empty:
            raise redis.ConnectionError("Every connection to Redis is busy.") from None
        try:
            with self._lock:
                idle = self._available_connections
                connection: Any = idle.pop() if idle else self.make_connection()
                self._in_use_connections.add(connection)
        except BaseException:
            self._places.put(None)
            raise
        try:
            if not _is_quiet(connection):
                connection.disconnect()
                connection.connect()
        except BaseException:
            connection.disconnect()  # it may be half way through logging in
            self.release(connection)
            raise
        return connection

    def release(self, connection: Any) -> None:
        with self._lock:
            if connection not in self._in_use_connections:
                return
            self._in_use_connections.remove(connection)
            if connection.should_reconnect() or not self.owns_connection(connection):
                connection.disconnect()
            self._available_connections.append(connection)
        self._places.put(None)


class SentinelPool(SentinelConnectionPool, Pool):
    """Asks the sentinels for the primary each time it connects."""


def _is_quiet(connection: Connection) -> bool:
    """Open, with nothing to read. One that Redis has closed is found out here, before a write is at stake."""
    if connection._sock is None:
        return False
    try:
        os.read(connection._sock.fileno(), 1)  # never waits: a socket with a timeout is non-blocking
    except BlockingIOError:
        return True
    except OSError:
        pass
    return False
