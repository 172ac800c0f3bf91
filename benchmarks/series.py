"""What a series costs as it ages, and what a CSV costs as it grows."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from statistics import median

import httpx

from benchmarks.harness.callers import Call, timed_send
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import advance
from benchmarks.harness.report import Goal, Section, judged
from benchmarks.harness.stack import Store, Target, empty_store
from benchmarks.harness.wrk import FailedRunError
from scorpion.model.contests.tournament import TournamentFigures
from scorpion.model.players import Player
from scorpion.solver.solution import solve
from scorpion.store import keys
from scorpion.store.codecs.boards import dump_member
from scorpion.store.codecs.profiles import dump_fields, whole_profile
from scorpion.store.ids import new_game_id, new_player_id
from scorpion.usecases.services import system_clock
from tests.support.api import Api, Caller
from tests.support.servers import Server
from tests.support.tournaments import after, make, make_series, start_edition, start_round


def run(effort: Effort) -> Section:
    oldest, most_rows, turns = effort.size(1000, 20), effort.size(100_000, 2000), effort.size(200, 5)
    with empty_store() as store, closing(Api(store.server.url)) as api:
        with store.filling():
            app = api.portal()
            reads = [_read_of_a_series(app, editions) for editions in (10, oldest)]
            finishes = _finishes(app, turns * effort.rounds)
            paths = zip(*(_tables(store, app, rows) for rows in (1000, most_rows)), strict=True)
        with _server(store) as target:
            times = [_in_turns(target, pairs, turns) for pairs in ([reads] * len(finishes), finishes)]
        memory = [[_peak_memory(store, app, path) / 1e6 for path in pair] for pair in paths]
    names = [
        f"reading a series with `me`, ms: at edition 10, and at {oldest:,}",
        "finishing a game, ms: a tournament's, and an edition's",
        f"the server's memory, MB, for a board's CSV: of 1,000 rows, and of {most_rows:,}",
        "the same, for results",
    ]
    rounds = [*times, *([pair] for pair in memory)]
    return Section(
        f"""One connection to one web worker sends both requests in turn, {turns} times a round. The reader
        has won every edition. A game is finished by resigning. Memory is the peak of all the processes of a
        new server, read as each piece of one download arrives. That leaves out the moment before the first,
        in which a worker holds all of a board's rows.""",
        ["what", "first", "second", "ratio", "target"],
        [
            [
                name,
                *(f"{median(side):.2f}" for side in zip(*pairs, strict=True)),
                *judged([second / first for first, second in pairs], Goal(most=most)),
            ]
            for name, pairs, most in zip(names, rounds, (1.2, 1.3, 1.1, 1.1), strict=True)
        ],
    )


def _read_of_a_series(app: Caller, editions: int) -> Call:
    api = app.api
    api.clock.now = system_clock()
    api.clock.advance(days=-editions, hours=12)
    series, player = make_series(app, duration=86400), api.player_of(app, f"reader-{editions}")
    for _ in range(editions):
        game = api.stored(start_edition(player, series))
        advance(api.services, game.setup.id, solve(game.setup.rules, game.table).plays)
        api.clock.advance(days=1)
    api.clock.now = system_clock()
    api.sweep()
    return Call(f"/v1/series/{series['id']}", player.token, method="GET")


def _finishes(app: Caller, players: int) -> list[list[Call]]:
    terms = {"assists": "allowed"}  # so that no game is over from the start
    cup, series = (
        make(app, ends_at=after(app.api.clock, days=1), **terms),
        make_series(app, duration=86400, **terms),
    )
    entrants = (app.api.player_of(app, f"entrant-{number}") for number in range(players))
    return [
        [
            Call(f"/v1/games/{game['id']}/resign", it.token)
            for game in (start_round(it, cup), start_edition(it, series))
        ]
        for it in entrants
    ]


def _tables(store: Store, app: Caller, rows: int) -> list[tuple[str, int]]:
    """A tournament's board and results, written straight to the store. Its games are copies of one."""
    cup, player = make(app), app.api.player_of(app, f"copied-{rows}")
    game = player.act(start_round(player, cup), "resign")
    board = keys.board(store.services.store.tournaments.get(cup["id"]).contest.board)
    pipeline = store.redis.pipeline(transaction=False)
    for number in range(2, rows + 1):
        entrant = Player(new_player_id(), f"Player {number}", "human", 0, {}, app.id, f"user-{number}")
        copy = new_game_id(game["id"][:2])
        pipeline.hset(keys.profile(entrant.id), items=dump_fields(whole_profile(entrant)))
        pipeline.zadd(board, {dump_member(entrant.id, TournamentFigures(1, 1, 52, 60, number)): 0})
        pipeline.copy(keys.game(game["id"]), keys.game(copy))
        pipeline.zadd(keys.tournament_results(cup["id"]), {bytes.fromhex(copy): number})
    pipeline.execute()
    return [(f"/v1/tournaments/{cup['id']}/{part}", rows) for part in ("leaderboard", "results")]


@contextmanager
def _server(store: Store) -> Iterator[Target]:
    with Server(
        store.server.folder / f"service-{time.time_ns()}", workers=1, redis_url=store.server.url
    ) as it:
        yield Target(it.port, it.process.pid, store)


def _in_turns(target: Target, pairs: Sequence[Sequence[Call]], turns: int) -> list[list[float]]:
    """For each round, the two median times in ms."""
    with closing(HTTPConnection("127.0.0.1", target.port, timeout=120)) as connection:
        times = [[1e3 * timed_send(connection, call)[1] for call in pair] for pair in pairs]
    return [
        list(map(median, zip(*times[at : at + turns], strict=True))) for at in range(0, len(times), turns)
    ]


def _peak_memory(store: Store, app: Caller, table: tuple[str, int]) -> int:
    (path, rows), lines, peak = table, 0, 0
    headers = {"Authorization": f"Bearer {app.token}", "Accept": "text/csv"}
    with _server(store) as target:
        time.sleep(2)  # the background worker is still starting
        with httpx.stream(
            "GET", f"http://127.0.0.1:{target.port}{path}", headers=headers, timeout=120
        ) as reply:
            for piece in reply.iter_bytes():
                lines, peak = lines + piece.count(b"\n"), max(peak, target.resident())
    if lines != rows + 1:
        raise FailedRunError(f"{path} has {lines} lines for {rows} rows")
    return peak
