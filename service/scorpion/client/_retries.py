"""How long to wait before trying again."""

import logging
import random
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from scorpion.client._errors import ApiError, ScorpionError

_log = logging.getLogger("scorpion.client")
_jitter = random.SystemRandom()  # leaves a bot's seeded generator alone

_FIRST_PAUSE, _LONGEST_PAUSE, _NOTICEABLE_PAUSE = 0.05, 5.0, 2.0


class Patience:
    """The retries of one call. The clock starts at its first failure."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline: float | None = None
        self._backoff = _FIRST_PAUSE

    def wait_or_raise(self, error: ScorpionError) -> None:
        if self._deadline is None:
            self._deadline = time.monotonic() + self._seconds
        asked = error.retry_after if isinstance(error, ApiError) else None
        pause = (asked or 0) + self._backoff * _jitter.uniform(0.5, 1)
        if time.monotonic() + pause > self._deadline:
            raise error
        level = logging.WARNING if pause >= _NOTICEABLE_PAUSE else logging.INFO
        _log.log(level, "%s Trying again in %.1f s.", error, pause)
        time.sleep(pause)
        self._backoff = min(2 * self._backoff, _LONGEST_PAUSE)


def seconds_in(retry_after: str) -> float | None:
    """A Retry-After header is a number of seconds or, from some proxies, a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return max(0.0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None
