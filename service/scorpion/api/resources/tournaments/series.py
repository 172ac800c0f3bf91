"""The routes of series. An edition has a tournament's routes."""

from datetime import date
from typing import Any

from marshmallow import Schema

from scorpion.api.http.media import CSV
from scorpion.api.http.routing import A_GAME, Answer, Call, Reply, Resource
from scorpion.api.resources.apps import PlayerQuery, asked_about
from scorpion.api.resources.leaderboards import RowsQuery
from scorpion.api.resources.tournaments.replies import (
    TermsSchema,
    TournamentBoardSchema,
    TournamentPageSchema,
    TournamentSchema,
    present_terms,
    present_tournament,
)
from scorpion.api.resources.tournaments.tables import board_reply
from scorpion.api.resources.tournaments.terms_input import NewSeriesSchema, series_in
from scorpion.api.schema.fields import count, moment, one, one_of, present, text
from scorpion.api.schema.inputs import Choice, Day, about, resolve
from scorpion.api.schema.paging import number_in, page, page_of, paging
from scorpion.model.contests.series import SeriesContest
from scorpion.model.periods import LONGEST
from scorpion.model.players import Caller
from scorpion.model.series import Series
from scorpion.refusals import InvalidField
from scorpion.store.tournaments import LIST_PLACE
from scorpion.usecases.contests import series as usecases
from scorpion.words.sentences import say

series = Resource("Series", "An app's tournament that repeats: its own daily, or its weekly cup.")

_SERIES = "/v1/series/{series_id}"


class SeasonQuery(RowsQuery):
    period = Choice(["all", "month"], load_default="all", metadata=about("A month is a season."))
    date = Day(metadata=about("Any date within the month, in the series' time zone. Today if not given."))


class SeriesEntrySchema(Schema):
    played = count("Editions.")
    won = count("Editions in which any round was won.")
    current_streak = count("Editions won in a row. An edition breaks it only once it has closed.")
    best_streak = count()


class SeriesSchema(TermsSchema):
    id = text()
    status = one_of(["running", "stopped"])
    every = one_of(LONGEST)
    time_zone = text()
    starts_at = moment("Of the first edition.")
    duration = count("In seconds. Null if an edition lasts until the next.", allow_none=True)
    current = one(TournamentSchema, "The open edition.", allow_none=True)
    next_starts_at = moment("Null once it is stopped.", allow_none=True)
    me = one(SeriesEntrySchema, "Only for the app's players. It never lags.", required=False)
    created_at = moment()


SeriesPageSchema = page_of(SeriesSchema, "SeriesPage")


def present_series(overview: usecases.SeriesOverview, caller: Caller | None) -> dict[str, Any]:
    found, current, latest, standing = overview
    schedule, is_running = found.schedule, found.last_edition is None
    shown = present(
        SeriesSchema,
        *(found, schedule, found.terms),
        **present_terms(found.terms, for_maker=caller == found.maker),
        status="running" if is_running else "stopped",
        current=current and present_tournament(current, caller),
        next_starts_at=schedule.start(latest + 1) if is_running else None,
    )
    if standing is not None:
        shown["me"] = standing.record(last_closed=latest - 1 if current else latest)
    return shown


def _reply(call: Call, found: Series, who: Caller | None) -> dict[str, Any]:
    return present_series(usecases.overview_of(call.services, found, who), call.caller)


@series.post(
    "/v1/series",
    access="app",
    policy="games",
    body=NewSeriesSchema,
    reply=SeriesSchema,
    statuses={201: "The series"},
    errors=["limit_reached"],
    located=True,
    stores=A_GAME,
)
def make_series(call: Call) -> Reply:
    """Make a series

    Each edition is a tournament with these terms. Play the open one by starting games with
    `{"deal": {"kind": "series", "id": ...}}`.
    """
    made = usecases.make_series(call.services, call.known_caller, *series_in(call.body), call.key)
    return Reply(
        present_series(made, call.caller), 201, {"Location": _SERIES.format(series_id=made.series.id)}
    )


@series.get("/v1/series", access="token", query=paging(LIST_PLACE, 20, 100), reply=SeriesPageSchema)
def list_series(call: Call) -> dict[str, Any]:
    """List your app's series, newest first

    For the app and its players.
    """
    cursor, limit = call.query.get("cursor"), call.query["limit"]
    found, last = usecases.list_series(call.services, call.known_caller, cursor, limit)
    return page((present_series(overview, call.caller) for overview in found), last)


@series.get(_SERIES, query=PlayerQuery, reply=SeriesSchema, errors=["forbidden"])
def get_series(call: Call, series_id: str) -> dict[str, Any]:
    """Read a series, with its open edition"""
    return _reply(call, usecases.get_series(call.services, series_id, call.caller), asked_about(call))


@series.post(f"{_SERIES}/stop", access="app", reply=SeriesSchema)
def stop_series(call: Call, series_id: str) -> dict[str, Any]:
    """Stop a series, for good

    The open edition runs to its end, and all stay readable.
    """
    return _reply(call, usecases.stop_series(call.services, series_id, call.known_caller), call.caller)


@series.get(f"{_SERIES}/tournaments", query=paging(default=31, most=100), reply=TournamentPageSchema)
def list_editions(call: Call, series_id: str) -> dict[str, Any]:
    """List a series' editions, newest first

    An edition is stored when it is first played, or read as `current`, so numbers may be missing.
    """
    found = usecases.get_series(call.services, series_id, call.caller)
    before, limit = number_in(call.query), call.query["limit"]
    editions, last = usecases.list_editions(call.services, found, call.caller, before, limit)
    return page((present_tournament(overview, call.caller) for overview in editions), last)


@series.get(
    f"{_SERIES}/leaderboard",
    query=SeasonQuery,
    reply=TournamentBoardSchema,
    other_media=[CSV],
    errors=["forbidden"],
    etag="shared",
)
def get_series_leaderboard(call: Call, series_id: str) -> Answer:
    """Read a series' board, of all time or of a season

    It sums the editions' figures, and orders as a tournament's board does. An edition belongs to the local
    month in which it starts, and a season turns `final` with its last edition.
    """
    found = usecases.get_series(call.services, series_id, call.caller)
    season = _season_in(call, found)
    board = SeriesContest(found.id, found.schedule.every, season).board
    period = found.bounds_of(season) if season else (None, None)
    latest = usecases.latest_edition(call.services, found, season)
    return board_reply(
        call, board, found.app_id, period, latest, usecases.closing_time(call.services, found, season)
    )


def _season_in(call: Call, found: Series) -> date | None:
    if call.query["period"] == "all":
        if "date" in call.query:
            raise InvalidField("/date", say("date_needs_period.season"))
        return None
    today, zone = found.schedule.day_at(call.services.clock()), found.schedule.time_zone
    season = resolve(call.query.get("date"), today).replace(day=1)
    if season > today:
        raise InvalidField("/date", say("future_period.season", today=str(today), time_zone=zone))
    return season
