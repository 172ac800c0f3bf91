"""From the share of guesses that can be won to the chance that following the hints wins.

A guess is solved with every card known, but the player must choose before seeing, so the share flatters.
"""

from math import exp, log
from typing import NamedTuple

from scorpion.rules.variants import Rules

# With no more unseen cards than this, every order of them is searched, and the share needs no curve.
FEW_UNSEEN = 3


class Curve(NamedTuple):
    """The log odds of winning: a logistic regression on some 300 random games played by hints."""

    base: float
    by_share: float  # times the log odds of the share
    by_unseen: float  # times the number of unseen cards


_KINGS_ONLY = Curve(-0.28, 1.06, 0)
_ANY_CARD = Curve(0.56, 0.54, -0.116)


def win_chance(rules: Rules, unseen: int, winnable: int, tried: int) -> float:
    if unseen <= FEW_UNSEEN or not winnable:
        return round(winnable / tried, 3)
    curve = _KINGS_ONLY if rules.variant.kings_only else _ANY_CARD
    share = log((winnable + 0.5) / (tried - winnable + 0.5))
    odds = exp(curve.base + curve.by_share * share + curve.by_unseen * unseen)
    return max(round(odds / (1 + odds), 3), 0.001)
