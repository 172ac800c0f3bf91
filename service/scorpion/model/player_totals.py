"""All that is counted for one player, and how a start or a finish changes it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from scorpion.model.achievements import Earned, deserved
from scorpion.model.contests.base import Contest, Standing
from scorpion.model.contests.kinds import contests_of
from scorpion.model.results import Result
from scorpion.model.stats import Stats

OVERALL = "all"


class PlayerTotals(NamedTuple):
    """Loaded totals may hold only the standings, dailies and unfinished games that some games touch."""

    stats: dict[str, Stats]  # by variant, and OVERALL
    achievements: dict[str, Earned]
    standings: dict[Contest, Standing]
    solved_dailies: frozenset[tuple[date, str]] = frozenset()  # ranked or not

    def standing(self, contest: Contest) -> Standing:
        return self.standings.get(contest) or contest.STANDING()

    def earned_by(self, game_id: str) -> list[str]:
        return [name for name, earned in self.achievements.items() if earned.game_id == game_id]


def scopes_of(game: Result) -> tuple[str, ...]:
    """The statistics in which this game is counted."""
    return (OVERALL, game.rules.variant.name) if game.ranked else ()


def count(totals: PlayerTotals, *games: Result) -> PlayerTotals:
    """Count each game's start or, if it has an end, its finish."""
    solved = {(game.deal_day, game.rules.variant.name) for game in games if game.won and game.deal_day}
    counted = PlayerTotals(
        {scope: stats.copy() for scope, stats in totals.stats.items()},
        dict(totals.achievements),
        dict(totals.standings),
        totals.solved_dailies | solved,
    )
    for game in games:
        _count_in_place(counted, game)
    return counted


def _count_in_place(totals: PlayerTotals, game: Result) -> None:
    stats, finished = totals.stats, game.end_reason is not None
    for contest in contests_of(game):
        totals.standings[contest] = _counted(totals.standing(contest), game)
    for scope in scopes_of(game):
        own = stats.setdefault(scope, Stats())
        (own.finish if finished else own.start)(game)
    if finished and game.ranked:
        for achievement in deserved(game, stats[OVERALL], stats):
            totals.achievements.setdefault(achievement, Earned(game.finished_at, game.game_id))


def standing_with(totals: PlayerTotals, contest: Contest, games: Sequence[Result]) -> Standing:
    """The standing once these starts and finishes are counted too."""
    standing = totals.standing(contest)
    for game in games:
        if contest in contests_of(game):
            standing = _counted(standing, game)
    return standing


def _counted(standing: Standing, game: Result) -> Standing:
    return standing.finished(game) if game.end_reason else standing.started(game)


def recount(old: PlayerTotals, archived: PlayerTotals, events: Sequence[Result]) -> PlayerTotals:
    """Totals from the archive of removed games, and from the starts and finishes that it does not hold.

    `events` are in the order of starting, each finish after its start. Achievements and solved dailies are
    never taken away. Old standings stay, emptied, so that their rows go.
    """
    timed, started_at = [], 0
    for place, game in enumerate(events):
        started_at = max(started_at, game.created_at)  # servers' clocks differ, and the order must hold
        timed.append((max(started_at, game.finished_at), place))
    base = PlayerTotals(
        archived.stats,
        archived.achievements | old.achievements,
        {contest: contest.STANDING() for contest in old.standings} | archived.standings,
        old.solved_dailies,
    )
    return count(base, *(events[place] for _, place in sorted(timed)))


def with_nothing_dropped(old: PlayerTotals, recounted: PlayerTotals) -> PlayerTotals:
    """For a recount that could not read every game: whatever was counted from more of them stays."""
    stats = {
        scope: own
        for scope, own in old.stats.items()
        if own.size() > recounted.stats.get(scope, Stats()).size()
    }
    standings = {it: own for it, own in old.standings.items() if own.size() > recounted.standing(it).size()}
    return recounted._replace(stats=recounted.stats | stats, standings=recounted.standings | standings)
