"""Streaks, counted through the stored form with only the fields that each step loads."""

from itertools import groupby
from random import Random

import orjson
import pytest

from scorpion.model.player_totals import OVERALL, count
from scorpion.model.results import Result
from scorpion.rules.variants import Rules
from scorpion.store.player_totals import Totals


class Hash(dict):
    def hmget(self, _key, names):
        return [self.get(name) for name in names]


def count_through(stored, games):
    """Gives the statistics, and how many bytes were written."""
    loaded = Totals(stored).for_counting("00", games)
    totals = count(loaded.totals, *games)
    changes = [(change["field"], change["value"]) for change in loaded.changes_to(totals)]
    for name, value in changes:
        stored.update({name: value}) if value else stored.pop(name)
    return totals.stats[OVERALL], sum(len(name) + len(value) for name, value in changes)


def start(place):
    return Result(f"{place:034x}", "00", Rules(), "random", None, None, True, 0)


def finish(place, won):
    return start(place)._replace(end_reason="won" if won else "resigned", finished_at=1)


def runs_of_wins(outcomes):
    """First and last places, from 1."""
    runs = (list(run) for won, run in groupby(range(len(outcomes)), lambda at: outcomes[at]) if won)
    return [[run[0] + 1, run[-1] + 1] for run in runs]


def naive_streaks(outcomes):
    lengths = {last: last - first + 1 for first, last in runs_of_wins(outcomes)}
    return lengths.get(len(outcomes), 0), max(lengths.values(), default=0)


def step(random, outcomes):
    unfinished = [at for at, outcome in enumerate(outcomes) if outcome is None]
    if not unfinished or random.random() < 0.5:
        outcomes.append(None)
        return start(len(outcomes))
    at = random.choice(unfinished)
    outcomes[at] = random.random() < 0.8
    return finish(at + 1, outcomes[at])


def in_format_1(outcomes):
    record = {
        "format": 1,
        "played": len(outcomes),
        "wins": outcomes.count(True),
        "best_streak": naive_streaks(outcomes)[1],
        "unfinished": {start(at + 1).game_id: at + 1 for at, won in enumerate(outcomes) if won is None},
        "streaks": runs_of_wins(outcomes),
    }
    return Hash({f"stats:{scope}": orjson.dumps(record) for scope in (OVERALL, "scorpion")})


@pytest.mark.parametrize("steps_in_format_1", [0, 30])
def test_streaks_equal_a_naive_count_in_any_order_of_finishing(steps_in_format_1):
    for seed in range(20):
        random, outcomes = Random(seed), []
        for _ in range(steps_in_format_1):
            step(random, outcomes)
        stored = in_format_1(outcomes) if outcomes else Hash()
        for _ in range(40):
            stats, _ = count_through(
                stored, [step(random, outcomes) for _ in range(random.choice([1, 1, 4]))]
            )
            assert (stats.current_streak, stats.best_streak) == naive_streaks(outcomes)
            assert (stats.played, stats.wins) == (len(outcomes), outcomes.count(True))
        assert sum(name.startswith("unfinished:all:") for name in stored) == outcomes.count(None)


def test_a_game_writes_no_more_beside_a_thousand_unfinished_ones_than_beside_one():
    def written(unfinished):
        stored = Hash()
        count_through(stored, [start(place) for place in range(unfinished)])
        return sum(count_through(stored, [game])[1] for game in (start(5000), finish(5000, won=False)))

    assert written(1000) < 1.1 * written(1)
