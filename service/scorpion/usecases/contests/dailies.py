"""Where a player stands in the daily."""

from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple, cast

from scorpion.model.contests.ranked import RankedContest, RankedStanding
from scorpion.model.contests.series import Dailies, SeriesStanding, edition_of
from scorpion.model.periods import daily_period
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
        count = partial(_count_utc_dailies, services, player.id, contest.rules)
        # By the deals, since an earlier release that came back may have drawn some past that date.
        are_over = yesterday.span == store.shared_deals.period_of_daily(today, variant, today).span == "local"
        utc = store.totals.of_utc_dailies(player.id, variant, count) if are_over else count()
        own = SeriesStanding(own.played_editions | utc.played_editions, own.won_editions | utc.won_editions)
    return DailyEntry(tried, rank, players, own, last_closed)


def _count_utc_dailies(services: Services, player_id: str, rules: Rules) -> SeriesStanding:
    """Earlier releases kept no streak, so it is worked out from each date's game or standing."""
    tries = services.store.game_index.all_daily_tries(player_id, rules.variant.name)
    contests = [RankedContest(rules, "daily", daily_period(day, local=False)) for day in tries]
    totals, games = (
        services.store.totals.get(player_id, contests),
        services.store.games.load_many(list(tries.values())),
    )
    played = won = 0
    for day, contest, game in zip(tries, contests, games, strict=True):
        standing, bit = cast(RankedStanding, totals.standing(contest)), 1 << (edition_of(day) - 1)
        if standing.played or (game and game.setup.ranked):
            played |= bit
            won |= bit if standing.any.wins or (game and game.end_reason == "won") else 0
    return SeriesStanding(played, won)
