import pytest

from scorpion.solver.chances import win_chance
from tests.support.tables import rules_of


@pytest.mark.parametrize("variant", ["scorpion", "wasp"])
def test_the_chance_rises_with_the_share_and_is_never_certain_while_much_is_unseen(variant):
    chances = [win_chance(rules_of(variant), 12, winnable, 96) for winnable in range(0, 97, 8)]
    assert chances == sorted(set(chances))
    assert chances[0] == 0 and chances[-1] < 1


def test_with_few_unseen_cards_the_chance_is_the_share():
    assert win_chance(rules_of(), 3, 3, 6) == 0.5
