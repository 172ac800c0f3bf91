"""What becomes of a delivery after an attempt."""

import random

from scorpion.model.time import HOUR, SECOND
from scorpion.model.webhooks import Attempt, Delivery

_MINUTE = 60 * SECOND

PAUSES = (5 * SECOND, _MINUTE, 5 * _MINUTE, 30 * _MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR)


def after_attempt(delivery: Delivery, attempt: Attempt) -> Delivery:
    tried = delivery._replace(attempts=delivery.attempts + 1, last_attempt=attempt, next_attempt_at=None)
    if attempt.error is None:
        return tried._replace(status="delivered")
    if delivery.attempts >= len(PAUSES):
        return tried._replace(status="failed")
    pause = int(PAUSES[delivery.attempts] * random.uniform(1, 1.1))  # so that a backlog spreads out
    return tried._replace(next_attempt_at=attempt.at + attempt.duration_ms + pause)
