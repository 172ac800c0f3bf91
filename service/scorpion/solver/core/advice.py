"""Choosing a play without knowing the unseen cards."""

from scorpion.solver.core.board import DEAL, TO_EMPTY, Board
from scorpion.solver.core.machine import Bits, lowest
from scorpion.solver.core.moves import fillers, fitting
from scorpion.solver.core.search import WON, Search


def advise(board: Board) -> tuple[int, int, int]:
    fits: Bits = fitting(board)
    fills: Bits = fillers(board)
    won = Search(board, 4096).solve(5000) == WON
    board.rewind(0)
    board.play(lowest(fits) if fits else lowest(fills) + TO_EMPTY if fills else DEAL)
    card, to = board.line()[0]
    return card, to, 500 * won
