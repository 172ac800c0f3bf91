"""Deals that are proved to be winnable."""

from collections.abc import Callable

from scorpion.rules.cards import Cards
from scorpion.rules.deals import secret_deck
from scorpion.rules.table import lay_out
from scorpion.rules.variants import Rules
from scorpion.solver.solution import solve

# A deal whose win takes longer than this to find is passed over, so the very hardest never come up.
DRAW_BUDGET = 20_000
# One Scorpion deal in ten will do, so fair shuffles run out less than once in 10**40 times.
MOST_DRAWS = 1000


def winnable_deck(rules: Rules, shuffle: Callable[[], Cards] = secret_deck) -> Cards:
    """The first deck from `shuffle` that is proved winnable under these rules."""
    for _ in range(MOST_DRAWS):
        deck = shuffle()
        if solve(rules, lay_out(rules, deck), DRAW_BUDGET).verdict == "winnable":
            return deck
    raise RuntimeError(f"None of {MOST_DRAWS} shuffles gave a winnable deal.")
