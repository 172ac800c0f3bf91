"""Playing a match's games on a service."""

import queue
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import click

from scorpion.arena.outcomes import Outcome
from scorpion.arena.plan import Plan
from scorpion.arena.strategies import find_strategies
from scorpion.client import Client, Game, GameOver, ScorpionError, StaleVersion, Strategy, play_to_end

_PAUSES_TO_OPEN_A_LINK = 5
_SECONDS_BETWEEN_LOOKS = 1


class ServiceRunner:
    """A deal is a number, `random`, `winnable` or a level. No game that the service keeps is left open."""

    def __init__(self, plan: Plan, client: Client, url: str) -> None:
        self.left_open: list[str] = []
        self._plan, self._client, self._strategies = plan, client, _strategies(plan, client)
        address = urlsplit(url.strip())
        self._page = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path.rstrip('/')}/"
        self._open: set[str] = set()
        self._lock = threading.Lock()

    def play(self, deal: str, strategy: str) -> Outcome:
        plan, choose = self._plan, self._strategies[strategy]
        cards = {"deal": deal} if deal.isdecimal() else plan.ranked_deal
        game = self._client.start_game(**plan.rule_names, **cards, on_stuck="end")
        kept = game.ranked or plan.pace is not None
        if kept:
            with self._lock:
                self._open.add(game.id)
        if plan.pace is not None:
            click.echo(f"{strategy}, deal {deal}: {self._page}#watch={game.id}")
            time.sleep(_PAUSES_TO_OPEN_A_LINK * plan.pace)
            choose = _paced(choose, plan.pace)
        try:
            game = self._client.play(game, choose, max_actions=plan.max_actions)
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


class TournamentRunner:
    """A deal is a tournament's id, a slash and a round. A round is resumed if it has been started."""

    def __init__(self, plan: Plan, client: Client) -> None:
        self._plan, self._client, self._strategies = plan, client, _strategies(plan, client)

    def play(self, deal: str, strategy: str) -> Outcome:
        tournament, _, number = deal.rpartition("/")
        started = self._client.start_round(tournament, int(number), on_stuck="end")
        try:
            game = self._play_in_time(started, self._strategies[strategy])
        except Exception as error:
            error.add_note(f"It happened in round {number}. Run this again to go on from there.")
            raise
        if game.end_reason == "expired":
            closed = started.expires_at == self._client.tournament(tournament).ends_at
            cause = "the tournament's end" if closed else "its time limit"
            click.echo(f"Round {number} was lost to {cause}, after {game.moves:,} moves.", err=True)
        return Outcome.of(game, kept=True)

    def _play_in_time(self, game: Game, strategy: Strategy) -> Game:
        """A strategy that is still thinking when its time is up is left behind, and holds up no round."""
        ended: queue.SimpleQueue[Game | BaseException] = queue.SimpleQueue()

        def play() -> None:
            try:
                ended.put(play_to_end(self._client, game, strategy, self._plan.max_actions - game.version))
            except BaseException as error:
                ended.put(error)

        threading.Thread(target=play, daemon=True).start()
        while True:
            try:
                end = ended.get(timeout=_SECONDS_BETWEEN_LOOKS)
            except queue.Empty:
                end = None
            if isinstance(end, Game):
                return end
            # Only the service's clock counts. An expiry raises the version, so a late move may be stale.
            if isinstance(end, GameOver | StaleVersion | None) and (now := self._client.game(game.id)).over:
                return now
            if end is not None:
                raise end

    def stop(self) -> None:
        """A round can be played only once, so it is left open for the next run."""


def _strategies(plan: Plan, client: Client) -> dict[str, Strategy]:
    return find_strategies(plan.strategies, lambda game: client.hint(game).action)


def _paced(strategy: Strategy, pace: float) -> Strategy:
    """For one game. It takes a batch apart, since a watcher would see only its end."""
    waiting: deque[Any] = deque()

    def choose(game: Game) -> Any:
        began = time.monotonic()
        if not waiting:
            choice = strategy(game)
            waiting.extend(choice if isinstance(choice, list | tuple) else [choice])
        time.sleep(max(0, began + pace - time.monotonic()))
        return waiting.popleft() if waiting else None

    return choose
