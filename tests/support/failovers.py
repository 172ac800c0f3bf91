"""A caller who starts games while something happens to Redis."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise
from uuid import uuid4

import httpx

from scorpion.store.redis.replicas import replicas_in_sync
from tests.support.processes import wait_until
from tests.support.redis_servers import Cluster, Sentinels


@contextmanager
def replicated(folder, topology, replicas):
    """Sentinels or a cluster, whose first primary has one replica in sync, or two."""
    with ExitStack() as stack:
        store = Sentinels(folder) if topology == "sentinel" else Cluster(folder, replicated=True)
        stack.enter_context(store)
        if replicas == 2:
            stack.enter_context(store.second_replica(folder / "second"))
        primary, _ = store.pairs[0]
        wait_until(lambda: replicas_in_sync(primary.replication()) == replicas, "the replicas to be in sync")
        yield store


class Starter:
    """Within its block, it starts up to 50 games a second. Afterwards, `lost` counts those that are gone."""

    def __init__(self, url):
        self.games = {}  # when each was acknowledged
        self._url, self._stop = url, threading.Event()

    def __enter__(self):
        self._http = httpx.Client(base_url=self._url, timeout=60, trust_env=False)
        self._thread = ThreadPoolExecutor(1)
        self._caller = self._thread.submit(self._start_games)
        return self

    def __exit__(self, *_):
        self._stop.set()
        with self._thread, closing(self._http):
            self._caller.result()
            self.lost = sum(self._http.get(f"/v1/games/{it}").status_code != 200 for it in self.games)

    def await_games(self, count=50):
        """Enough to reach every primary of a cluster."""
        goal = len(self.games) + count
        wait_until(lambda: len(self.games) >= goal, "more games")

    def longest_pause(self):
        return max(later - earlier for earlier, later in pairwise(self.games.values()))

    def _start_games(self):
        key = uuid4().hex
        while not self._stop.wait(0.02):
            reply = self._http.post("/v1/games", json={}, headers={"Idempotency-Key": key})
            if reply.status_code != 503:  # otherwise it asks again, as the clients do
                self.games[reply.raise_for_status().json()["id"]], key = time.monotonic(), uuid4().hex
