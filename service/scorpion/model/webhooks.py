"""An app's webhooks, and what is delivered to them."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from scorpion.model.time import DAY

Event: TypeAlias = Literal["game.finished", "achievement.earned", "tournament.finished"]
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
# A webhook that names no event gets these. A later event is sent only to those that ask for it.
DEFAULT_EVENTS: tuple[Event, ...] = ("game.finished", "achievement.earned")
DELIVERY_STATUSES: tuple[DeliveryStatus, ...] = get_args(DeliveryStatus)

MAX_WEBHOOKS = 10  # for each app
MAX_URL_LENGTH = 2000
MAX_PENDING = 10_000  # for each webhook; later results wait in the feed
MAX_FINISHED = 1000  # for each webhook: this many delivered, and this many failed
OLD_SECRET_LIFETIME = DAY
MAX_ROTATIONS = 10  # for each webhook, within that lifetime
TOP_ROWS = 100  # of a tournament's board, in its event
PLACES_PER_RESULT = 100  # part of the storage format; more than one game can ever have events


class OldSecret(NamedTuple):
    secret: str
    until: int


class Webhook(NamedTuple):
    id: str
    app_id: str
    url: str
    events: list[Event]
    secret: str
    created_at: int
    enabled: bool = True
    rotations: int = 0
    old_secrets: tuple[OldSecret, ...] = ()  # newest first

    def signing_secrets(self, now: int) -> list[str]:
        return [self.secret, *(old.secret for old in self.old_secrets if now < old.until)]

    def rotated(self, secret: str, now: int) -> "Webhook":
        kept = (OldSecret(self.secret, now + OLD_SECRET_LIFETIME), *self.old_secrets)
        return self._replace(
            secret=secret,
            rotations=self.rotations + 1,
            old_secrets=tuple(old for old in kept if now < old.until),
        )

    def secret_after(self, rotations: int) -> str:
        """The secret that it had after this many rotations, or the oldest that it still knows."""
        known = [self.secret, *(old.secret for old in self.old_secrets)]
        return known[min(self.rotations - rotations, len(known) - 1)]


class Attempt(NamedTuple):
    at: int
    duration_ms: int
    response_status: int | None
    error: Failure | None


class Delivery(NamedTuple):
    """It points at its entry in the app's feed, so it holds nothing about the player."""

    id: str
    event: Event
    game_id: str  # empty for a tournament's event
    achievement_id: str | None
    created_at: int  # with `result_number`, the entry's position in the feed
    result_number: int
    part: int  # among the events of that entry
    next_attempt_at: int | None
    tournament_id: str | None = None
    status: DeliveryStatus = "pending"
    attempts: int = 0
    last_attempt: Attempt | None = None
