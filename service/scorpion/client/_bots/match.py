"""Playing many deals, several at a time, and leaving no game open."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorpion.client import Client, Game, GameOver, Rules, ScorpionError, Strategy

_GRACE_SECONDS = 5


class Outcome(NamedTuple):
    won: bool
    score: int
    resigned: bool
    assisted: bool


class Match:
    """Every strategy plays each deal. `rounds` gains the outcomes of a deal once all have finished it."""

    def __init__(
        self, client: Client, strategies: Sequence[Strategy], rules: Rules, max_actions: int
    ) -> None:
        self.rounds: list[list[Outcome]] = []
        self.failure: BaseException | None = None
        self.left_open: list[str] = []
        self._client, self._strategies, self._rules, self._max_actions = (
            client,
            strategies,
            rules,
            max_actions,
        )
        self._open: set[str] = set()
        self._stopping = False
        self._abandoned = False
        self._working = 0
        self._changed = threading.Condition()

    def run(self, deals: Iterator[int | str], jobs: int, on_round: Callable[[], object]) -> None:
        """The first failure or an interrupt stops it. Games in play then get a moment to end."""
        try:
            with self._changed:
                for _ in range(jobs):
                    # A daemon, so that a strategy that hangs cannot keep the process alive.
                    threading.Thread(target=self._work, args=(deals, on_round), daemon=True).start()
                    self._working += 1
                self._changed.wait_for(lambda: not self._working or self._stopping)
        finally:
            self._wind_down()

    def _wind_down(self) -> None:
        with suppress(KeyboardInterrupt), self._changed:  # another interrupt skips the wait
            self._stopping = True
            self._changed.wait_for(lambda: not self._working, _GRACE_SECONDS)
        with self._changed:
            self._abandoned = True
            self.left_open = sorted(self._open)
        with suppress(ScorpionError):  # if the service is gone, one try is enough
            while self.left_open:
                with suppress(GameOver):
                    self._client.resign(self.left_open[-1])
                self.left_open.pop()

    def _work(self, deals: Iterator[int | str], on_round: Callable[[], object]) -> None:
        try:
            while (deal := self._next(deals)) is not None:
                outcomes = [self._play(deal, strategy) for strategy in self._strategies]
                with self._changed:
                    if not self._abandoned:
                        self.rounds.append(outcomes)
                        on_round()
        except BaseException as error:
            with self._changed:
                if not self._abandoned:
                    self.failure = self.failure or error
                self._stopping = True
        finally:
            with self._changed:
                self._working -= 1
                self._changed.notify_all()

    def _next(self, deals: Iterator[int | str]) -> int | str | None:
        with self._changed:
            return None if self._stopping else next(deals, None)

    def _play(self, deal: int | str, strategy: Strategy) -> Outcome:
        variant, reserve, runs = self._rules.variant, self._rules.reserve, self._rules.completed_runs
        game = self._client.start_game(
            variant=variant, reserve=reserve, completed_runs=runs, deal=deal, on_stuck="end"
        )
        if game.ranked:
            with self._changed:
                self._open.add(game.id)
        try:
            game = self._client.play(game, strategy, max_actions=self._max_actions)
        except Exception as error:
            error.add_note(f"It happened in game {game.id}, on deal {deal}.")
            raise
        with self._changed:
            self._open.discard(game.id)
        if not game.ranked:  # thousands of them would sit in the store for weeks
            self._client.delete_game(game)
        return _outcome_of(game)


def _outcome_of(game: Game) -> Outcome:
    assists = game.assists.undos + game.assists.hints + game.assists.restarts
    return Outcome(game.won, game.score, game.end_reason == "resigned", assists > 0)
