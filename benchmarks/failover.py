"""How soon a planned Sentinel failover is followed, and what it loses."""

import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import httpx

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from tests.support.processes import wait_until
from tests.support.redis_servers import Sentinels
from tests.support.servers import Server


class Outcome(NamedTuple):
    followed_after: float
    longest_gap: float
    acknowledged: int
    lost: int


def run(effort: Effort) -> None:
    report.heading(
        "A planned failover",
        """One caller starts up to 50 games a second through SENTINEL FAILOVER, with one replica and three
        sentinels. The switch is followed when the new primary takes its first new game, counted from its
        promotion; the target is 2 s. Each row is one failover.""",
    )
    rows = []
    for replicas in (0, 1):
        for _ in range(effort.rounds):
            followed_after, gap, acknowledged, lost = _fail_over(replicas)
            followed = "" if replicas else f"{followed_after:.2f}"
            rows.append([str(replicas), followed, f"{gap:.1f}", str(acknowledged), str(lost)])
    columns = ["followed after, s", "longest time with no game acknowledged, s", "acknowledged", "lost"]
    report.table(["replicas awaited", *columns], rows)


def _fail_over(replicas: int) -> Outcome:
    games: dict[str, float] = {}  # when each was acknowledged
    stop = threading.Event()
    with (
        tempfile.TemporaryDirectory(prefix="scorpion-bench-") as folder,
        Sentinels(Path(folder)) as group,
        Server(Path(folder), redis_url=group.url, redis_wait_replicas=replicas) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http,
        ThreadPoolExecutor(1) as thread,
    ):

        def start_games() -> None:
            while not stop.wait(0.02):
                reply = http.post("/v1/games", json={})
                if reply.status_code != 503:
                    games[reply.raise_for_status().json()["id"]] = time.monotonic()

        caller = thread.submit(start_games)
        try:
            wait_until(lambda: len(games) > 20, "the first games")
            group.promote(group.replica)
            wait_until(group.replica.is_primary, "the promotion")
            promoted, inherited = time.monotonic(), group.replica.client.dbsize()
            wait_until(lambda: group.replica.client.dbsize() > inherited, "a write on the new primary")
            followed_after = time.monotonic() - promoted
            wait_until(group.is_whole, "the old primary to follow")
            so_far = len(games)
            wait_until(lambda: len(games) > so_far + 20, "more games")
        finally:
            stop.set()
        caller.result()
        lost = sum(http.get(f"/v1/games/{game_id}").status_code == 404 for game_id in games)
    gap = max(later - earlier for earlier, later in pairwise(games.values()))
    return Outcome(followed_after, gap, len(games), lost)
