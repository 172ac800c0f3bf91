"""Who is calling: players, their devices, and the apps that bring them."""

from typing import Any, Literal, NamedTuple, TypeAlias

PlayerKind: TypeAlias = Literal["human", "bot"]

MAX_NAME_LENGTH = 40
MAX_EXTERNAL_ID_LENGTH = 200
MAX_PREFERENCES_BYTES = 4096
MAX_TOKENS = 20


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


class Device(NamedTuple):
    """A token, without its secret."""

    id: str
    name: str | None
    created_at: int


class App(NamedTuple):
    id: str
    name: str
    created_at: int
    revoked: bool = False
    private: bool = False
    difficulties: bool = False  # whether its players may choose a level


class Caller(NamedTuple):
    role: Literal["player", "app"]
    id: str
