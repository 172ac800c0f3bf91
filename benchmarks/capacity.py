"""The costs from which to size a deployment, beside those of a move."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle, islice
from typing import Any

from benchmarks.harness import report
from benchmarks.harness.callers import Post, send_all
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import (
    WinningLine,
    advance,
    as_json,
    deal_to,
    new_player,
    prepare,
    winning_lines,
)
from benchmarks.harness.stack import empty_store, service
from scorpion.model.actions import Resign
from scorpion.model.time import DAY, SECOND

# The next day is in the same week and month.
A_TUESDAY = int(datetime(2030, 1, 1, 12, tzinfo=UTC).timestamp()) * SECOND


def run(effort: Effort) -> None:
    count = effort.size(1000, 40)
    report.heading(
        "Capacity",
        f"""Each CPU figure is the mean of {count:,} requests on {effort.connections} connections, one for
        each player. Each size is the growth of `used_memory` over {count:,} players, who play one set of
        rules. A win stands on more boards than a loss. Boards are kept for ever.""",
    )
    lines = list(islice(winning_lines(), 40))
    report.table(["request", "CPU, µs", "of that in Redis"], _cpu(effort, count, lines))
    lost, won = (_bytes(count, lines, win=win) for win in (False, True))
    report.table(
        ["what", "bytes, if every game is lost", "if every game is won"],
        ([what, f"{lost[what]:,.0f}", f"{won[what]:,.0f}"] for what in lost),
    )


def _cpu(effort: Effort, count: int, lines: Sequence[WinningLine]) -> list[list[str]]:
    rows = []
    with service(effort, rate_signups="1000000/hour") as target:

        def measure(what: str, posts: Sequence[Post]) -> list[Any]:
            before = target.cpu_seconds()
            replies = send_all(target, posts, effort.connections)
            web, redis = (
                1e6 * (now - then) / count for now, then in zip(target.cpu_seconds(), before, strict=True)
            )
            rows.append([what, f"{web + redis:,.0f}", f"{redis:,.0f}"])
            return replies

        send_all(target, [Post("/v1/games")] * 100, effort.connections)  # a warm-up
        players = measure(
            "signing up", [Post("/v1/players", None, {"name": "Benchmark", "kind": "bot"})] * count
        )
        tokens = [player["token"] for player in players]
        games = measure("starting a ranked game", [Post("/v1/games", token) for token in tokens])
        resignations = [
            Post(f"/v1/games/{game['id']}/resign", token) for game, token in zip(games, tokens, strict=True)
        ]
        measure("resigning it, with statistics and boards", resignations)
        with target.store.filling():
            nearly_won = [
                prepare(target.store, deck, plays[:-1], plays[-1:])
                for deck, plays in islice(cycle(lines), count)
            ]
        wins = [
            Post(f"/v1/games/{game_id}/actions", player.token, {"actions": [as_json(last)]})
            for player, game_id, (last,) in nearly_won
        ]
        measure("a winning move, with statistics and boards", wins)
        winnable = {"deal": {"kind": "winnable"}}
        measure("starting a ranked winnable game", [Post("/v1/games", token, winnable) for token in tokens])
    return rows


def _bytes(count: int, lines: Sequence[WinningLine], *, win: bool) -> dict[str, float]:
    with empty_store() as store, store.filling():
        players = []

        def growth(change: Callable[[], None]) -> float:
            before = store.used_bytes()
            change()
            return (store.used_bytes() - before) / count

        def all_play(day: int) -> None:
            services = replace(store.services, clock=lambda: A_TUESDAY + day * DAY)
            for player, (deck, plays) in zip(players, cycle(lines)):
                advance(services, deal_to(services, player, deck), plays if win else [*plays[:20], Resign()])

        prepare(store, *lines[0], ())  # scripts and statistics take their memory on first use
        signed_up = growth(lambda: players.extend(new_player(store.services) for _ in range(count)))
        first, game, next_day = (growth(lambda day=day: all_play(day)) for day in (0, 0, 1))
    period = next_day - game
    return {
        "a player with one token": signed_up,
        "once: the player's statistics, lists and all-time boards": first - game - 3 * period,
        "each day, week and month with a game: the player's rows on its boards": period,
        "a finished ranked game: resigned after 20 moves, or won": game,
    }
