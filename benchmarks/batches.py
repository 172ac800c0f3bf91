"""Actions through /actions against single moves."""

import json
from itertools import cycle, islice

from benchmarks.harness.effort import Effort
from benchmarks.harness.games import Prepared, advance, as_json, new_games
from benchmarks.harness.loads import Playing, Posts, in_turns
from benchmarks.harness.report import Goal, Section, judged, ratios, typical
from benchmarks.harness.stack import service
from scorpion.model.actions import Restart

BATCH = 50
BATCHES_A_GAME = 10


def run(effort: Effort) -> Section:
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
    gain = judged(ratios("rate", runs[batches], runs[singles], BATCH), Goal(least=10), 1)
    return Section(
        f"""Batches of {BATCH} actions against single moves, on {effort.connections} connections. A ranked
        batch must end at a new card, so these games replay a line whose cards have been seen.""",
        ["batches a second", "single moves a second", "ratio of actions", "target"],
        [[typical("rate", runs[batches]), typical("rate", runs[singles]), *gain]],
    )


def _in_batches(game: Prepared) -> Posts:
    actions = cycle(map(as_json, [*game.actions, Restart()]))
    return [("actions", json.dumps({"actions": list(islice(actions, BATCH))})) for _ in range(BATCHES_A_GAME)]
