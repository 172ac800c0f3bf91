"""95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

from scorpion.model.contests.ranked import WinRate

_Z = NormalDist().inv_cdf(0.975)


def win_rate_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, as on the ladder."""
    return WinRate(wins, games).lower_bound, 1 - WinRate(games - wins, games).lower_bound


def difference_interval(only_first: int, only_second: int, deals: int) -> tuple[float, float]:
    """Bonett and Price's, for the difference between two win rates on the same deals.

    It rests on the deals that just one side won, so the luck of the deal cancels out.
    """
    first, second = (only_first + 1) / (deals + 2), (only_second + 1) / (deals + 2)
    middle = first - second
    spread = _Z * sqrt((first + second - middle**2) / (deals + 2))
    return max(-1.0, middle - spread), min(1.0, middle + spread)
