"""Whether a table can be won, and how, with every card known."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from scorpion.refusals import Refusal
from scorpion.rules.legal import is_won
from scorpion.rules.play import Play, Step, play
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.solver import backend
from scorpion.solver.boards import board_of, play_of
from scorpion.solver.core.search import LOST, WON

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]

SOLUTION_BUDGET = 5_000_000

# Nearly every table is decided by a short first search, whose memory costs nothing to set up.
_FIRST_BUDGET = 20_000
_FIRST_SLOTS = 2**13
_MOST_SLOTS = 2**22


class Solution(NamedTuple):
    verdict: Verdict
    plays: tuple[Play, ...]  # the way to the win, if there is one
    positions: int  # how many were searched


def solve(rules: Rules, table: Table, budget: int = SOLUTION_BUDGET) -> Solution:
    """Search at most `budget` positions. "unwinnable" is a proof; a spent budget is "unknown"."""
    solution = solve_unchecked(rules, table, budget)
    if solution.verdict == "winnable":
        checked_steps(rules, table, solution.plays)
    return solution


def solve_unchecked(rules: Rules, table: Table, budget: int) -> Solution:
    """For a caller who checks the line only if it is used: that costs more than most searches."""
    if is_won(rules, table):
        return Solution("winnable", (), 0)
    board = board_of(rules, table)
    search = backend.core.Search(board, _FIRST_SLOTS)
    outcome = search.solve(min(budget, _FIRST_BUDGET))
    positions = search.positions
    if outcome not in (WON, LOST) and budget > _FIRST_BUDGET:
        search = backend.core.Search(board, min(1 << budget.bit_length(), _MOST_SLOTS))
        outcome = search.solve(budget - positions)
        positions += search.positions
    if outcome != WON:
        return Solution("unwinnable" if outcome == LOST else "unknown", (), positions)
    plays = tuple(play_of(card, to) for card, to in board.line())
    return Solution("winnable", plays, positions)


def checked_steps(rules: Rules, table: Table, plays: Sequence[Play]) -> list[Step]:
    """The search has its own copy of the rules, so the real ones have the last word."""
    steps = []
    try:
        for action in plays:
            table, step = play(rules, table, action)
            steps.append(step)
    except Refusal as refusal:
        # A Refusal would reach the player as their own mistake, and could name a hidden card.
        raise RuntimeError(f"The solver's line breaks the rules ({refusal.code}).") from None
    if not is_won(rules, table):
        raise RuntimeError("The solver's line does not win.")
    return steps
