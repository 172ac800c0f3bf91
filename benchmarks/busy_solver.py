"""A move's p99 while the solver's pool is kept full."""

import time
from collections import Counter
from collections.abc import Sequence
from itertools import count, product

from benchmarks.harness.callers import Call, insisting, send_all
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import games_under_way, new_games, new_player
from benchmarks.harness.loads import Load, Playing, in_turns
from benchmarks.harness.report import Section, ratios, spread, typical
from benchmarks.harness.stack import Store, Target, service
from benchmarks.harness.wrk import FailedRunError, Run
from scorpion.model.requests import NewGame
from scorpion.rules.deals import numbered_deck
from scorpion.rules.table import lay_out
from scorpion.rules.variants import VARIANTS, Rules
from scorpion.runtime.settings import Settings
from scorpion.solver.solution import solve
from scorpion.store.ids import credential_of
from scorpion.usecases.games.starting import start_game

# Long enough to hold a thread, and short enough for the pool to drain between turns.
HARD = range(100_000, 300_000)


def run(effort: Effort) -> Section:
    places = (Settings().solver_threads + Settings().solver_queue) * effort.workers
    callers = 2 * places
    with service(effort) as target:
        store = target.store
        games = new_games(store, effort.size(128, 32))
        hints = [
            [Call(f"/v1/games/{game.game_id}/hint", game.player.token)]
            for game in games_under_way(store, callers)
        ]
        asks = {"hints": hints, "solutions": _hard_solutions(store, callers)}
        answers = {ask: Counter[int]() for ask in asks}
        widths = {"1 connection": 1, f"{effort.connections} connections": effort.connections}
        loads: dict[str, Load] = {}
        for width, connections in widths.items():
            loads[f"{width}, alone"] = moves = Playing(target, games, connections)
            for ask, calls in asks.items():
                loads[f"{width}, beside {ask}"] = _beside(target, calls, moves, answers[ask])
        runs = in_turns(effort, loads, warm_up=[f"{width}, alone" for width in widths])
    rows = []
    for width, ask in product(widths, asks):
        alone, beside = runs[f"{width}, alone"], runs[f"{width}, beside {ask}"]
        slowing = spread(ratios("p99", beside, alone), 1)
        refused = f"{answers[ask][503] / answers[ask].total():.0%}"
        rows.append([width, f"{ask} ({refused})", typical("p99", alone), typical("p99", beside), slowing])
    return Section(
        f"""A move's p99 while {callers} other players keep asking for hints, or for the solution of a hard
        Wasp deal. The solver's pools have {places} places, and the share of those requests that got 503 is in
        brackets. Searches then fill every core, and share each worker with the moves.""",
        ["moves on", "beside", "p99 alone, ms", "p99 beside, ms", "ratio"],
        rows,
    )


def _beside(target: Target, callers: Sequence[Sequence[Call]], load: Load, answers: Counter[int]) -> Load:
    def run_beside(seconds: int) -> Run:
        with insisting(target, callers) as statuses:
            time.sleep(0.2)  # for the pools to fill
            send_all(target, [Call("/healthz", method="GET")], 1)  # accepted only after all of theirs
            run = load(seconds)
        if set(statuses) - {200, 503}:
            raise FailedRunError(f"the solver's callers got {dict(statuses)}")
        answers.update(statuses)
        return run

    return run_beside


def _hard_solutions(store: Store, callers: int) -> list[list[Call]]:
    wasp = Rules(VARIANTS["wasp"])
    solutions = (
        (number, solve(wasp, lay_out(wasp, numbered_deck(number)), HARD.stop)) for number in count(1)
    )
    number = next(n for n, found in solutions if found.verdict != "unknown" and found.positions in HARD)
    calls = []
    for _ in range(callers):
        token = new_player(store.services).token
        game, _ = start_game(
            store.services, credential_of(token), NewGame(wasp, kind="numbered", number=number), None
        )
        calls.append([Call(f"/v1/games/{game.setup.id}/solution", token)])
    return calls
