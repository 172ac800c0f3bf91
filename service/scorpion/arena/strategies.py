"""The built-in strategies, and finding a user's own."""

import importlib.util
import os
import random
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from scorpion.arena.clashes import Clashes, UnknownStrategy
from scorpion.arena.outcome_file import UnusableFile
from scorpion.client import Action, Game, ScorpionError, Strategy


class StrategyFailed(Exception):
    """Its message is the traceback."""


def plain_failure(error: BaseException) -> Exception:
    """Any error but the run's own is put down to the strategy."""
    if isinstance(error, ScorpionError | UnusableFile | StrategyFailed | UnknownStrategy):
        return error
    return StrategyFailed("".join(traceback.format_exception(error)))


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
    homes = {place: Path(place).parent if place.endswith(".py") else Path() for place in places.values()}
    # Resolved now, since a strategy may change the directory.
    folders = {place: os.path.realpath(home) for place, home in homes.items()}
    clashes, stems = Clashes(set(folders.values())), [Path(place).stem for place in folders]
    modules: dict[str, object] = {}
    for place, folder in folders.items():
        sys.path.insert(0, folder)
        if place.endswith(".py") and stems.count(stem := Path(place).stem) > 1:  # as v1/bot.py and v2/bot.py
            clashes.exempt.add(alias := f"{stem}_{len(modules)}")
            modules[place] = _module_as(alias, Path(folder, f"{stem}.py"))
        else:
            modules[place] = _module(place, folder)
        if len(folders) > 1:
            clashes.check()
    for name, place in places.items():
        if not callable(strategy := getattr(modules[place], function := name.rpartition(":")[2], None)):
            raise UnknownStrategy(f"{place} has no function {function!r}.")
        found[name] = clashes.checking(strategy) if len(folders) > 1 else strategy
    return found


def _place_of(name: str) -> str:
    place, _, function = name.rpartition(":")
    if not place or not function or (place.startswith(".") and not place.endswith(".py")):
        raise UnknownStrategy(f"A strategy is random, greedy, hints or module:function; not {name!r}.")
    if place.endswith(".py") and not Path(place).is_file():
        raise UnknownStrategy(f"There is no file {place}.")
    return place


def _module_as(name: str, file: Path) -> object:
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _module(place: str, folder: str) -> object:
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
    if is_file and not Path(folder, f"{name}.py").samefile(getattr(module, "__file__", None) or os.curdir):
        raise UnknownStrategy(f"Another module is already called {name!r}: rename {place}.")
    return module
