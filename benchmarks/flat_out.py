"""One bot on one connection, against the default rate limits."""

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import games_under_way, new_games, new_player
from benchmarks.harness.loads import Playing, a_hint, in_turns, repeating
from benchmarks.harness.report import Goal, Ratio
from benchmarks.harness.stack import service
from benchmarks.harness.wrk import post
from scorpion.runtime.settings import Settings


def run(effort: Effort) -> None:
    report.heading(
        "One bot flat out",
        """One caller on one connection, which takes no time to think. Its new games are anonymous and
        unplayed, the quickest kind. The ratio is the share of the default limit that it would use over a
        whole window.""",
    )
    defaults = Settings()
    limits = {
        "moves": defaults.rate_requests,
        "new games": defaults.rate_games,
        "hints": defaults.rate_solver,
    }
    with service(effort) as target:
        bot = new_player(target.store.services)
        runs = in_turns(
            effort,
            {
                "moves": Playing(target, new_games(target.store, 32, bot), 1),
                "new games": repeating(target, [post("/v1/games", None, {})], 1, "201"),
                "hints": Playing(target, games_under_way(target.store, 128, bot), 1, a_hint),
            },
        )
    report.table_of_runs(runs)
    report.table_of_ratios(
        Ratio(
            f"{name}, of {limit.requests:,} in {limit.seconds} s",
            [run.rate * limit.seconds / limit.requests for run in runs[name]],
            Goal(most=1),
        )
        for name, limit in limits.items()
    )
