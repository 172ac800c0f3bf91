"""Guests: players with no name of their own, who are kept only while they play and stand on no board."""

from scorpion.model.players import Player
from scorpion.model.rankings import AnyContest, Contest
from scorpion.model.time import DAY, SECOND

GUEST_NAME = "Guest"
UNPLAYED_GUEST_LIFETIME = DAY
IDLE_GUEST_LIFETIME = 90 * DAY

_MINUTE = 60 * SECOND


def kept_until(acted_at: int) -> int:
    """Rounded up to the minute, so that most moves leave it as it is and need not write it."""
    return (acted_at // _MINUTE + 1) * _MINUTE + IDLE_GUEST_LIFETIME


def may_stand(player: Player, contest: AnyContest) -> bool:
    """Naming a guest changes no board that had closed, and brings in no daily that it had started."""
    if player.named_at is None:
        return not player.guest
    if contest.closes_at is not None and contest.closes_at <= player.named_at:
        return False
    if isinstance(contest, Contest) and contest.deal == "daily":
        return [str(contest.period.first_day), contest.rules.variant.name] not in player.guest_dailies
    return True
