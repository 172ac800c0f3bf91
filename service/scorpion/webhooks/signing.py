"""Standard Webhooks: secrets, message ids and signatures."""

import base64
import hashlib
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime

import standardwebhooks

from scorpion.model.time import SECOND


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def message_id(event: str, subject_id: str, achievement_id: str | None) -> str:
    """The same at every attempt and for every webhook, so that a receiver can drop repeats."""
    return "msg_" + hashlib.sha256(f"{event} {subject_id} {achievement_id or ''}".encode()).hexdigest()[:32]


def signed_headers(keys: Iterable[str], message: str, body: bytes, now: int) -> dict[str, str]:
    """With a signature from each of these secrets."""
    seconds = now // SECOND
    signed = message, datetime.fromtimestamp(seconds, UTC), body.decode()
    return {
        "content-type": "application/json",
        "user-agent": "Scorpion-Webhooks/1",
        "webhook-id": message,
        "webhook-timestamp": str(seconds),
        "webhook-signature": " ".join(standardwebhooks.Webhook(key).sign(*signed) for key in keys),
    }
