"""Lists of numbered deals."""

from itertools import islice

from scorpion.rules.deals import DIFFICULTIES, MAX_DEAL_NUMBER
from scorpion.rules.typed import read_choice, read_deal_number, read_rules
from scorpion.sim._checks import whole_number
from scorpion.solver.winnable import winnable_among


def winnable_deals(
    count: int,
    first: int | str = 1,
    difficulty: str | None = None,
    *,
    variant: str = "scorpion",
    reserve: str = "when_stuck",
    completed_runs: str = "stay",
) -> list[int]:
    """The numbers that `scorpion bot --winnable` plays. The 1,000 from 1,000,001 are the evaluation set.

    >>> winnable_deals(3)
    [5, 37, 49]
    """
    count = whole_number("count", count, least=0)
    rules = read_rules(variant, reserve, completed_runs)
    level = None if difficulty is None else read_choice(difficulty, DIFFICULTIES)
    numbers = range(read_deal_number(first), MAX_DEAL_NUMBER + 1)
    found = list(islice(winnable_among(rules, level, numbers), count))
    if len(found) < count:
        raise ValueError(f"Deals are numbered up to {MAX_DEAL_NUMBER}, and only {len(found)} of those fit.")
    return found
