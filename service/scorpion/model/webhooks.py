"""An app's webhooks, and what is delivered to them."""

from typing import Literal, NamedTuple, TypeAlias, get_args

Event: TypeAlias = Literal["game.finished", "achievement.earned"]
DeliveryStatus: TypeAlias = Literal["pending", "delivered", "failed"]
Failure: TypeAlias = Literal[
    "dns_failed",
    "address_refused",
    "connection_failed",
    "tls_failed",
    "timeout",
    "bad_response",
    "bad_status",
]

EVENTS: tuple[Event, ...] = get_args(Event)
DELIVERY_STATUSES: tuple[DeliveryStatus, ...] = get_args(DeliveryStatus)

MAX_WEBHOOKS = 10  # for each app
MAX_URL_LENGTH = 2000
MAX_PENDING = 10_000  # for each webhook; later results wait in the feed
MAX_FINISHED = 1000  # for each webhook: this many delivered, and this many failed


class Webhook(NamedTuple):
    id: str
    app_id: str
    url: str
    events: list[Event]
    secret: str
    created_at: int


class Attempt(NamedTuple):
    at: int
    duration_ms: int
    response_status: int | None
    error: Failure | None


class Delivery(NamedTuple):
    """It points at its result in the app's feed, so it holds nothing about the player."""

    id: str
    event: Event
    game_id: str
    achievement_id: str | None
    created_at: int  # with `result_number`, the result's position in the feed
    result_number: int
    part: int  # among the events of that result
    next_attempt_at: int | None
    status: DeliveryStatus = "pending"
    attempts: int = 0
    last_attempt: Attempt | None = None
