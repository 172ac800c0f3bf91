"""Replies about webhooks."""

from datetime import datetime

from msgspec import Struct


class Webhook(Struct, frozen=True):
    id: str
    url: str
    events: tuple[str, ...]
    enabled: bool
    created_at: datetime


class NewWebhook(Webhook, frozen=True):
    secret: str

    def __repr__(self) -> str:  # keeps the secret out of logs
        return f"NewWebhook(id={self.id!r}, events={self.events!r}, secret=...)"


class Attempt(Struct, frozen=True):
    at: datetime
    duration_ms: int
    response_status: int | None
    error: str | None  # None after a 2xx


class Delivery(Struct, frozen=True):
    id: str
    event: str
    game_id: str  # empty for a tournament's event
    tournament_id: str | None
    achievement_id: str | None
    status: str  # pending, delivered or failed
    attempts: int
    last_attempt: Attempt | None
    next_attempt_at: datetime | None
    created_at: datetime
