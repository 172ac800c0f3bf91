"""Playing many deals, several at a time."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from scorpion.arena.outcome_file import OutcomeFile
from scorpion.arena.outcomes import Outcome

_GRACE_SECONDS = 5


class Runner(Protocol):
    """Plays whole games, for several threads at once."""

    def play(self, deal: str, strategy: str) -> Outcome: ...

    def stop(self) -> None:
        """Give up the games that are still in play."""


class Match:
    """Every strategy plays each deal. `outcomes` gains those of a deal once all have finished it."""

    def __init__(self, runner: Runner, strategies: Sequence[str], file: OutcomeFile | None) -> None:
        self.outcomes: list[list[Outcome]] = []
        self.failure: BaseException | None = None
        self._runner, self._strategies, self._file = runner, strategies, file
        self._stopping = False
        self._abandoned = False
        self._working = 0
        self._changed = threading.Condition()
        self._dealing = threading.Lock()  # of its own, since finding a winnable deal takes time

    def run(self, deals: Iterator[str], jobs: int, on_deal: Callable[[], object]) -> None:
        """The first failure or an interrupt stops it. Games in play then get a moment to end."""
        try:
            with self._changed:
                for _ in range(jobs):
                    # A daemon, so that a strategy that hangs cannot keep the process alive.
                    threading.Thread(target=self._work, args=(deals, on_deal), daemon=True).start()
                    self._working += 1
                # In short waits, since on Windows no interrupt ends one.
                while not self._changed.wait_for(lambda: not self._working or self._stopping, 0.5):
                    pass
        finally:
            self._wind_down()

    def run_here(self, deals: Iterator[str], on_deal: Callable[[], object]) -> None:
        """One deal at a time on the caller's thread, as a strategy that uses signals needs."""

        def interrupt(*_: object) -> None:
            self._stopping = self._abandoned = True  # even if the strategy swallows the exception
            raise KeyboardInterrupt

        for number in signal.Signals:
            if signal.getsignal(number) is signal.default_int_handler:
                signal.signal(number, interrupt)
        self._working += 1
        self._work(deals, on_deal)
        if self._abandoned:
            raise KeyboardInterrupt

    def _wind_down(self) -> None:
        with suppress(KeyboardInterrupt), self._changed:  # another interrupt skips the wait
            self._stopping = True
            self._changed.wait_for(lambda: not self._working, _GRACE_SECONDS)
        with self._changed:
            self._abandoned = True
        self._runner.stop()

    def _work(self, deals: Iterator[str], on_deal: Callable[[], object]) -> None:
        try:
            while (deal := self._next(deals)) is not None:
                outcomes = [self._play(deal, strategy) for strategy in self._strategies]
                with self._changed:
                    if not self._abandoned:
                        self.outcomes.append(outcomes)
                        on_deal()
        except BaseException as error:
            with self._changed:
                if not self._abandoned:
                    self.failure = self.failure or error
                self._stopping = True
        finally:
            with self._changed:
                self._working -= 1
                self._changed.notify_all()

    def _next(self, deals: Iterator[str]) -> str | None:
        with self._dealing:
            return None if self._stopping else next(deals, None)

    def _play(self, deal: str, strategy: str) -> Outcome:
        if self._file is None:
            return self._runner.play(deal, strategy)
        if (outcome := self._file.take(deal, strategy)) is None:
            outcome = self._runner.play(deal, strategy)
            if not self._abandoned:
                self._file.add(deal, strategy, outcome)
        return outcome
