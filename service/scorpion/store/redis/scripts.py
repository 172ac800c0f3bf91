"""Running the Lua files beside this module."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, TypeAlias

from redis.exceptions import NoScriptError

Argument: TypeAlias = bytes | str | int

# redis-py types every reply as maybe awaitable, maybe text; ours are always plain bytes.
Redis: TypeAlias = Any


class Script:
    def __init__(self, name: str) -> None:
        self._source = files("scorpion.store").joinpath("lua", f"{name}.lua").read_bytes()
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    def __call__(self, redis: Redis, keys: Sequence[str], *arguments: Argument) -> Any:
        try:
            return redis.evalsha(self._sha, len(keys), *keys, *arguments)
        except NoScriptError:  # the cache is empty after a restart or a failover
            return redis.eval(self._source, len(keys), *keys, *arguments)
