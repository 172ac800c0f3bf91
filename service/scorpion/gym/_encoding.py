"""A player's view as arrays, and actions as numbers. Trained agents depend on every number here."""

from itertools import compress
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from scorpion.rules.cards import DECK, INDEX, SUITS
from scorpion.rules.table import Table
from scorpion.rules.typed import read_card
from scorpion.rules.variants import Variant
from scorpion.rules.view import UNSEEN, cleared_among
from scorpion.sim import Action

Observation: TypeAlias = dict[str, NDArray[np.int8]]

# 0 is no card, and 1 to 52 are the cards in the order of DECK.
FACE_DOWN = len(DECK) + 1
TOP_SCORE = 52
_LARGEST_RESERVE = 3
_CARDS = dict(enumerate((*DECK, UNSEEN), 1))
_LAST_ACTIONS = ("deal", "resign")  # conceding keeps a stuck table's mask from being empty


def observation_space(variant: Variant) -> spaces.Space[Any]:
    return spaces.Dict(
        columns=spaces.Box(0, FACE_DOWN, (variant.columns, len(DECK)), np.int8),
        reserve=spaces.Box(0, FACE_DOWN, (_LARGEST_RESERVE,), np.int8),
        completed=spaces.MultiBinary(len(SUITS)),
    )


def of_game(observations: Observation, game: int) -> Observation:
    return {name: rows[game] for name, rows in observations.items()}


def table_of(observation: Observation) -> Table:
    """What one game's observation shows."""
    *columns, reserve = (
        tuple(_CARDS[code] for code in row.tolist() if code)
        for row in (*observation["columns"], observation["reserve"])
    )
    cleared = cleared_among(compress(SUITS, observation["completed"]), columns)
    return Table(tuple(columns), tuple(column.count(UNSEEN) for column in columns), reserve, cleared)


def number_of(action: Action, variant: Variant) -> int:
    if not isinstance(action, Action):
        raise TypeError(f"Expected an Action, such as one of a position's `legal_actions`; not {action!r}.")
    if action.type in _LAST_ACTIONS:
        return len(DECK) * variant.columns + _LAST_ACTIONS.index(action.type)
    if action.type != "move":
        raise ValueError(f"The environment takes a move, the deal or a resignation, not {action.type!r}.")
    if action.to is None or action.to not in range(variant.columns):
        raise ValueError(f"A move needs `to`, a column from 0 to {variant.columns - 1}; not {action.to!r}.")
    return INDEX[read_card(action.card)] * variant.columns + int(action.to)


def action_of(number: int, variant: Variant) -> Action:
    card, to = divmod(number, variant.columns)
    return Action("move", DECK[card], to) if card < len(DECK) else Action(_LAST_ACTIONS[to])


def check_action(space: Any, action: object) -> None:
    if not space.contains(action):
        raise ValueError(f"An action is a whole number from 0 to {space.n - 1}, not {action!r}.")
