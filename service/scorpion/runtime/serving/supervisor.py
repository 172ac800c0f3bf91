"""`scorpion serve` itself: it starts Redis, gunicorn and the background worker, and stops them in order."""

import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO

import structlog

from scorpion.runtime.embedded.caretaker import looking_after
from scorpion.runtime.embedded.server import EmbeddedRedis, unusable_folder
from scorpion.runtime.errors import StartError, how_it_ended
from scorpion.runtime.locks import try_lock
from scorpion.runtime.logs import configure_logs
from scorpion.runtime.serving.children import Child
from scorpion.runtime.serving.listener import listen, url_of
from scorpion.runtime.serving.startup_warnings import warn_of_misspellings, warn_of_risks
from scorpion.runtime.settings import Settings, variable_for
from scorpion.store.redis.address import parse_address

_TICK_SECONDS = 0.1
_STOP_SECONDS = 35  # a little more than gunicorn gives requests in flight
_LONGEST_PAUSE_SECONDS = 30

log = structlog.get_logger()


def run_server(settings: Settings) -> None:
    """Serve until told to stop."""
    configure_logs(settings.log_level)
    warn_of_misspellings()
    for number in _stop_signals():
        signal.signal(number, lambda *_: sys.exit(0))  # while starting: undo what has been done
    with ExitStack() as stack:
        if not settings.redis_url:
            stack.enter_context(_claim_data_folder(settings))
        listener = stack.enter_context(listen(settings.host, settings.port))
        if settings.redis_url:
            warn_of_risks(settings)
            _Supervisor(settings, listener, settings.redis_url).run()
        else:
            embedded = stack.enter_context(EmbeddedRedis.of(settings))
            stack.enter_context(looking_after(embedded))
            _Supervisor(settings, listener, embedded.url, embedded).run()


def _stop_signals() -> list[signal.Signals]:
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [signal.SIGTERM, signal.SIGINT] + ([] if under_nohup else [signal.SIGHUP])


def _claim_data_folder(settings: Settings) -> IO[str]:
    try:
        settings.data_dir.mkdir(parents=True, exist_ok=True)
        claim = try_lock(settings.data_dir / "serve.lock")
    except OSError as error:
        raise unusable_folder(settings.data_dir, error) from None
    if claim is None:
        raise StartError(
            f"Another server is using {settings.data_dir}: stop it, or give this one its own --data-dir."
        )
    return claim


class _Reviver:
    """Brings one process back, pausing longer each time while it keeps dying."""

    def __init__(self, name: str, revive: Callable[[], str | None]) -> None:
        """`revive` says why the process had ended, if it had."""
        self._name, self._revive = name, revive
        self._pause = self._next_try = 0.0

    def check(self) -> None:
        now = time.monotonic()
        if now < self._next_try:
            return
        try:
            if not (why := self._revive()):
                self._pause = 0
                return
            log.warning("process_restarted", process=self._name, detail=why)
        except (StartError, OSError) as error:
            log.error("process_not_restarted", process=self._name, detail=str(error))
        self._pause = min(max(2 * self._pause, 2), _LONGEST_PAUSE_SECONDS)
        self._next_try = now + self._pause


class _Supervisor:
    def __init__(
        self, settings: Settings, listener: socket.socket, redis_url: str, redis: EmbeddedRedis | None = None
    ) -> None:
        self._settings, self._listener = settings, listener
        self._data = f"{settings.data_dir}" if redis else f"the Redis at {parse_address(redis_url)}"
        resolved = {"redis_url": redis_url, "port": settings.port, "workers": settings.workers}
        self._variables = {variable_for(name): str(value) for name, value in resolved.items()}
        self._signals: list[int] = []
        self._revivers = [_Reviver("worker", self._revive_worker)]
        if redis:
            self._revivers.append(_Reviver("redis", redis.revive))

    def run(self) -> None:
        for number in _stop_signals():
            signal.signal(number, lambda received, _: self._signals.append(received))
        self._gunicorn = Child(
            "gunicorn",
            "--config=python:scorpion.runtime.gunicorn_config",
            f"--bind=fd://{self._listener.fileno()}",
            variables=self._variables,
            share=self._listener,
        )
        url = url_of(self._listener)
        self._listener.close()  # so that the port closes when the workers let go of it
        self._worker = self._start_worker()
        try:
            self._watch(url)
        finally:
            self._stop()

    def _start_worker(self) -> Child:
        return Child("scorpion", "worker", variables=self._variables)

    def _revive_worker(self) -> str | None:
        ended = self._worker
        if not ended.has_ended():
            return None
        ended.close()
        self._worker = self._start_worker()
        return how_it_ended(ended.process.returncode)

    def _watch(self, url: str) -> None:
        announced = False
        while not self._signals:
            if self._gunicorn.has_ended():
                if status := self._gunicorn.process.returncode:
                    raise StartError(
                        f"gunicorn ended with status {status}: see the log above, and start again."
                    )
                return
            if self._gunicorn.workers_ready() >= self._settings.workers and not announced:
                announced = True
                # On stderr, so that stdout holds nothing but JSON lines.
                sys.stderr.write(
                    f"Scorpion is listening on {url} (the API is described at {url}/docs)\n"
                    f"Its data is in {self._data}\nPress Ctrl-C to stop.\n"
                )
            for reviver in self._revivers:
                reviver.check()
            time.sleep(_TICK_SECONDS)

    def _stop(self) -> None:
        """Let requests in flight finish, unless Ctrl-C comes a second time."""
        children = (self._gunicorn, self._worker)
        for child in children:
            child.process.terminate()
        deadline = time.monotonic() + _STOP_SECONDS
        while not all(child.has_ended() for child in children) and time.monotonic() < deadline:
            if self._signals.count(signal.SIGINT) > 1:
                self._signals.clear()
                self._gunicorn.process.send_signal(signal.SIGQUIT)
                self._worker.process.kill()
            time.sleep(_TICK_SECONDS / 5)
        for child in children:
            child.close()
