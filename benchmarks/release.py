"""A move's CPU against the last release's."""

import secrets
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import httpx

from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section, spread
from benchmarks.harness.stack import exact_cpu_seconds
from tests.support.redis_servers import RedisServer
from tests.support.releases import RELEASES, TODAY, Code, install

UNCACHED, CACHED, KEYED = "not cached", "cached", "cached, and the move has a key"
# Each load moves once in every game, so the first finds none cached.
_PASSES = [UNCACHED, *[CACHED, KEYED] * 2]
_MOVES_A_TURN = 10
_WARM_UP_GAMES = 30


class Side:
    """One version of the service, with a Redis and a player of its own."""

    def __init__(self, http: httpx.Client, pids: list[int], games: list[dict[str, Any]]) -> None:
        self._http, self._pids, self._games = http, pids, games
        self.seconds: dict[str, float] = dict.fromkeys(_PASSES, 0.0)
        self.moves: Counter[str] = Counter()

    def play(self, load: str, first: int, count: int) -> None:
        """One move in each of these games that has one."""
        began = exact_cpu_seconds(*self._pids)
        for index in range(first, first + count):
            game = self._games[index]
            if move := next((move for move in game["legal_moves"] if not move["idle"]), None):
                headers = {"Idempotency-Key": secrets.token_hex(16)} if load == KEYED else {}
                reply = self._http.post(f"/v1/games/{game['id']}/moves", json=move, headers=headers)
                self._games[index] = reply.raise_for_status().json()
                self.moves[load] += 1
        self.seconds[load] += exact_cpu_seconds(*self._pids) - began


@contextmanager
def side(code: Code, games: int) -> Iterator[Side]:
    with (
        tempfile.TemporaryDirectory(prefix="scorpion-bench-") as folder,
        RedisServer(Path(folder), auto_aof_rewrite_percentage=0) as redis,
        code.server(Path(folder, "service"), redis_url=redis.url, redis_timeout_seconds=20) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http,
    ):
        token = http.post("/v1/players", json={"name": "Benchmark", "kind": "bot"}).json()["token"]
        http.headers["Authorization"] = f"Bearer {token}"
        started = [http.post("/v1/games").raise_for_status().json() for _ in range(_WARM_UP_GAMES + games)]
        server.stop()  # so that it forgets them
        server.start()
        pids = [*server.web_worker_pids(), redis.process.pid]
        warming = Side(http, pids, started[:_WARM_UP_GAMES])
        for load in _PASSES:
            warming.play(load, 0, _WARM_UP_GAMES)
        yield Side(http, pids, started[_WARM_UP_GAMES:])


def one_round(codes: list[Code], games: int) -> list[dict[str, float]]:
    """For each version, a move's CPU seconds under each load."""
    with ExitStack() as stack:
        sides = [stack.enter_context(side(code, games)) for code in codes]
        for load in _PASSES:
            for turn, first in enumerate(range(0, games, _MOVES_A_TURN)):
                for each in reversed(sides) if turn % 2 else sides:
                    each.play(load, first, _MOVES_A_TURN)
    return [{load: each.seconds[load] / each.moves[load] for load in each.seconds} for each in sides]


def run(effort: Effort) -> Section:
    games, codes = effort.size(600, 100), [install(RELEASES[-1]), TODAY]
    then, now = zip(*(one_round(codes, games) for _ in range(effort.rounds)), strict=True)
    return Section(
        f"""A move's CPU under the last release, {RELEASES[-1]}, and under this code. Each serves {games}
        ranked games on one connection to one worker, in turns of {_MOVES_A_TURN} moves. Each round has new
        processes.""",
        ["the game is", "release, µs", "now, µs", "ratio"],
        [
            [
                load,
                *(f"{1e6 * median(it[load] for it in its):,.0f}" for its in (then, now)),
                spread([new[load] / old[load] for old, new in zip(then, now, strict=True)], 3),
            ]
            for load in then[0]
        ],
    )
