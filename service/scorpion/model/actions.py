"""What can happen to a game, beside the moves and the deal of the rules."""

from dataclasses import dataclass
from typing import TypeAlias

from scorpion.rules.play import Play


@dataclass(frozen=True)
class Undo:
    steps: int = 1


@dataclass(frozen=True)
class Redo:
    steps: int = 1


@dataclass(frozen=True)
class Restart:
    pass


@dataclass(frozen=True)
class Resign:
    pass


@dataclass(frozen=True)
class Expire:
    """Taken by the server, when a ranked game's time is up."""


Action: TypeAlias = Play | Undo | Redo | Restart | Resign | Expire
