"""What waiting for a replica costs a move."""

import tempfile
from pathlib import Path

from benchmarks.harness.effort import Effort
from benchmarks.harness.games import new_games
from benchmarks.harness.loads import Playing, in_turns
from benchmarks.harness.report import Section, ratios, spread
from benchmarks.harness.stack import Store, Target
from tests.support.redis_servers import Pair
from tests.support.servers import Server


def run(effort: Effort) -> Section:
    with (
        tempfile.TemporaryDirectory(prefix="scorpion-bench-") as folder,
        Pair(Path(folder), auto_aof_rewrite_percentage=0) as pair,
        Server(
            Path(folder, "plain"), workers=effort.workers, redis_url=pair.url, redis_wait_replicas=0
        ) as plain,
        Server(Path(folder, "waits"), workers=effort.workers, redis_url=pair.url) as waits,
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
    rows = []
    for count in crowds:
        pair_of_runs = runs[f"awaited, {count} at a time"], runs[f"not awaited, {count} at a time"]
        rows.append([str(count), *(spread(ratios(it, *pair_of_runs)) for it in ("rate", "p50", "cpu"))])
    return Section(
        """Moves that wait for one replica, as a multiple of moves with `SCORPION_REDIS_WAIT_REPLICAS=0`. The
        replica is on the same machine and disk, and its CPU is left out. Between machines, add a network
        round trip.""",
        ["connections", "rate", "p50", "CPU"],
        rows,
    )
