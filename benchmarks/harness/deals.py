"""Numbered deals for the benchmarks that need no server, and work on them spread over the cores."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from time import process_time
from typing import TypeVar

from scorpion.rules.deals import numbered_deck
from scorpion.rules.table import Table, lay_out
from scorpion.rules.variants import Rules
from scorpion.solver.winnable import winnable_among

T = TypeVar("T")

# Nothing was tuned on the deals from here on.
FRESH = 1_000_001


def opening(rules: Rules, number: int) -> Table:
    return lay_out(rules, numbered_deck(number))


def fresh_deals(wanted: int) -> range:
    return range(FRESH, FRESH + wanted)


def winnable_deals(rules: Rules, wanted: int) -> Iterator[int]:
    return islice(winnable_among(rules, None, count(FRESH)), wanted)


def for_each(work: Callable[[Rules, int], T], rules: Rules, numbers: Iterable[int]) -> list[T]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(work, rules), numbers, chunksize=10))


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    """The result, and its CPU seconds."""
    began = process_time()
    return work(*arguments), process_time() - began
