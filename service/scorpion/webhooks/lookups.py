"""Looking up a host within a deadline, though the system's resolver cannot be interrupted."""

import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeAlias

from scorpion.webhooks.exhaustion import Exhausted, check_descriptors, raise_if_exhausted

MAX_LOOKUPS = 256  # under way at once. One may outlast the attempt that began it.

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
                answer = self._under_way[host] = self._begin(host)
        try:
            return answer.result(seconds)
        except TimeoutError:
            return ()

    def _begin(self, host: str) -> Future[Sequence[str]]:
        if len(self._under_way) >= MAX_LOOKUPS:
            raise Exhausted("Too many look-ups are under way")
        answer: Future[Sequence[str]] = Future()
        try:
            threading.Thread(target=self._look_up, args=(host, answer), daemon=True).start()
        except RuntimeError as error:
            raise Exhausted(str(error)) from error
        return answer

    def _look_up(self, host: str, answer: Future[Sequence[str]]) -> None:
        try:
            answer.set_result(self._resolve(host))
        except Exception as error:
            answer.set_exception(error)

    def _resolve(self, host: str) -> Sequence[str]:
        try:
            return self._resolver(host)
        except UnicodeError:
            return ()
        except OSError as error:
            raise_if_exhausted(error)
            check_descriptors()
            return ()
        finally:
            with self._lock:
                del self._under_way[host]
