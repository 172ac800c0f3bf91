"""How a game ended."""

from typing import NamedTuple

from scorpion.client import Game


class Outcome(NamedTuple):
    game: str | None  # its id, if the service keeps it
    end_reason: str
    score: int
    moves: int
    assisted: bool
    won: bool

    @classmethod
    def of(cls, game: Game, *, kept: bool) -> "Outcome":
        assert game.end_reason is not None
        assisted = game.assists.undos + game.assists.hints + game.assists.restarts > 0
        return cls(game.id if kept else None, game.end_reason, game.score, game.moves, assisted, game.won)
