"""What a planned failover and a dead replica cost a caller, with no setting changed."""

import tempfile
from pathlib import Path

from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section
from tests.support.failovers import Starter, replicated
from tests.support.processes import wait_until
from tests.support.servers import Server

_TOPOLOGIES = ("sentinel", "cluster")


def run(effort: Effort) -> Section:
    rows = []
    for event in ("a planned failover", "a replica is killed", "a replica freezes")[: effort.size(3, 1)]:
        runs = [[_through(event, it, count) for count in (1, 2)[: effort.size(2, 1)]] for it in _TOPOLOGIES]
        pauses = [f"{max(starter.longest_pause() for starter in its):.1f}" for its in runs]
        starters = [starter for its in runs for starter in its]
        lost, games = sum(it.lost for it in starters), sum(len(it.games) for it in starters)
        rows.append([event, *pauses, f"{lost} of {games:,}"])
    return Section(
        """The longest pause, in seconds, with one replica or two. One caller starts up to 50 games a second,
        and repeats a request that gets 503. A planned failover is `SENTINEL FAILOVER` or `CLUSTER
        FAILOVER`.""",
        ["event", *_TOPOLOGIES, "acknowledged games lost"],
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
