"""Strategies share one process, so a name that means a different module to each must be refused."""

import os
import sys
from collections.abc import Collection
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from scorpion.client import Game, Strategy


class UnknownStrategy(Exception):
    pass


class Clashes:
    def __init__(self, folders: Collection[str]) -> None:
        self._folders, self._usual_path, self._checked = folders, list(sys.path), (0, set[str]())
        self.exempt = set(sys.modules)

    def check(self) -> None:
        state = len(sys.modules), set(sys.path)
        for name in set(sys.modules) - self.exempt if state != self._checked else ():
            if "." not in name and len(meanings := self._meanings(name)) > 1:
                raise UnknownStrategy(
                    f"The module {name!r} could be {' or '.join(meanings)}. Give each a name of its own."
                )
        self._checked = state

    def checking(self, strategy: Strategy) -> Strategy:
        """A strategy may import during play too."""

        def choose(game: Game) -> Any:
            choice = strategy(game)
            self.check()
            return choice

        return choose

    def _meanings(self, name: str) -> list[str]:
        added = set(sys.path) - set(self._usual_path) | set(self._folders)
        # A strategy may have put a folder on the path only for a moment, and its rival the same of its own.
        home = Path(getattr(sys.modules.get(name), "__file__", None) or os.sep).resolve().parent
        within = [home.relative_to(folder) for folder in self._folders if home.is_relative_to(folder)]
        added |= {str(folder / place) for folder in self._folders for place in within}
        specs = filter(None, (PathFinder.find_spec(name, [entry, *self._usual_path]) for entry in added))
        files = (spec.origin or next(iter(spec.submodule_search_locations or ())) for spec in specs)
        return sorted(set(map(os.path.realpath, files)))
