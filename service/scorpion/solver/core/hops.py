"""Hops: idle moves of a whole column, which choose what the deal lands on.

Pruning. While a column is empty, hops can put the columns that may hop in any order, and the order
changes nothing but where the deal lands. So a hop can always wait until the last moment: just before
the deal, or just before the last empty column is filled. The searches hop at those two moments only,
straight to an *arrangement*: the bottom card wanted in each landing column, six bits for each.
"""

import cython

from scorpion.solver.core.board import FLOOR, KINGS, NOTHING, Board
from scorpion.solver.core.machine import Bits, Ints, bit, lowest
from scorpion.solver.core.moves import bottoms

VACANT = 63  # in an arrangement: the column is empty
FACE_DOWN = 62  # its bottom card is face down, and so differs from guess to guess
MOST_ARRANGEMENTS = 256  # six columns that may hop and an empty one give 210


@cython.cfunc
def hoppers(board: Board) -> Bits:
    """The bottom cards of the columns that may hop."""
    cards: Bits = bottoms(board) & ~board.down
    return cards & KINGS if board.kings_only else cards


@cython.cfunc
@cython.inline
def bottom_of(board: Board, column: cython.int) -> cython.int:
    card: cython.int = board.over[FLOOR + column]
    if card == NOTHING:
        return VACANT
    return FACE_DOWN if board.down & bit(card) else card


@cython.cfunc
def arrangement_of(board: Board) -> cython.int:
    arrangement: cython.int = 0
    column: cython.int
    for column in range(board.landing):
        arrangement |= bottom_of(board, column) << 6 * column
    return arrangement


@cython.cfunc
def list_arrangements(board: Board, out: Ints, end: cython.int) -> cython.int:
    """Write every arrangement that hops can reach from out[end] on, and return the new end."""
    return extend_arrangement(board, out, end, 0, 0, hoppers(board), board.empties)


@cython.cfunc
def extend_arrangement(
    board: Board,
    out: Ints,
    end: cython.int,
    column: cython.int,
    chosen: cython.int,
    spare: Bits,
    empties: cython.int,
) -> cython.int:
    if column == board.landing:
        out[end] = chosen
        return end + 1
    card: cython.int = bottom_of(board, column)
    options: Bits = spare | bit(VACANT) if empties else spare
    if card != VACANT and not hoppers(board) & bit(card):
        options = bit(card)
    while options:
        card = lowest(options)
        options &= options - 1
        end = extend_arrangement(
            board,
            out,
            end,
            column + 1,
            chosen | card << 6 * column,
            spare & ~bit(card),
            empties - (card == VACANT),
        )
    return end


@cython.cfunc
def hop_toward(board: Board, arrangement: cython.int) -> cython.bint:
    """Make one hop, unless the board is already so arranged.

    It first serves, from the left, the columns that want a card, with two hops each at most, and then
    vacates the others. No hop disturbs a column already served, so six hops always suffice.
    """
    column: cython.int
    wanted: cython.int
    present: cython.int
    for column in range(board.landing):
        wanted = arrangement >> 6 * column & 63
        present = bottom_of(board, column)
        if wanted != VACANT and wanted != present:
            if present == VACANT:
                board.shift(wanted, column)
            else:
                board.shift(present, last_empty(board))
            return True
    for column in range(board.landing):
        present = bottom_of(board, column)
        if arrangement >> 6 * column & 63 != present:
            board.shift(present, last_empty(board))
            return True
    return False


@cython.cfunc
def arrange(board: Board, arrangement: cython.int) -> None:
    while hop_toward(board, arrangement):
        pass


@cython.cfunc
def last_empty(board: Board) -> cython.int:
    column: cython.int = board.width - 1
    while board.top[column] < FLOOR:
        column -= 1
    return column


def hop_to_nearest(board: Board, arrangements: list[int]) -> bool:
    """Make one hop toward the nearest of the arrangements, unless the board is in one."""
    distances = []
    for arrangement in arrangements:
        arrange(board, arrangement)
        distances.append((board.shifts, arrangement))
        board.rewind(0)
    return bool(distances) and hop_toward(board, min(distances)[1])
