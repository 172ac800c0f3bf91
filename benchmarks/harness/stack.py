"""What is measured: a durable Redis and `scorpion serve`, on loopback, in a folder that goes with them."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.harness.effort import Effort
from scorpion.runtime.settings import Settings
from scorpion.runtime.wiring import build_services
from tests.support.processes import children_of, free_port, wait_until
from tests.support.redis_servers import RedisServer
from tests.support.servers import Server, environment

ROOT = Path(__file__).parents[2]


class Store:
    """A Redis, and the service's own code to fill it with."""

    def __init__(self, server: RedisServer) -> None:
        self.server, self.redis = server, server.client
        self.services = build_services(Settings(redis_url=server.url, redis_timeout_seconds=60))

    @contextmanager
    def filling(self) -> Iterator[None]:
        """Setting up need not wait for the disk after each write."""
        self.redis.config_set("appendfsync", "no")
        yield
        self.redis.config_set("appendfsync", "always")
        self.redis.incr("fillings")  # pays for the backlog now

    def used_bytes(self) -> int:
        """`used_memory`, once other connections' buffers are gone and it has stopped moving."""
        self.redis.client_kill_filter(_type="normal", skipme=True)
        readings = [0]
        while len(readings) < 20 and (len(readings) < 3 or readings[-1] != readings[-2]):
            time.sleep(0.15)
            readings.append(self.redis.info("memory")["used_memory"])
        return readings[-1]


class Target(NamedTuple):
    """An HTTP server, and the Redis behind it."""

    port: int
    pid: int
    store: Store

    def cpu_seconds(self) -> tuple[float, float]:
        """Used so far by all of the server's processes, and by Redis."""
        return _cpu_seconds(self.pid), _cpu_seconds(self.store.server.process.pid)


@contextmanager
def empty_store() -> Iterator[Store]:
    # A rewrite of the append-only file would fall on one load's turn, at random.
    with (
        tempfile.TemporaryDirectory(prefix="scorpion-bench-") as folder,
        RedisServer(Path(folder), auto_aof_rewrite_percentage=0) as server,
    ):
        yield Store(server)


@contextmanager
def service(effort: Effort, **settings: object) -> Iterator[Target]:
    """Every setting is at its default unless given here. The log goes to a file."""
    with empty_store() as store:
        folder = store.server.folder / "service"
        with Server(folder, workers=effort.workers, redis_url=store.server.url, **settings) as server:
            yield Target(server.port, server.process.pid, store)


@contextmanager
def gunicorn(store: Store, app: str, workers: int, **settings: object) -> Iterator[Target]:
    """Under the service's own configuration, and with no background worker."""
    port = free_port()
    with (store.server.folder / "gunicorn.log").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "gunicorn", "--config=python:scorpion.runtime.gunicorn_config", app],
            cwd=ROOT,
            env=environment(port=port, workers=workers, redis_url=store.server.url, **settings),
            stdout=log,
            stderr=log,
        )
    try:
        wait_until(lambda: len(children_of(process.pid)) == workers, "gunicorn's workers")
        with socket.create_connection(("127.0.0.1", port), timeout=60) as probe:
            probe.sendall(b"GET / HTTP/1.0\r\n\r\n")
            probe.recv(1024)
        yield Target(port, process.pid, store)
    finally:
        process.terminate()
        process.wait(60)


def exact_cpu_seconds(*pids: int) -> float:
    """From each process's own clock, as clock_getcpuclockid(3) names it. /proc counts in 10 ms steps."""
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)


def _cpu_seconds(pid: int) -> float:
    parent, total = psutil.Process(pid), 0.0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total
