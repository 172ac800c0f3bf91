"""Taking turns: one caller's many connections wait in line, so that they cannot crowd out another's one."""

import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeAlias

from scorpion.api.rates import Policy
from scorpion.rules.refusals import Refusal

Lane: TypeAlias = tuple[Policy, str]  # and the caller

# A caller's requests in progress at once, in one worker.
AT_ONCE: dict[Policy, int] = {"requests": 4, "games": 2, "solver": 2, "signups": 2}
MAX_WAIT_SECONDS = 10
MAX_WAITING = 256


class Turns:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[Lane, int] = {}
        self._waiting: dict[Lane, deque[Future[None]]] = {}

    def take(self, lane: Lane) -> None:
        with self._lock:
            running = self._running.get(lane, 0)
            if running < AT_ONCE[lane[0]]:
                self._running[lane] = running + 1
                return None
            line = self._waiting.setdefault(lane, deque())
            if len(line) >= MAX_WAITING:
                raise _crowded()
            turn: Future[None] = Future()
            line.append(turn)
        with suppress(TimeoutError):
            return turn.result(MAX_WAIT_SECONDS)
        with self._lock:
            if not turn.done():
                line.remove(turn)
                raise _crowded()
        return turn.result()

    def give_back(self, lane: Lane) -> None:
        with self._lock:
            if line := self._waiting.get(lane):
                line.popleft().set_result(None)
            elif self._running[lane] > 1:
                self._running[lane] -= 1
            else:
                del self._running[lane]
                self._waiting.pop(lane, None)

    def turn_away(self, lane: Lane) -> None:
        """While Redis is silent, those in line would wait only to run into the same timeout."""
        with self._lock:
            line = self._waiting.get(lane)
            while line:
                line.popleft().set_exception(Refusal("unavailable", "The store does not answer. Try again."))


def _crowded() -> Refusal:
    return Refusal("rate_limited", "This caller has too many requests in progress at once.")
