"""A lean pool of connections to one node. Under gevent, redis-py's own costs more than a command."""

import os
import queue
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

import redis

_CONNECTIONS = 128  # from one process to one node
_POLL_SECONDS = 0.25


class Pool(redis.ConnectionPool):
    """When every connection is busy, a caller waits for one, for as long as it would wait for a reply."""

    def __init__(self, **options: Any) -> None:
        self._timeout: float = options["socket_timeout"]
        super().__init__(max_connections=sys.maxsize, **options)  # `_places` is the limit

    def reset(self) -> None:
        super().reset()
        self._made: list[Any] = []
        self._idle: list[Any] = []
        self._busy: set[Any] = set()
        self._polls: dict[Hashable, threading.Event] = {}
        self._places: queue.SimpleQueue[None] = queue.SimpleQueue()  # a semaphore, but a quick one
        for _ in range(_CONNECTIONS):
            self._places.put(None)

    def get_connection(self, *_: Any, **__: Any) -> Any:
        if self.pid != os.getpid():  # after a fork, the sockets are the parent's
            self.reset()
        try:
            self._places.get(timeout=self._timeout)
        except queue.Empty:
            raise redis.ConnectionError("Every connection to Redis is busy.") from None
        try:
            connection = self._idle_or_new()
        except BaseException:
            self._places.put(None)
            raise
        self._busy.add(connection)
        try:
            if connection.should_reconnect() or not _is_quiet(connection):
                connection.disconnect()
                connection.connect()
        except BaseException:
            connection.disconnect()  # it may be half way through logging in
            self.release(connection)
            raise
        return connection

    def _idle_or_new(self) -> Any:
        try:
            return self._idle.pop()
        except IndexError:
            connection = self.make_connection()
            self._made.append(connection)
            return connection

    def release(self, connection: Any) -> None:
        if connection not in self._busy:
            return
        self._busy.remove(connection)
        if connection.should_reconnect() or not self.owns_connection(connection):
            connection.disconnect()
        self._idle.append(connection)
        self._places.put(None)

    def poll(self, name: Hashable, look: Callable[[], None]) -> None:
        """Have a thread call `look` four times a second until the pool is closed, once for each name."""

        def repeat() -> None:
            while not closed.is_set():
                with suppress(Exception):  # in an outage; a thread that ended would never look again
                    look()
                closed.wait(_POLL_SECONDS)

        closed = threading.Event()
        if self._polls.setdefault(name, closed) is closed:
            threading.Thread(target=repeat, daemon=True).start()

    def is_polling(self, name: Hashable) -> bool:
        return name in self._polls

    def close(self) -> None:
        polls, self._polls = self._polls, {}
        for closed in polls.values():
            closed.set()
        super().close()

    def reconnect_all(self) -> None:
        """Have every connection dial again before its next command. A call under way is left to finish."""
        for connection in self._made:
            connection.mark_for_reconnect()

    def disconnect(self, inuse_connections: bool = True) -> None:
        closed = []
        with suppress(IndexError):
            while True:  # taken out first, so that no other thread starts to use one meanwhile
                closed.append(self._idle.pop())
        for connection in closed:
            connection.disconnect()
        self._idle += closed
        # These close as they are released. Closed now, a reader could take another socket's bytes.
        for connection in list(self._busy) if inuse_connections else ():
            connection.mark_for_reconnect()

    def disconnect_free_connections(self, moving_address_src: str | None = None) -> None:
        self.disconnect(inuse_connections=False)


def _is_quiet(connection: redis.Connection) -> bool:
    """Open, with nothing to read. One that Redis has closed is found out here, before a write is at stake.

    The public `can_read` tells the same through a poll, which under gevent takes over ten times the CPU.
    """
    if connection._sock is None:
        return False
    try:
        os.read(connection._sock.fileno(), 1)  # never waits: a socket with a timeout is non-blocking
    except BlockingIOError:
        return True
    except OSError:
        pass
    return False
