"""A player's move against bare Flask."""

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import games_under_way, new_games
from benchmarks.harness.loads import Playing, getting, in_turns
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import baseline, service


def run(effort: Effort) -> None:
    players, connections = effort.size(256, 32), effort.connections
    report.heading(
        "Moves",
        f"""{players} players on {connections} connections play the winning lines of ranked games, short of
        the last move; a line holds one deal. Tokens, limits, validation, logs and metrics are on. The
        baseline is bare Flask doing one GET with redis-py, under the same gunicorn configuration. A worker
        remembers the games that it last wrote: that helps on one connection, may be stale when each move
        takes any connection, and is no help when every move is in a game that no worker has seen.""",
    )
    with service(effort) as target, baseline(effort, target.store) as bare:
        games, under_way = new_games(target.store, players), games_under_way(target.store, players)
        runs = in_turns(
            effort,
            {
                "a game on one connection": Playing(target, games, connections),
                "the same with an Idempotency-Key": Playing(target, games, connections, keyed=True),
                "baseline": getting(bare, connections),
                "each move on any connection": Playing(target, games, connections, shared=True),
                "each move in an unseen game": Playing(target, under_way, connections, shared=True),
            },
        )
    yardstick = runs.pop("baseline")
    report.table_of_runs({"baseline": yardstick, **runs})
    report.table_of_ratios(
        [
            *(
                Ratio(f"rate: {name}", ratios("rate", runs[name], yardstick), Goal(least=0.55))
                for name in runs
            ),
            *(Ratio(f"requests a CPU second: {name}", ratios("cpu", yardstick, runs[name])) for name in runs),
        ]
    )
