"""What a webhook's receiver is sent."""

from typing import Any

from marshmallow import Schema

from scorpion.api.resources.leaderboards import present_rows
from scorpion.api.resources.records import AchievementSchema
from scorpion.api.resources.results import ResultSchema, present_feed_item
from scorpion.api.resources.tournaments.replies import (
    TournamentRowSchema,
    TournamentSchema,
    present_tournament,
)
from scorpion.api.schema.fields import many, moment, one, one_of, present, text, timestamp
from scorpion.api.schema.reply_check import check_reply
from scorpion.model.achievements import ACHIEVEMENTS
from scorpion.model.webhooks import TOP_ROWS, Webhook
from scorpion.store.feeds import FeedEntry, FeedItem
from scorpion.usecases.contests.endings import final_standings
from scorpion.usecases.contests.leaderboards import BoardPage
from scorpion.usecases.contests.tournaments import Overview
from scorpion.usecases.services import Services


class GameFinishedSchema(Schema):
    """One of the app's players finished a game, ranked or not."""

    type = one_of(["game.finished"])
    timestamp = moment("When the game finished.")
    data = one(ResultSchema)


class AchievementResultSchema(ResultSchema):
    """The result of the game that earned it."""

    achievement = one(AchievementSchema)


class AchievementEarnedSchema(Schema):
    """One of the app's players earned an achievement."""

    type = one_of(["achievement.earned"])
    timestamp = moment("When the game that earned it finished.")
    data = one(AchievementResultSchema)


class FinalTournamentSchema(TournamentSchema):
    rows = many(TournamentRowSchema, f"The board's top {TOP_ROWS}, as they are at this attempt.")


class TournamentFinishedSchema(Schema):
    """One of the app's tournaments turned final."""

    type = one_of(["tournament.finished"])
    timestamp = moment("When the tournament ended.")
    data = one(FinalTournamentSchema)


class TestedWebhookSchema(Schema):
    webhook_id = text()


class WebhookTestSchema(Schema):
    """The app asked for a test."""

    type = one_of(["webhook.test"])
    timestamp = moment()
    data = one(TestedWebhookSchema)


EVENT_SCHEMAS: dict[str, type[Schema]] = {
    "game.finished": GameFinishedSchema,
    "achievement.earned": AchievementEarnedSchema,
    "tournament.finished": TournamentFinishedSchema,
    "webhook.test": WebhookTestSchema,
}
EVENT_HEADERS = {
    "webhook-id": "The same at every attempt: use it to drop repeats.",
    "webhook-timestamp": "When this attempt was made, in seconds since 1970.",
    "webhook-signature": (
        "`v1,` and an HMAC: one for each secret in use, with spaces between. "
        "Verify it with a Standard Webhooks library."
    ),
}


def present_event(services: Services, entry: FeedEntry, achievement_id: str | None) -> dict[str, Any]:
    if isinstance(entry, FeedItem):
        return present_game_event(entry, achievement_id)
    return present_tournament_event(*final_standings(services, entry.tournament_id))


def present_game_event(item: FeedItem, achievement_id: str | None) -> dict[str, Any]:
    data, at = present_feed_item(item), item.result.finished_at
    if achievement_id is None:
        return _event("game.finished", at, data)
    achievement = present(AchievementSchema, ACHIEVEMENTS[achievement_id])
    return _event("achievement.earned", at, {**data, "achievement": achievement})


def present_tournament_event(overview: Overview, page: BoardPage) -> dict[str, Any]:
    tournament = overview.tournament
    rows = present_rows(page, None, None, tournament.maker)["items"]
    data = {**present_tournament(overview, tournament.maker), "rows": rows}
    return _event("tournament.finished", tournament.ends_at, data)


def present_test_event(webhook: Webhook, now: int) -> dict[str, Any]:
    return _event("webhook.test", now, {"webhook_id": webhook.id})


def _event(name: str, at: int, data: dict[str, Any]) -> dict[str, Any]:
    event = {"type": name, "timestamp": timestamp(at), "data": data}
    check_reply(EVENT_SCHEMAS[name], event)
    return event
