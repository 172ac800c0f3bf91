"""How soon a planned Sentinel failover is followed, and what it loses."""

import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import httpx

from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Goal, Section
from tests.support.processes import wait_until
from tests.support.redis_servers import Sentinels
from tests.support.servers import Server


class Outcome(NamedTuple):
    followed_after: float
    longest_gap: float
    acknowledged: int
    lost: int


def run(effort: Effort) -> Section:
    rows, failovers = [], effort.size(2, 1)
    for replicas in (0, 1):
        delays, gaps, acknowledged, lost = zip(*(_fail_over(replicas) for _ in range(failovers)), strict=True)
        delay = "" if replicas else f"{max(delays):.1f} (target {Goal(most=2).judge(max(delays))})"
        target = f" (target {Goal(most=0).judge(sum(lost))})" if replicas else ""
        rows.append(
            [str(replicas), delay, f"{max(gaps):.1f}", f"{sum(lost)} of {sum(acknowledged):,}{target}"]
        )
    return Section(
        f"""One caller starts up to 50 games a second through `SENTINEL FAILOVER`, with one replica and three
        sentinels. Each row covers {failovers} failovers, and gives the longer time.""",
        [
            "replicas awaited",
            "promotion to first write, s",
            "longest pause in acknowledgements, s",
            "acknowledged games lost",
        ],
        rows,
    )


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
