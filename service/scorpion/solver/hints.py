"""Advice that rests only on the cards that the player has seen.

Following hints always comes to an end. Count two for each card that lies in the reserve or on anything
but its face-up parent or the floor, and one for each card on the floor. Every move that is not idle
lowers that count, the one deal does not raise it, and the only idle move ever advised is a King's hop.
The advice is worked out on a table in standard order, so it is the same after a hop as before it, and
each hop comes one nearer to an arrangement that this advice asks for, at most six hops away.
"""

from typing import NamedTuple

from scorpion.rules.cards import INDEX, KINGS, Cards
from scorpion.rules.deals import Difficulty
from scorpion.rules.legal import is_stuck, is_won, legal_moves
from scorpion.rules.play import Play
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.rules.view import filled, unseen_cards
from scorpion.solver import backend
from scorpion.solver.boards import board_of, play_of
from scorpion.solver.chances import FEW_UNSEEN, told_win_chance, win_chance
from scorpion.solver.core.board import Board
from scorpion.solver.core.guesses import Guesses
from scorpion.solver.core.pruning import NO_PLAY
from scorpion.solver.core.search import Search
from scorpion.solver.reasons import reason_for
from scorpion.words.sentences import Sentence, say


class Effort(NamedTuple):
    guesses: int  # how many winnable guesses to gather
    gathering: int  # positions to find them with
    choosing: int  # positions to compare plays with


# Most plays are forced or safe, and need guesses only for the chance of winning.
_GLANCE = Effort(24, 3_000, 0)
_THOUGHT = Effort(96, 10_000, 30_000)
_DEEP_GATHERING = 100_000  # for the few orders of FEW_UNSEEN cards
_LOOKING_BACK = 3_000  # positions to find the guesses that were winnable at the opening
_SLOTS = 2**16


class Hint(NamedTuple):
    play: Play | None  # None when there is nothing left to play
    reason: Sentence
    win_chance: float  # for a player who follows the hints from here


class Told(NamedTuple):
    """That the player was told that the deal can be won."""

    opening: Table  # with every card not yet seen UNSEEN
    difficulty: Difficulty | None = None


def hint(rules: Rules, known: Table, told: Told | None = None) -> Hint:
    """`known` is the table as the player remembers it, with every card not yet seen UNSEEN.

    What the player was `told` changes the chance, and never the play.
    """
    if is_won(rules, known):
        return Hint(None, say("already_won"), 1.0)
    if is_stuck(rules, known, legal_moves(rules, known)):
        return Hint(None, say("no_useful_move"), 0.0)

    core = backend.core
    unseen = unseen_cards(known)
    table = filled(known, unseen)
    board = board_of(rules, _in_standard_order(rules, table))
    advisor = core.Advisor(*_guesses_at(board, unseen))
    choice = advisor.obvious_play()
    effort = _THOUGHT if choice == NO_PLAY else _GLANCE
    few_unseen = len(unseen) <= FEW_UNSEEN
    advisor.gather(effort.guesses, _DEEP_GATHERING if few_unseen else effort.gathering)
    if told is None:
        chance = win_chance(rules, len(unseen), advisor.winnable, advisor.tried)
    else:
        opening = _guesses_at(board_of(rules, filled(told.opening, unseen)), unseen)
        kept, lost = advisor.compare_with(*opening, _DEEP_GATHERING if few_unseen else _LOOKING_BACK)
        chance = told_win_chance(rules, told.difficulty, len(unseen), kept, lost)
    arrangements: list[int] = []
    if choice == NO_PLAY:
        choice, arrangements = advisor.choose(effort.choosing)

    board = board_of(rules, table)
    if not core.hop_to_nearest(board, arrangements):
        board.make(choice)
    play = play_of(*board.line()[0])
    return Hint(play, reason_for(rules, known, play), chance)


def _guesses_at(board: Board, unseen: Cards) -> tuple[Guesses, Search]:
    cards = sum(1 << INDEX[card] for card in unseen)
    return backend.core.Guesses(board, cards), backend.core.Search(board, _SLOTS)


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
