"""A hint's `win_chance` on random deals, against how its game ended."""

from itertools import pairwise
from statistics import mean

from benchmarks.harness.deals import for_each, fresh_deals
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section
from benchmarks.hints import following_hints
from scorpion.rules.legal import is_won
from scorpion.rules.variants import VARIANTS, Rules

_EDGES = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.01)


def run(effort: Effort) -> Section:
    count = effort.size(400, 10)
    games = [
        game for rules in map(Rules, VARIANTS.values()) for game in for_each(_play, rules, fresh_deals(count))
    ]
    said = [(chance, won) for chances, won in games for chance in chances]
    bands = [band for low, high in pairwise(_EDGES) if (band := [it for it in said if low <= it[0] < high])]
    return Section(
        f"""Every hint is followed on {count} random deals of each variant, and the {len(said):,} hints are
        grouped by their `win_chance`. One game's hints share its ending, so the table rests on
        {len(games):,} games.""",
        ["mean chance given", *(f"{mean(chance for chance, _ in band):.0%}" for band in bands)],
        [["went on to win", *(f"{mean(won for _, won in band):.0%}" for band in bands)]],
    )


def _play(rules: Rules, number: int) -> tuple[list[float], bool]:
    *played, (last, _) = following_hints(rules, number)
    return [advice.win_chance for _, advice in played], is_won(rules, last)
