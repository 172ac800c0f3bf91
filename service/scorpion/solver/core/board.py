"""A table that changes in place and can be wound back.

A card is its index in DECK, so its parent is the next number. Every card lies on a *place*: another
card, or the floor of a pile. The piles are the columns, then one for each reserve card, then one
for each cleared suit. That makes a move, the deal and clearing a run all the same thing: a `shift`.
"""

from collections.abc import Sequence

import cython

from scorpion.solver.core.machine import Bits, Bytes, Ints, Places, bit, new_ints, release, scramble

FLOOR = 52  # the floor of pile n is the place FLOOR + n
RESERVE = 10  # the first reserve pile
CLEARED = 13  # the first pile for cleared runs
PILES = 17
NOTHING = 71  # what lies on a top card

# A play is a card (onto its parent), a card plus TO_EMPTY (to the first empty column), or DEAL.
DEAL = 52
TO_EMPTY = 64

LONGEST_LINE = 300
TRAIL_SIZE = 400  # a longest line, a few plays more, the deal and four cleared runs

ALL_CARDS = cython.declare(Bits, 0xFFFFFFFFFFFFF)
KINGS = cython.declare(Bits, 0x8004002001000)
SUIT = cython.declare(Bits, 0x1FFF)  # the first suit


@cython.cfunc
@cython.inline
def link_key(card: cython.int, place: cython.int) -> Bits:
    """Columns are interchangeable, so all their floors give the same key."""
    if FLOOR < place < FLOOR + RESERVE:
        place = FLOOR
    return scramble(card * 128 + place)


@cython.final
@cython.cclass
class Board:
    width: cython.int
    kings_only: cython.bint
    open_reserve: cython.bint
    deals_anytime: cython.bint
    clears: cython.bint
    landing: cython.int  # how many columns the deal lands on

    under: Places  # by card
    over: Places  # by place
    pile: Places  # by card
    top: Places  # by pile: its top card, or its floor
    down: Bits  # face-down cards in the columns
    loose: Bits  # cards not yet at home: on their parent or, for a King, on a floor
    reserve: Bits
    empties: cython.int
    key: Bits

    trail: Ints  # a record for each shift
    shifts: cython.int

    def __init__(
        self, width: int, kings_only: bool, open_reserve: bool, deals_anytime: bool, clears: bool
    ) -> None:
        self.width = width
        self.kings_only = kings_only
        self.open_reserve = open_reserve
        self.deals_anytime = deals_anytime
        self.clears = clears
        self.trail = new_ints(TRAIL_SIZE)
        if not cython.compiled:
            self.under, self.over, self.pile, self.top = ([0] * 72 for _ in range(4))

    def __dealloc__(self) -> None:
        release(self.trail)

    def lay_out(self, piles: Sequence[bytes], hidden: Sequence[int]) -> None:
        """`piles` are all PILES of them, deepest card first. They must hold each card once."""
        pile: cython.int
        card: cython.int
        if len(piles) != PILES or sorted(b"".join(piles)) != list(range(52)):
            raise ValueError("A table must hold each of the 52 cards once.")
        self.sweep()
        for pile in range(PILES):
            face_down = hidden[pile] if pile < self.width else 0
            for depth, card in enumerate(piles[pile]):
                self.add(card, pile, depth < face_down)

    def start(self, deck: bytes, height: cython.int, face_down: bytes) -> None:
        """Lay out a new game. The deck must hold each card once."""
        self.deal_out(deck, 0, height, face_down)

    def layout(self) -> tuple[list[bytes], list[int]]:
        """The arguments with which `lay_out` makes this table again."""
        card: cython.int
        piles, hidden = [], []
        for pile in range(PILES):
            cards, face_down = [], 0
            card = self.over[FLOOR + pile]
            while card != NOTHING:
                cards.append(card)
                face_down += self.down & bit(card) != 0
                card = self.over[card]
            piles.append(bytes(cards))
            hidden.append(face_down)
        return piles, hidden

    def make(self, play: cython.int) -> None:
        """The play must be legal."""
        self.play(play)

    def line(self) -> list[tuple[int, int]]:
        """The plays made since the layout, each as its card (or DEAL) and its column."""
        plays = []
        for index in range(self.shifts):
            record = self.trail[index]
            card, source, to = record & 63, record >> 6 & 31, record >> 11 & 31
            if source >= RESERVE and not self.open_reserve:
                if source == RESERVE:
                    plays.append((DEAL, 0))
            elif to < CLEARED:
                plays.append((card, to))
        return plays

    @cython.cfunc
    def sweep(self) -> None:
        pile: cython.int
        for pile in range(PILES):
            self.top[pile] = FLOOR + pile
            self.over[FLOOR + pile] = NOTHING
        self.down = self.loose = self.reserve = self.key = 0
        self.shifts = self.landing = 0
        self.empties = self.width

    @cython.cfunc
    def deal_out(self, decks: Bytes, first: cython.longlong, height: cython.int, face_down: Bytes) -> None:
        """Deal `height` rows from decks[first] on. `face_down` counts each column's hidden cards."""
        dealt: cython.int = height * self.width
        index: cython.int
        column: cython.int
        self.sweep()
        for index in range(dealt):
            column = index % self.width
            self.add(decks[first + index], column, index // self.width < face_down[column])
        for index in range(dealt, 52):
            self.add(decks[first + index], RESERVE + index - dealt, False)

    @cython.cfunc
    def add(self, card: cython.int, pile: cython.int, face_down: cython.bint) -> None:
        self.over[card] = NOTHING
        self.pile[card] = pile
        self.attach(card, self.top[pile])
        self.top[pile] = card
        if face_down:
            self.turn(card)
        if RESERVE <= pile < CLEARED and not self.open_reserve:
            self.landing += 1

    @cython.cfunc
    @cython.inline
    def awaits_deal(self) -> cython.bint:
        return self.reserve != 0 and not self.open_reserve

    @cython.cfunc
    @cython.inline
    def is_won(self) -> cython.bint:
        return self.loose | self.down == 0

    @cython.cfunc
    def first_empty(self) -> cython.int:
        column: cython.int = 0
        while self.top[column] < FLOOR:
            column += 1
        return column

    @cython.cfunc
    def position(self) -> Bits:
        """A key that is the same for tables that differ only in an order of columns that cannot matter.

        Order matters only to the deal, and while a column is empty it can be changed at will (see
        hops.py). Two different tables share a key by a chance of one in 2**64.
        """
        key: Bits = self.key
        column: cython.int
        if self.empties == 0 and self.awaits_deal():
            for column in range(self.landing):
                key ^= scramble(self.over[FLOOR + column] * 128 + 100 + column)
        return key

    @cython.cfunc
    def play(self, play: cython.int) -> None:
        """The play must be legal."""
        column: cython.int
        if play == DEAL:
            for column in range(self.landing):
                self.move(self.top[RESERVE + column], column)
        elif play >= TO_EMPTY:
            self.move(play - TO_EMPTY, self.first_empty())
        else:
            self.move(play, self.pile[play + 1])

    @cython.cfunc
    def move(self, card: cython.int, to: cython.int) -> None:
        source: cython.int = self.pile[card]
        self.shift(card, to)
        if self.clears:
            self.clear_runs(source)
            self.clear_runs(to)

    @cython.cfunc
    def rewind(self, shifts: cython.int) -> None:
        """Go back to when `self.shifts` had this value."""
        record: cython.int
        while self.shifts > shifts:
            self.shifts -= 1
            record = self.trail[self.shifts]
            self.carry(record & 63, record >> 6 & 31)
            if record >> 16:
                self.turn(self.under[record & 63])

    @cython.cfunc
    def clear_runs(self, column: cython.int) -> None:
        ace: cython.int = self.top[column]
        while ace < FLOOR and ace % 13 == 0 and ((self.loose & ~KINGS) | self.down) >> ace & SUIT == 0:
            self.shift(ace + 12, CLEARED + ace // 13)
            ace = self.top[column]

    @cython.cfunc
    def shift(self, card: cython.int, to: cython.int) -> None:
        beneath: cython.int = self.under[card]
        turns: cython.int = beneath < FLOOR and self.down & bit(beneath) != 0
        self.trail[self.shifts] = card | self.pile[card] << 6 | to << 11 | turns << 16
        self.shifts += 1
        self.carry(card, to)
        if turns:
            self.turn(beneath)

    @cython.cfunc
    def carry(self, card: cython.int, to: cython.int) -> None:
        source: cython.int = self.pile[card]
        place: cython.int = self.top[to]
        self.top[to] = self.top[source]
        self.top[source] = self.under[card]
        self.detach(card)
        self.attach(card, place)
        while card != NOTHING:
            self.pile[card] = to
            card = self.over[card]

    @cython.cfunc
    @cython.inline
    def detach(self, card: cython.int) -> None:
        place: cython.int = self.under[card]
        self.over[place] = NOTHING
        self.key ^= link_key(card, place)
        self.reserve &= ~bit(card)
        if FLOOR <= place < FLOOR + RESERVE:
            self.empties += 1

    @cython.cfunc
    @cython.inline
    def attach(self, card: cython.int, place: cython.int) -> None:
        home: cython.bint = place >= FLOOR if KINGS & bit(card) else place == card + 1
        self.under[card] = place
        self.over[place] = card
        self.key ^= link_key(card, place)
        if FLOOR <= place < FLOOR + RESERVE:
            self.empties -= 1
        elif FLOOR + RESERVE <= place < FLOOR + CLEARED:
            self.reserve |= bit(card)
            home = False
        self.loose = self.loose & ~bit(card) if home else self.loose | bit(card)

    @cython.cfunc
    @cython.inline
    def turn(self, card: cython.int) -> None:
        self.down ^= bit(card)
        self.key ^= link_key(card, NOTHING)
