"""Where a game was thrown away."""

from collections.abc import Sequence
from typing import NamedTuple

from scorpion.rules.play import Play, play
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.solver.solution import SOLUTION_BUDGET, Verdict, solve

REVIEW_BUDGET = 2 * SOLUTION_BUDGET
_MOST_SEARCHES = 32  # halving 10,000 plays takes 14


class Review(NamedTuple):
    verdict: Verdict  # of the deal
    mistake: int | None  # the index of the play that threw the win away, where that is proved
    winning_line: tuple[Play, ...]  # from the latest table proved winnable
    line_from: int | None  # how many plays precede that table
    exact: bool  # False when the budget left anything open


def review(rules: Rules, opening: Table, plays: Sequence[Play], budget: int = REVIEW_BUDGET) -> Review:
    """Every table before a winnable one is winnable too, so halving the game finds the last of them."""
    tables = [opening]
    for action in plays:
        tables.append(play(rules, tables[-1], action)[0])

    last_winnable, first_lost = -1, len(tables)
    line: tuple[Play, ...] = ()
    undecided: set[Table] = set()
    for _ in range(_MOST_SEARCHES):
        untried = [index for index in range(last_winnable + 1, first_lost) if tables[index] not in undecided]
        if not untried or budget <= 0:
            break
        index = _next_to_try(untried, len(plays))
        solution = solve(rules, tables[index], (budget + 1) // 2)
        budget -= solution.positions
        if solution.verdict == "winnable":
            last_winnable, line = index, solution.plays
        elif solution.verdict == "unwinnable":
            first_lost = index
        else:
            undecided.add(tables[index])

    exact = first_lost == last_winnable + 1
    if last_winnable < 0:
        return Review("unwinnable" if exact else "unknown", None, (), None, exact)
    mistake = last_winnable if exact and last_winnable < len(plays) else None
    return Review("winnable", mistake, line, last_winnable, exact)


def _next_to_try(untried: list[int], end: int) -> int:
    """The two ends come first: they settle every game that was won, and every deal that could not be."""
    if untried[-1] == end:
        return end
    return 0 if untried[0] == 0 else untried[len(untried) // 2]
