"""What the classes for each kind of record share."""

from collections.abc import Iterable
from typing import Any

from scorpion.store.redis.scripts import Argument, Redis, Script

_WRITE, _RAISE_TO = Script("write_when_full"), Script("raise_to")


class Repository:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def _for_each(self, keys: Iterable[str], method: str, *arguments: Any, **options: Any) -> list[Any]:
        """One of the client's methods on each key, in one round trip to each node."""
        pipeline = self._redis.pipeline(transaction=False)
        for key in keys:
            getattr(pipeline, method)(key, *arguments, **options)
        return list(pipeline.execute())

    def _write_when_full(self, command: str, key: str, *arguments: Argument, owner: str = "") -> Any:
        """Given an `owner` in the key's slot, it does nothing once that key is gone."""
        keys = {"key": key, "owner": owner} if owner else {"key": key}
        return _WRITE(self._redis, keys, command=command, arguments=arguments)

    def _raise_to(self, key: str, value: int) -> None:
        """For a number that never falls."""
        _RAISE_TO(self._redis, {"key": key}, value=value)
