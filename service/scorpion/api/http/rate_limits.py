"""Rate limits, counted in each worker and added up in Redis, off the request's path."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from scorpion.api.http.rates import Policy, Rate
from scorpion.model.time import SECOND
from scorpion.store.counters import Usage
from scorpion.store.damage import Damaged
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.services import Services

_SYNC_SECONDS = 0.5
_USAGES_A_SYNC = 200
# Half a second of drift would swamp a quota this small, so each request asks Redis.
_EXACT_UP_TO = 1000


@dataclass(slots=True)
class _Count:
    window: int
    total: int = 0
    unsynced: int = 0


class Limiter:
    def __init__(self, services: Services, rates: Mapping[Policy, Rate]) -> None:
        self.rates = rates
        self._services = services
        self._counts: dict[tuple[Policy, str], _Count] = {}
        self._lock = threading.Lock()
        self._syncing = False

    def count(self, policy: Policy, client: str, amount: int = 1) -> tuple[int, int]:
        """How many are left, below zero if it is refused, and the seconds until the count starts anew."""
        rate = self.rates[policy]
        window, elapsed = divmod(self._services.clock() // SECOND, rate.seconds)
        with self._lock:
            count = self._counts.get((policy, client))
            if count is None or count.window != window:
                count = self._counts[policy, client] = _Count(window)
            count.total += amount
            if count.total - amount >= rate.requests:  # a refusal costs Redis nothing
                return -1, rate.seconds - elapsed
            count.unsynced += amount
            if not self._syncing:
                self._syncing = True
                threading.Thread(target=self._keep_in_sync, daemon=True).start()
        if rate.requests <= _EXACT_UP_TO:
            self._sync([(policy, client, count)])
        return rate.requests - count.total, rate.seconds - elapsed

    def used(self, policy: Policy, client: str) -> tuple[int, int]:
        """The client's count as this worker knows it, and the seconds until it starts anew."""
        seconds, count = self.rates[policy].seconds, self._counts.get((policy, client))
        window, elapsed = divmod(self._services.clock() // SECOND, seconds)
        return count.total if count and count.window == window else 0, seconds - elapsed

    def is_spent(self, policy: Policy, client: str) -> bool:
        return self.used(policy, client)[0] >= self.rates[policy].requests

    def refund(self, policy: Policy, client: str) -> None:
        """Take back a request that was counted in case it failed."""
        with self._lock:
            count = self._counts.get((policy, client))
            if count is None or count.total == 0:
                return
            count.total -= 1
            count.unsynced -= 1
        self._sync([(policy, client, count)])

    def _keep_in_sync(self) -> None:
        while True:
            time.sleep(_SYNC_SECONDS)
            now = self._services.clock() // SECOND
            with self._lock:
                self._counts = {
                    key: count
                    for key, count in self._counts.items()
                    if count.window == now // self.rates[key[0]].seconds
                }
                due = [(*key, count) for key, count in self._counts.items() if count.unsynced]
                if not due:
                    self._syncing = False
                    return
            for at in range(0, len(due), _USAGES_A_SYNC):
                self._sync(due[at : at + _USAGES_A_SYNC])

    def _sync(self, due: list[tuple[Policy, str, _Count]]) -> None:
        usages = []
        with self._lock:
            for policy, client, count in due:
                usages.append(Usage(policy, client, count.window, self.rates[policy].seconds, count.unsynced))
                count.unsynced = 0
        with suppress(*STORE_ERRORS, Damaged):  # without Redis, each worker's own count still holds
            totals = self._services.store.counters.add(usages)
            with self._lock:
                for (_, _, count), total in zip(due, totals, strict=True):
                    count.total = max(count.total, total + count.unsynced)
