"""A player's record: games, dailies, statistics and achievements."""

from datetime import timedelta
from typing import Any, get_args

from marshmallow import Schema

from scorpion.api.http.routing import Call, Resource
from scorpion.api.resources.games.present import present_game
from scorpion.api.resources.games.schemas import GamePageSchema
from scorpion.api.resources.players import ME
from scorpion.api.schema.fields import count, day, flag, moment, one, one_of, present, share, text
from scorpion.api.schema.inputs import Choice, Code, Commas, Day, about, resolve
from scorpion.api.schema.paging import number_in, page, page_of, paging, slice_of
from scorpion.model.achievements import ACHIEVEMENTS
from scorpion.model.game import Status
from scorpion.model.player_totals import OVERALL, PlayerTotals
from scorpion.model.stats import Stats
from scorpion.model.time import day_of
from scorpion.refusals import InvalidField
from scorpion.rules.variants import VARIANTS
from scorpion.store.ids import TOURNAMENT_ID
from scorpion.usecases.apps.privacy import get_visible_player
from scorpion.usecases.contests.rounds import list_rounds
from scorpion.usecases.games import listing
from scorpion.usecases.players.profiles import get_totals
from scorpion.words.sentences import say

records = Resource("Records", "A player's games, dailies, statistics and achievements.")

MAX_CALENDAR_DAYS = 366
_STATUSES = get_args(Status)


class GamesQuery(paging(default=20, most=100)):  # type: ignore[misc]
    status = Commas(Choice(_STATUSES), metadata=about("`playing,stuck` finds the games to resume."))
    tournament = Code(
        TOURNAMENT_ID.pattern,
        say("not_a_tournament_id"),
        metadata=about(
            "Only the rounds of this tournament that the player has started, from the highest down."
        ),
    )


class CalendarQuery(paging(default=200, most=1500)):  # type: ignore[misc]
    first = Day(data_key="from", metadata=about("30 days before `to` if not given."))
    last = Day(data_key="to", metadata=about("If not given, today, and tomorrow's try is listed too."))
    variant = Choice(VARIANTS, metadata=about("Every variant if not given."))


class DailyTrySchema(Schema):
    """The first try at one daily. If it was unranked and has been deleted, the game's fields are null."""

    date = day()
    variant = one_of(VARIANTS)
    solved = flag("Whether any game of this daily was won, ranked or not.")
    ranked = flag()
    as_guest = flag(
        "Whether it is off the daily's board, because its guest was named under a release before 2.0.0."
    )
    game_id = text(allow_none=True)
    status = one_of(_STATUSES, allow_none=True)
    score = count(allow_none=True)
    moves = count(allow_none=True)


class TotalsSchema(Schema):
    played = count("A ranked game counts from the moment that it starts.")
    wins = count()
    win_rate = share("0 before the first game.")
    best_score = count("Of a finished game.", allow_none=True)
    fewest_moves = count("In a win.", allow_none=True)
    fastest_win_ms = count(allow_none=True)
    current_streak = count("In the order of starting. A game that is not yet won counts as not won.")
    best_streak = count()


VariantTotalsSchema = Schema.from_dict(
    {name: one(TotalsSchema) for name in VARIANTS}, name="VariantTotalsSchema"
)


class StatsSchema(TotalsSchema):
    variants = one(VariantTotalsSchema)


class AchievementSchema(Schema):
    id = text()
    name = text()
    description = text()


class EarnedAchievementSchema(AchievementSchema):
    earned_at = moment()
    game_id = text()


CalendarSchema = page_of(DailyTrySchema, "Calendar")
AchievementPageSchema = page_of(AchievementSchema, "AchievementPage")
EarnedPageSchema = page_of(EarnedAchievementSchema, "EarnedPage")


@records.get(f"{ME}/games", access="player", query=GamesQuery, reply=GamePageSchema)
def list_my_games(call: Call) -> dict[str, Any]:
    """List your games, newest first"""
    return games_reply(call, call.me)


def games_reply(call: Call, player_id: str) -> dict[str, Any]:
    query = call.query
    statuses, before, limit = query.get("status") or _STATUSES, number_in(query), query["limit"]
    if "tournament" in query:
        games, last = list_rounds(call.services, query["tournament"], player_id, statuses, before, limit)
    else:
        games, last = listing.list_games(call.services, player_id, statuses, before, limit)
    now = call.services.clock()
    return page((present_game(game, now) for game in games), last)


@records.get(f"{ME}/dailies", access="player", query=CalendarQuery, reply=CalendarSchema)
def list_my_dailies(call: Call) -> dict[str, Any]:
    """List the dailies that you have tried between two dates, oldest first"""
    query, today = call.query, day_of(call.services.clock())
    last = resolve(query.get("last"), today)
    first = resolve(query["first"], today) if "first" in query else last - timedelta(days=30)
    if not 0 <= (last - first).days < MAX_CALENDAR_DAYS:
        raise InvalidField("/from", say("calendar_range", max=MAX_CALENDAR_DAYS))
    if "last" not in query:  # east of UTC it may be tomorrow already
        last += timedelta(days=1)
    variants = [query["variant"]] if "variant" in query else list(VARIANTS)
    tries = listing.list_dailies(call.services, call.me, first, last, variants)
    return slice_of([present_try(tried) for tried in tries], query)


@records.get("/v1/players/{player_id}/stats", reply=StatsSchema, errors=["unauthorized", "forbidden"])
def get_stats(call: Call, player_id: str) -> dict[str, Any]:
    """Read a player's statistics, over ranked games

    `me` stands for the caller's own id.
    """
    return present_stats(_visible_totals(call, player_id))


@records.get("/v1/achievements", query=paging(), reply=AchievementPageSchema)
def list_achievements(call: Call) -> dict[str, Any]:
    """List every achievement"""
    return slice_of([present(AchievementSchema, it) for it in ACHIEVEMENTS.values()], call.query)


@records.get(
    "/v1/players/{player_id}/achievements", query=paging(), reply=EarnedPageSchema, errors=["forbidden"]
)
def list_earned_achievements(call: Call, player_id: str) -> dict[str, Any]:
    """List the achievements that a player has earned, oldest first

    `me` stands for the caller's own id.
    """
    return slice_of(present_earned(_visible_totals(call, player_id)), call.query)


def _visible_totals(call: Call, player_id: str) -> PlayerTotals:
    return get_totals(
        call.services, get_visible_player(call.services, call.player_id(player_id), call.caller)
    )


def present_earned(totals: PlayerTotals) -> list[dict[str, Any]]:
    earned = sorted(totals.achievements.items(), key=lambda item: item[1].at)
    return [present(EarnedAchievementSchema, ACHIEVEMENTS[name], it, earned_at=it.at) for name, it in earned]


def present_try(tried: listing.DailyTry) -> dict[str, Any]:
    shown = {"date": tried.day.isoformat(), "variant": tried.variant, "solved": tried.solved, "ranked": False}
    shown["as_guest"] = tried.as_guest
    game = tried.game
    if game is None:
        return {**shown, **dict.fromkeys(("game_id", "status", "score", "moves"))}
    view = game.view()
    figures = {"status": game.status(view.stuck), "score": view.score, "moves": game.line.depth}
    return {**shown, "ranked": game.setup.ranked, "game_id": game.setup.id, **figures}


def present_stats(totals: PlayerTotals) -> dict[str, Any]:
    by_scope = {
        scope: present(TotalsSchema, totals.stats.get(scope, Stats())) for scope in (OVERALL, *VARIANTS)
    }
    return {**by_scope.pop(OVERALL), "variants": by_scope}
