"""The daily deal and its board."""

from datetime import date
from typing import Any

from marshmallow import Schema

from scorpion.api.http.routing import Call
from scorpion.api.resources.apps import PlayerQuery, asked_about
from scorpion.api.resources.games.present import present_rules
from scorpion.api.resources.games.schemas import RulesSchema
from scorpion.api.resources.games.start_input import rules_in
from scorpion.api.resources.leaderboards import (
    BoardSchema,
    DailyBoardQuery,
    VariantQuery,
    board_reply,
    leaderboards,
)
from scorpion.api.resources.records import DailyTrySchema, present_try
from scorpion.api.schema.fields import count, day, moment, one, present, text
from scorpion.api.schema.inputs import Day, about, resolve
from scorpion.model.contests.ranked import RankedContest
from scorpion.model.game import Deal
from scorpion.model.periods import daily_period
from scorpion.model.time import day_of
from scorpion.rules.deals import commitment
from scorpion.usecases.contests.dailies import daily_record, place_in
from scorpion.usecases.games.listing import list_dailies
from scorpion.usecases.games.starting import daily_deal, not_dealt, open_period
from scorpion.usecases.repeatable import Repeatable

_DATE = {
    "date": Day(metadata=about("Any date that has begun somewhere, or `today` in UTC.", example="today"))
}


class DailyQuery(VariantQuery, PlayerQuery):
    pass


class DailyEntrySchema(Schema):
    """The counts and streaks are over all dates of this variant, by ranked tries."""

    tried = one(DailyTrySchema, "At this date.", data_key="try", allow_none=True)
    rank = count(
        "On the board of the player's app, or else the public one. Null while not on it.", allow_none=True
    )
    players = count("On that board.")
    played = count()
    won = count()
    current_streak = count("Dates won in a row. A date breaks it only once it has closed.")
    best_streak = count()


class DailySchema(Schema):
    date = day()
    rules = one(RulesSchema)
    commitment = text("Every game of this daily carries the same one.")
    starts_at = moment("It is open while it is this date anywhere. Under releases before 2.0.0, in UTC.")
    ends_at = moment("A ranked game of this daily ends then, and its secrecy.")
    me = one(DailyEntrySchema, "Only for a player or a guest. It never lags.", required=False)


@leaderboards.get(
    "/v1/daily/{date}",
    policy="games",
    params=_DATE,
    query=DailyQuery,
    reply=DailySchema,
    errors=["forbidden"],
)
def get_daily(call: Call, date: date) -> dict[str, Any]:
    """Describe a daily deal, and where you stand in it

    Play it by starting a game with `{"deal": {"kind": "daily", "date": ...}}`.
    Once it has closed, it is unranked.
    """
    services, rules, who = call.services, rules_in(call.query), asked_about(call)
    asked = resolve(date, day_of(services.clock()))
    deal = daily_deal(services, asked, rules.variant)
    contest = RankedContest(rules, "daily", daily_period(asked, deal.local))
    shown = present_daily(contest, deal)
    if who and who.role == "player":
        tried = next(iter(list_dailies(services, who.id, asked, asked, [rules.variant.name])), None)
        rank, players = place_in(services, contest, who)
        place = {"try": tried and present_try(tried), "rank": rank, "players": players}
        shown["me"] = place | daily_record(services, who.id, rules)
    return shown


@leaderboards.get(
    "/v1/daily/{date}/leaderboard",
    params=_DATE,
    query=DailyBoardQuery,
    reply=BoardSchema,
    errors=["forbidden"],
    etag="shared",
)
def get_daily_leaderboard(call: Call, date: date) -> Repeatable[dict[str, Any]]:
    """Read a daily's board, ordered as `best_game` is"""
    today, rules = day_of(call.services.clock()), rules_in(call.query)
    if (period := open_period(call.services, resolve(date, today), rules.variant)) is None:
        raise not_dealt(today)
    return board_reply(call, RankedContest(rules, "daily", period), "best_game")


def present_daily(contest: RankedContest, deal: Deal) -> dict[str, Any]:
    assert deal.salt is not None
    period, rules = contest.period, present_rules(contest.rules)
    shown = {"date": str(period.first_day), "rules": rules, "commitment": commitment(deal.salt, deal.deck)}
    return present(DailySchema, starts_at=period.start, ends_at=period.end, **shown)
