import pytest

from scorpion.rules.deals import DIFFICULTIES
from scorpion.rules.variants import VARIANTS
from scorpion.solver.chances import told_win_chance, win_chance
from tests.support.tables import rules_of


@pytest.mark.parametrize("variant", ["scorpion", "wasp"])
def test_the_chance_rises_with_the_share_and_is_never_certain_while_much_is_unseen(variant):
    chances = [win_chance(rules_of(variant), 12, winnable, 96) for winnable in range(0, 97, 8)]
    assert chances == sorted(set(chances))
    assert chances[0] == 0 and chances[-1] < 1


def test_with_few_unseen_cards_the_chance_is_the_share():
    assert win_chance(rules_of(), 3, 3, 6) == 0.5


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_told_chance_falls_with_the_level_and_with_each_guess_lost(variant):
    rules = rules_of(variant)
    easy, medium, hard = (told_win_chance(rules, level, 12, 24, 0) for level in DIFFICULTIES)
    assert 1 > easy >= medium > hard > 0.4
    chances = [told_win_chance(rules, None, 12, 24 - lost, lost) for lost in range(25)]
    assert chances == sorted(set(chances), reverse=True) and chances[-1] == 0


def test_with_few_unseen_cards_a_told_chance_is_the_share_of_the_orders_that_were_winnable():
    assert [told_win_chance(rules_of(), "hard", 3, *counts) for counts in [(1, 0), (1, 3), (0, 0)]] == [
        1,
        0.25,
        0,
    ]
