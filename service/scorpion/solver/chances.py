"""From the share of guesses that can be won to the chance that following the hints wins."""

from scorpion.rules.variants import Rules


def win_chance(rules: Rules, unseen: int, winnable: int, tried: int) -> float:
    return round(winnable / tried * (1 - 0.015 * max(unseen - 1, 0)), 3)
