"""The costs from which to size a deployment, beside those of a move."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from typing import Any

from benchmarks.harness.callers import Call, send_all
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import (
    as_json,
    games_under_way,
    prepare,
    winning_lines,
)
from benchmarks.harness.report import Section
from benchmarks.harness.stack import Store, service


def run(effort: Effort) -> Section:
    count, rows = effort.size(1000, 40), []
    with service(effort, rate_signups="1000000/hour") as target:

        def measure(what: str, calls: Sequence[Call]) -> list[Any]:
            before = target.cpu_seconds()
            replies = send_all(target, calls, effort.connections)
            web, redis = (
                1e6 * (now - then) / count for now, then in zip(target.cpu_seconds(), before, strict=True)
            )
            rows.append([what, f"{web + redis:,.0f}", f"{redis:,.0f}"])
            return replies

        def start(what: str, **deal: str) -> list[Call]:
            """Gives the calls that resign those games."""
            games = measure(what, [Call("/v1/games", token, {"deal": deal}) for token in tokens])
            pairs = zip(games, tokens, strict=True)
            return [Call(f"/v1/games/{game['id']}/resign", token) for game, token in pairs]

        send_all(target, [Call("/v1/games")] * 100, effort.connections)  # a warm-up
        sign_up = Call("/v1/players", None, {"name": "Benchmark", "kind": "bot"})
        tokens = [player["token"] for player in measure("signing up", [sign_up] * count)]
        measure("resigning it", start("starting a ranked game", kind="random"))
        start("starting a winnable one", kind="winnable")
        start("starting a hard one", kind="winnable", difficulty="hard")
        measure("a hint, at a random point of a winning line", _hints(target.store, count))
        measure("a winning move", _winning_moves(target.store, count))
        page = "/v1/leaderboards/best_game?kind=bot&limit=25"
        measure("25 rows of a board", [Call(page, token, method="GET") for token in tokens])
        terms = {"name": "Cup", "kind": "bot", "ends_at": (datetime.now(UTC) + timedelta(1)).isoformat()}
        [cup] = send_all(target, [Call("/v1/tournaments", tokens[0], terms)], 1)
        measure("resigning it", start("starting a tournament's round", kind="tournament", id=cup["id"]))
    return Section(
        f"""The mean CPU of {count:,} requests on {effort.connections} connections, each from another player.
        Starting or ending a game includes its statistics and boards.""",
        ["request", "CPU, µs", "of that in Redis"],
        rows,
    )


def _hints(store: Store, count: int) -> list[Call]:
    return [Call(f"/v1/games/{it.game_id}/hint", it.player.token) for it in games_under_way(store, count)]


def _winning_moves(store: Store, count: int) -> list[Call]:
    with store.filling():
        lines = islice(cycle(islice(winning_lines(), 40)), count)
        nearly_won = [prepare(store, deck, plays[:-1], plays[-1:]) for deck, plays in lines]
    return [
        Call(f"/v1/games/{game_id}/actions", player.token, {"actions": [as_json(last)]})
        for player, game_id, (last,) in nearly_won
    ]
