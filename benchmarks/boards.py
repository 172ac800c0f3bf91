"""Reading a board of a million players against one of a thousand."""

import random
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.harness import report
from benchmarks.harness.callers import get
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import RULES
from benchmarks.harness.loads import Load, in_turns, repeating
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import Store, Target, service
from benchmarks.harness.wrk import FailedRunError, request
from scorpion.model.periods import period_of
from scorpion.model.players import Player
from scorpion.model.rankings import AnyStanding, BestGame, Board, Contest, Results, Standing
from scorpion.model.time import EPOCH
from scorpion.store import keys
from scorpion.store.codecs.boards import dump_standing, member_in
from scorpion.store.ids import new_game_id, new_player_id, shard_of
from scorpion.usecases.services import system_clock

BOARD = Board(Contest(RULES, "random", period_of("all", EPOCH)), "human", "best_game", "any")
PATH = "/v1/leaderboards/best_game?limit=25"
ROWS = 25
SMALL = 1000
BATCH = 1000

# The arguments are pairs: a new profile's key, and its player's id.
_COPY_PROFILE = """
for at = 1, #ARGV, 2 do
  redis.call('COPY', KEYS[1], ARGV[at])
  redis.call('HSET', ARGV[at], 'id', cjson.encode(ARGV[at + 1]))
end
"""


class Ranking(NamedTuple):
    board: Board
    path: str
    make_up: Callable[[random.Random, str], AnyStanding]  # a standing for this player


def run(effort: Effort) -> None:
    large = effort.size(1_000_000, 5000)
    report.heading(
        "Boards",
        f"""Pages of {ROWS} rows from `best_game`, on one connection, from two servers with a Redis each.
        Every row has its profile and its standing. Deep pages and neighbours are drawn from the whole
        board.""",
    )
    compare_sizes(effort, large, lambda _: Ranking(BOARD, PATH, _best_game))


def compare_sizes(effort: Effort, large: int, ranking_on: Callable[[Target], Ranking]) -> None:
    with service(effort) as one, service(effort) as other:
        readings = {
            size: _readings(target, ranking_on(target), size)
            for size, target in ((SMALL, one), (large, other))
        }
        runs = in_turns(
            effort,
            {f"{page}, of {size:,}": its[page] for page in readings[SMALL] for size, its in readings.items()},
        )
    report.table_of_runs(runs)
    report.table_of_ratios(
        Ratio(
            f"{title}: {page}",
            ratios(figure, runs[f"{page}, of {large:,}"], runs[f"{page}, of {SMALL:,}"]),
            Goal(most=1.5),
        )
        for title, figure in (("CPU", "cpu"), ("p50", "p50"))
        for page in readings[SMALL]
    )


def _best_game(chance: random.Random, player: str) -> Standing:
    now, moves = system_clock(), chance.randrange(35, 80)
    best = BestGame(True, 52, moves, chance.randrange(10**6), now, new_game_id(shard_of(player)))
    return Standing(1, Results(1, now, best))


def _readings(target: Target, ranking: Ranking, size: int) -> dict[str, Load]:
    with target.store.filling():
        players = _fill(target.store, ranking, size)
    places = random.Random(0).choices(range(size - ROWS), k=len(players))
    members = [target.store.redis.zrange(keys.board(ranking.board), place, place)[0] for place in places]
    paths = {
        "the first page": [ranking.path],
        "a deep page": [f"{ranking.path}&cursor={member.hex()}" for member in members],
        "a player's neighbours": [f"{ranking.path}&around={player}" for player in players],
    }
    for some in paths.values():
        page = get(target, some[0])
        if (page["total"], len(page["items"])) != (size, ROWS):  # an empty page would be a quick 200 too
            raise FailedRunError(f"{some[0]} gave {page}")
    return {
        name: repeating(target, [request("GET", path) for path in some], 1) for name, some in paths.items()
    }


def _fill(store: Store, ranking: Ranking, size: int) -> list[str]:
    """Gives the ids of some thousands of the players."""
    chance, now, sample = random.Random(0), store.services.clock(), []
    board = ranking.board
    model = Player(new_player_id(), "Benchmark", "human", now, {})
    store.services.store.players.draft(model)
    store.redis.persist(keys.profile(model.id))
    for _ in range(size // BATCH):
        players = [new_player_id() for _ in range(BATCH)]
        records = {id: dump_standing(id, board.contest, ranking.make_up(chance, id), 1) for id in players}
        members = {member_in(record, board): 0 for record in records.values()}
        profiles = [part for player in records for part in (keys.profile(player), player)]
        store.redis.eval(_COPY_PROFILE, 1, keys.profile(model.id), *profiles)
        store.redis.hset(keys.standings(board.contest, board.kind), mapping=records)
        store.redis.zadd(keys.board(board), members)
        sample += list(records)[: 5000 * BATCH // size]
    return sample
