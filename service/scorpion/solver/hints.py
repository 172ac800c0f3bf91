"""Advice that rests only on the cards that the player has seen.

Following hints always comes to an end. Count two for each card that lies in the reserve or on anything
but its face-up parent or the floor, and one for each card on the floor. Every move that is not idle
lowers that count, the one deal does not raise it, and the only idle move ever advised is a King's hop.
The advice is worked out on a table in standard order, so it is the same after a hop as before it, and
each hop comes one nearer to an arrangement that this advice asks for, at most six hops away.
"""

from typing import NamedTuple

from scorpion.rules.cards import DECK, INDEX, KINGS, RUNS, Cards
from scorpion.rules.legal import is_stuck, is_won, legal_moves
from scorpion.rules.play import Play
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.rules.view import UNSEEN
from scorpion.solver import build
from scorpion.solver.boards import board_of, play_of
from scorpion.solver.chances import FEW_UNSEEN, win_chance
from scorpion.solver.core.pruning import NO_PLAY
from scorpion.solver.reasons import reason_for


class Effort(NamedTuple):
    guesses: int  # how many winnable guesses to gather
    gathering: int  # positions to find them with
    choosing: int  # positions to compare plays with


# Most plays are forced or safe, and need guesses only for the chance of winning.
_GLANCE = Effort(24, 3_000, 0)
_THOUGHT = Effort(96, 10_000, 30_000)
_DEEP_GATHERING = 100_000  # for the few orders of FEW_UNSEEN cards
_SLOTS = 2**16


class Hint(NamedTuple):
    play: Play | None  # None when there is nothing left to play
    reason: str
    win_chance: float  # for a player who follows the hints from here


def hint(rules: Rules, known: Table) -> Hint:
    """`known` is the table as the player remembers it, with every card not yet seen UNSEEN."""
    if is_won(rules, known):
        return Hint(None, "the game is won", 1.0)
    if is_stuck(rules, known, legal_moves(rules, known)):
        return Hint(None, "no useful move remains", 0.0)

    core = build.core
    unseen = _unseen_cards(known)
    table = _filled(known, unseen)
    board = board_of(rules, _in_standard_order(rules, table))
    guesses = core.Guesses(board, sum(1 << INDEX[card] for card in unseen))
    advisor = core.Advisor(guesses, core.Search(board, _SLOTS))
    choice = advisor.obvious_play()
    effort = _THOUGHT if choice == NO_PLAY else _GLANCE
    advisor.gather(effort.guesses, effort.gathering if len(unseen) > FEW_UNSEEN else _DEEP_GATHERING)
    arrangements: list[int] = []
    if choice == NO_PLAY:
        choice, arrangements = advisor.choose(effort.choosing)

    board = board_of(rules, table)
    if not core.hop_to_nearest(board, arrangements):
        board.make(choice)
    play = play_of(*board.line()[0])
    chance = win_chance(rules, len(unseen), advisor.winnable, advisor.tried)
    return Hint(play, reason_for(rules, known, play), chance)


def _in_standard_order(rules: Rules, table: Table) -> Table:
    """The same table for all that differ only by hops, so that a hop never changes the advice."""
    if () not in table.columns or not rules.variant.kings_only:
        return table
    free = [
        index
        for index, column in enumerate(table.columns)
        if not column or (column[0] in KINGS and not table.hidden[index])
    ]
    columns = list(table.columns)
    for index, column in zip(free, sorted(columns[index] for index in free), strict=True):
        columns[index] = column
    return table._replace(columns=tuple(columns))


def _unseen_cards(known: Table) -> Cards:
    seen = set(known.reserve).union(*known.columns, *(RUNS[suit] for suit in known.cleared))
    return tuple(card for card in DECK if card not in seen)


def _filled(known: Table, unseen: Cards) -> Table:
    """One table that the player cannot tell from the real one."""
    spare = iter(unseen)

    def fill(cards: Cards) -> Cards:
        return tuple(next(spare) if card == UNSEEN else card for card in cards) if UNSEEN in cards else cards

    return known._replace(columns=tuple(map(fill, known.columns)), reserve=fill(known.reserve))
