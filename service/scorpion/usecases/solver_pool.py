"""Searches run on a few real threads, so that a worker goes on answering meanwhile."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cached_property, partial
from typing import ParamSpec, TypeVar

from scorpion.refusals import Refusal

P = ParamSpec("P")
T = TypeVar("T")


class _Line:
    """`width` go at once, in order of arrival. gevent's semaphores let whoever just left back in."""

    def __init__(self, width: int, queue: int) -> None:
        self._width, self._places = width, threading.BoundedSemaphore(width + queue)
        self._lock = threading.Lock()
        self._arrived: list[threading.Event] = []

    @contextmanager
    def place(self) -> Iterator[None]:
        """A request holds one from its first turn to its last."""
        if not self._places.acquire(blocking=False):
            raise Refusal("unavailable", "The solver is busy. Try again in a moment.")
        try:
            yield
        finally:
            self._places.release()

    @contextmanager
    def turn(self) -> Iterator[None]:
        called = threading.Event()
        self._change(self._arrived.append, called)
        try:
            called.wait()
            yield
        finally:
            self._change(self._arrived.remove, called)

    def _change(self, change: Callable[[threading.Event], None], called: threading.Event) -> None:
        with self._lock:
            change(called)
            for first in self._arrived[: self._width]:
                first.set()


class SolverPool:
    """Long work has a line of its own and leaves a thread free, so that no hint or deal waits behind it."""

    def __init__(
        self, new_executor: Callable[[int], Executor], threads: int, queue: int, abandoned: Callable[[], bool]
    ) -> None:
        """`abandoned` says whether the caller of the current request has hung up."""
        self._new_executor, self._abandoned = partial(new_executor, threads), abandoned
        self._all, self._long = _Line(threads, queue), _Line(max(threads - 1, 1), queue)

    @cached_property
    def _executor(self) -> Executor:
        return self._new_executor()  # on first use, since threads do not survive gunicorn's fork

    def run(self, search: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For what a game in play waits for."""
        with self._all.place():
            return self._in_turn(partial(search, *args, **kwargs))

    def run_long(self, searches: Iterable[Callable[[], T]]) -> list[T]:
        """Each takes a turn of its own."""
        found = []
        with self._long.place():
            for search in searches:
                with self._long.turn():
                    if self._abandoned():
                        raise Refusal("bad_request", "The caller closed the connection before the answer.")
                    found.append(self._in_turn(search))
        return found

    def _in_turn(self, search: Callable[[], T]) -> T:
        with self._all.turn():
            return self._executor.submit(search).result()
