"""`scorpion bot --offline` against the same run over HTTP."""

import resource
import subprocess
from statistics import median

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Goal, Ratio
from benchmarks.harness.stack import Target, service
from benchmarks.harness.wrk import FailedRunError
from tests.support.servers import SCORPION


def run(effort: Effort) -> None:
    games, rounds = effort.size(500, 20), max(effort.rounds // 2, 1)
    report.heading(
        "Offline play",
        f"""`scorpion bot greedy` plays deals 1 to {games} both ways, in {rounds} rounds, and must print the
        same results. The CPU is that of the whole command, its start-up included, and over HTTP the server's
        and Redis's too.""",
    )
    offline, over_http = [], []
    with service(effort) as target:
        url = f"--url=http://127.0.0.1:{target.port}"
        _play(target, 10, url)  # a warm-up
        for _ in range(rounds):
            ours, ours_seconds, _ = _play(target, games, "--offline")
            theirs, *theirs_seconds = _play(target, games, url)
            if ours != theirs:
                raise FailedRunError(f"offline gave {ours!r}, and over HTTP {theirs!r}")
            offline.append(games / ours_seconds)
            over_http.append(games / sum(theirs_seconds))
    report.table(
        ["played", "games a CPU second"],
        [["offline", f"{median(offline):,.1f}"], ["over HTTP", f"{median(over_http):,.1f}"]],
    )
    gains = [ours / theirs for ours, theirs in zip(offline, over_http, strict=True)]
    report.table_of_ratios([Ratio("games a CPU second", gains, Goal(least=10))])


def _play(target: Target, games: int, where: str) -> tuple[str, float, float]:
    """What the command printed, its CPU seconds, and the server's."""
    command, server = _children_cpu_seconds(), sum(target.cpu_seconds())
    arguments = [*SCORPION, "bot", "greedy", f"--games={games}", where]
    printed = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    return printed, _children_cpu_seconds() - command, sum(target.cpu_seconds()) - server


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
