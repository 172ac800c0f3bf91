"""Whole games for the solver's tests."""

import pytest

from scorpion.rules.deals import DIFFICULTIES, numbered_deck
from scorpion.rules.legal import can_deal, is_won, legal_moves
from scorpion.rules.play import DealReserve, Move, play
from scorpion.rules.table import lay_out
from scorpion.rules.variants import RULE_SETS
from scorpion.solver.backend import COMPILED
from scorpion.solver.winnable import is_winnable
from tests.support.tables import rules_id

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=rules_id)
needs_compiled = pytest.mark.skipif(not COMPILED, reason="this would take too long interpreted")


def opening(rules, number):
    return lay_out(rules, numbered_deck(number))


def difficulty_of(rules, deck):
    """None for a deck that is never dealt as winnable."""
    return next((level for level in DIFFICULTIES if is_winnable(rules, deck, level)), None)


def after(rules, table, plays):
    for action in plays:
        table, _ = play(rules, table, action)
    return table


def wins_at_random(rules, table, chooser):
    """Careless play on the real rules."""
    while True:
        moves = legal_moves(rules, table)
        plays = [Move(move.card, move.to) for move in moves if not move.idle]
        plays += [DealReserve()] * can_deal(rules, table, moves)
        if not plays:
            return is_won(rules, table)
        table, _ = play(rules, table, chooser.choice(plays))
