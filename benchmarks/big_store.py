"""A move in a store of a million games."""

from itertools import islice

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import copy_game, games_under_way, new_games, prepare, winning_lines
from benchmarks.harness.loads import Load, Playing, in_turns
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import Store, service
from scorpion.store import keys

GAMES_A_PLAYER = 1000


def run(effort: Effort) -> None:
    count, players = effort.size(1_000_000, 10_000), effort.size(128, 32)
    loads: dict[str, Load] = {}
    with service(effort) as empty, service(effort) as full:
        _fill(full.store, count)
        report.heading(
            "A big store",
            f"""Two servers, each with its own Redis. One holds only the games being played. The other also
            holds {count:,} copies of real won games, on their players' lists:
            {full.store.redis.dbsize():,} keys in {full.store.used_bytes() / 1e6:,.0f} MB.""",
        )
        for name, target in (("empty", empty), ("full", full)):
            games, under_way = new_games(target.store, players), games_under_way(target.store, players)
            loads[f"a game on one connection, {name}"] = Playing(target, games, effort.connections)
            loads[f"each move in an unseen game, {name}"] = Playing(target, under_way, effort.connections)
        runs = in_turns(effort, dict(sorted(loads.items())))
    report.table_of_runs(runs)
    report.table_of_ratios(
        Ratio(f"CPU: {how}", ratios("cpu", runs[f"{how}, full"], runs[f"{how}, empty"]), Goal(most=1.2))
        for how in ("a game on one connection", "each move in an unseen game")
    )


def _fill(store: Store, count: int) -> None:
    with store.filling():
        for deck, plays in islice(winning_lines(), count // GAMES_A_PLAYER):
            game = prepare(store, deck, plays, ())
            ids = copy_game(store, game, GAMES_A_PLAYER - 1)
            places = {bytes.fromhex(game_id): place for place, game_id in enumerate(ids, 2)}
            store.redis.zadd(keys.game_list(game.player.id, "won"), places)
