"""The spec's examples, made by playing a real game through the code that builds real replies."""

from datetime import date
from functools import cache
from typing import Any

import orjson

from scorpion.api.http.media import CSV
from scorpion.api.resources.apps import AppPlayerSchema, AppSchema
from scorpion.api.resources.dailies import present_daily
from scorpion.api.resources.devices import NewTokenSchema, TokenSchema
from scorpion.api.resources.exports import JSON_LINES
from scorpion.api.resources.games.advice import present_hint, present_review
from scorpion.api.resources.games.analysis import present_analysis
from scorpion.api.resources.games.picture import draw_picture
from scorpion.api.resources.games.present import present_entry, present_game
from scorpion.api.resources.games.text_table import draw_text
from scorpion.api.resources.leaderboards import present_board, present_rows
from scorpion.api.resources.meta import present_limits, present_variants
from scorpion.api.resources.players import NewPlayerSchema, PlayerSchema, ProfileSchema
from scorpion.api.resources.records import AchievementSchema, present_earned, present_stats, present_try
from scorpion.api.resources.results import present_feed_item
from scorpion.api.resources.tournaments.replies import present_tournament, present_tournament_result
from scorpion.api.resources.tournaments.series import present_series
from scorpion.api.resources.webhook_events import (
    present_game_event,
    present_test_event,
    present_tournament_event,
)
from scorpion.api.resources.webhooks import AttemptSchema, NewWebhookSchema, WebhookSchema, present_delivery
from scorpion.api.schema.fields import present, timestamp
from scorpion.api.schema.paging import page
from scorpion.model.achievements import ACHIEVEMENTS, Earned
from scorpion.model.actions import Resign
from scorpion.model.contests.base import Row
from scorpion.model.contests.ranked import RankedContest
from scorpion.model.contests.series import SeriesStanding
from scorpion.model.contests.tournament import Scorecard
from scorpion.model.game import Deal, Game, Setup
from scorpion.model.history import entry_for
from scorpion.model.pairings import CODE_LIFETIME
from scorpion.model.periods import daily_period
from scorpion.model.player_totals import PlayerTotals, count
from scorpion.model.players import App, Caller, Device, Player
from scorpion.model.referee import act, start
from scorpion.model.results import Result, result_of, start_of_game
from scorpion.model.schedule import Schedule, Timing
from scorpion.model.series import Series
from scorpion.model.time import DAY, HOUR, SECOND, end_of, start_of
from scorpion.model.tournaments import Terms, Tournament
from scorpion.model.webhooks import DEFAULT_EVENTS, Attempt, Delivery, Webhook
from scorpion.rules.deals import numbered_deck
from scorpion.rules.play import Move
from scorpion.rules.variants import Rules
from scorpion.solver.review import Review
from scorpion.store.feeds import FeedItem, Position
from scorpion.usecases.contests.leaderboards import BoardPage
from scorpion.usecases.contests.series import SeriesOverview
from scorpion.usecases.contests.tournaments import Overview
from scorpion.usecases.games.advice import hint_for
from scorpion.usecases.games.analysis import AnalysedPlay
from scorpion.usecases.games.listing import DailyTry
from scorpion.usecases.games.reviewing import describe
from scorpion.webhooks.retries import after_attempt
from scorpion.webhooks.signing import message_id

DAY_OF_PLAY = date(2026, 12, 25)
NOW = start_of(DAY_OF_PLAY) + 9 * HOUR
GAME_ID, APP_ID = "3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a", "5d41c7b09e2f6a83"
PLAYER = Player(
    "3f6b0a92c4d8e17f53a9b2c06d", "Example", "human", NOW, {"deck": "four_colour"}, APP_ID, "user-42"
)
_TOKEN = "sp_3f" + "0" * 48
_MOVE = Move("7D", 0)


def _played(deal: Deal, player_id: str | None) -> list[Game]:
    """A start, a move and a resignation."""
    ranked = player_id is not None
    opening = start(Setup(GAME_ID, Rules(), deal, player_id, ranked, "wait", NOW, DAY, 30 * DAY))
    moved = act(opening, _MOVE, NOW + 4 * SECOND)
    return [opening, moved, act(moved, Resign(), NOW + 9 * SECOND)]


@cache
def examples() -> dict[str, Any]:
    """By component name, or by media type where that is not JSON."""
    opening, moved, resigned = _played(Deal("numbered", numbered_deck(1), number=1), None)
    game, advice = present_game(moved, NOW), hint_for(opening)
    named = {
        "NewGame": {"variant": "scorpion", "reserve": "anytime", "deal": {"kind": "numbered", "number": "1"}},
        "MoveRequest": {"card": "7D", "to": 0},
        "UndoRequest": {"steps": 1},
        "RedoRequest": {"steps": 1},
        "BatchRequest": {"actions": [{"type": "move", "card": "7D", "to": 0}, {"type": "undo"}]},
        # With a `version`, they would be stale for most games.
        **{f"{name}Request": {} for name in ("Deal", "Restart", "Resign", "Version")},
        "CopyRequest": {"version": 0},
        "Game": game,
        "text/plain": draw_text(game),
        "image/svg+xml": draw_picture(game)[:160] + "…",
        "text/event-stream": f"id: 1\ndata: {orjson.dumps(game).decode()}\n\n: heartbeat\n\n",
        "History": page([present_entry(entry_for(opening, _MOVE, moved), moved)]),
        "Hint": present_hint(opening, advice),
        "Analysis": present_analysis([AnalysedPlay(opening, moved, advice)], truncated=False),
        "Deck": {"deck": opening.setup.deal.deck},
        "Solution": {"version": 0, "verdict": "unwinnable", "actions": []},
        "Review": present_review(
            describe(resigned, [opening, moved], Review("unwinnable", None, (), None, True))
        ),
        "Variants": present_variants({"limit": 50}),
        "Limits": present_limits({"signups": (120, 3600)}, 1000),
        "Health": {"status": "ok"},
        **_of_players(),
        **_of_tournaments(),
    }
    return {f"{name}Page": page([item]) for name, item in named.items()} | named


def _of_players() -> dict[str, Any]:
    deal = Deal.daily(DAY_OF_PLAY, numbered_deck(1), "9b1f" * 8, local=True)
    opening, moved, resigned = _played(deal, PLAYER.id)
    totals = count(count(PlayerTotals({}, {}, {}), start_of_game(opening)), result_of(resigned))
    contest = RankedContest(Rules(), "daily", daily_period(DAY_OF_PLAY, local=True))
    best = totals.standings[contest].figures("best_game:any")
    assert best is not None
    rows = BoardPage([(Row(1, PLAYER.id, best), PLAYER)], 1, None, final=False)
    device = Device("c81e728d9d4c2f63", "Phone", NOW, NOW + DAY)
    return {
        "SignUp": {"name": PLAYER.name, "kind": "human"},
        "ProfileChange": {"preferences": PLAYER.preferences},
        "NewTokenRequest": {"name": device.name, "expires_in": 86400},
        "PairingRequest": {},
        "Pairing": {"code": "K7M2XQ9D", "expires_at": timestamp(NOW + CODE_LIFETIME)},
        "Redemption": {"code": "k7m2-xq9d", "name": device.name},
        "PreferencesPatch": {"deck": "four_colour", "sound": None},
        "Preferences": PLAYER.preferences,
        "AppPlayerRequest": {"name": PLAYER.name},
        "Player": present(PlayerSchema, PLAYER),
        "Profile": present(ProfileSchema, PLAYER),
        "NewPlayer": present(NewPlayerSchema, PLAYER, token=_TOKEN),
        "NewToken": present(NewTokenSchema, device, token=_TOKEN, player_id=PLAYER.id),
        "TokenPage": page([present(TokenSchema, device, current=True)]),
        JSON_LINES: orjson.dumps({"type": "player", **present(ProfileSchema, PLAYER)}).decode() + "\n…",
        "GamePage": page([present_game(moved, NOW)]),
        "Calendar": page(
            [present_try(DailyTry(DAY_OF_PLAY, "scorpion", resigned, solved=False, as_guest=False))]
        ),
        "Stats": present_stats(totals),
        "AchievementPage": page([present(AchievementSchema, ACHIEVEMENTS["first_win"])]),
        "EarnedPage": page(present_earned(totals._replace(achievements={"first_win": Earned(NOW, GAME_ID)}))),
        "Board": present_board("best_game", contest, rows, None),
        "Daily": present_daily(contest, deal),
        "App": present(AppSchema, App(APP_ID, "Example portal", NOW)),
        "AppChange": {"private": True},
        "AppPlayer": present(AppPlayerSchema, PLAYER),
        "ResultPage": {
            "items": [present_feed_item(FeedItem(Position(), result_of(resigned), "user-42", []))],
            "next_cursor": f"{NOW}-1",
        },
        **_of_webhooks(result_of(resigned)),
    }


def new_tournament(today: date) -> dict[str, Any]:
    """One that opens at once."""
    return {"name": "Weekend cup", "ends_at": timestamp(end_of(today) + 2 * DAY), "rounds": 3}


def _of_tournaments() -> dict[str, Any]:
    app = Caller("app", APP_ID)
    tournament = Tournament("c2a7e90b4d1f6385a9e07c4b2d8f1356", app, NOW, Terms("Weekend cup", NOW + 2 * DAY))
    deal = Deal("winnable", numbered_deck(1), "9b1f" * 8, round=tournament.round(1))
    result = result_of(_played(deal, PLAYER.id)[-1])._replace(ranked=False)
    card = Scorecard().finished(result)
    figures = card.figures(tournament.contest.board.ranking)
    assert figures is not None
    rows = BoardPage([(Row(1, PLAYER.id, figures), PLAYER)], 1, None, final=False)
    schedule = Schedule.of(Timing("day", "Europe/Paris"), NOW)
    series = Series(f"{APP_ID}e07c4b2d8f1356a9", APP_ID, NOW, Terms("Daily", rounds=1), schedule)
    current = Overview(series.edition(1), "open")
    return {
        "NewTournament": new_tournament(DAY_OF_PLAY),
        "Tournament": present_tournament(Overview(tournament, "open", 1, card), None),
        "TournamentBoard": present_rows(rows, NOW, tournament.ends_at, app),
        "TournamentFinished": present_tournament_event(
            Overview(tournament, "final", 1), rows._replace(final=True)
        ),
        "TournamentResultPage": page([present_tournament_result(result, PLAYER, app)]),
        CSV: "rank,player.id,player.name,player.kind,wins,played,score,moves,duration_ms\r\n…",
        "NewSeries": {"name": "Daily", "every": "day", "time_zone": "Europe/Paris", "rounds": 1},
        "Series": present_series(SeriesOverview(series, current, 1, SeriesStanding()), None),
    }


def _of_webhooks(result: Result) -> dict[str, Any]:
    url, event, at = "https://portal.example/webhooks/scorpion", DEFAULT_EVENTS[0], result.finished_at
    webhook = Webhook("7be20c94d1a3f658", APP_ID, url, list(DEFAULT_EVENTS), "whsec_" + "A" * 43 + "=", NOW)
    queued = Delivery(message_id(event, GAME_ID, None), event, GAME_ID, None, at, 1, 0, at)
    attempt = Attempt(at + 250, 84, 204, None)
    item = FeedItem(Position(at, 1), result, "user-42", [])
    return {
        "WebhookRequest": {"url": url, "events": webhook.events},
        "Webhook": present(WebhookSchema, webhook),
        "NewWebhook": present(NewWebhookSchema, webhook),
        "Delivery": present_delivery(after_attempt(queued, attempt)),
        "GameFinished": present_game_event(item, None),
        "WebhookTest": present_test_event(webhook, NOW),
        "WebhookChange": {"enabled": True},
        "Attempt": present(AttemptSchema, attempt),
        "AchievementEarned": present_game_event(item._replace(result=result._replace(score=39)), "so_close"),
    }
