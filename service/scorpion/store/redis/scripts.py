"""Running the scripts in store/lua.

A script names what it takes in comment lines, and gets each as a local variable:

    -- keys: profile guests? boards[] games[game undo_line]
    -- args: player_id now fields[]
    -- include: outbox

`name?` is a key that may be absent, `name[]` a list, and `name[a b]` a list of tables with those fields.
An include stands for lua/shared/NAME.lua, with the keys and arguments that it names.
"""

import hashlib
import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

from redis.exceptions import NoScriptError

Argument: TypeAlias = bytes | str | int
Named: TypeAlias = Mapping[str, Any]

# redis-py types every reply as maybe awaitable, maybe text; ours are always plain bytes.
Redis: TypeAlias = Any

_INCLUDE = re.compile(r"^-- include: (\w+)\n", re.MULTILINE)
_PARAMETER = re.compile(r"(\w+)(\?|\[[\w ]*\])?")


class _Parameter(NamedTuple):
    name: str
    shape: str  # what follows the name
    fields: list[str]

    def declaration(self, source: str) -> str:
        taken = ", ".join([source, *map(repr, self.fields)])
        value = f"take_list({taken})" if self.shape else f"take({taken})"
        return f"local {self.name} = {value}{'[1]' if self.shape == '?' else ''}\n"


class Script:
    def __init__(self, name: str, /, *, flags: str | None = None, **constants: int | str) -> None:
        """Constants become locals too. `flags` replaces those in the script's first line."""
        first_line, _, body = _read(name).partition("\n")
        self._keys, self._arguments = _parameters("keys", body), _parameters("args", body)
        self._argument_names = {argument.name for argument in self._arguments}
        self._source = "".join(
            [
                f"{first_line}\n" if flags is None else f"#!lua flags={flags}\n",
                *(f"local {constant} = {value!r}\n" for constant, value in constants.items()),
                _read("shared/parameters"),
                *(key.declaration("KEYS") for key in self._keys),
                *(argument.declaration("ARGV") for argument in self._arguments),
                body,
            ]
        ).encode()
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    def __call__(self, redis: Redis, keys: Named, /, **arguments: Any) -> Any:
        """It takes from `keys` only those that it names. None and False reach it as '', and True as '1'."""
        if arguments.keys() != self._argument_names:
            raise TypeError(f"The script lacks or does not take {arguments.keys() ^ self._argument_names}.")
        names: list[Any] = []
        values: list[Any] = []
        _flatten(self._keys, keys, names, values)
        _flatten(self._arguments, arguments, values, values)
        values = [b"" if it is None or it is False else 1 if it is True else it for it in values]
        try:
            return redis.evalsha(self._sha, len(names), *names, *values)
        except NoScriptError:  # the cache is empty after a restart or a failover
            return redis.eval(self._source, len(names), *names, *values)


def _flatten(parameters: list[_Parameter], given: Named, into: list[Any], lengths: list[Any]) -> None:
    """In the order in which lua/shared/parameters.lua takes them."""
    for name, shape, fields in parameters:
        if not shape:
            into.append(given[name])
            continue
        items = given[name] if shape != "?" else [given[name]] if name in given else []
        lengths.append(len(items))
        into += [item[field] for item in items for field in fields] if fields else items


def _parameters(kind: str, source: str) -> list[_Parameter]:
    named = _PARAMETER.findall(" ".join(re.findall(rf"^-- {kind}: (.*)", source, re.MULTILINE)))
    return [_Parameter(name, shape, re.findall(r"\w+", shape)) for name, shape in dict(named).items()]


def _read(name: str) -> str:
    source = files("scorpion.store").joinpath(f"lua/{name}.lua").read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda line: _read(f"shared/{line[1]}"), source)
