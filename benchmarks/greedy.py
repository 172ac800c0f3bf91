"""A light caller beside a greedy one."""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import games_under_way, new_games, new_player
from benchmarks.harness.loads import Load, Playing, in_turns
from benchmarks.harness.report import Ratio, ratios
from benchmarks.harness.stack import service
from benchmarks.harness.wrk import Run, post, request, run_wrk

ANSWERS = ("200", "429:rate_limited", "503:unavailable")


def run(effort: Effort) -> None:
    connections = effort.size(400, 40)
    report.heading(
        "A greedy caller",
        f"""One player makes moves on one connection. Another keeps {connections} connections busy with one
        token and ignores `Retry-After`: it reads its games, restarts them, or asks for hints.""",
    )
    with service(effort) as target:
        store = target.store
        light = Playing(target, new_games(store, 32, new_player(store.services)), 1)
        greedy = new_player(store.services)
        paths = [f"/v1/games/{game.game_id}" for game in games_under_way(store, connections, greedy)]
        floods = {
            "reads": [[request("GET", path, greedy.token)] for path in paths],
            "restarts": [[post(f"{path}/restart", greedy.token, {})] for path in paths],
            "hints": [[post(f"{path}/hint", greedy.token, {})] for path in paths],
        }
        answers = {name: Counter[str]() for name in floods}
        loads: dict[str, Load] = {"alone": light}
        for name, lanes in floods.items():
            flood = partial(run_wrk, target, lanes, connections, repeat=True, expect=ANSWERS)
            loads[f"beside {name}"] = _beside(flood, light, answers[name], target.wait_until_idle)
        runs = in_turns(effort, loads, warm_up=["alone"])
    report.table_of_runs(runs, cpu=False)
    report.table_of_ratios(
        Ratio(f"{figure}: beside {name}", ratios(figure, runs[f"beside {name}"], runs["alone"]))
        for name in floods
        for figure in ("p50", "p99")
    )
    report.table(
        ["the greedy caller's", *ANSWERS],
        ([name, *(f"{its[answer]:,}" for answer in ANSWERS)] for name, its in answers.items()),
    )


def _beside(flood: Load, load: Load, answers: Counter[str], drain: Callable[[], None]) -> Load:
    def run_beside(seconds: int) -> Run:
        with ThreadPoolExecutor(1) as pool:
            flooding = pool.submit(flood, seconds + 2)
            time.sleep(0.8)  # for its connections to open
            run = load(seconds)
            answers.update(flooding.result().replies)
        drain()
        return run

    return run_beside
