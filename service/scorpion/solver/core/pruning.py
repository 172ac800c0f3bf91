"""Proofs that spare the search work: that a table is lost, and that a move cannot hurt."""

import cython

from scorpion.solver.core.board import ALL_CARDS, CLEARED, FLOOR, KINGS, RESERVE, SUIT, TO_EMPTY, Board
from scorpion.solver.core.machine import Bits, bit, count, lowest
from scorpion.solver.core.moves import tops

NO_PLAY = -1
ANYTHING = 63  # among the cards that could move: any card could, again and again


@cython.cfunc
def could_move(board: Board, held: Bits, after_deal: cython.bint) -> Bits:
    """Every card that might leave its place while the `held` ones stay in theirs; it may name too many.

    A card moves only when it is face up, its parent is bare, and its parent does not ride on it; a King,
    when a column is empty or its run clears. This plays an easier game, in which a card once bare stays
    bare and a column once empty stays empty. By induction on any real line, each of its moves is made
    here too. Where an empty column takes any card, reaching one makes ANYTHING possible.
    """
    bare: Bits = tops(board)
    ready: Bits
    waiting: Bits = ALL_CARDS & ~held
    face_up: Bits = ALL_CARDS & ~board.down
    moved: Bits = 0
    before: Bits = 1
    empty: cython.bint = board.empties > 0
    card: cython.int
    place: cython.int
    if board.awaits_deal():
        if after_deal:
            bare |= board.reserve
        else:
            waiting &= ~board.reserve
    while moved != before:
        if empty and not board.kings_only:
            return ALL_CARDS | bit(ANYTHING)
        before = moved
        ready = (bare >> 1 & ~KINGS | (KINGS if empty else 0)) & board.loose
        if board.clears:
            ready |= clearing(board, bare, (board.loose & ~KINGS & ~moved) | (ALL_CARDS & ~face_up))
        ready &= face_up & waiting & ~moved
        while ready:
            card = lowest(ready)
            ready &= ready - 1
            if not KINGS & bit(card) and carries_parent(board, card, moved):
                continue
            moved |= bit(card)
            place = board.under[card]
            if place < FLOOR:
                bare |= bit(place)
                face_up |= bit(place)
            elif place < FLOOR + RESERVE:
                empty = True
            else:
                bare |= bit(card)
    return moved


@cython.cfunc
def clearing(board: Board, bare: Bits, unready: Bits) -> Bits:
    """The Kings whose runs are whole and bare."""
    kings: Bits = 0
    suit: cython.int
    for suit in range(4):
        if bare & bit(13 * suit) and unready >> 13 * suit & SUIT == 0 and board.top[CLEARED + suit] >= FLOOR:
            kings |= bit(13 * suit + 12)
    return kings


@cython.cfunc
@cython.inline
def carries_parent(board: Board, card: cython.int, moved: Bits) -> cython.bint:
    """Whether the parent is above the card in its column, and none of the `moved` cards parts them."""
    place: cython.int = card + 1
    if board.pile[place] != board.pile[card]:
        return False
    while place < FLOOR and place != card and not moved & bit(place):
        place = board.under[place]
    return place == card


@cython.cfunc
def is_doomed(board: Board) -> cython.bint:
    """Pruning. To win, every loose card must move, and so must every card that lies on a face-down one.

    If one cannot even in the easier game of `could_move`, it waits, through others, for itself.
    """
    stay: Bits = ALL_CARDS & ~could_move(board, 0, True)
    # A card on a face-down one is either loose or that card's child.
    return stay & (board.loose | (board.down >> 1 & ~KINGS)) != 0


def is_plainly_lost(board: Board) -> bool:
    """`is_doomed`, for callers outside the core. It rules out most shuffles at once."""
    return is_doomed(board)


@cython.cfunc
def safe_play(board: Board, fits: Bits, fills: Bits) -> cython.int:
    """A play that keeps a winnable table winnable, so that no other need be tried; or NO_PLAY.

    Each rule shows that a winning line can be reordered to start with the play. None holds while the
    deal may come at any time, since the line may deal first, onto a card that the play would cover.
    """
    card: cython.int
    if board.deals_anytime and board.awaits_deal():
        return NO_PLAY
    while fits:
        card = lowest(fits)
        fits &= fits - 1
        if extends_king_run(board, card) or blocks_nothing(board, card):
            return card
    while fills and board.kings_only:
        card = lowest(fills)
        fills &= fills - 1
        if leaves_room(board, card):
            return card + TO_EMPTY
    return NO_PLAY


@cython.cfunc
def extends_king_run(board: Board, card: cython.int) -> cython.bint:
    """Pruning. With no deal to come, a card may as well join a run that starts with a King on the floor.

    Make the move, then play the winning line without any move of that run's cards. Every other card
    lies where it did in the line, and the run covers only cards that take nothing else and rides on
    none, so every other move stays legal.
    """
    king: cython.int = card - card % 13 + 12
    run: Bits = bit(king + 1) - bit(card + 1)
    return not board.awaits_deal() and run & (board.loose | board.down) == 0


@cython.cfunc
def blocks_nothing(board: Board, card: cython.int) -> cython.bint:
    """Pruning. A card may as well move onto its parent now, if that can block no other move.

    Its parent takes no other card, and the card has nowhere else to go. Moving it early only bares a
    card, or empties a column, early. The one harm is to a later move whose card would then carry its
    own parent, and that needs a loop: from this parent back to this card, stepping from each card to
    the one beneath it or, if it could move meanwhile, to its parent. With no such loop this move stays
    legal too, so the line makes it before any deal that waits for the player to be stuck.
    """
    movers: Bits = could_move(board, bit(card), False)
    ahead: Bits = bit(card + 1)
    reached: Bits = 0
    place: cython.int
    if movers & bit(ANYTHING):
        return False
    movers &= ~KINGS
    while ahead:
        place = lowest(ahead)
        ahead &= ahead - 1
        while place < FLOOR and not reached & bit(place):
            if place == card:
                return False
            reached |= bit(place)
            ahead |= (movers & bit(place)) << 1
            place = board.under[place]
    return True


@cython.cfunc
def leaves_room(board: Board, king: cython.int) -> cython.bint:
    """Pruning. A King may as well take an empty column now, if there is one for each King that could
    want one meanwhile, and before the deal one more to hop through.

    The King must leave its place some time, before the deal if a column stays empty. On the floor it
    rides on nothing, so it blocks nothing, and it takes no column that the line needs.
    """
    rivals: Bits = could_move(board, bit(king), False) & KINGS & board.loose
    return board.empties > count(rivals) + board.awaits_deal()
