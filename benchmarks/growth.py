"""Costs that must grow no faster than their input, each at its usual size and at ten times that."""

import gc
import logging
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import structlog

from benchmarks.harness import report
from benchmarks.harness.callers import Post, send_all
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import advance, deal_to, new_player
from benchmarks.harness.report import Goal
from benchmarks.harness.stack import Store, empty_store, service
from scorpion.model.actions import Resign
from scorpion.rules.cards import DECK
from scorpion.usecases import upkeep
from tests.support.api import Api
from tests.support.long_games import long_game, read_history

LINEAR, CONSTANT = Goal(most=12), Goal(most=1.5)
_GAMES_A_SAMPLE = 20


def run(effort: Effort) -> None:
    size = effort.size(1000, 100)
    report.heading(
        "Growth",
        f"""Each cost at two sizes, the second ten times the first. A long game is a King that hops to and
        fro, with an undo as every fifth action. CPU is the least of {effort.rounds} tries, each by a worker
        that has not seen the game. Memory is Python's peak, and bytes written are those of Redis's
        append-only file. The rebuilt player has one game on each day, so their totals have a field for
        each. The connections go to `scorpion serve`; all else runs in this process.""",
    )
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    rows = []
    for what, measure, small, goal in [
        ("paging a history: ms of CPU, by actions", _paging, size, LINEAR),
        ("a review: MB, by actions", _review, size, LINEAR),
        ("a copy: bytes stored for each start counted, by moves", _copy, size, CONSTANT),
        ("a start and a resignation: bytes written, by unfinished games", _written, size - 1, CONSTANT),
        ("one player's start and resignation: scripts, by connections", _scripts, size // 32, CONSTANT),
        ("a rebuild: ms of CPU, by games", _rebuild, size // 2, LINEAR),
        ("expiry: ms of CPU, by games, ten to a player", _expiry, size, LINEAR),
    ]:
        first, second = measure(effort, small), measure(effort, 10 * small)
        figures = [f"{first:,.1f} at {small:,}", f"{second:,.1f} at {10 * small:,}", f"{second / first:.1f}"]
        rows.append([what, *figures, *goal.judge(second / first)])
        print(*rows[-1], sep="; ", file=sys.stderr)  # the whole takes minutes
    report.table(["what", "usual", "ten times", "ratio", "target", "verdict"], rows)
    report.paragraph(
        f"""With no other game and one connection, a start and a resignation write {_written(effort, 0):,.0f}
        bytes and run {_scripts(effort, 1):.1f} scripts."""
    )


@contextmanager
def _api(**settings: object) -> Iterator[tuple[Api, Store]]:
    with empty_store() as store, store.filling(), closing(Api(store.server.url, **settings)) as api:
        yield api, store


def _cpu_ms(work: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def _paging(effort: Effort, actions: int) -> float:
    with _api() as (api, store):
        game = long_game(api, actions, with_undos=True)

        def once() -> float:
            with closing(Api(store.server.url)) as worker:
                worker.read(game)
                return _cpu_ms(lambda: read_history(worker, game))

        return min(once() for _ in range(effort.rounds))


def _review(_effort: Effort, actions: int) -> float:
    with _api() as (api, _):
        api.read(api.act(api.start(), "resign"), "review")  # the solver's pool takes its memory once
        game = api.act(long_game(api, actions, with_undos=True), "resign")
        tracemalloc.start()
        api.read(game, "review")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 1e6


def _copy(_effort: Effort, moves: int) -> float:
    with _api(rate_limits=True) as (api, store):
        game = api.act(long_game(api, moves), "resign")

        def left() -> int:
            return int(api.send("GET", "/v1/daily/today").headers["RateLimit"].split(";")[1][2:])

        before = left()
        copy = api.act(game, "copy", {"version": moves})
        stored = sum(map(store.redis.memory_usage, store.redis.scan_iter(f"*{copy['id']}")))
        return stored / (before - left() - 1)


def _written(_effort: Effort, unfinished: int) -> float:
    with _api(max_open_games=10_000) as (api, store):
        player = api.player()
        for _ in range(unfinished):
            deal_to(api.services, player, DECK)
        before = store.redis.info("persistence")["aof_current_size"]
        for _ in range(_GAMES_A_SAMPLE):
            player.act(player.start(), "resign")
        return (store.redis.info("persistence")["aof_current_size"] - before) / _GAMES_A_SAMPLE


def _scripts(effort: Effort, connections: int) -> float:
    games = effort.size(960, 60)
    # With limits on, the queue would let only two requests race at a time, and turn some of the rest away.
    with service(effort, rate_limits="off", redis_timeout_seconds=20) as target:
        token = new_player(target.store.services).token
        target.store.redis.config_resetstat()
        started = send_all(target, [Post("/v1/games", token)] * games, connections)
        send_all(target, [Post(f"/v1/games/{game['id']}/resign", token) for game in started], connections)
        return target.store.redis.info("commandstats")["cmdstat_evalsha"]["calls"] / games


def _rebuild(effort: Effort, games: int) -> float:
    with _api() as (api, _):
        player = new_player(api.services)
        for _ in range(games):
            advance(api.services, deal_to(api.services, player, DECK), [Resign()])
            api.clock.advance(days=1)
        return min(_cpu_ms(lambda: list(upkeep.rebuild_players(api.services))) for _ in range(effort.rounds))


def _expiry(_effort: Effort, games: int) -> float:
    with empty_store() as store, closing(Api(store.server.url)) as api:
        with store.filling():
            for _ in range(games // 10):
                player = new_player(api.services)
                for _ in range(10):
                    deal_to(api.services, player, DECK)
        api.clock.advance(days=31)
        began = time.monotonic()
        cpu = _cpu_ms(api.sweep)
        report.paragraph(f"The sweep ended {games:,} games in {time.monotonic() - began:.1f} s.")
        return cpu
