"""A benchmark's result, and the cells of its table."""

import textwrap
from collections.abc import Sequence
from math import sqrt
from statistics import median
from typing import NamedTuple

from benchmarks.harness.wrk import Run


class Section(NamedTuple):
    method: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    more: Sequence["Section"] = ()

    def markdown(self) -> str:
        header, *rows = ("| " + " | ".join(row) + " |" for row in (self.header, *self.rows))
        lines = [wrap(self.method), "", header, "|---" * len(self.header) + "|", *rows]
        return "\n\n".join(["\n".join(lines), *map(Section.markdown, self.more)])


def wrap(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), 110, break_long_words=False, break_on_hyphens=False)


def ratios(figure: str, runs: Sequence[Run], yardsticks: Sequence[Run]) -> list[float]:
    """Each run against its own round's yardstick."""
    pairs = zip(runs, yardsticks, strict=True)
    return [getattr(run, figure) / getattr(yardstick, figure) for run, yardstick in pairs]


def spread(by_round: Sequence[float], digits: int = 2) -> str:
    return f"{median(by_round):.{digits}f} ({min(by_round):.{digits}f}-{max(by_round):.{digits}f})"


def typical(figure: str, runs: Sequence[Run]) -> str:
    """The median: a rate a second, a latency in ms, or CPU in µs."""
    unit, style = {"rate": (1, ",.0f"), "p50": (1e3, ".1f"), "p99": (1e3, ".1f"), "cpu": (1e6, ",.0f")}[
        figure
    ]
    return format(unit * median(getattr(run, figure) for run in runs), style)


def share(outcomes: Sequence[bool]) -> str:
    """With Wilson's 95% interval."""
    hits, total, z = sum(outcomes), len(outcomes), 1.96
    middle = (hits + z * z / 2) / (total + z * z)
    reach = z * sqrt(hits * (total - hits) / total + z * z / 4) / (total + z * z)
    return f"{hits / total:.1%} ({100 * abs(middle - reach):.1f}-{100 * (middle + reach):.1f})"
