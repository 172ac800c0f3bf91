"""Small writes that several kinds of record share. They work on a full Redis too."""

from typing import Any

from scorpion.store.redis.scripts import Argument, Redis, Script

_WRITE, _RAISE_TO = Script("write_when_full"), Script("raise_to")


def write_when_full(redis: Redis, command: str, key: str, *arguments: Argument, owner: str = "") -> Any:
    """Given an `owner` in the key's slot, it does nothing once that key is gone."""
    keys = {"key": key, "owner": owner} if owner else {"key": key}
    return _WRITE(redis, keys, command=command, arguments=arguments)


def raise_to(redis: Redis, key: str, value: int) -> None:
    """For a number that never falls."""
    _RAISE_TO(redis, {"key": key}, value=value)
