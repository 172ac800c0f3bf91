"""Running the scripts in store/lua."""

import hashlib
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, TypeAlias

from redis.exceptions import NoScriptError

Argument: TypeAlias = bytes | str | int

# redis-py types every reply as maybe awaitable, maybe text; ours are always plain bytes.
Redis: TypeAlias = Any


_INCLUDE = re.compile(r"^-- include: (\w+)\n", re.MULTILINE)


class Script:
    def __init__(self, name: str, /, **constants: int | str) -> None:
        """A line `-- include: NAME` stands for lua/shared/NAME.lua. Constants become the script's locals."""
        flags, _, body = _read(name).partition("\n")
        declared = "".join(f"local {constant} = {value!r}\n" for constant, value in constants.items())
        self._source = f"{flags}\n{declared}{body}".encode()
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    def __call__(self, redis: Redis, keys: Sequence[str], *arguments: Argument) -> Any:
        try:
            return redis.evalsha(self._sha, len(keys), *keys, *arguments)
        except NoScriptError:  # the cache is empty after a restart or a failover
            return redis.eval(self._source, len(keys), *keys, *arguments)


def _read(*path: str) -> str:
    source = (
        files("scorpion.store").joinpath("lua", *path[:-1], f"{path[-1]}.lua").read_text(encoding="utf-8")
    )
    return _INCLUDE.sub(lambda line: _read("shared", line[1]), source)
