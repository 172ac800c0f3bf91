"""Advice that rests only on the cards that the player has seen."""

from typing import NamedTuple

from scorpion.rules.cards import DECK, RUNS, Cards
from scorpion.rules.legal import is_stuck, is_won, legal_moves
from scorpion.rules.play import Play
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.rules.view import UNSEEN
from scorpion.solver import build
from scorpion.solver.boards import board_of, play_of
from scorpion.solver.reasons import reason_for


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
    unseen = _unseen_cards(known)
    card, to, chance = build.core.advise(board_of(rules, _filled(known, unseen)))
    play = play_of(card, to)
    return Hint(play, reason_for(rules, known, play), chance / 1000)


def _unseen_cards(known: Table) -> Cards:
    seen = set(known.reserve).union(*known.columns, *(RUNS[suit] for suit in known.cleared))
    return tuple(card for card in DECK if card not in seen)


def _filled(known: Table, unseen: Cards) -> Table:
    """One table that the player cannot tell from the real one."""
    spare = iter(unseen)

    def fill(cards: Cards) -> Cards:
        return tuple(next(spare) if card == UNSEEN else card for card in cards) if UNSEEN in cards else cards

    return known._replace(columns=tuple(map(fill, known.columns)), reserve=fill(known.reserve))
