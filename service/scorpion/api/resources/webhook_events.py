"""What a webhook's receiver is sent."""

from typing import Any

from marshmallow import Schema

from scorpion.api.resources.apps import ResultSchema, present_result
from scorpion.api.resources.records import AchievementSchema, present_achievement
from scorpion.api.schema.fields import moment, one, one_of
from scorpion.api.schema.reply_check import check_reply
from scorpion.model.achievements import ACHIEVEMENTS
from scorpion.model.webhooks import Event
from scorpion.store.feeds import FeedItem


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


EVENT_SCHEMAS: dict[Event, type[Schema]] = {
    "game.finished": GameFinishedSchema,
    "achievement.earned": AchievementEarnedSchema,
}
EVENT_HEADERS = {
    "webhook-id": "The same at every attempt: use it to drop repeats.",
    "webhook-timestamp": "When this attempt was made, in seconds since 1970.",
    "webhook-signature": "`v1,` and an HMAC. Verify it with a Standard Webhooks library and the secret.",
}


def present_event(item: FeedItem, achievement_id: str | None) -> dict[str, Any]:
    event: Event = "game.finished"
    data = present_result(item.result, item.external_id)
    if achievement_id is not None:
        event, data["achievement"] = "achievement.earned", present_achievement(ACHIEVEMENTS[achievement_id])
    payload = {"type": event, "timestamp": data["finished_at"], "data": data}
    check_reply(EVENT_SCHEMAS[event], payload)
    return payload
