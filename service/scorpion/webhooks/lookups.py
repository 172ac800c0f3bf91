"""Looking up a host within a deadline, though the system's resolver cannot be interrupted."""

import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeAlias

Resolver: TypeAlias = Callable[[str], Sequence[str]]


def system_resolver(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


class Lookups:
    """Callers share a look-up that is under way, so a name that hangs costs one thread. Nothing is cached."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._under_way: dict[str, Future[Sequence[str]]] = {}
        self._lock = threading.Lock()

    def addresses(self, host: str, seconds: float) -> Sequence[str]:
        """Empty if the name has none, or if they do not come in time."""
        with self._lock:
            if (answer := self._under_way.get(host)) is None:
                answer = Future()
                threading.Thread(target=self._look_up, args=(host, answer), daemon=True).start()
                self._under_way[host] = answer
        try:
            return answer.result(seconds)
        except TimeoutError:
            return ()

    def _look_up(self, host: str, answer: Future[Sequence[str]]) -> None:
        found: Sequence[str] = ()
        try:
            found = self._resolver(host)
        except (OSError, UnicodeError):
            pass
        finally:
            with self._lock:
                del self._under_way[host]
            answer.set_result(found)
