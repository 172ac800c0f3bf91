"""Where a player stands in the daily."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import cast

from scorpion.model.contests.ranked import RankedContest, RankedStanding
from scorpion.model.contests.series import Dailies, SeriesStanding, edition_of
from scorpion.model.periods import daily_period
from scorpion.model.players import Caller
from scorpion.model.time import EPOCH, day_of
from scorpion.refusals import Refusal
from scorpion.rules.variants import Rules
from scorpion.store.board_pages import Window
from scorpion.usecases.contests.leaderboards import read_board
from scorpion.usecases.players.profiles import get_player
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import try_to_catch_up

_DAY = timedelta(days=1)


def place_in(services: Services, contest: RankedContest, caller: Caller) -> tuple[int | None, int]:
    """The player's rank on their board, and how many are on it."""
    player = get_player(services, caller.id)
    try_to_catch_up(services, player.id)  # a game's stream tells of its end before the board has it
    with suppress(Refusal):  # the board is no longer kept
        board = contest.board(player.kind, "best_game", "any", player.app_id)
        page = read_board(services, board, Window(1, around=player.id), None, caller).make()
        return next((row.rank for row, _ in page.rows), None), page.total
    return None, 0


def daily_record(services: Services, player_id: str, rules: Rules) -> dict[str, int]:
    """The player's counts and streaks over all dates."""
    store, variant, today = services.store, rules.variant.name, day_of(services.clock())
    yesterday = store.shared_deals.period_of_daily(today - _DAY, variant, today)
    last_closed = edition_of(yesterday.first_day) - (services.clock() < (yesterday.end or 0))
    own = cast(SeriesStanding, store.outbox.standings(player_id, [Dailies(variant)])[0])
    if (first_local := store.shared_deals.first_local_day(today)) == EPOCH:
        return own.record(last_closed)

    # Earlier releases kept no streak. Working it out takes long, so a copy is kept.
    def count_all() -> SeriesStanding:
        return _count(services, player_id, rules, store.game_index.daily_dates(player_id, variant))

    as_of = min(today, first_local + _DAY)
    own = _union(own, store.totals.of_utc_dailies(player_id, f"{variant}:{as_of}", count_all))
    if today <= first_local:
        own = _union(own, _count(services, player_id, rules, [today - _DAY, today]))
    # A morning player east of UTC goes from the last but one UTC daily straight to the first local one.
    return own.record(last_closed, optional=edition_of(first_local - _DAY))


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
