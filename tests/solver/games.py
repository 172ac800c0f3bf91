"""Whole games for the solver's tests."""

import pytest

from scorpion.rules.deals import numbered_deck
from scorpion.rules.play import play
from scorpion.rules.table import lay_out
from scorpion.rules.variants import RULE_SETS
from scorpion.solver.backend import COMPILED
from tests.support.tables import rules_id

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=rules_id)
needs_compiled = pytest.mark.skipif(not COMPILED, reason="this would take too long interpreted")


def opening(rules, number):
    return lay_out(rules, numbered_deck(number))


def after(rules, table, plays):
    for action in plays:
        table, _ = play(rules, table, action)
    return table
