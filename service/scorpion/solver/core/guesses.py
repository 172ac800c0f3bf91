"""The tables that a player cannot tell apart: one for each order of the unseen cards."""

import cython

from scorpion.solver.core.board import FLOOR, NOTHING, PILES, Board
from scorpion.solver.core.machine import Bits, Places, bit, lowest

# It has no factor below 17, so its multiples run through all the orders of up to 16 cards, each once,
# and are spread more evenly than random draws.
STRIDE = cython.declare(Bits, 808_191_205_439)
MOST_UNSEEN = 16


@cython.final
@cython.cclass
class Guesses:
    board: Board
    unseen: Bits
    orders: Bits  # how many guesses there are

    # The layout, one entry for each card, deepest first.
    cards: Places
    piles: Places
    face_down: Places
    spare: Places  # the unseen cards that the guess being laid has yet to place

    def __init__(self, board: Board, unseen: int) -> None:
        """The board holds the `unseen` cards in any order."""
        if unseen.bit_count() > MOST_UNSEEN:
            raise ValueError("No variant hides so many cards.")
        self.board = board
        self.unseen = unseen
        self.orders = 1
        for factor in range(unseen.bit_count()):
            self.orders *= factor + 1
        if not cython.compiled:
            self.cards, self.piles, self.face_down, self.spare = ([0] * 72 for _ in range(4))
        index = 0
        for pile in range(PILES):
            card = board.over[FLOOR + pile]
            while card != NOTHING:
                self.cards[index], self.piles[index] = card, pile
                self.face_down[index] = board.down & bit(card) != 0
                card = board.over[card]
                index += 1

    @cython.cfunc
    def lay(self, number: cython.int) -> None:
        """Lay the guess of this number out on the board."""
        order: Bits = (number + 1) * STRIDE % self.orders
        rest: Bits = self.unseen
        left: cython.int = 0
        index: cython.int
        pick: cython.int
        card: cython.int
        while rest:
            self.spare[left] = lowest(rest)
            rest &= rest - 1
            left += 1
        self.board.sweep()
        for index in range(52):
            card = self.cards[index]
            if self.unseen & bit(card):
                pick = order % left
                order //= left
                left -= 1
                card = self.spare[pick]
                self.spare[pick] = self.spare[left]
            self.board.add(card, self.piles[index], self.face_down[index] != 0)

    @cython.cfunc
    @cython.inline
    def shows_news(self) -> cython.bint:
        """Whether the plays since the layout have shown an unseen card."""
        return self.unseen & ~(self.board.down | self.board.reserve) != 0
