"""A worker serves a few requests at a time for each caller and queues the rest, so none crowds out others."""

import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeAlias

from scorpion.api.http.rates import Policy
from scorpion.refusals import Refusal

Lane: TypeAlias = tuple[Policy, str]  # and the caller

# A caller's requests in progress at once, in one worker.
AT_ONCE: dict[Policy, int] = {
    "requests": 4,
    "games": 2,
    "solver": 2,
    "signups": 2,
    "guests": 2,
    "wrong_codes": 2,
}
MAX_WAIT_SECONDS = 10
MAX_WAITING = 256


class FairQueue:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[Lane, int] = {}
        self._waiting: dict[Lane, deque[Future[None]]] = {}

    def acquire(self, lane: Lane) -> None:
        with self._lock:
            running = self._running.get(lane, 0)
            if running < AT_ONCE[lane[0]]:
                self._running[lane] = running + 1
                return None
            queue = self._waiting.setdefault(lane, deque())
            if len(queue) >= MAX_WAITING:
                raise _crowded()
            place: Future[None] = Future()
            queue.append(place)
        with suppress(TimeoutError):
            return place.result(MAX_WAIT_SECONDS)
        with self._lock:
            if not place.done():
                queue.remove(place)
                raise _crowded()
        return place.result()

    def release(self, lane: Lane) -> None:
        with self._lock:
            if queue := self._waiting.get(lane):
                queue.popleft().set_result(None)
            elif self._running[lane] > 1:
                self._running[lane] -= 1
            else:
                del self._running[lane]
                self._waiting.pop(lane, None)

    def fail_waiting(self, lane: Lane) -> None:
        """While Redis is silent, queued requests would wait only to run into the same timeout."""
        with self._lock:
            queue = self._waiting.get(lane)
            while queue:
                queue.popleft().set_exception(Refusal("unavailable", "The store does not answer. Try again."))


def _crowded() -> Refusal:
    return Refusal("rate_limited", "This caller has too many requests in progress at once.")
