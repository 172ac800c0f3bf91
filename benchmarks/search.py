"""The search's speed, compiled and interpreted."""

from statistics import mean
from unittest.mock import patch

from benchmarks.harness.deals import fresh_deals, opening, timed
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section
from scorpion.rules.variants import Rules
from scorpion.solver import backend
from scorpion.solver.boards import board_of
from scorpion.solver.solution import solve
from scorpion.solver.winnable import DRAW_BUDGET


def run(effort: Effort) -> Section:
    rules, timed_deals = Rules(), effort.size(500, 10)
    tables = [opening(rules, number) for number in fresh_deals(4 * timed_deals)]
    positions = mean(solve(rules, table).positions for table in tables)
    rates = []
    for core in (backend.core, backend.interpreted):
        with patch.object(backend, "core", core):
            searches = [core.Search(board_of(rules, table), 2**13) for table in tables[:timed_deals]]
        seconds = sum(timed(search.solve, DRAW_BUDGET)[1] for search in searches)
        rates.append(sum(search.positions for search in searches) / seconds)
    gain = rates[0] / rates[1]
    return Section(
        f"""The solver decides {len(tables):,} Scorpion deals with every card known. Both builds are timed on
        the first {timed_deals}, on one core.""",
        ["figure", "value"],
        [
            ["mean positions a deal", f"{positions:.0f}"],
            ["positions a second, compiled", f"{rates[0]:,.0f}"],
            ["compiled against interpreted", f"{gain:.0f}"],
        ],
    )
