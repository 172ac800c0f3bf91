"""Playing a match's games with no server, in this process or in one for each core."""

import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from scorpion.arena.outcomes import Outcome
from scorpion.arena.plan import Plan
from scorpion.arena.referee import OfflineReferee
from scorpion.arena.strategies import StrategyFailed, find_strategies, plain_failure
from scorpion.client import play_to_end


class OfflineRunner:
    """Plays numbered deals, one at a time."""

    def __init__(self, plan: Plan) -> None:
        self._referee, self._plan = OfflineReferee(), plan
        self._strategies = find_strategies(plan.strategies, self._referee.hinted_action)

    def play(self, deal: str, strategy: str) -> Outcome:
        game = self._referee.start(self._plan.rules, int(deal))
        try:
            game = play_to_end(self._referee, game, self._strategies[strategy], self._plan.max_actions)
        except Exception as error:
            error.add_note(f"It happened on deal {deal}.")
            raise
        return Outcome.of(game, kept=False)

    def stop(self) -> None:
        """An offline game leaves nothing behind."""


class ParallelRunner:
    """An OfflineRunner in each of several processes.

    concurrent.futures would not do: it cannot stop a strategy that hangs, or name the deal that killed one.
    """

    def __init__(self, plan: Plan) -> None:
        # Forking saves each process the imports. It is safe while no thread runs and no strategy is loaded.
        may_fork = sys.platform == "linux" and hasattr(os, "fork")
        context: Any = multiprocessing.get_context("fork" if may_fork else "spawn")
        self._processes: dict[Connection, BaseProcess] = {}
        self._idle: queue.SimpleQueue[Connection] = queue.SimpleQueue()
        try:
            for _ in range(plan.jobs):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs, plan))
                process.start()
                self._processes[ours] = process
                theirs.close()
            for connection in self._processes:
                self._receive(connection, "while loading the strategies")
        except BaseException:
            self.stop()
            raise

    def play(self, deal: str, strategy: str) -> Outcome:
        outcome: Outcome = self._call(None, (deal, strategy), f"on deal {deal}")
        return outcome

    def map(self, function: Callable[[range], list[int]], parts: list[range]) -> Iterator[list[int]]:
        with ThreadPoolExecutor(len(self._processes)) as pool:
            return pool.map(lambda part: self._call(function, (part,), "while choosing deals"), parts)

    def stop(self) -> None:
        for process in self._processes.values():
            process.kill()
            process.join()

    def _call(self, function: Callable[..., object] | None, arguments: tuple[object, ...], when: str) -> Any:
        connection = self._idle.get()
        with suppress(OSError):  # reading then finds that the process is gone
            connection.send((function, arguments))
        return self._receive(connection, when)

    def _receive(self, connection: Connection, when: str) -> Any:
        try:
            answer = connection.recv()
        except (EOFError, OSError):
            process = self._processes[connection]
            process.join(1)
            answer = StrategyFailed(f"A strategy's process ended with status {process.exitcode} {when}.\n")
        finally:
            self._idle.put(connection)
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve(connection: Connection, plan: Plan) -> None:
    """Answer once when ready, then once for each request. A request with no function is a game to play."""
    for ending in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(ending, lambda *_: None)  # the parent lets the game end, and then stops this process
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    runner = _attempt(OfflineRunner, plan)
    connection.send(runner if isinstance(runner, Exception) else None)
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = connection.recv()
            connection.send(_attempt(function or runner.play, *arguments))


def _attempt(function: Callable[..., object], *arguments: object) -> Any:
    """The result, or an error that can be pickled, as a strategy's own may not be."""
    try:
        return function(*arguments)
    except BaseException as error:
        return plain_failure(error)
    finally:
        sys.stdout.flush()  # what the strategy printed


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
