"""Taking turns: one caller's many connections wait in line, so that they cannot crowd out another's one."""

import threading
from collections import deque

from scorpion.api.limiter import Policy
from scorpion.rules.refusals import Refusal

# A caller's requests in progress at once, in one worker.
AT_ONCE: dict[Policy, int] = {"requests": 4, "games": 2, "solver": 2, "signups": 2}
MAX_WAIT_SECONDS = 10
MAX_WAITING = 256


class Turns:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[tuple[Policy, str], int] = {}
        self._waiting: dict[tuple[Policy, str], deque[threading.Event]] = {}

    def take(self, lane: tuple[Policy, str]) -> None:
        with self._lock:
            running = self._running.get(lane, 0)
            if running < AT_ONCE[lane[0]]:
                self._running[lane] = running + 1
                return
            line, turn = self._waiting.setdefault(lane, deque()), threading.Event()
            if len(line) >= MAX_WAITING:
                raise _crowded()
            line.append(turn)
        turn.wait(MAX_WAIT_SECONDS)
        with self._lock:
            if not turn.is_set():
                line.remove(turn)
                raise _crowded()

    def give_back(self, lane: tuple[Policy, str]) -> None:
        with self._lock:
            if line := self._waiting.get(lane):
                line.popleft().set()
            elif self._running[lane] > 1:
                self._running[lane] -= 1
            else:
                del self._running[lane]
                self._waiting.pop(lane, None)


def _crowded() -> Refusal:
    return Refusal("rate_limited", "This caller has too many requests in progress at once.")
