"""Sharing out the last of Redis's memory, so that games in play can finish and newcomers can start one."""

from typing import Literal, NamedTuple, TypeAlias

from scorpion.refusals import Refusal
from scorpion.usecases.services import Services

Stored: TypeAlias = Literal["stored_games", "stored_actions"]

# Shares of Redis's `maxmemory`.
PRESSURE_FROM = 0.7
HEADROOM_FROM = 0.9


class _Ration(NamedTuple):
    size: int  # bytes for each, roughly, with its index entries or its Idempotency-Key
    ceiling: float  # the share of the memory that heavy callers may fill with these
    least: int  # how many any caller may store, however full Redis is


_RATIONS: dict[Stored, _Ration] = {
    "stored_games": _Ration(1200, 0.8, 20),
    "stored_actions": _Ration(60, 0.95, 2000),
}


def has_room(services: Services, below: float = HEADROOM_FROM) -> bool:
    return services.store.memory.read(_RATIONS["stored_games"].size).fullness < below


def check_room(services: Services, below: float = HEADROOM_FROM) -> None:
    """Call this before storing anything new. The last tenth of the memory is for games in play."""
    if not has_room(services, below):
        raise no_room()


def no_room() -> Refusal:
    return Refusal(
        "unavailable",
        "The store is full, but for the room that games in play need to finish. Try again later.",
    )


def allowance(services: Services, what: Stored, count: int) -> int | None:
    """How many of these a caller may lately have stored and still store `count` more. None: any number.

    It is what is left below the ceiling, so it shrinks as Redis fills and meets the heaviest caller first.
    """
    size, ceiling, least = _RATIONS[what]
    gauge = services.store.memory
    memory = gauge.read(0) if what == "stored_games" else gauge.estimate(size * count)
    if memory.fullness < PRESSURE_FROM:
        return None
    return max(least, int(ceiling * memory.limit - memory.used) // size)
