"""Waking a worker's streams when their games change, through one subscription for them all.

A wake-up carries no state and may be lost: a stream also looks at its game at every heartbeat.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from scorpion.store import keys
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.store.redis.scripts import Redis

_QUIET_SECONDS = 5
_RETRY_SECONDS = 0.5


class Alarm(threading.Event):
    rung_at = 0.0  # by the monotonic clock


class Wakeups:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._waiting: dict[str, set[Alarm]] = {}
        self._lock = threading.Lock()
        self._listening = False
        self.closed = False

    @contextmanager
    def on_change(self, game_id: str) -> Iterator[Alarm]:
        alarm = Alarm()
        with self._lock:
            self._waiting.setdefault(game_id, set()).add(alarm)
            if not self._listening:
                self._listening = True
                threading.Thread(target=self._listen, daemon=True).start()
        try:
            yield alarm
        finally:
            with self._lock:
                self._waiting[game_id].remove(alarm)
                if not self._waiting[game_id]:
                    del self._waiting[game_id]

    def close(self) -> None:
        self.closed = True
        self._wake(list(self._waiting))

    def _wake(self, game_ids: list[str]) -> None:
        now = time.monotonic()
        for game_id in game_ids:
            for alarm in list(self._waiting.get(game_id, ())):
                alarm.rung_at = now
                alarm.set()

    def _needed(self) -> bool:
        with self._lock:
            self._listening = bool(self._waiting) and not self.closed
            return self._listening

    def _listen(self) -> None:
        while self._needed():
            with suppress(*STORE_ERRORS), self._redis.pubsub() as subscription:
                subscription.subscribe(keys.WAKE_UP_CHANNEL)
                pinged = False
                while self._waiting and not self.closed:
                    message = subscription.get_message(timeout=_QUIET_SECONDS)
                    if message is None and pinged:
                        break  # the connection died without a word
                    pinged = message is None
                    if message is None:
                        subscription.ping()
                    elif message["type"] == "subscribe":  # anything may have happened before now
                        self._wake(list(self._waiting))
                    elif message["type"] == "message":
                        self._wake([message["data"].decode()])
            time.sleep(_RETRY_SECONDS)
