"""The rules and the solver with no server, for bots that look ahead. Only names in `__all__` are public."""

from scorpion.client import Action
from scorpion.sim._deals import winnable_deals
from scorpion.sim._errors import IllegalAction, InvalidPosition, UnknownCard
from scorpion.sim._position import Hint, Position, Solution

__all__ = [
    "Action",
    "Hint",
    "IllegalAction",
    "InvalidPosition",
    "Position",
    "Solution",
    "UnknownCard",
    "winnable_deals",
]
