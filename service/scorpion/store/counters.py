"""The rate limits' counts, shared by all workers."""

from collections.abc import Sequence
from typing import NamedTuple

from scorpion.store import keys
from scorpion.store.ids import digest
from scorpion.store.redis.replicas import waiting_for_replicas
from scorpion.store.repository import Repository


class Usage(NamedTuple):
    policy: str
    caller: str
    window: int
    seconds: int
    requests: int


class Counters(Repository):
    def add(self, usages: Sequence[Usage]) -> list[int]:
        """Each window's new total."""
        pipeline = self._redis.pipeline()
        for usage in usages:
            key = keys.rate(usage.policy, digest(usage.caller), usage.window)
            pipeline.set(key, 0, nx=True, ex=usage.seconds + 5)
            pipeline.incrby(key, usage.requests)
        with waiting_for_replicas(False):  # a count is not worth it
            totals: list[int] = pipeline.execute()[1::2]
        return totals
