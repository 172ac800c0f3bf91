"""What waiting for a replica costs a move."""

import tempfile
from pathlib import Path

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import new_games
from benchmarks.harness.loads import Playing, in_turns
from benchmarks.harness.report import Ratio, ratios
from benchmarks.harness.stack import Store, Target
from tests.support.redis_servers import Pair
from tests.support.servers import Server


def run(effort: Effort) -> None:
    report.heading(
        "Waiting for a replica",
        """Two servers share one primary, which has one replica on the same machine and disk. One of them has
        SCORPION_REDIS_WAIT_REPLICAS=1. CPU includes the primary's, and not the replica's. Between machines,
        add a network round trip for each round trip to Redis.""",
    )
    with (
        tempfile.TemporaryDirectory(prefix="scorpion-bench-") as folder,
        Pair(Path(folder), auto_aof_rewrite_percentage=0) as pair,
        Server(Path(folder, "plain"), workers=effort.workers, redis_url=pair.url) as plain,
        Server(
            Path(folder, "waits"), workers=effort.workers, redis_url=pair.url, redis_wait_replicas=1
        ) as waits,
    ):
        store = Store(pair.primary)
        games, crowds = new_games(store, effort.size(128, 32)), (1, effort.connections)
        loads = {
            f"{name}, {count} at a time": Playing(
                Target(server.port, server.process.pid, store), games, count
            )
            for count in crowds
            for name, server in (("not awaited", plain), ("awaited", waits))
        }
        runs = in_turns(effort, loads)
    report.table_of_runs(runs)
    report.table_of_ratios(
        Ratio(
            f"{title}, {count} at a time",
            ratios(figure, runs[f"awaited, {count} at a time"], runs[f"not awaited, {count} at a time"]),
        )
        for count in crowds
        for title, figure in (("rate", "rate"), ("p50", "p50"), ("CPU a move", "cpu"))
    )
