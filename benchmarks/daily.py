"""Reading where a player stands in the daily, after few days and after many."""

import time
from dataclasses import replace
from datetime import date, timedelta
from statistics import median

import httpx

from benchmarks.harness.effort import Effort
from benchmarks.harness.games import RULES, Player, advance, new_player
from benchmarks.harness.report import Section, spread
from benchmarks.harness.stack import Store, empty_store
from benchmarks.harness.wrk import FailedRunError
from scorpion.model.requests import NewGame
from scorpion.model.time import EPOCH, HOUR, day_of, start_of
from scorpion.solver.solution import solve
from scorpion.store import keys
from scorpion.store.ids import Credential, digest, shard_of
from scorpion.usecases.games.starting import start_game
from tests.support.servers import Server

FEW = 10


def run(effort: Effort) -> Section:
    many, reads = effort.size(1000, 20), effort.size(500, 20)
    return Section(
        f"""The median time of `GET /v1/daily/today` with its `me`, for players who have won {FEW} and
        {many:,} days in a row. They take turns on one connection, {reads} times a round. UTC dailies, as
        earlier releases dealt, are counted at a player's first read, and that count is kept.""",
        ["the dailies are", f"{FEW} days, ms", f"{many:,} days, ms", "ratio", "its first read, ms"],
        [[name, *_row(effort, is_old, many, reads)] for name, is_old in (("local", False), ("UTC", True))],
    )


def _row(effort: Effort, is_old: bool, many: int, reads: int) -> list[str]:
    with empty_store() as store:
        today = day_of(store.services.clock())
        store.redis.set(keys.FIRST_LOCAL_DAILY, str(today if is_old else EPOCH))
        players = {days: new_player(store.services) for days in (FEW, many)}
        with store.filling():
            for ago in range(many, -1, -1):
                for player in (it for days, it in players.items() if ago < days):
                    _win(store, player, today - timedelta(days=ago))
        with (
            Server(store.server.folder / "service", redis_url=store.server.url, rate_limits="off") as server,
            httpx.Client(base_url=server.url) as http,
        ):

            def read(days: int) -> float:
                began, token = time.perf_counter(), players[days].token
                reply = http.get(f"/v1/daily/{today}", headers={"Authorization": f"Bearer {token}"})
                if reply.json()["me"]["current_streak"] != days:
                    raise FailedRunError(reply.text)
                return 1000 * (time.perf_counter() - began)

            _, first = read(FEW), read(many)
            rounds = [[(read(FEW), read(many)) for _ in range(reads)] for _ in range(effort.rounds)]
    medians = [[median(times) for times in zip(*pairs, strict=True)] for pairs in rounds]
    typical = [f"{median(times):.2f}" for times in zip(*medians, strict=True)]
    return [*typical, spread([slow / quick for quick, slow in medians]), f"{first:.0f}"]


def _win(store: Store, player: Player, day: date) -> None:
    now = min(start_of(day) + 12 * HOUR, store.services.clock())
    services = replace(store.services, clock=lambda: now)
    credential = Credential("player", shard_of(player.id), digest(player.token))
    game, _ = start_game(services, credential, NewGame(kind="daily", day=day), None)
    advance(services, game.setup.id, solve(RULES, game.table).plays)
