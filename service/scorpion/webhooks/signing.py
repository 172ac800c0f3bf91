"""Standard Webhooks: secrets, message ids and signatures."""

import base64
import hashlib
import secrets
from datetime import UTC, datetime

import standardwebhooks

from scorpion.model.time import SECOND
from scorpion.model.webhooks import Event


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def message_id(event: Event, game_id: str, achievement_id: str | None) -> str:
    """The same at every attempt and for every webhook, so that a receiver can drop repeats."""
    return "msg_" + hashlib.sha256(f"{event} {game_id} {achievement_id or ''}".encode()).hexdigest()[:32]


def signed_headers(secret: str, message: str, body: bytes, now: int) -> dict[str, str]:
    seconds = now // SECOND
    signer = standardwebhooks.Webhook(secret)
    return {
        "content-type": "application/json",
        "user-agent": "Scorpion-Webhooks/1",
        "webhook-id": message,
        "webhook-timestamp": str(seconds),
        "webhook-signature": signer.sign(message, datetime.fromtimestamp(seconds, UTC), body.decode()),
    }
