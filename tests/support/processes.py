"""Small tools for tests that run real processes."""

import os
import random
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil

# A port stays free until its server binds it, so each is given once, and only to one of pytest's workers.
# They are below the ephemeral range, so that no outgoing connection takes one during a restart.
_WORKER, _WORKERS = os.getenv("PYTEST_XDIST_WORKER", "gw0"), os.getenv("PYTEST_XDIST_WORKER_COUNT", "1")
_PORTS = list(range(12000 + int(_WORKER.removeprefix("gw")), 32000, int(_WORKERS)))
random.SystemRandom().shuffle(_PORTS)


def wait_until(condition, what="the condition", seconds=60):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.03)
    return value


def free_port():
    while True:
        port = _PORTS.pop()
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def site_on(port, command, folder, variables):
    """Runs an example's server, and gives its address once it listens."""
    with subprocess.Popen(command, cwd=folder, env=variables) as process:
        try:
            wait_until(lambda: process.poll() is not None or listens(port), "the site to listen")
            assert process.poll() is None
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def children_of(pid, *, recursive=False):
    """The command line of each living child, by its id."""
    found = {}
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(pid).children(recursive):
            with suppress(psutil.NoSuchProcess):
                if child.status() != psutil.STATUS_ZOMBIE:
                    found[child.pid] = " ".join(child.cmdline()).strip()
    return found


def descendants_of(pid):
    return children_of(pid, recursive=True)


@contextmanager
def frozen(pids):
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


def wait_until_dead(pids):
    wait_until(lambda: not any(map(is_alive, pids)), "processes to end")
