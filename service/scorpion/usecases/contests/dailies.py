"""Where a player stands in the daily."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple, cast

from scorpion.model.contests.ranked import RankedContest, RankedStanding
from scorpion.model.contests.series import Dailies, SeriesStanding, edition_of
from scorpion.model.periods import Period, daily_period
from scorpion.model.player_totals import standing_with
from scorpion.model.players import Caller
from scorpion.model.time import EPOCH, day_of
from scorpion.refusals import Refusal
from scorpion.rules.variants import Rules
from scorpion.store.board_pages import Window
from scorpion.store.outbox import Task
from scorpion.usecases.contests.leaderboards import read_board
from scorpion.usecases.games.listing import DailyTry, list_dailies
from scorpion.usecases.players.profiles import get_player
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import try_to_drain


class DailyEntry(NamedTuple):
    tried: DailyTry | None
    rank: int | None
    players: int
    standing: SeriesStanding  # over all dates
    last_closed: int  # the edition of the latest date to have closed


def entry_in(services: Services, contest: RankedContest, caller: Caller) -> DailyEntry:
    store, player = services.store, get_player(services, caller.id)
    day, variant, today = contest.period.first_day, contest.rules.variant.name, day_of(services.clock())
    tried = next(iter(list_dailies(services, player.id, day, day, [variant])), None)
    if store.outbox.waiting_games(player.id):  # a game's stream tells of its end before the board has it
        try_to_drain(services, player.id, (Task.COUNT, Task.REPUBLISH))
    rank, players = None, 0
    with suppress(Refusal):  # the board is no longer kept
        board = contest.board(player.kind, "best_game", "any", player.app_id)
        page = read_board(services, board, Window(1, around=player.id), None, caller)
        rank, players = next((row.rank for row, _ in page.rows), None), page.total
    yesterday = store.shared_deals.period_of_daily(today - timedelta(days=1), variant, today)
    last_closed = edition_of(yesterday.first_day) - (services.clock() < (yesterday.end or 0))
    dailies = Dailies(variant)
    waiting = store.outbox.waiting_games(player.id)  # first: what leaves it meanwhile is then in the totals
    own = cast(SeriesStanding, standing_with(store.totals.get(player.id, [dailies]), dailies, waiting))
    if store.shared_deals.first_local_day(today) != EPOCH:
        own = _union(own, _of_utc_dailies(services, player.id, contest.rules, yesterday))
    return DailyEntry(tried, rank, players, own, last_closed)


def _of_utc_dailies(services: Services, player_id: str, rules: Rules, yesterday: Period) -> SeriesStanding:
    """Earlier releases kept no streak. Working it out takes long, so a copy is kept."""
    store, variant, today = services.store, rules.variant.name, yesterday.first_day + timedelta(days=1)

    def count_all() -> SeriesStanding:
        return _count(services, player_id, rules, store.game_index.daily_dates(player_id, variant))

    # By the deals, since an earlier release that came back may have drawn some past the recorded date.
    if yesterday.span == store.shared_deals.period_of_daily(today, variant, today).span == "local":
        return store.totals.of_utc_dailies(player_id, variant, count_all)
    copy = store.totals.of_utc_dailies(player_id, f"{variant}:{today}", count_all)
    return _union(copy, _count(services, player_id, rules, [yesterday.first_day, today]))


def _count(services: Services, player_id: str, rules: Rules, days: Sequence[date]) -> SeriesStanding:
    """From each date's game, or its standing."""
    store, played, won = services.store, 0, 0
    found = store.game_index.daily_tries(player_id, [(day, rules.variant.name) for day in days])
    tries = {day: game_id for day, game_id in zip(days, found, strict=True) if game_id}
    contests = [RankedContest(rules, "daily", daily_period(day, local=False)) for day in tries]
    totals, games = store.totals.get(player_id, contests), store.games.load_many(list(tries.values()))
    for day, contest, game in zip(tries, contests, games, strict=True):
        standing, bit = cast(RankedStanding, totals.standing(contest)), 1 << (edition_of(day) - 1)
        if standing.played or (game and game.setup.ranked):
            played |= bit
            won |= bit if standing.any.wins or (game and game.end_reason == "won") else 0
    return SeriesStanding(played, won)


def _union(one: SeriesStanding, other: SeriesStanding) -> SeriesStanding:
    return SeriesStanding(one.played_editions | other.played_editions, one.won_editions | other.won_editions)
