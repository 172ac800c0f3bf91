"""The achievements, as data. They are earned when a ranked game finishes."""

from collections.abc import Mapping
from typing import NamedTuple

from scorpion.model.results import Result
from scorpion.model.stats import Stats
from scorpion.model.time import SECOND


class Achievement(NamedTuple):
    id: str
    name: str
    description: str
    at_least: Mapping[str, int]  # facts, as `_facts` names them
    at_most: Mapping[str, int] = {}


class Earned(NamedTuple):
    at: int
    game_id: str


# Named, so that a new variant does not change what a player has been working towards.
_GRAND_TOUR = {f"wins:{name}": 1 for name in ("scorpion", "scorpion_ii", "wasp", "three_blind_mice")}

ACHIEVEMENTS = {
    achievement.id: achievement
    for achievement in (
        Achievement("first_win", "First Sting", "Win a game.", {"wins": 1}),
        Achievement("ten_wins", "Desert Regular", "Win 10 games.", {"wins": 10}),
        Achievement("hundred_wins", "Emperor Scorpion", "Win 100 games.", {"wins": 100}),
        Achievement(
            "clean_win", "Bare Hands", "Win with no undo, hint or restart.", {"won": 1}, {"assists": 0}
        ),
        Achievement(
            "against_the_odds",
            "Against the Odds",
            "Win a random deal of Scorpion with no undo, hint or restart.",
            {"won": 1, "deal:random": 1, "variant:scorpion": 1},
            {"assists": 0},
        ),
        Achievement("streak_3", "Hat Trick", "Win 3 games in a row.", {"best_streak": 3}),
        Achievement("streak_10", "Unstoppable", "Win 10 games in a row.", {"best_streak": 10}),
        Achievement("quick_win", "Quick Strike", "Win within 3 minutes.", {"won": 1}, {"ms": 180 * SECOND}),
        Achievement("short_win", "Not a Move Wasted", "Win in 45 moves or fewer.", {"won": 1}, {"moves": 45}),
        Achievement(
            "comeback", "Back from the Dead", "Win a game that you restarted.", {"won": 1, "restarts": 1}
        ),
        Achievement("so_close", "So Close", "Lose with 39 points or more.", {"score": 39}, {"won": 0}),
        Achievement(
            "daily_win", "Catch of the Day", "Win a daily deal on its day.", {"won": 1, "deal:daily": 1}
        ),
        Achievement("all_variants", "Grand Tour", "Win in every variant.", _GRAND_TOUR),
    )
}


def deserved(result: Result, overall: Stats, by_variant: Mapping[str, Stats]) -> list[str]:
    """The ids whose conditions hold, now that `overall` includes this result."""
    facts = _facts(result, overall, by_variant)
    return [
        achievement.id
        for achievement in ACHIEVEMENTS.values()
        if all(facts.get(fact, 0) >= bound for fact, bound in achievement.at_least.items())
        and all(facts[fact] <= bound for fact, bound in achievement.at_most.items())
    ]


def _facts(result: Result, overall: Stats, by_variant: Mapping[str, Stats]) -> dict[str, int]:
    return {
        "won": result.won,
        "score": result.score,
        "moves": result.moves,
        "ms": result.duration_ms,
        "assists": sum(result.assists),
        "restarts": result.assists.restarts,
        f"deal:{result.deal_kind}": 1,
        f"variant:{result.rules.variant.name}": 1,
        "wins": overall.wins,
        "best_streak": overall.best_streak,
        **{f"wins:{variant}": own.wins for variant, own in by_variant.items()},
    }
