"""A player's move against bare Flask."""

from benchmarks.harness.effort import Effort
from benchmarks.harness.games import games_under_way, new_games
from benchmarks.harness.loads import Playing, getting, in_turns
from benchmarks.harness.report import Section, ratios, spread, typical
from benchmarks.harness.stack import gunicorn, service

_BARE_FLASK = "benchmarks.harness.baseline:app"
_FIGURES = ("rate", "p50", "p99", "cpu")


def run(effort: Effort) -> Section:
    players, connections = effort.size(256, 32), effort.connections
    with service(effort) as target, gunicorn(target.store, _BARE_FLASK, effort.workers) as bare:
        games, under_way = new_games(target.store, players), games_under_way(target.store, players)
        runs = in_turns(
            effort,
            {
                "a game on one connection": Playing(target, games, connections),
                "the same, with a key": Playing(target, games, connections, keyed=True),
                "baseline": getting(bare, connections),
                "each move on any connection": Playing(target, games, connections, shared=True),
                "each move in an uncached game": Playing(target, under_way, connections, shared=True),
            },
        )
    yardstick = runs.pop("baseline")
    rows = [["bare Flask", *(typical(figure, yardstick) for figure in _FIGURES), ""]]
    for name, its in runs.items():
        against = spread(ratios("rate", its, yardstick))
        rows.append([name, *(typical(figure, its) for figure in _FIGURES), against])
    return Section(
        f"""{players} players on {connections} connections play the winning lines of ranked games. The
        yardstick is bare Flask doing one Redis GET, under the same gunicorn settings. A worker caches the
        games that it last wrote, which saves a round trip when a game stays on one connection.""",
        ["load", "requests a second", "p50, ms", "p99, ms", "CPU, µs", "rate against Flask"],
        rows,
    )
