"""Markdown on standard output."""

import os
import platform
import subprocess
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.harness.effort import Effort
from benchmarks.harness.wrk import Run
from tests.support.redis_servers import redis_program


class Goal(NamedTuple):
    least: float | None = None
    most: float | None = None

    def judge(self, value: float) -> tuple[str, str]:
        """The cells for the target and the verdict."""
        if self.least is not None:
            return f"at least {self.least:,}", "met" if value >= self.least else "**missed**"
        if self.most is not None:
            return f"at most {self.most:,}", "met" if value <= self.most else "**missed**"
        return "", ""


class Ratio(NamedTuple):
    what: str
    by_round: Sequence[float]
    goal: Goal = Goal()


def ratios(figure: str, runs: Sequence[Run], yardsticks: Sequence[Run], factor: float = 1) -> list[float]:
    """Each run against its own round's yardstick."""
    pairs = zip(runs, yardsticks, strict=True)
    return [factor * getattr(run, figure) / getattr(yardstick, figure) for run, yardstick in pairs]


def describe_machine(effort: Effort) -> None:
    redis = subprocess.run([redis_program(), "--version"], capture_output=True, text=True, check=True).stdout
    paragraph(
        f"""{os.cpu_count()} cores ({platform.machine()}), shared with wrk; load average
        {os.getloadavg()[0]:.1f} at the start. Python {platform.python_version()},
        {redis.partition(" sha=")[0]} over TCP with `appendfsync always`, {effort.workers} web workers.
        Unless stated, figures are medians of {effort.rounds} interleaved rounds of {effort.seconds} s.
        {"**A quick run: sizes are cut, and figures rough.**" if effort.quick else ""}"""
    )


def heading(title: str, method: str) -> None:
    print(f"## {title}\n")
    paragraph(method)


def paragraph(text: str) -> None:
    print(textwrap.fill(" ".join(text.split()), 110), end="\n\n", flush=True)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def table_of_runs(runs: Mapping[str, Sequence[Run]], *, cpu: bool = True) -> None:
    """Leave the CPU out where something else kept the server busy too."""
    columns = [("requests a second", "rate", 1, ",.0f"), ("p50, ms", "p50", 1e3, ".2f")]
    columns += [("p99, ms", "p99", 1e3, ".2f")]
    if cpu:
        columns += [("CPU a request, µs", "cpu", 1e6, ",.0f"), ("of that in Redis", "redis_cpu", 1e6, ",.0f")]

    def cells(rounds: Sequence[Run]) -> Iterable[str]:
        for _, figure, unit, style in columns:
            yield format(unit * median(getattr(run, figure) for run in rounds), style)

    table(["load", *(title for title, *_ in columns)], ([name, *cells(its)] for name, its in runs.items()))


def table_of_ratios(rows: Iterable[Ratio]) -> None:
    table(
        ["ratio", "median", "range", "target", "verdict"],
        (
            [what, f"{median(each):.2f}", f"{min(each):.2f} to {max(each):.2f}", *goal.judge(median(each))]
            for what, each, goal in rows
        ),
    )
