"""gunicorn's gevent worker, made to stop promptly and to answer bad HTTP with a problem document.

This class leans on gunicorn's internals. Compare it with `gunicorn.workers.ggevent`
before raising the cap on gunicorn's version.
"""

import os
import socket
import time
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.sock import ssl_context
from gunicorn.workers.base_async import AsyncWorker
from gunicorn.workers.ggevent import GeventWorker

from scorpion.runtime.serving import capacity, parent_watch
from scorpion.runtime.serving.bad_http import answer_bad_http

# When stopping: the time that a request already on its way gets to arrive on an open connection.
_LAST_CALL_SECONDS = 0.5


class Worker(GeventWorker):  # type: ignore[misc]
    def load_wsgi(self) -> None:
        capacity.worker_connections = self.worker_connections
        super().load_wsgi()

    def init_signals(self) -> None:
        self._told_to_stop = Event()
        self._servers: list[StreamServer] = []
        self._idle: set[socket.socket] = set()
        super().init_signals()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        gevent.get_hub().loop.run_callback_threadsafe(self._told_to_stop.set)

    def run(self) -> None:
        """In place of gunicorn's, which has no hook for what is changed here.

        That one notices a signal up to a second late, waits its whole grace for streams and idle
        connections, and keeps its servers in a local variable, out of `handle`'s reach.
        """
        pool = Pool(self.worker_connections)
        tls = {"ssl_context": ssl_context(self.cfg)} if self.cfg.is_ssl else {}
        servers = self._servers
        for listener in self.sockets:
            listener.setblocking(True)
            server = StreamServer(listener, handle=partial(self.handle, listener), spawn=pool, **tls)
            server.max_accept = 1  # leaves the rest of a burst to the other workers
            server.start()
            servers.append(server)
        parent_watch.report_ready()
        while self.alive:
            self.notify()
            self._told_to_stop.wait(1)
        for server in servers:
            server.close()
        self._finish_requests(pool)

    def _finish_requests(self, pool: Pool) -> None:
        deadline = time.monotonic() + self.cfg.graceful_timeout
        while pool and time.monotonic() < deadline:
            self.wsgi.extensions["scorpion"].close_streams()
            pool.join(_LAST_CALL_SECONDS)
            for client in list(self._idle):
                # Through a copy, the waiting read sees an end of file. gevent would raise an error in it.
                with suppress(OSError), socket.socket(fileno=os.dup(client.fileno())) as copy:
                    copy.shutdown(socket.SHUT_RD)

    def handle(self, listener: socket.socket, client: socket.socket, addr: Any) -> None:
        # A caller that stalls half way through a body, or stops reading, must not keep its place for ever.
        client.settimeout(self.cfg.keepalive + 5)
        self._idle.add(client)
        for server in self._servers:
            # The more connections, the longer a turn of the loop: one new one a turn would leave a queue.
            server.max_accept = 1 + len(server.pool) // 16
        try:
            AsyncWorker.handle(self, listener, client, addr)
        finally:
            self._idle.discard(client)

    def handle_request(self, listener_name: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        self._idle.discard(sock)
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's way to close a connection quietly
        finally:
            self._idle.add(sock)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        answer_bad_http(client, exc)
