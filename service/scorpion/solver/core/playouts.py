"""Careless play: each play is drawn evenly from those that are legal and not idle."""

import cython

from scorpion.solver.core.board import DEAL, FLOOR, Board
from scorpion.solver.core.machine import Bits, count, lowest, scramble
from scorpion.solver.core.moves import fillers, fitting, may_deal


def careless_wins(board: Board, games: cython.int, least: cython.int, most: cython.int) -> int:
    """How many of `games` careless games win. Counting stops once that cannot be from `least` to `most`.

    The table seeds the draws, so it always gets the same count.
    """
    shifts: cython.int = board.shifts
    wins: cython.int = 0
    with cython.nogil:
        while games > 0 and least - games <= wins <= most:
            games -= 1
            play_out(board, scramble(board.key ^ games))
            wins += board.is_won()
            board.rewind(shifts)
    return wins


@cython.cfunc
def play_out(board: Board, draw: Bits) -> None:
    """Play until the game is won or stuck. A move to each empty column counts as a play of its own."""
    fits: Bits
    fills: Bits
    moves: cython.int
    plays: cython.int
    pick: cython.int
    while True:
        fits, fills = fitting(board), fillers(board)
        moves = count(fits) + count(fills) * board.empties
        plays = moves + may_deal(board, fits | fills)
        if plays == 0:
            return
        draw = scramble(draw)
        pick = (draw >> 32) * plays >> 32
        if pick == moves:
            board.play(DEAL)
        elif pick < count(fits):
            board.play(nth_card(fits, pick))
        else:
            pick -= count(fits)
            board.move(nth_card(fills, pick // board.empties), nth_empty(board, pick % board.empties))


@cython.cfunc
@cython.inline
def nth_card(cards: Bits, skip: cython.int) -> cython.int:
    while skip:
        cards &= cards - 1
        skip -= 1
    return lowest(cards)


@cython.cfunc
def nth_empty(board: Board, skip: cython.int) -> cython.int:
    column: cython.int = -1
    while skip >= 0:
        column += 1
        skip -= board.top[column] >= FLOOR
    return column
