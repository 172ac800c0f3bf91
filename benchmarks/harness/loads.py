"""Loads, and running several of them in turns so that a machine's moods fall on all alike."""

import json
import math
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from benchmarks.harness.effort import Effort
from benchmarks.harness.games import Prepared, as_json, copy_game, delete_copies
from benchmarks.harness.stack import Target
from benchmarks.harness.wrk import SHARED_LANES_A_CONNECTION, Lane, RanOutError, Run, request, run_wrk
from scorpion.rules.play import Move

Load = Callable[[int], Run]  # runs for so many seconds
Posts = list[tuple[str, str]]  # routes under a game, with their bodies

_MOST_REQUESTS = 5_000_000


def one_by_one(game: Prepared) -> Posts:
    return [
        ("moves" if isinstance(action, Move) else "deal", json.dumps(as_json(action)))
        for action in game.actions
    ]


@dataclass
class Playing:
    """Each run plays fresh copies of the games. One that uses them up is thrown away, and run with more."""

    target: Target
    games: Sequence[Prepared]
    connections: int
    posts: Callable[[Prepared], Posts] = one_by_one
    shared: bool = False
    keyed: bool = False
    supply: float = 2000  # requests to prepare for each second

    def __call__(self, seconds: int) -> Run:
        while True:
            try:
                run = self._run(seconds)
            except RanOutError:
                self.supply *= 2
                if self.supply * seconds > _MOST_REQUESTS:
                    raise
            else:
                self.supply = max(self.supply, 2 * run.rate)  # connections are not served alike
                return run

    def _run(self, seconds: int) -> Run:
        store, posts = self.target.store, [self.posts(game) for game in self.games]
        each = math.ceil(self.supply * seconds / sum(map(len, posts)))
        with store.filling():
            copies = [copy_game(store, game, each) for game in self.games]
        lanes = [
            self._lane(game, ids[copy], its_posts)
            for copy in range(each)
            for game, ids, its_posts in zip(self.games, copies, posts, strict=True)
        ]
        try:
            return run_wrk(self.target, lanes, self.connections, seconds, shared=self.shared)
        finally:
            with store.filling():
                for game, ids in zip(self.games, copies, strict=True):
                    delete_copies(store, game, ids)

    def _lane(self, game: Prepared, game_id: str, posts: Posts) -> Lane:
        path, token = f"/v1/games/{game_id}/", game.player.token
        return [
            request("POST", path + route, token, body, secrets.token_hex(16) if self.keyed else None)
            for route, body in posts
        ]


def getting(baseline: Target, connections: int) -> Load:
    """From one wrk thread, the way that is kindest to the server, so that no ratio is flattered."""
    keys = [f"{number:034x}" for number in range(SHARED_LANES_A_CONNECTION * connections)]
    baseline.store.redis.mset({key: f'{{"id":"{key}"}}' for key in keys})

    def run(seconds: int) -> Run:
        lanes = [[request("GET", f"/games/{key}")] * 1000 * seconds for key in keys]
        return run_wrk(baseline, lanes, connections, seconds, shared=True)

    return run


def in_turns(effort: Effort, loads: Mapping[str, Load], warm_up: Sequence[str] = ()) -> dict[str, list[Run]]:
    """Each load's runs, a round at a time, every other round backwards. `warm_up` narrows the warm-up."""
    if not effort.quick:
        for name in warm_up or loads:
            loads[name](1)
    runs: dict[str, list[Run]] = {name: [] for name in loads}
    for number in range(effort.rounds):
        for name in reversed(loads) if number % 2 else loads:
            runs[name].append(loads[name](effort.seconds))
    return runs
