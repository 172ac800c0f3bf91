"""The built-in strategies, and finding a user's own."""

import importlib
import os
import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from scorpion.client import Action, Game, Strategy


class UnknownStrategy(Exception):
    pass


class StrategyFailed(Exception):
    """Its message is the traceback."""


def at_random(game: Game) -> Action:
    """Seeded by the table, so that a numbered deal plays out the same every time."""
    return random.Random(repr([column.cards for column in game.columns])).choice(game.useful_actions)


def greedy(game: Game) -> Action:
    """Turn a card up if a move can; deal only when no move is left."""

    def turns_a_card_up(action: Action) -> bool:
        if action.source is None:
            return False
        column = game.columns[action.source]
        return column.hidden > 0 and column.cards[0] == action.card

    return max(game.useful_actions, key=turns_a_card_up)


def find_strategies(names: Sequence[str], hints: Strategy) -> dict[str, Strategy]:
    """Each is a built-in's name, `module:function` or `path/file.py:function`."""
    found: dict[str, Strategy] = {"random": at_random, "greedy": greedy, "hints": hints}
    places = {name: _place_of(name) for name in names if name not in found}
    imports = _OwnImports(list(map(_folder_of, places.values())))
    for name, place in places.items():
        with imports.loading_from(_folder_of(place)):
            module, function = _module(place), name.rpartition(":")[2]
        if not callable(strategy := getattr(module, function, None)):
            raise UnknownStrategy(f"{place} has no function {function!r}.")
        found[name] = strategy
    return found


def _place_of(name: str) -> str:
    place, _, function = name.rpartition(":")
    if not place or not function or (place.startswith(".") and not place.endswith(".py")):
        raise UnknownStrategy(f"A strategy is random, greedy, hints or module:function; not {name!r}.")
    if place.endswith(".py") and not Path(place).is_file():
        raise UnknownStrategy(f"There is no file {place}.")
    return place


def _folder_of(place: str) -> str:
    return os.path.realpath(Path(place).parent if place.endswith(".py") else os.curdir)


def _module(place: str) -> object:
    is_file = place.endswith(".py")
    name = Path(place).stem if is_file else place
    try:
        module = importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # something that the module itself imports
        raise UnknownStrategy(
            f"There is no module {place!r} in this folder or among those installed."
        ) from None
    if is_file and not Path(place).samefile(getattr(module, "__file__", None) or os.curdir):
        raise UnknownStrategy(f"Another module is already called {name!r}: rename {place}.")
    return module


class _OwnImports:
    """Gives each strategy its own folder's modules. Python would give all of them the first of a name."""

    def __init__(self, folders: Sequence[str]) -> None:
        self._folders = list(dict.fromkeys(folders))
        self._loading: str | None = None
        self._given: set[str] = set()
        if len(self._folders) > 1:
            sys.meta_path.insert(0, self)

    @contextmanager
    def loading_from(self, folder: str) -> Iterator[None]:
        sys.path.insert(0, folder)
        self._loading = folder
        try:
            yield
        finally:
            self._loading = None
            for name in [name for name in sys.modules if name.partition(".")[0] in self._given]:
                del sys.modules[name]  # its strategy keeps it, and the next imports afresh

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        specs = {
            it: spec for it in self._folders if path is None and (spec := PathFinder.find_spec(name, [it]))
        }
        if len(specs) < 2:
            return None
        if self._loading not in specs:
            raise UnknownStrategy(
                f"There is a module {name!r} in {' and in '.join(specs)}, and nothing shows which is meant. "
                "Import it at the top of each strategy's file, or give each a name of its own."
            )
        spec = specs[self._loading]
        if spec.submodule_search_locations:  # a package with no __init__.py would take in the other folders
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        self._given.add(name)
        return spec
