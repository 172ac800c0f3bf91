"""Redis's memory over a simulated year, with and without the settings for retention."""

from dataclasses import replace
from itertools import cycle, islice

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import advance, deal_to, new_player, winning_lines
from benchmarks.harness.report import Goal
from benchmarks.harness.stack import empty_store
from scorpion.model.actions import Resign
from scorpion.model.time import DAY
from scorpion.usecases.retention import trim
from scorpion.usecases.upkeep import sweep
from tests.support.api import Clock

KEPT_DAYS = 30
MOVES = 20
_UPKEEP_DAYS = 15


def run(effort: Effort) -> None:
    players, days = effort.size(20, 2), [30, 60, 90, 180, 270, 360]
    report.heading(
        "A year",
        f"""Each of {players} players plays one ranked game of {MOVES} moves a day, on a clock that the
        benchmark turns, and the worker's sweep and trimming run every {_UPKEEP_DAYS} days. The figures are
        kB of `MEMORY USAGE`, summed over all keys.""",
    )
    kept, trimmed = _memory(players, days, None), _memory(players, days, KEPT_DAYS * DAY)
    report.table(
        ["games and boards are kept", *(f"day {day}" for day in days), "day 360 to 90", "target", "verdict"],
        [
            [name, *(f"{size / 1000:,.0f}" for size in sizes), f"{ratio:.2f}", *goal.judge(ratio)]
            for name, sizes, goal in [
                ("for ever", kept, Goal()),
                (f"{KEPT_DAYS} days", trimmed, Goal(most=1.1)),
            ]
            for ratio in [sizes[-1] / sizes[2]]
        ],
    )


def _memory(count: int, days: list[int], lifetime: int | None) -> list[int]:
    clock, sizes = Clock("2027-01-01T12:00"), []
    lines = cycle(list(islice((line for line in winning_lines() if len(line.plays) > MOVES), 7)))
    with empty_store() as store, store.filling():
        retention = replace(store.services.retention, finished_game=lifetime, past_board=lifetime)
        services = replace(store.services, clock=clock, retention=retention)
        players = [new_player(services) for _ in range(count)]
        for day in range(1, days[-1] + 1):
            for player, (deck, plays) in zip(players, lines, strict=False):
                advance(services, deal_to(services, player, deck), [*plays[:MOVES], Resign()])
            clock.advance(days=1)
            if day % _UPKEEP_DAYS == 0:
                sweep(services)
                trim(services)
            if day in days:
                sizes.append(
                    sum(store.redis.memory_usage(key, 0) for key in store.redis.scan_iter(count=1000))
                )
    return sizes
