"""A player's export, as their games grow in number."""

from dataclasses import replace

import httpx
import psutil

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import advance, deal_to, new_player, winning_lines
from benchmarks.harness.report import Goal, Ratio
from benchmarks.harness.stack import Target, service
from benchmarks.harness.wrk import FailedRunError
from scorpion.model.actions import Resign

MOVES = 20


def run(effort: Effort) -> None:
    report.heading(
        "An export",
        f"""One player's export, read to its end. Each game was resigned after {MOVES} moves. Memory is the
        resident size of all the server's processes, read after every hundred lines, less what it was after
        a first export of the smaller size.""",
    )
    sizes = effort.size(1000, 50), effort.size(10_000, 500)
    deck, plays = next(winning_lines())
    figures = []
    with service(replace(effort, workers=1)) as target:
        services = target.store.services
        player, stored = new_player(services), 0
        for size in sizes:
            with target.store.filling():
                for _ in range(size - stored):
                    advance(services, deal_to(services, player, deck), [*plays[:MOVES], Resign()])
            if not stored:
                _export(target, player.token, size)
                idle = _resident(target)
            stored = size
            figures.append(_export(target, player.token, size))
    report.table(
        ["games", "streamed, MB", "the server's memory at most, MB", "its growth, MB", "CPU a game, µs"],
        (
            [
                f"{size:,}",
                f"{sent / 1e6:.1f}",
                f"{peak / 1e6:.1f}",
                f"{(peak - idle) / 1e6:.1f}",
                f"{cpu * 1e6:,.0f}",
            ]
            for size, (sent, peak, cpu) in zip(sizes, figures, strict=True)
        ),
    )
    (_, small_peak, small_cpu), (_, large_peak, large_cpu) = figures
    report.table_of_ratios(
        [
            Ratio("memory, at ten times the games", [large_peak / small_peak], Goal(most=1.05)),
            Ratio("CPU a game, at ten times the games", [large_cpu / small_cpu], Goal(most=1.2)),
        ]
    )


def _export(target: Target, token: str | None, games: int) -> tuple[int, int, float]:
    """The bytes that came, the most memory in use, and the CPU seconds for each game."""
    url, headers = (
        f"http://127.0.0.1:{target.port}/v1/players/me/export",
        {"Authorization": f"Bearer {token}"},
    )
    began, peak, found = sum(target.cpu_seconds()), 0, 0
    with httpx.stream("GET", url, headers=headers, timeout=300) as response:
        for number, line in enumerate(response.iter_lines()):
            found += line.startswith('{"type":"game"')
            if number % 100 == 0:
                peak = max(peak, _resident(target))
    if found != games:
        raise FailedRunError(f"The export had {found} games of {games}.")
    return response.num_bytes_downloaded, peak, (sum(target.cpu_seconds()) - began) / games


def _resident(target: Target) -> int:
    return sum(process.memory_info().rss for process in psutil.Process(target.pid).children(recursive=True))
