"""What a planned failover and a dead replica cost a caller, with no setting changed."""

import tempfile
from pathlib import Path

from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section
from tests.support.failovers import Starter, replicated
from tests.support.processes import wait_until
from tests.support.servers import Server

_CASES = [("sentinel", 1), ("sentinel", 2), ("cluster", 1), ("cluster", 2)]


def run(effort: Effort) -> Section:
    rows = []
    for event in ("a planned failover", "a replica is killed", "a replica freezes")[: effort.size(3, 1)]:
        for topology, replicas in _CASES[: effort.size(4, 1)]:
            starter = _through(event, topology, replicas)
            pause = starter.longest_pause()
            rows.append(
                [
                    f"{event}: {topology}, {replicas} replica{'s' * (replicas > 1)}",
                    f"{pause:.1f}",
                    f"{starter.lost} of {len(starter.games):,}",
                ]
            )
    return Section(
        """One caller starts up to 50 games a second, and repeats a request that gets 503. The failover is
        `SENTINEL FAILOVER` or `CLUSTER FAILOVER`, and play goes on until the old primary is a replica.""",
        ["event", "longest pause in acknowledgements, s", "acknowledged games lost"],
        rows,
    )


def _through(event: str, topology: str, replicas: int) -> Starter:
    with (
        tempfile.TemporaryDirectory(prefix="scorpion-bench-") as folder,
        replicated(Path(folder), topology, replicas) as store,
        Server(Path(folder), redis_url=store.url) as server,
        Starter(server.url) as starter,
    ):
        primary, replica = store.pairs[0]
        starter.await_games()
        if event == "a planned failover":
            store.promote(replica)
            wait_until(lambda: not primary.is_primary(), "the old primary to follow")
        elif event == "a replica is killed":
            replica.kill()
        else:
            replica.pause()
        starter.await_games()
    return starter
