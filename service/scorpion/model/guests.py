"""Guests: players with no name of their own, who are kept only while they play and stand on no board."""

from scorpion.model.time import DAY, SECOND

GUEST_NAME = "Guest"
UNPLAYED_GUEST_LIFETIME = DAY
IDLE_GUEST_LIFETIME = 90 * DAY

_MINUTE = 60 * SECOND


def kept_until(acted_at: int) -> int:
    """Rounded up to the minute, so that most moves leave it as it is and need not write it."""
    return (acted_at // _MINUTE + 1) * _MINUTE + IDLE_GUEST_LIFETIME
