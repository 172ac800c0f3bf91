"""From the share of guesses that can be won to the chance that following the hints wins.

A guess is solved with every card known, but the player must choose before seeing, so the share flatters.
"""

from math import exp, log
from typing import NamedTuple

from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import ReserveRule, Rules

# With no more unseen cards than this, every order of them is searched, and the share needs no curve.
FEW_UNSEEN = 3


class Curve(NamedTuple):
    """The log odds of winning: a logistic regression on some 300 random games played by hints."""

    base: float
    by_share: float  # times the log odds of the share
    by_unseen: float  # times the number of unseen cards


_KINGS_ONLY = Curve(-0.28, 1.06, 0)
_ANY_CARD = Curve(0.56, 0.54, -0.116)


class Skill(NamedTuple):
    """The log odds that the hints win a table that can be won, fitted to games played on winnable deals."""

    by_level: dict[Difficulty | None, float]
    by_reserve: dict[ReserveRule, float]
    by_unseen: float  # times the log of the number of unseen cards beyond FEW_UNSEEN


_SKILL = {
    "scorpion": Skill(
        {None: 4.79, "easy": 5.88, "medium": 4.93, "hard": 4.00},
        {"when_stuck": 0, "anytime": -0.24, "open": -0.27},
        -1.37,
    ),
    "scorpion_ii": Skill(
        {None: 4.48, "easy": 6.18, "medium": 4.85, "hard": 3.52},
        {"when_stuck": 0, "anytime": -0.47, "open": -0.58},
        -1.07,
    ),
    "wasp": Skill(
        {None: 4.48, "easy": 5.96, "medium": 4.43, "hard": 3.54},
        {"when_stuck": 0, "anytime": -0.23, "open": -1.11},
        -1.60,
    ),
    "three_blind_mice": Skill(
        {None: 7.56, "easy": 10.74, "medium": 10.45, "hard": 6.35},
        {"when_stuck": 0, "anytime": -1.01, "open": -1.67},
        -1.53,
    ),
}


def win_chance(rules: Rules, unseen: int, winnable: int, tried: int) -> float:
    """For a player who was told nothing of the deal."""
    if unseen <= FEW_UNSEEN or not winnable:
        return round(winnable / tried, 3)
    curve = _KINGS_ONLY if rules.variant.kings_only else _ANY_CARD
    share = log((winnable + 0.5) / (tried - winnable + 0.5))
    return _uncertain(_logistic(curve.base + curve.by_share * share + curve.by_unseen * unseen))


def told_win_chance(rules: Rules, difficulty: Difficulty | None, unseen: int, kept: int, lost: int) -> float:
    """For a player who was told that the deal can be won.

    Only guesses that were winnable at the opening count: `kept` still are, and `lost` are not.
    """
    if lost and not kept:
        return 0.0
    if unseen <= FEW_UNSEEN:
        return round(kept / (kept + lost), 3) if kept else 0.0
    # One more guess counts as kept. If the sample missed every winnable one, nothing shows a win thrown away.
    share = (kept + 1) / (kept + lost + 1)
    skill = _SKILL[rules.variant.name]
    odds = skill.by_level[difficulty] + skill.by_reserve[rules.reserve]
    return _uncertain(share * _logistic(odds + skill.by_unseen * log(unseen - FEW_UNSEEN)))


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _uncertain(chance: float) -> float:
    return min(max(round(chance, 3), 0.001), 0.999)
