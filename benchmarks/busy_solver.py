"""A move's p99 while the solver's pool is kept full."""

import time
from collections import Counter
from collections.abc import Sequence
from itertools import count

from benchmarks.harness import report
from benchmarks.harness.callers import Post, get, insisting
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import games_under_way, new_games, new_player
from benchmarks.harness.loads import Load, Playing, in_turns
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import Store, Target, service
from benchmarks.harness.wrk import FailedRunError, Run
from scorpion.model.requests import NewGame
from scorpion.rules.deals import numbered_deck
from scorpion.rules.table import lay_out
from scorpion.rules.variants import VARIANTS, Rules
from scorpion.runtime.settings import Settings
from scorpion.solver.solution import solve
from scorpion.store.ids import credential_of
from scorpion.usecases.starting import start_game

# Long enough to hold a thread, and short enough for the pool to drain between turns.
HARD = range(100_000, 300_000)


def run(effort: Effort) -> None:
    places = (Settings().solver_threads + Settings().solver_queue) * effort.workers
    callers = 2 * places
    report.heading(
        "A busy solver",
        f"""{callers} players, for the pools' {places} places, each ask again as soon as they are answered, or
        after `Retry-After`. They ask for hints, or for the solution of a Wasp deal that takes {HARD.start:,}
        to {HARD.stop:,} positions. Refusals show that the pools were full.""",
    )
    with service(effort) as target:
        store = target.store
        games = new_games(store, effort.size(128, 32))
        hints = [
            [Post(f"/v1/games/{game.game_id}/hint", game.player.token)]
            for game in games_under_way(store, callers)
        ]
        asks = {"hints": hints, "solutions": _hard_solutions(store, callers)}
        answers = {ask: Counter[int]() for ask in asks}
        widths = {"1 connection": 1, f"{effort.connections} connections": effort.connections}
        loads: dict[str, Load] = {}
        for width, connections in widths.items():
            loads[f"{width}, alone"] = moves = Playing(target, games, connections)
            for ask, posts in asks.items():
                loads[f"{width}, beside {ask}"] = _beside(target, posts, moves, answers[ask])
        runs = in_turns(effort, loads, warm_up=[f"{width}, alone" for width in widths])
    report.table_of_runs(runs, cpu=False)
    report.table_of_ratios(
        Ratio(
            f"p99: {width}, beside {ask}",
            ratios("p99", runs[f"{width}, beside {ask}"], runs[f"{width}, alone"]),
            Goal(most=3),
        )
        for width in widths
        for ask in asks
    )
    report.table(
        ["asked for", "answered", "refused with 503", "the pools were full"],
        (
            [ask, f"{its[200]:,}", f"{its[503]:,}", "yes" if its[503] else "**no**"]
            for ask, its in answers.items()
        ),
    )


def _beside(target: Target, callers: Sequence[Sequence[Post]], load: Load, answers: Counter[int]) -> Load:
    def run_beside(seconds: int) -> Run:
        with insisting(target, callers) as statuses:
            time.sleep(0.2)  # for the pools to fill
            get(target, "/healthz")  # accepted only after all of their connections
            run = load(seconds)
        if set(statuses) - {200, 503}:
            raise FailedRunError(f"the solver's callers got {dict(statuses)}")
        answers.update(statuses)
        return run

    return run_beside


def _hard_solutions(store: Store, callers: int) -> list[list[Post]]:
    wasp = Rules(VARIANTS["wasp"])
    solutions = (
        (number, solve(wasp, lay_out(wasp, numbered_deck(number)), HARD.stop)) for number in count(1)
    )
    number = next(n for n, found in solutions if found.verdict != "unknown" and found.positions in HARD)
    posts = []
    for _ in range(callers):
        token = new_player(store.services).token
        game, _ = start_game(
            store.services, credential_of(token), NewGame(wasp, kind="numbered", number=number), None
        )
        posts.append([Post(f"/v1/games/{game.setup.id}/solution", token)])
    return posts
