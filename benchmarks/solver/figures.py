"""What the parts have in common."""

from collections.abc import Callable, Sequence
from math import sqrt
from time import process_time
from typing import TypeVar

from scorpion.rules.deals import numbered_deck
from scorpion.rules.table import Table, lay_out
from scorpion.rules.variants import Rules

T = TypeVar("T")

# Nothing was tuned on the deals from here on.
FRESH = 1_000_001


def opening(rules: Rules, number: int) -> Table:
    return lay_out(rules, numbered_deck(number))


def fresh_deals(count: float) -> range:
    return range(FRESH, FRESH + max(round(count), 2))


def label(rules: Rules) -> str:
    return f"`{rules.variant.name}`, `{rules.reserve}`, `{rules.completed_runs}`"


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    began = process_time()
    return work(*arguments), process_time() - began


def share(hits: int, total: int) -> str:
    """With Wilson's 95% interval."""
    z = 1.96
    middle = (hits + z * z / 2) / (total + z * z)
    reach = z * sqrt(hits * (total - hits) / total + z * z / 4) / (total + z * z)
    return f"{hits / total:.1%} ({100 * abs(middle - reach):.1f} to {100 * (middle + reach):.1f})"


def milliseconds(times: Sequence[float]) -> list[str]:
    """The median, the mean, the 99th percentile and the longest."""
    ranked = sorted(times)
    figures = ranked[len(ranked) // 2], sum(ranked) / len(ranked), ranked[len(ranked) * 99 // 100], ranked[-1]
    return [f"{1000 * figure:.1f}" for figure in figures]


TIME_TITLES = ["median, ms", "mean", "p99", "longest"]
