"""Giving each strategy its own modules. Python would give all of them the first module of a name."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import PathFinder
from types import ModuleType


class UnknownStrategy(Exception):
    pass


class OwnImports:
    def __init__(self) -> None:
        self._usual_path, self._already_there = list(sys.path), set(sys.modules)
        self._paths: list[list[str]] = []  # sys.path as each strategy left it
        self._origins: dict[str, str] = {}  # of the top-level modules that the strategies imported
        self._set_aside: dict[str, ModuleType] = {}

    @contextmanager
    def loading_from(self, folder: str) -> Iterator[None]:
        """Imports find what they would if this strategy were the only one."""
        sys.path[:] = [folder, *self._usual_path]
        self._put_aside({name for name, origin in self._origins.items() if _origin(name, sys.path) != origin})
        yield
        self._paths.append(list(sys.path))
        new = (name for name in sys.modules.keys() - self._already_there if "." not in name)
        self._origins |= {name: origin for name in new if (origin := _origin(name, sys.path))}

    def finish(self) -> None:
        """From now on, a name that means different modules to different strategies cannot be imported."""
        if len(self._paths) < 2:
            return
        sys.path[:] = dict.fromkeys(entry for path in self._paths for entry in path)
        sys.modules.update(self._set_aside | sys.modules)
        self._put_aside({name for name in self._origins if len(self._meanings(name)) > 1})
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if path is None and len(meanings := self._meanings(name)) > 1:
            raise UnknownStrategy(
                f"The module {name!r} is imported during play, and could be {' or '.join(meanings)}. "
                "Import it only at the top of a file, or give each a name of its own."
            )

    def _meanings(self, name: str) -> list[str]:
        return sorted({origin for path in self._paths if (origin := _origin(name, path))})

    def _put_aside(self, names: set[str]) -> None:
        """A strategy keeps what it has imported."""
        for name in [name for name in sys.modules if name.partition(".")[0] in names]:
            self._set_aside[name] = sys.modules.pop(name)


def _origin(name: str, path: list[str]) -> str | None:
    """The module's file or, for a package with no __init__.py, its first folder."""
    if (spec := PathFinder.find_spec(name, path)) is None:
        return None
    return spec.origin or next(iter(spec.submodule_search_locations or ()), None)
