"""The legal moves of a board, as sets of cards."""

import cython

from scorpion.solver.core.board import ALL_CARDS, CLEARED, FLOOR, KINGS, SUIT, Board
from scorpion.solver.core.machine import Bits, bit


@cython.cfunc
def playable(board: Board) -> Bits:
    """The cards that a player could pick up."""
    cards: Bits = ALL_CARDS & ~board.down
    suit: cython.int
    if not board.open_reserve:
        cards &= ~board.reserve
    if board.clears:
        for suit in range(4):
            if board.top[CLEARED + suit] < FLOOR:
                cards &= ~(SUIT << 13 * suit)
    return cards


@cython.cfunc
def tops(board: Board) -> Bits:
    cards: Bits = 0
    column: cython.int
    for column in range(board.width):
        cards |= bit(board.top[column])
    return cards & ALL_CARDS


@cython.cfunc
def bottoms(board: Board) -> Bits:
    cards: Bits = 0
    column: cython.int
    for column in range(board.width):
        if board.top[column] < FLOOR:
            cards |= bit(board.over[FLOOR + column])
    return cards


@cython.cfunc
def fitting(board: Board) -> Bits:
    """The cards that can move onto their parents."""
    cards: Bits = 0
    column: cython.int
    parent: cython.int
    for column in range(board.width):
        parent = board.top[column]
        if 0 < parent < FLOOR and board.pile[parent - 1] != column:
            cards |= bit(parent - 1)
    return cards & ~KINGS & playable(board)


@cython.cfunc
def fillers(board: Board) -> Bits:
    """The cards whose move to an empty column is legal and not idle."""
    if board.empties == 0:
        return 0
    if board.kings_only:
        return KINGS & board.loose & playable(board)
    return (board.loose | (board.down >> 1 & ~KINGS)) & playable(board) & ~bottoms(board)


@cython.cfunc
def liftable(board: Board) -> Bits:
    """The cards that can idly leave their face-up parents for an empty column."""
    if board.empties == 0 or board.kings_only:
        return 0
    return playable(board) & ~(board.loose | board.down >> 1 | KINGS)


@cython.cfunc
def chain_end(board: Board, card: cython.int) -> cython.int:
    """The last place bared if the card moves, then the child of the card that it bared, and so on.

    This is a quick look ahead for ordering plays: it does not check that the moves stay legal.
    """
    free: Bits = board.loose & playable(board) & ~KINGS & ~bit(card)
    place: cython.int = board.under[card]
    while 0 < place < FLOOR and not board.down & bit(place) and free & bit(place - 1):
        free ^= bit(place - 1)
        place = board.under[place - 1]
    return place


@cython.cfunc
@cython.inline
def may_deal(board: Board, useful: Bits) -> cython.bint:
    """`useful` are the cards with a move that is not idle."""
    return board.awaits_deal() and (board.deals_anytime or useful == 0)
