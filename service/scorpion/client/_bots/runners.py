"""Playing a match's games on a service."""

import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from scorpion.client import Action, Client, Game, GameOver, Rules, ScorpionError, Strategy
from scorpion.client._bots.outcomes import Outcome
from scorpion.client._playing import actions_of, play_to_end

_PAUSES_TO_OPEN_A_LINK = 5


def kind_and_level(deal: str) -> tuple[str, str | None]:
    """A level stands for the winnable deals of that level."""
    return (deal, None) if deal.isdecimal() or deal in ("random", "winnable") else ("winnable", deal)


class Watching(NamedTuple):
    announce: Callable[[str, str, Game], None]  # given the deal, the strategy and the new game
    pace: float  # seconds between actions


class ServiceRunner:
    """A deal is a number, `random`, `winnable` or a level. No game that the service keeps is left open."""

    def __init__(
        self,
        client: Client,
        strategies: Mapping[str, Strategy],
        rules: Rules,
        max_actions: int,
        watching: Watching | None = None,
    ) -> None:
        self.left_open: list[str] = []
        self._client, self._strategies, self._rules = client, strategies, rules
        self._max_actions, self._watching = max_actions, watching
        self._open: set[str] = set()
        self._lock = threading.Lock()

    def play(self, deal: str, strategy: str) -> Outcome:
        game, choose = self._start(deal), self._strategies[strategy]
        kept = game.ranked or self._watching is not None
        if kept:
            with self._lock:
                self._open.add(game.id)
        if self._watching:
            self._watching.announce(deal, strategy, game)
            time.sleep(_PAUSES_TO_OPEN_A_LINK * self._watching.pace)
            choose = _paced(choose, self._watching.pace)
        try:
            game = self._client.play(game, choose, max_actions=self._max_actions)
        except Exception as error:
            error.add_note(f"It happened in game {game.id}, on deal {deal}.")
            raise
        with self._lock:
            self._open.discard(game.id)
        if not kept:  # thousands of them would sit in the store for weeks
            self._client.delete_game(game)
        return Outcome.of(game, kept=kept)

    def stop(self) -> None:
        with self._lock:
            self.left_open = sorted(self._open)
        with suppress(ScorpionError):  # if the service is gone, one try is enough
            while self.left_open:
                with suppress(GameOver):
                    self._client.resign(self.left_open[-1])
                self.left_open.pop()

    def _start(self, deal: str) -> Game:
        kind, level = kind_and_level(deal)
        return self._client.start_game(
            variant=self._rules.variant,
            reserve=self._rules.reserve,
            completed_runs=self._rules.completed_runs,
            deal=kind,
            difficulty=level,
            on_stuck="end",
        )


class TournamentRunner:
    """A deal is a tournament's id, a slash and a round. A round is resumed if it has been started."""

    def __init__(self, client: Client, strategies: Mapping[str, Strategy], max_actions: int) -> None:
        self._client, self._strategies, self._max_actions = client, strategies, max_actions

    def play(self, deal: str, strategy: str) -> Outcome:
        tournament, _, number = deal.rpartition("/")
        game = self._client.start_round(tournament, int(number), on_stuck="end")
        try:
            game = play_to_end(
                self._client, game, self._strategies[strategy], self._max_actions - game.version
            )
        except Exception as error:
            error.add_note(f"It happened in round {number}. Run this again to go on from there.")
            raise
        return Outcome.of(game, kept=True)

    def stop(self) -> None:
        """A round can be played only once, so it is left open for the next run."""


def _paced(strategy: Strategy, pace: float) -> Strategy:
    """For one game. It takes a batch apart, since a watcher would see only its end."""
    waiting: deque[Action] = deque()

    def choose(game: Game) -> Action | None:
        began = time.monotonic()
        if not waiting:
            waiting.extend(actions_of(strategy, game))
        time.sleep(max(0, began + pace - time.monotonic()))
        return waiting.popleft() if waiting else None

    return choose
