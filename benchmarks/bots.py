"""The built-in strategies and the examples, on the evaluation set."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness.deals import FRESH
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section, share
from benchmarks.harness.stack import ROOT
from scorpion.rules.deals import DIFFICULTIES, numbered_deck
from scorpion.rules.variants import Rules
from tests.solver.games import difficulty_of
from tests.support.servers import SCORPION

STRATEGIES = ("random", "greedy", "examples/bot.py:choose", "examples/sampling_bot.py:choose", "hints")


def run(effort: Effort) -> Section:
    common = f"--offline --first-deal {FRESH}"
    with tempfile.TemporaryDirectory(prefix="scorpion-bench-") as folder:
        out = Path(folder, "rows.jsonl")
        options = [*common.split(), "--winnable", f"--games={effort.size(1000, 10)}", f"--out={out}"]
        subprocess.run(
            [*SCORPION, "bot", *STRATEGIES, *options], cwd=ROOT, stdout=subprocess.DEVNULL, check=True
        )
        won = {
            (it["strategy"], it["deal"]): it["won"] for it in map(json.loads, out.read_text().splitlines())
        }
    levels = {deal: difficulty_of(Rules(), numbered_deck(int(deal))) for name, deal in won if name == "hints"}
    parts = {"--winnable": list(levels)}
    parts |= {f"--difficulty {it}": [deal for deal in levels if levels[deal] == it] for it in DIFFICULTIES}
    rows = [
        [f"`{name}`", *(share([won[name, deal] for deal in deals]) for deals in parts.values())]
        for name in STRATEGIES
    ]
    return Section(
        f"""The share won of *the evaluation set*, the first {len(levels):,} winnable deals from {FRESH:,},
        and of its deals of each level. `scorpion bot STRATEGY {common}`, with a column's options,
        gives each cell on any machine. {_learner(effort)}""",
        ["strategy", *(f"`{option} -n {len(deals)}`" for option, deals in parts.items())],
        rows,
    )


def _learner(effort: Effort) -> str:
    began, command = (
        time.monotonic(),
        [sys.executable, "examples/learner.py", *(["2"] if effort.quick else [])],
    )
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    wins, games = map(int, re.findall(r"\d+", printed))
    return f"""`python examples/learner.py` trains on other deals and then wins
        {share([True] * wins + [False] * (games - wins))} of the set, in
        {time.monotonic() - began:.0f} seconds in all.
        Rounding differs between machines, so its result may too."""
