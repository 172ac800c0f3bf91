"""Which numbered deals a match plays."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

from scorpion.rules.deals import MAX_DEAL_NUMBER, Difficulty, numbered_deck
from scorpion.rules.variants import Rules
from scorpion.solver.winnable import is_winnable

Map: TypeAlias = Callable[[Callable[[range], list[int]], list[range]], Iterable[list[int]]]

_DEALS_A_PART = 100


def winnable_numbers(
    rules: Rules, difficulty: Difficulty | None, first: int, jobs: int = 1, map_parts: Map = map
) -> Iterator[int]:
    """In order, by the test that the service's winnable deals pass. It tries `jobs` parts at a time."""
    untried = range(first, MAX_DEAL_NUMBER + 1)
    while untried:
        parts = [untried[job * _DEALS_A_PART : (job + 1) * _DEALS_A_PART] for job in range(jobs)]
        untried = untried[jobs * _DEALS_A_PART :]
        for numbers in map_parts(partial(_winnable_among, rules, difficulty), parts):
            yield from numbers


def _winnable_among(rules: Rules, difficulty: Difficulty | None, numbers: range) -> list[int]:
    return [number for number in numbers if is_winnable(rules, numbered_deck(number), difficulty)]
