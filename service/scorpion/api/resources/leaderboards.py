"""The boards of ranked games."""

from typing import Any

from marshmallow import Schema, validate

from scorpion.api.http.routing import Call, Resource
from scorpion.api.resources.games.start_input import RulesInput, rules_in
from scorpion.api.resources.players import KINDS
from scorpion.api.schema.fields import count, flag, many, moment, one, one_of, present, share, text, timestamp
from scorpion.api.schema.inputs import Choice, Code, Commas, Day, Input, about, resolve
from scorpion.api.schema.paging import paging
from scorpion.model.contests.base import Board, Row
from scorpion.model.contests.ranked import METRICS, PLAY_STYLES, Metric, RankedContest
from scorpion.model.periods import SPANS, period_of
from scorpion.model.players import Caller, Player, is_app
from scorpion.model.time import day_of
from scorpion.refusals import InvalidField, NotFound
from scorpion.rules.deals import DIFFICULTIES
from scorpion.rules.typed import spelling
from scorpion.rules.variants import VARIANTS
from scorpion.store.board_pages import Window
from scorpion.store.ids import APP_ID, PLAYER_ID
from scorpion.usecases.contests.leaderboards import MAX_FRIENDS, BoardPage, read_board
from scorpion.usecases.repeatable import Repeatable
from scorpion.words.sentences import say

leaderboards = Resource("Leaderboards", "Only the server computes results, and only ranked games count.")


class VariantQuery(Input):
    variant = Choice(VARIANTS, metadata=about("`scorpion` if not given."))


class RowsQuery(paging("(?:[0-9a-f]{2}){1,64}", default=25, most=200)):  # type: ignore[misc]
    players = Commas(
        Code(PLAYER_ID.pattern, say("not_a_player_id")),
        validate=validate.Length(max=MAX_FRIENDS, error=say("too_many_players", max=MAX_FRIENDS)),
        metadata=about("Only these players, ranked among themselves: a board of friends."),
    )
    around = Code(
        f"{PLAYER_ID.pattern}|me",
        say("not_a_player_id"),
        metadata=about("The rows around this player, or `me`; none if they are not there."),
    )


class DailyBoardQuery(VariantQuery, RowsQuery):
    kind = Choice(KINDS, load_default="human")
    play = Choice(
        PLAY_STYLES,
        metadata=about(
            "`any` if not given, but `clean` for `win_rate`. Under `clean`, a game with an undo, "
            "hint or restart counts as played, and neither wins nor scores."
        ),
    )
    app = Code(APP_ID.pattern, say("not_an_app_id"), metadata=about("Only this app's players."))


class BoardQuery(RulesInput, DailyBoardQuery):
    deal = Choice(["random", "winnable"], load_default="random")
    difficulty = Choice(
        DIFFICULTIES,
        metadata=about(
            "With `deal=winnable`. Each level has boards of its own, apart from games with no level."
        ),
    )
    period = Choice(SPANS, load_default="all", metadata=about("In UTC. Weeks are ISO weeks."))
    date = Day(metadata=about("Any date within the period. Today if not given."))


class BoardPlayerSchema(Schema):
    id = text()
    name = text("Text that a user wrote: never insert it as HTML.")
    kind = one_of(KINDS)
    external_id = text("Only for the key of this player's app.", required=False)


class BoardRowSchema(Schema):
    """`best_game` and the daily give `won` to `game_id`; `wins` gives `wins` and `reached_at`;
    `win_rate` gives `wins` to `lower_bound`."""

    rank = count("From 1. Players who are level in everything share one.")
    player = one(BoardPlayerSchema)
    won = flag(required=False)
    score = count(required=False)
    moves = count(required=False)
    duration_ms = count(required=False)
    finished_at = moment(required=False)
    game_id = text(required=False)
    reached_at = moment(required=False)
    wins = count(required=False)
    played = count(required=False)
    win_rate = share("`wins` over `played`.", required=False)
    lower_bound = share("The lower end of the 95% Wilson interval.", required=False)


class PeriodSchema(Schema):
    start = moment("Null for `all`.", allow_none=True)
    end = moment("The first moment after it. Null for `all`.", allow_none=True)
    final = flag("Every result is in. docs/reference/players.md says what can still change the board.")


class BoardSchema(Schema):
    metric = one_of(METRICS)
    items = many(BoardRowSchema)
    next_cursor = text(allow_none=True)
    total = count("The players on the whole board.")
    winners = count("Of a daily: how many on the board have won it.", required=False)
    period = one(PeriodSchema)


@leaderboards.get(
    "/v1/leaderboards/{metric}",
    query=BoardQuery,
    reply=BoardSchema,
    errors=["forbidden"],
    etag="shared",
    path_docs={"metric": Choice(METRICS)},
)
def get_leaderboard(call: Call, metric: str) -> Repeatable[dict[str, Any]]:
    """Read a leaderboard

    `best_game` orders by `won`, `score`, `moves`, `duration_ms` and who got there first, all from one game.
    `wins` orders by wins, then who got there first. `win_rate` orders by `lower_bound`.
    A game belongs to the period in which it started, and its result counts there
    if it comes within an hour of that period's end.
    """
    known = next((name for name in METRICS if name == spelling(metric)), None)
    if known is None:
        raise NotFound("no_such_metric", metrics=list(METRICS))
    query, today = call.query, day_of(call.services.clock())
    when = resolve(query.get("date"), today)
    period = period_of(query["period"], when)
    if "date" in query and period.span == "all":
        raise InvalidField("/date", say("date_needs_period"))
    if period.first_day > today:
        raise InvalidField("/date", say("future_period", period=period.span, today=str(today)))
    if "difficulty" in query and query["deal"] != "winnable":
        raise InvalidField("/difficulty", say("difficulty_needs_winnable"))
    return board_reply(
        call, RankedContest(rules_in(query), query["deal"], period, query.get("difficulty")), known
    )


def board_reply(call: Call, contest: RankedContest, metric: Metric) -> Repeatable[dict[str, Any]]:
    query = call.query
    play = query.get("play", "clean" if metric == "win_rate" else "any")
    board = contest.board(query["kind"], metric, play, query.get("app"))
    app = app_calling(call)
    return read_rows(call, board).shown(lambda page: present_board(metric, contest, page, app), app)


def read_rows(call: Call, board: Board, closes_at: int | None = None) -> Repeatable[BoardPage]:
    """The page that a RowsQuery asks for."""
    query = call.query
    around = call.player_id(query["around"]) if "around" in query else None
    window = Window(query["limit"], bytes.fromhex(query.get("cursor", "")), around)
    return read_board(call.services, board, window, query.get("players"), call.caller, closes_at)


def app_calling(call: Call) -> Caller | None:
    """Everyone else is shown the same rows."""
    return call.caller if call.caller and call.caller.role == "app" else None


def present_board(
    metric: Metric, contest: RankedContest, page: BoardPage, caller: Caller | None
) -> dict[str, Any]:
    shown = present_rows(page, contest.period.start, contest.period.end, caller)
    if contest.deal != "daily":
        del shown["winners"]
    return {"metric": metric, **shown}


def present_rows(
    page: BoardPage, start: int | None, end: int | None, caller: Caller | None
) -> dict[str, Any]:
    return {
        "items": [_row(row, player, caller) for row, player in page.rows],
        "next_cursor": page.cursor.hex() if page.cursor else None,
        "total": page.total,
        "period": present(PeriodSchema, page, start=start, end=end),
        "winners": page.winners,
    }


def _row(row: Row, player: Player, caller: Caller | None) -> dict[str, Any]:
    who: dict[str, Any] = {"id": player.id, "name": player.name, "kind": player.kind}
    if is_app(caller, player.app_id):
        who["external_id"] = player.external_id
    shown = {"rank": row.rank, "player": who, **row.figures.by_name()}
    for name in shown.keys() & ("finished_at", "reached_at"):
        shown[name] = timestamp(shown[name])
    return shown
