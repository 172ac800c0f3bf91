import random
from collections import Counter

import pytest

from scorpion.rules.cards import DECK
from scorpion.rules.deals import DIFFICULTIES, numbered_deck
from scorpion.rules.table import lay_out
from scorpion.rules.variants import Rules
from scorpion.solver import backend
from scorpion.solver.boards import opening_board
from scorpion.solver.solution import solve
from scorpion.solver.winnable import is_winnable, winnable_deck
from tests.solver.games import difficulty_of, every_rule_set, needs_compiled, wins_at_random


@every_rule_set
def test_a_winnable_deck_can_be_won_under_its_rules(rules):
    deck = winnable_deck(rules)
    assert sorted(deck) == sorted(DECK)
    assert solve(rules, lay_out(rules, deck)).verdict == "winnable"


def test_the_first_winnable_shuffle_is_taken():
    decks = map(numbered_deck, range(1, 100))
    assert winnable_deck(Rules(), shuffle=decks.__next__) == numbered_deck(5)


def test_shuffles_that_never_win_end_in_an_error():
    with pytest.raises(RuntimeError, match="None of 5000 shuffles"):
        winnable_deck(Rules(), shuffle=lambda: numbered_deck(1))


@needs_compiled
@every_rule_set
def test_a_drawn_deck_has_the_level_asked_for(rules):
    for level in DIFFICULTIES:
        deck = winnable_deck(rules, level)
        assert difficulty_of(rules, deck) == level
        assert solve(rules, lay_out(rules, deck)).verdict == "winnable"


@needs_compiled
@every_rule_set
def test_the_levels_share_out_the_winnable_deals(rules):
    decks = map(numbered_deck, range(1, 5000))
    levels = Counter(difficulty_of(rules, winnable_deck(rules, shuffle=decks.__next__)) for _ in range(60))
    assert set(levels) == set(DIFFICULTIES) and min(levels.values()) >= 8


def test_a_deal_that_cannot_be_won_has_no_level():
    assert difficulty_of(Rules(), numbered_deck(1)) is None
    assert not is_winnable(Rules(), numbered_deck(1), "hard")


@needs_compiled
@every_rule_set
def test_the_core_plays_carelessly_as_the_rules_would(rules):
    deck = winnable_deck(rules, "easy", map(numbered_deck, range(1, 5000)).__next__)
    chooser = random.Random(1)
    expected = backend.core.careless_wins(opening_board(rules, deck), 4000, 0, 4000) / 4000
    wins = sum(wins_at_random(rules, lay_out(rules, deck), chooser) for _ in range(100))
    assert abs(wins - 100 * expected) <= 1 + 3.5 * (100 * expected * (1 - expected)) ** 0.5
