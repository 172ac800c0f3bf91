from math import comb

import pytest

from scorpion.arena.intervals import difference_interval, win_rate_interval


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))]
)
def test_the_win_rate_interval_is_wilsons(wins, games, interval):
    assert win_rate_interval(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("first", "second"), [(0.02, 0.02), (0.05, 0.01), (0.3, 0.1), (0.01, 0.2)])
def test_the_paired_interval_holds_the_true_difference_about_95_times_in_100(first, second):
    deals, covered = 200, 0
    for a in range(deals + 1):
        for b in range(deals - a + 1):
            low, high = difference_interval(a, b, deals)
            if low <= first - second <= high:
                ways = comb(deals, a) * comb(deals - a, b)
                covered += ways * first**a * second**b * (1 - first - second) ** (deals - a - b)
    assert 0.94 < covered < 0.985


def test_deals_on_which_both_agree_leave_little_doubt_but_some():
    low, high = difference_interval(0, 0, 1000)
    assert -0.005 < low < 0 < high < 0.005
