"""The built-in strategies, and finding a user's own."""

import importlib
import os
import random
import sys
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


def find_strategy(name: str, hints: Strategy) -> Strategy:
    """A built-in's name, `module:function` or `path/file.py:function`."""
    built_in: dict[str, Strategy] = {"random": at_random, "greedy": greedy, "hints": hints}
    if name in built_in:
        return built_in[name]
    place, _, function = name.rpartition(":")
    if not place or not function or (place.startswith(".") and not place.endswith(".py")):
        raise UnknownStrategy(f"A strategy is {', '.join(built_in)} or module:function; not {name!r}.")
    found: Strategy | None = getattr(_module(place), function, None)
    if not callable(found):
        raise UnknownStrategy(f"{place} has no function {function!r}.")
    return found


def _module(place: str) -> object:
    path = Path(place).absolute()
    is_file = place.endswith(".py")
    if is_file and not path.is_file():
        raise UnknownStrategy(f"There is no file {place}.")
    folder, name = (str(path.parent), path.stem) if is_file else (os.getcwd(), place)
    sys.path.insert(0, folder)
    try:
        module = importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # something that the module itself imports
        raise UnknownStrategy(
            f"There is no module {place!r} in this folder or among those installed."
        ) from None
    if is_file and not path.samefile(getattr(module, "__file__", None) or folder):
        raise UnknownStrategy(f"Another module is already called {name!r}: rename {place}.")
    return module
