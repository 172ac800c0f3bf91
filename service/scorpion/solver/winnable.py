"""Deals that are proved to be winnable, and their levels of difficulty."""

from collections.abc import Callable, Iterable, Iterator

from scorpion.rules.cards import Cards
from scorpion.rules.deals import Difficulty, numbered_deck, secret_deck
from scorpion.rules.table import lay_out
from scorpion.rules.variants import Rules
from scorpion.solver import backend
from scorpion.solver.boards import opening_board
from scorpion.solver.solution import solve

# A deal whose win takes longer than this to find is passed over, so the very hardest never come up.
DRAW_BUDGET = 20_000
# The rarest level is one deal in fifty, so fair shuffles run out less than once in 10**40 times.
MOST_DRAWS = 5000

CARELESS_GAMES = 100


def winnable_deck(
    rules: Rules, difficulty: Difficulty | None = None, shuffle: Callable[[], Cards] = secret_deck
) -> Cards:
    """The first deck from `shuffle` that is proved winnable under these rules, and is of that level."""
    for _ in range(MOST_DRAWS):
        deck = shuffle()
        if is_winnable(rules, deck, difficulty):
            return deck
    raise RuntimeError(f"None of {MOST_DRAWS} shuffles gave a winnable deal.")


def winnable_among(rules: Rules, difficulty: Difficulty | None, numbers: Iterable[int]) -> Iterator[int]:
    """The numbered deals that `winnable_deck` would take."""
    return (number for number in numbers if is_winnable(rules, numbered_deck(number), difficulty))


def is_winnable(rules: Rules, deck: Cards, difficulty: Difficulty | None = None) -> bool:
    """Whether `winnable_deck` would take this deck. The cheapest tests come first."""
    board = opening_board(rules, deck)
    if backend.core.is_plainly_lost(board):
        return False
    if difficulty is not None:
        medium, easy = rules.variant.fewest_wins[rules.reserve]
        wins = {"easy": (easy, CARELESS_GAMES), "medium": (medium, easy - 1), "hard": (0, medium - 1)}
        least, most = wins[difficulty]
        if not least <= backend.core.careless_wins(board, CARELESS_GAMES, least, most) <= most:
            return False
    return solve(rules, lay_out(rules, deck), DRAW_BUDGET).verdict == "winnable"
