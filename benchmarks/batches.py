"""Actions through /actions against single moves."""

import json
from itertools import cycle, islice

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import Prepared, advance, as_json, new_games
from benchmarks.harness.loads import Playing, Posts, in_turns
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import service
from scorpion.model.actions import Restart

BATCH = 50
BATCHES_A_GAME = 10


def run(effort: Effort) -> None:
    report.heading(
        "Batches",
        f"""Ranked games on {effort.connections} connections. A ranked batch must end where it shows a new
        card, so these games have been played once and restarted. The batches play the line again and again,
        with a restart in place of the winning move.""",
    )
    with service(effort) as target:
        games = new_games(target.store, effort.size(128, 32))
        for game in games:
            advance(target.store.services, game.game_id, [*game.actions, Restart()])
        singles, batches = "single moves", f"batches of {BATCH}"
        runs = in_turns(
            effort,
            {
                singles: Playing(target, games, effort.connections),
                batches: Playing(target, games, effort.connections, _in_batches),
            },
        )
    report.table_of_runs(runs)
    report.table_of_ratios(
        [Ratio("actions a second", ratios("rate", runs[batches], runs[singles], BATCH), Goal(least=10))]
    )


def _in_batches(game: Prepared) -> Posts:
    actions = cycle(map(as_json, [*game.actions, Restart()]))
    return [("actions", json.dumps({"actions": list(islice(actions, BATCH))})) for _ in range(BATCHES_A_GAME)]
