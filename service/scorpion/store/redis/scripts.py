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
from typing import Any, TypeAlias

from redis.exceptions import NoScriptError

Argument: TypeAlias = bytes | str | int
Named: TypeAlias = Mapping[str, Any]

# redis-py types every reply as maybe awaitable, maybe text; ours are always plain bytes.
Redis: TypeAlias = Any

_INCLUDE = re.compile(r"^-- include: (\w+)\n", re.MULTILINE)
_PARAMETER = re.compile(r"(\w+)(\?|\[[\w ]*\])?")


class _Parameters:
    """A script's keys, or its arguments, in the order that they are sent: single values, then lists."""

    def __init__(self, kind: str, source: str) -> None:
        shapes = dict(_PARAMETER.findall(" ".join(re.findall(rf"^-- {kind}: (.*)", source, re.MULTILINE))))
        self.names = shapes.keys()
        self.singles = [name for name, shape in shapes.items() if not shape]
        self.lists = [
            (name, shape == "?", re.findall(r"\w+", shape)) for name, shape in shapes.items() if shape
        ]

    def declarations(self, table: str) -> str:
        lines = [f"local {name} = {table}[{at}]\n" for at, name in enumerate(self.singles, 1)]
        for name, optional, fields in self.lists:
            lines.append(
                f"local {name} = take_list({', '.join([table, *map(repr, fields)])}){'[1]' * optional}\n"
            )
        return "".join(lines)

    def add_lists(self, given: Named, into: list[Any], lengths: list[Any]) -> None:
        for name, optional, fields in self.lists:
            items = given[name] if not optional else [given[name]] if name in given else []
            lengths.append(len(items))
            into += [item[field] for item in items for field in fields] if fields else items


class Script:
    def __init__(self, name: str, /, *, flags: str | None = None, **constants: int | str) -> None:
        """Constants become locals too. `flags` replaces those in the script's first line."""
        first_line, _, body = _read(name).partition("\n")
        keys, arguments = self._keys, self._arguments = _Parameters("keys", body), _Parameters("args", body)
        constants |= {"SINGLE_KEYS": len(keys.singles), "SINGLE_ARGUMENTS": len(arguments.singles)}
        self._source = "".join(
            [
                f"{first_line}\n" if flags is None else f"#!lua flags={flags}\n",
                *(f"local {constant} = {value!r}\n" for constant, value in constants.items()),
                _read("shared/lists") if keys.lists or arguments.lists else "",
                keys.declarations("KEYS") + arguments.declarations("ARGV") + body,
            ]
        ).encode()
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    def __call__(self, redis: Redis, keys: Named, /, **arguments: Any) -> Any:
        """It takes from `keys` only those that it names. None and False reach it as '', and True as '1'."""
        if arguments.keys() != self._arguments.names:
            raise TypeError(f"The script lacks or does not take {arguments.keys() ^ self._arguments.names}.")
        names = [keys[name] for name in self._keys.singles]
        values = [arguments[name] for name in self._arguments.singles]
        self._keys.add_lists(keys, names, values)
        self._arguments.add_lists(arguments, values, values)
        values = [b"" if it is None or it is False else 1 if it is True else it for it in values]
        try:
            return redis.evalsha(self._sha, len(names), *names, *values)
        except NoScriptError:  # the cache is empty after a restart or a failover
            return redis.eval(self._source, len(names), *names, *values)


def _read(name: str) -> str:
    source = files("scorpion.store").joinpath(f"lua/{name}.lua").read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda line: _read(f"shared/{line[1]}"), source)
