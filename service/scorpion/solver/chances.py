"""From the share of guesses that can be won to the chance that following the hints wins.

A guess is solved with every card known, but the player must choose before seeing, so the share flatters.
"""

from math import exp, log

from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import Rules

# With no more unseen cards than this, every order of them is searched, and the share needs no curve.
FEW_UNSEEN = 3


def win_chance(rules: Rules, unseen: int, winnable: int, tried: int) -> float:
    """For a player who was told nothing of the deal."""
    if unseen <= FEW_UNSEEN or not winnable:
        return round(winnable / tried, 3)
    curve = rules.variant.curve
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
    skill = rules.variant.skill
    odds = skill.by_level[difficulty] + skill.by_reserve[rules.reserve]
    return _uncertain(share * _logistic(odds + skill.by_unseen * log(unseen - FEW_UNSEEN)))


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _uncertain(chance: float) -> float:
    return min(max(round(chance, 3), 0.001), 0.999)
