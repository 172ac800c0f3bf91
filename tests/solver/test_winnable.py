import pytest

from scorpion.rules.cards import DECK
from scorpion.rules.deals import numbered_deck
from scorpion.rules.table import lay_out
from scorpion.rules.variants import Rules
from scorpion.solver.solution import solve
from scorpion.solver.winnable import winnable_deck
from tests.solver.games import every_rule_set


@every_rule_set
def test_a_winnable_deck_can_be_won_under_its_rules(rules):
    deck = winnable_deck(rules)
    assert sorted(deck) == sorted(DECK)
    assert solve(rules, lay_out(rules, deck)).verdict == "winnable"


def test_the_first_winnable_shuffle_is_taken():
    decks = map(numbered_deck, range(1, 100))
    assert winnable_deck(Rules(), decks.__next__) == numbered_deck(5)


def test_shuffles_that_never_win_end_in_an_error():
    with pytest.raises(RuntimeError, match="None of 1000 shuffles"):
        winnable_deck(Rules(), lambda: numbered_deck(1))
