"""All that is counted for one player, and how a start or a finish changes it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from scorpion.model.achievements import Earned, deserved
from scorpion.model.rankings import AnyContest, AnyStanding, contests_of, empty_standing
from scorpion.model.results import Result
from scorpion.model.stats import Stats

OVERALL = "all"


class PlayerTotals(NamedTuple):
    """Loaded totals may hold only the standings and dailies that one game touches."""

    stats: dict[str, Stats]  # by variant, and OVERALL
    achievements: dict[str, Earned]
    standings: dict[AnyContest, AnyStanding]
    solved_dailies: frozenset[tuple[date, str]] = frozenset()  # ranked or not


def count(totals: PlayerTotals, game: Result) -> PlayerTotals:
    """Count a game's start or, if it has an end, its finish."""
    if game.won and game.deal_day is not None:
        totals = totals._replace(
            solved_dailies=totals.solved_dailies | {(game.deal_day, game.rules.variant.name)}
        )
    finished = game.end_reason is not None
    standings = dict(totals.standings)
    for contest in contests_of(game):
        standing = standings.get(contest) or empty_standing(contest)
        standings[contest] = standing.finished(game) if finished else standing.started(game)
    if not game.ranked:
        return totals._replace(standings=standings)

    stats, achievements = dict(totals.stats), dict(totals.achievements)
    for scope in (OVERALL, game.rules.variant.name):
        before = stats.get(scope, Stats())
        stats[scope] = before.finished(game) if finished else before.started(game)
    if finished:
        variants_won = sum(1 for scope, own in stats.items() if scope != OVERALL and own.wins)
        for achievement in deserved(game, stats[OVERALL], variants_won):
            achievements.setdefault(achievement, Earned(game.finished_at, game.game_id))
    return PlayerTotals(stats, achievements, standings, totals.solved_dailies)


def recount(old: PlayerTotals, games: Sequence[tuple[Result, Result | None]]) -> PlayerTotals:
    """Totals from scratch, from the start and finish of each game that counts, in the order of starting.

    Achievements and solved dailies are never taken away. Old standings stay, emptied, so that their rows go.
    """
    events = []
    started_at = 0
    for place, (start, finish) in enumerate(games):
        started_at = max(started_at, start.created_at)
        events.append((started_at, place, 0, start))
        if finish is not None:
            events.append((max(started_at, finish.finished_at), place, 1, finish))
    totals = old._replace(stats={}, standings={contest: empty_standing(contest) for contest in old.standings})
    for *_order, game in sorted(events):
        totals = count(totals, game)
    return totals
