"""How random play fares on easy, medium and hard deals, and where a variant's thresholds should lie."""

import random
from math import ceil
from statistics import mean, quantiles
from typing import NamedTuple

from benchmarks.harness.deals import for_each, opening, winnable_deals
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section
from scorpion.rules.deals import DIFFICULTIES, Difficulty, numbered_deck
from scorpion.rules.variants import RESERVE_RULES, VARIANTS, Rules
from scorpion.solver import backend
from scorpion.solver.boards import opening_board
from scorpion.solver.winnable import CARELESS_GAMES
from tests.solver.games import difficulty_of, wins_at_random

_GAMES_A_DEAL = 4


class Graded(NamedTuple):
    level: Difficulty | None
    grade: int  # the wins from which the level comes
    percent_won: float


def run(effort: Effort) -> Section:
    count, rows = effort.size(600, 30), []
    for rules in (Rules(variant, reserve) for variant in VARIANTS.values() for reserve in RESERVE_RULES):
        deals, cells = for_each(_grade, rules, winnable_deals(rules, count)), []
        for level in DIFFICULTIES:
            percent = mean(deal.percent_won for deal in deals if deal.level == level)
            cells.append(f"{percent:.0f}%")
        thirds = ", ".join(str(ceil(cut)) for cut in quantiles([deal.grade for deal in deals], n=3))
        rows.append([f"`{rules.variant.name}`, `{rules.reserve}`", *cells, thirds])
    return Section(
        f"""The share of games that random play wins at each [level](solver.md#levels). Each of {count}
        winnable deals is played {_GAMES_A_DEAL} times, with other random choices than those that graded it.
        The last column gives the thresholds that would cut these deals into thirds: use it for a new
        variant.""",
        ["rules", *DIFFICULTIES, "thirds"],
        rows,
    )


def _grade(rules: Rules, number: int) -> Graded:
    deck, chooser = numbered_deck(number), random.Random(number)
    return Graded(
        difficulty_of(rules, deck),
        backend.core.careless_wins(opening_board(rules, deck), CARELESS_GAMES, 0, CARELESS_GAMES),
        100 * mean(wins_at_random(rules, opening(rules, number), chooser) for _ in range(_GAMES_A_DEAL)),
    )
