"""Giving each strategy its own modules. Python would give all of them the first module of a name."""

import builtins
import os
import site
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

_LIBRARIES = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())


class UnknownStrategy(Exception):
    pass


class OwnImports:
    def __init__(self, strategies: int) -> None:
        self._usual_path, self._already_there = list(sys.path), set(sys.modules)
        self._paths: list[list[str]] = []  # sys.path as each strategy left it
        self._path_in_play: Collection[str] = ()
        # By top-level module: the files that it was imported from, the latest last; and who imported it.
        self._origins: dict[str, list[str]] = {}
        self._importers: dict[str, set[str]] = defaultdict(set)
        self._set_aside: dict[str, ModuleType] = {}
        self._usual_import = builtins.__import__
        if strategies > 1:
            builtins.__import__ = self._import  # no finder is asked for a module that is already loaded

    @contextmanager
    def loading_from(self, folder: str) -> Iterator[None]:
        """Imports find what they would if this strategy were the only one."""
        sys.path[:] = [folder, *self._usual_path]
        others = {name for name, origins in self._origins.items() if _origin(name, sys.path) != origins[-1]}
        while bound := {importer for name in others for importer in self._importers[name]} - others:
            others |= bound
        self._put_aside(others)
        before = set(sys.modules)
        yield
        self._paths.append(list(sys.path))
        for name in sys.modules.keys() - before:
            self._note(name)

    def finish(self) -> None:
        """From now on, a name that means different modules to different strategies cannot be imported."""
        if len(self._paths) < 2:
            return
        sys.path[:] = self._path_in_play = dict.fromkeys(entry for path in self._paths for entry in path)
        sys.modules.update(self._set_aside | sys.modules)
        self._put_aside({name for name in self._origins if len(self._meanings(name)) > 1})
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if path is None and len(meanings := self._meanings(name)) > 1:
            raise UnknownStrategy(
                f"The module {name!r} is imported during play, and could be {' or '.join(meanings)}. "
                "Import it only at the top of a file, or give each a name of its own."
            )

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """Watches the strategies' own import statements, since a strategy can change sys.path at any time."""
        top, importer = name.partition(".")[0], globals or {}
        is_own = not (importer.get("__file__") or _LIBRARIES[0]).startswith(_LIBRARIES)
        if is_own and not level and top not in self._already_there:
            self._importers[top] |= {importer.get("__name__", top).partition(".")[0]} - self._already_there
            if top not in sys.modules:
                self._note(top)
            elif top in self._origins:
                self._check(top, self._origins[top][-1])
        return self._usual_import(name, globals, locals, fromlist, level)

    def _check(self, name: str, loaded: str) -> None:
        # During play the strategies share sys.path, so one's folder may lie behind its rival's.
        added = [entry for entry in sys.path if entry not in (self._path_in_play or sys.path)]
        for origin in (_origin(name, sys.path), _origin(name, added[::-1])):
            if origin not in (None, loaded):
                raise UnknownStrategy(
                    f"The module {name!r} could be {loaded} or {origin}. Give each a name of its own."
                )

    def _note(self, name: str) -> None:
        if "." not in name and (origin := _origin(name, sys.path)):
            self._origins.setdefault(name, []).append(origin)

    def _meanings(self, name: str) -> list[str]:
        found = {origin for path in self._paths if (origin := _origin(name, path))}
        return sorted(found.union(self._origins.get(name, ())))

    def _put_aside(self, names: set[str]) -> None:
        """A strategy keeps what it has imported."""
        for name in [name for name in sys.modules if name.partition(".")[0] in names]:
            self._set_aside[name] = sys.modules.pop(name)


def _origin(name: str, path: list[str]) -> str | None:
    """The module's file or, for a package with no __init__.py, its first folder."""
    if (spec := PathFinder.find_spec(name, path)) is None:
        return None
    found = spec.origin or next(iter(spec.submodule_search_locations or ()), None)
    return found and os.path.realpath(found)
