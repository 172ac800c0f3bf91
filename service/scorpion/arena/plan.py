"""What a run is asked to do, and which numbered deals that makes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from scorpion.rules.deals import MAX_DEAL_NUMBER, Difficulty
from scorpion.rules.variants import Rules
from scorpion.solver.winnable import winnable_among

Map: TypeAlias = Callable[[Callable[[range], list[int]], list[range]], Iterable[list[int]]]

_DEALS_A_PART = 100


@dataclass(frozen=True)
class Plan:
    strategies: tuple[str, ...]
    rules: Rules
    games: int
    jobs: int
    first_deal: int | None
    winnable: bool  # true too if there is a difficulty
    difficulty: Difficulty | None
    max_actions: int
    out: Path | None
    pace: float | None  # seconds between actions; None unless the games are watched

    @property
    def rule_names(self) -> dict[str, Any]:
        """As the client's calls take them."""
        variant, reserve, runs = self.rules
        return {"variant": variant.name, "reserve": reserve, "completed_runs": runs}

    @property
    def ranked_deal(self) -> dict[str, Any]:
        """As the client's calls take it."""
        return {"deal": "winnable" if self.winnable else "random", "difficulty": self.difficulty}

    @property
    def deal_kind(self) -> str:
        return self.difficulty or self.ranked_deal["deal"]

    def numbered(self, map_parts: Map = map) -> Iterator[str]:
        numbers = range(self.first_deal or 1, MAX_DEAL_NUMBER + 1)
        return map(str, islice(self._winnable(numbers, map_parts) if self.winnable else numbers, self.games))

    def numbered_in_words(self) -> str:
        first = self.first_deal or 1
        if self.winnable:
            return f"the first {self.games:,} {self.deal_kind} deals from {first} on"
        return f"deals {first} to {first + self.games - 1}"

    def _winnable(self, untried: range, map_parts: Map) -> Iterator[int]:
        """In order, by the test that the service's winnable deals pass. Each job tries a part at a time."""
        while untried:
            parts = [untried[job * _DEALS_A_PART : (job + 1) * _DEALS_A_PART] for job in range(self.jobs)]
            untried = untried[self.jobs * _DEALS_A_PART :]
            for numbers in map_parts(self._winnable_among, parts):
                yield from numbers

    def _winnable_among(self, numbers: range) -> list[int]:
        return list(winnable_among(self.rules, self.difficulty, numbers))
