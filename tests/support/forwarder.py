"""One address in front of changing servers, as a managed Redis or a TCP balancer gives; or a slow link."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue


class Forwarder:
    """New connections go to the loopback port in `target`. Open ones stay where they are.

    Each byte is held for half of the `round_trip`, in seconds. Opening a connection takes no time.
    """

    def __init__(self, target, round_trip=0):
        self.target, self._delay = target, round_trip / 2
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._callers = set()
        self._is_cut = False
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        _in_background(self._accept)
        return self

    def __exit__(self, *_):
        _shut(self._listener)
        self._listener.close()

    @contextmanager
    def cut(self):
        """Drops every connection, and each new one."""
        self._is_cut = True
        for caller in list(self._callers):
            _shut(caller)
        yield
        self._is_cut = False

    def _accept(self):
        with suppress(OSError):
            while True:
                _in_background(self._serve, self._listener.accept()[0])

    def _serve(self, caller):
        self._callers.add(caller)
        with caller, suppress(OSError), socket.create_connection(("127.0.0.1", self.target)) as server:
            if not self._is_cut:
                _in_background(self._copy, server, caller)
                self._copy(caller, server)
        self._callers.remove(caller)

    def _copy(self, source, sink):
        on_the_way = SimpleQueue()

        def read():
            with suppress(OSError):
                while data := source.recv(65536):
                    on_the_way.put((time.monotonic() + self._delay, data))
            on_the_way.put(None)

        _in_background(read)
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
        _shut(sink)


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _shut(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
