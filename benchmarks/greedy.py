"""A light caller beside a greedy one."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from benchmarks.harness import report
from benchmarks.harness.callers import get
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import games_under_way, new_games, new_player
from benchmarks.harness.loads import Load, Playing, in_turns
from benchmarks.harness.report import Ratio, ratios
from benchmarks.harness.stack import Target, service
from benchmarks.harness.wrk import FailedRunError, Run, post, request, run_wrk

ANSWERS = ("200", "429:rate_limited", "503:unavailable")
LEAD_SECONDS = 6


def run(effort: Effort) -> None:
    connections, effort = effort.size(400, 40), replace(effort, rounds=max(effort.rounds // 2, 1))
    report.heading(
        "A greedy caller",
        f"""One player makes moves on one connection. Another keeps {connections} connections busy with one
        token and ignores `Retry-After`: it reads its games, restarts them, or asks for hints. There are
        {effort.rounds} rounds. The new connection is opened 0.8 s into the flood.""",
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
        waits: dict[str, list[float]] = {name: [] for name in floods}
        loads: dict[str, Load] = {"alone": light}
        for name, lanes in floods.items():
            flood = partial(run_wrk, target, lanes, connections, repeat=True, expect=ANSWERS)
            loads[f"beside {name}"] = _beside(target, flood, light, answers[name], waits[name])
        runs = in_turns(effort, loads, warm_up=["alone"])
    report.table_of_runs(runs, cpu=False)
    report.table_of_ratios(
        Ratio(f"{figure}: beside {name}", ratios(figure, runs[f"beside {name}"], runs["alone"]))
        for name in floods
        for figure in ("p50", "p99")
    )
    report.table(
        ["the greedy caller's", *ANSWERS, "a new connection's longest wait, ms"],
        (
            [name, *(f"{its[answer]:,}" for answer in ANSWERS), f"{1000 * max(waits[name]):,.0f}"]
            for name, its in answers.items()
        ),
    )


def _beside(target: Target, flood: Load, load: Load, answers: Counter[str], waits: list[float]) -> Load:
    def run_beside(seconds: int) -> Run:
        with ThreadPoolExecutor(1) as pool:
            flooding = pool.submit(flood, seconds + LEAD_SECONDS)
            time.sleep(0.8)  # for wrk to start
            began = time.monotonic()
            get(target, "/healthz")  # accepted only after all of the flood's connections
            waits.append(time.monotonic() - began)
            run = load(seconds)
            if flooding.done():
                raise FailedRunError(f"the flood ended too soon: a new connection waited {waits[-1]:.1f} s")
            answers.update(flooding.result().replies)
        target.wait_until_idle()
        return run

    return run_beside
