"""The built-in strategies and the example bot, on the same winnable deals."""

import json
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks.harness.deals import FRESH
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section, share
from benchmarks.harness.stack import ROOT
from tests.support.servers import SCORPION

STRATEGIES = ("random", "greedy", "examples/sampling_bot.py:choose", "hints")


def run(effort: Effort) -> Section:
    options = f"--offline --winnable --first-deal {FRESH} -n {effort.size(500, 10)}"
    with tempfile.TemporaryDirectory(prefix="scorpion-bench-") as folder:
        out = Path(folder, "rows.jsonl")
        command = [*SCORPION, "bot", *STRATEGIES, *options.split(), f"--out={out}"]
        subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
        games = [json.loads(line) for line in out.read_text().splitlines()]
    rows = []
    for name in STRATEGIES:
        its = [game for game in games if game["strategy"] == name]
        rows.append([f"`{name}`", share([it["won"] for it in its]), f"{mean(it['score'] for it in its):.1f}"])
    return Section(
        f"`scorpion bot STRATEGY {options}` gives each row, on any machine.",
        ["strategy", "won", "mean score"],
        rows,
    )
