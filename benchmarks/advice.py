"""What the solver adds over HTTP: a hint against a move, each kind of winnable game against a random one."""

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import Player, games_under_way, new_games, new_player
from benchmarks.harness.loads import Load, Playing, a_hint, in_turns, repeating
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import service
from benchmarks.harness.wrk import post

_DEALS = {
    "a random game": {"kind": "random"},
    "a winnable game": {"kind": "winnable"},
    "an easy game": {"kind": "winnable", "difficulty": "easy"},
    "a medium game": {"kind": "winnable", "difficulty": "medium"},
    "a hard game": {"kind": "winnable", "difficulty": "hard"},
}
_TARGETS = [
    ("p50", "a hint", "a move", 20),
    *((figure, game, "a random game", 10) for game in list(_DEALS)[1:] for figure in ("p50", "cpu")),
]


def run(effort: Effort) -> None:
    report.heading(
        "Hints and winnable games",
        """One connection, default Scorpion. Each hint is the first for its game, at a random point of a
        winning line. The moves are those of a game that stays on its connection, the quickest kind.""",
    )
    count, callers = effort.size(256, 32), {"anonymous": Player(), "a player": None}
    loads: dict[str, Load] = {}
    with service(effort) as target:
        store = target.store
        for who, player in callers.items():
            tokens = [None] if player else [new_player(store.services).token for _ in range(count)]
            loads[f"{who}: a move"] = Playing(target, new_games(store, 32, player), 1)
            loads[f"{who}: a hint"] = Playing(target, games_under_way(store, count, player), 1, a_hint)
            for game, deal in _DEALS.items():
                starts = [post("/v1/games", token, {"deal": deal}) for token in tokens]
                loads[f"{who}: {game}"] = repeating(target, starts, 1, "201")
        runs = in_turns(effort, loads)
    report.table_of_runs(runs)
    report.table_of_ratios(
        Ratio(
            f"{figure}, {who}: {dear} to {cheap}",
            ratios(figure, runs[f"{who}: {dear}"], runs[f"{who}: {cheap}"]),
            Goal(most=most),
        )
        for figure, dear, cheap, most in _TARGETS
        for who in callers
    )
