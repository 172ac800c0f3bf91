"""Who is calling: players, their devices, and the apps that bring them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple, TypeAlias

from scorpion.model.time import DAY, SECOND

PlayerKind: TypeAlias = Literal["human", "bot"]

UNNAMED = "Player"  # an external id is often an e-mail address, so it is never the public name

# A guest has no name of its own, is kept only while it plays, and stands on no board.
GUEST_NAME = "Guest"
UNPLAYED_GUEST_LIFETIME = DAY
IDLE_GUEST_LIFETIME = 90 * DAY
_MINUTE = 60 * SECOND

MAX_NAME_LENGTH = 40
MAX_EXTERNAL_ID_LENGTH = 200
MAX_PREFERENCES_BYTES = 4096
MAX_TOKENS = 20
MAX_TOKEN_SECONDS = 3650 * 86400


class Player(NamedTuple):
    id: str
    name: str
    kind: PlayerKind
    created_at: int
    preferences: dict[str, Any]
    app_id: str | None = None
    external_id: str | None = None
    excluded: bool = False
    guest: bool = False  # has no name of its own yet
    named_at: int | None = None  # only for a former guest
    guest_dailies: Sequence[list[str]] = ()  # the dates and variants that an earlier release kept off boards
    changed_at: int = 0  # of its name or its exclusion

    @property
    def banned(self) -> bool:
        """The operator's exclusion of a player who has no app. It also hides their name."""
        return self.excluded and self.app_id is None

    @property
    def managed_by_app(self) -> bool:
        return self.app_id is not None

    def started_as_guest(self, day: date, variant: str) -> bool:
        return [str(day), variant] in self.guest_dailies


class Device(NamedTuple):
    """A token, without its secret."""

    id: str
    name: str | None
    created_at: int
    expires_at: int | None = None


class App(NamedTuple):
    id: str
    name: str
    created_at: int
    revoked: bool = False
    private: bool = False
    difficulties: bool = False  # whether its players may choose a level


@dataclass(frozen=True, slots=True)
class Caller:
    """Whom a token stands for, and until when. Two tokens of one player give equal callers."""

    role: Literal["player", "app"]
    id: str
    guest: bool = field(default=False, compare=False)
    expires_at: int | None = field(default=None, compare=False)


def is_app(caller: Caller | None, app_id: str | None) -> bool:
    """Whether the caller is this app itself, with its key."""
    return caller is not None and caller.role == "app" and caller.id == app_id


def kept_until(acted_at: int) -> int:
    """Rounded up to the minute, so that most moves leave it as it is and need not write it."""
    return (acted_at // _MINUTE + 1) * _MINUTE + IDLE_GUEST_LIFETIME


def merged(stored: Any, patch: dict[str, Any]) -> dict[str, Any]:
    """For preferences, by RFC 7396: objects merge, null removes a key, and any other value replaces."""
    result = dict(stored) if isinstance(stored, dict) else {}
    for name, value in patch.items():
        if value is None:
            result.pop(name, None)
        else:
            result[name] = merged(result.get(name), value) if isinstance(value, dict) else value
    return result
