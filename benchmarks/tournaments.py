"""A tournament's moves, board, last round and closing."""

import random
import time
from statistics import median

from benchmarks.boards import ROWS, Ranking, compare_sizes
from benchmarks.harness import report
from benchmarks.harness.callers import get
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import Player, new_games, new_player
from benchmarks.harness.loads import Playing, in_turns
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import Store, Target, empty_store, service
from benchmarks.harness.wrk import FailedRunError
from scorpion.model.actions import Resign
from scorpion.model.players import Caller
from scorpion.model.requests import ActionRequest, NewRound
from scorpion.model.scorecards import Scorecard
from scorpion.model.time import DAY, SECOND
from scorpion.model.tournaments import MAX_ROUNDS, Terms, Tournament
from scorpion.store import keys
from scorpion.store.ids import credential_of
from scorpion.usecases.playing import apply_actions
from scorpion.usecases.tournament_rounds import start_round
from scorpion.usecases.tournaments import board_of, make_tournament

ROUNDS = 5
GIVE_UP_SECONDS = 600


def run(effort: Effort) -> None:
    _moves(effort)
    _pages(effort)
    _last_round(effort)
    _closing(effort)


def _moves(effort: Effort) -> None:
    players = effort.size(256, 32)
    report.heading(
        "A tournament's moves", f"As in `moves`: {players} players of each kind follow the same lines."
    )
    with service(effort) as target:
        loads = {
            name: Playing(target, new_games(target.store, players, shared=shared), effort.connections)
            for name, shared in (("ranked", None), ("tournament", _make(target.store).round(1)))
        }
        runs = in_turns(effort, loads)
    report.table_of_runs(runs)
    cpu = ratios("cpu", runs["tournament"], runs["ranked"])
    report.table_of_ratios([Ratio("CPU: a tournament move against a ranked one", cpu, Goal(most=1.1))])


def _pages(effort: Effort) -> None:
    def ranking_on(target: Target) -> Ranking:
        tournament = _make(target.store)
        return Ranking(
            board_of(tournament), f"/v1/tournaments/{tournament.id}/leaderboard?limit={ROWS}", make_up
        )

    def make_up(chance: random.Random, _player: str) -> Scorecard:
        wins, rounds = chance.randint(1, ROUNDS), 2**ROUNDS - 1
        return Scorecard(rounds, rounds, wins, 52 * wins, 50 * wins, chance.randrange(10**6))

    report.heading("A tournament's board", "As in `boards`, with made-up entrants.")
    compare_sizes(effort, effort.size(100_000, 5000), ranking_on)


def _last_round(effort: Effort) -> None:
    rounds, veterans, last = effort.size(MAX_ROUNDS, 40), effort.size(10, 2), 20
    report.heading(
        "A tournament's last rounds",
        f"""{veterans} players really play {rounds:,} rounds. Resigning each of the last {last} alternates
        with a newcomer's resigning round 1. The time is the use case's, with its scripts, and with no HTTP
        and no fsync to hide a difference.""",
    )
    with empty_store() as store, store.filling():
        tournament, by_veteran = _make(store, rounds=rounds), []
        for _ in range(veterans):
            veteran = new_player(store.services)
            for _ in range(rounds - last):
                _seconds_to_finish(store, tournament, veteran)
            pairs = [
                [_seconds_to_finish(store, tournament, who) for who in (veteran, new_player(store.services))]
                for _ in range(last)
            ]
            late, first = map(median, zip(*pairs, strict=True))
            by_veteran.append(late / first)
    report.table_of_ratios(
        [Ratio("time: finishing a last round against round 1", by_veteran, Goal(most=1.2))]
    )


def _closing(effort: Effort) -> None:
    games = effort.size(10_000, 200)
    report.heading(
        "Closing a tournament",
        f"""{games // ROUNDS:,} entrants leave {games:,} games unfinished, and one worker ends them.
        Another player moves on one connection, before the end and until the last result is in.
        A board turns final no sooner than a minute after the end.""",
    )
    with service(effort) as target:
        store = target.store
        playing = Playing(target, new_games(store, 8), 1)
        with store.filling():
            seconds_a_game = _enter(store, _make(store), 20) / (20 * ROUNDS)
            tournament = _make(store, lasting=int((1.5 * games * seconds_a_game + 20) * SECOND))
            _enter(store, tournament, games // ROUNDS)
        before, during = [playing(effort.seconds) for _ in range(2)], []
        if _seconds_since_end(tournament) > 0:
            raise FailedRunError("The tournament ended before all was ready.")
        time.sleep(-_seconds_since_end(tournament))
        while store.redis.zcard(keys.tournament_results(tournament.id)) < games:
            _check_patience(tournament)
            during.append(playing(1))
        closed = _seconds_since_end(tournament)
        while not effort.quick and get(target, f"/v1/tournaments/{tournament.id}")["status"] != "final":
            _check_patience(tournament)
            time.sleep(0.5)
        final = _seconds_since_end(tournament)
    report.table_of_runs({"moves before the end": before, "moves while it closes": during}, cpu=False)
    figures = [("the last result is in", closed), *([] if effort.quick else [("the board is final", final)])]
    report.table(
        ["when", "seconds after the end", "target", "verdict"],
        ([what, f"{seconds:.0f}", *Goal(most=120).judge(seconds)] for what, seconds in figures),
    )


def _make(store: Store, rounds: int = ROUNDS, lasting: int = DAY) -> Tournament:
    services = store.services
    terms = Terms("Benchmark", services.clock() + lasting, rounds=rounds, kind="bot")
    return make_tournament(services, Caller("player", new_player(services).id), terms, None).tournament


def _enter(store: Store, tournament: Tournament, players: int) -> float:
    """New players start every round. Gives the seconds that it took."""
    began = time.perf_counter()
    for _ in range(players):
        credential = credential_of(new_player(store.services).token)
        for number in range(1, ROUNDS + 1):
            start_round(store.services, credential, NewRound(tournament.id, number), None)
    return time.perf_counter() - began


def _seconds_to_finish(store: Store, tournament: Tournament, player: Player) -> float:
    credential = credential_of(player.token)
    game, _ = start_round(store.services, credential, NewRound(tournament.id), None)
    began = time.perf_counter()
    apply_actions(store.services, game.setup.id, credential, ActionRequest([Resign()], None), None)
    return time.perf_counter() - began


def _seconds_since_end(tournament: Tournament) -> float:
    return time.time() - tournament.ends_at / SECOND


def _check_patience(tournament: Tournament) -> None:
    if _seconds_since_end(tournament) > GIVE_UP_SECONDS:
        raise FailedRunError(f"The tournament had not closed after {GIVE_UP_SECONDS} s.")
