"""Playing a game with a strategy, whoever referees it."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from scorpion.client._errors import GameOver
from scorpion.client._games import Action, Game

Strategy: TypeAlias = Callable[[Game], Action | Sequence[Action] | None]

MAX_ACTIONS = 500


class Referee(Protocol):
    def act(self, game: Game, *actions: Action) -> Game: ...

    def resign(self, game: Game) -> Game: ...


def play_to_end(referee: Referee, game: Game, strategy: Strategy, max_actions: int = MAX_ACTIONS) -> Game:
    """As `Client.play`, but an exception leaves the game as it stands. A Client is a referee."""
    last_version = game.version + max_actions
    while game.status == "playing" and game.version < last_version:
        choice = strategy(game)
        actions = () if choice is None else (choice,) if isinstance(choice, Action) else choice
        if not isinstance(actions, list | tuple) or not all(isinstance(it, Action) for it in actions):
            raise TypeError(
                f"A strategy returns an Action, a list of them, or None to resign; not {choice!r}."
            )
        if not (actions := actions[: last_version - game.version]):
            break
        try:
            game = referee.act(game, *actions)
        except GameOver as error:
            # The game ends part of the way through the batch, as it would have one action at a time.
            if not (played := error.problem.get("index")):
                raise
            game = referee.act(game, *actions[:played])
    return game if game.over else referee.resign(game)
