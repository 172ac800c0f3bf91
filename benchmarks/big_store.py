"""A move in a store of a million games."""

from itertools import islice

from benchmarks.harness.effort import Effort
from benchmarks.harness.games import copy_game, games_under_way, prepare, winning_lines
from benchmarks.harness.loads import Playing, in_turns
from benchmarks.harness.report import Goal, Section, judged, ratios, typical
from benchmarks.harness.stack import Store, service
from scorpion.store import keys

GAMES_A_PLAYER = 1000


def run(effort: Effort) -> Section:
    count, players = effort.size(1_000_000, 10_000), effort.size(128, 32)
    with service(effort) as empty, service(effort) as full:
        _fill(full.store, count)
        megabytes = full.store.used_bytes() / 1e6
        loads = {
            name: Playing(target, games_under_way(target.store, players), effort.connections)
            for name, target in (("empty", empty), ("full", full))
        }
        runs = in_turns(effort, loads)
    growth = judged(ratios("cpu", runs["full"], runs["empty"]), Goal(most=1.2))
    return Section(
        f"""The CPU of a move in an uncached game, on two servers with a Redis each. One is nearly empty, and
        the other holds {count:,} won games in {megabytes:,.0f} MB.""",
        ["empty, µs", "full, µs", "ratio", "target"],
        [[typical("cpu", runs["empty"]), typical("cpu", runs["full"]), *growth]],
    )


def _fill(store: Store, count: int) -> None:
    with store.filling():
        for deck, plays in islice(winning_lines(), count // GAMES_A_PLAYER):
            game = prepare(store, deck, plays, ())
            ids = copy_game(store, game, GAMES_A_PLAYER - 1)
            places = {bytes.fromhex(game_id): place for place, game_id in enumerate(ids, 2)}
            store.redis.zadd(keys.GAME_LISTS["won"](game.player.id), places)
