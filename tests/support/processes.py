"""Small tools for tests that run real processes."""

import random
import socket
import subprocess
import time


def wait_until(condition, what="the condition", seconds=60):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.03)
    return value


def free_port():
    """A port below the ephemeral range, so that no outgoing connection takes it during a restart."""
    while True:
        port = random.SystemRandom().randrange(12000, 32000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def _living():
    """Each process's id, its parent's and its command line."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], errors="replace")
    rows = (line.split(None, 3) for line in listing.splitlines())
    return [(int(row[0]), int(row[1]), row[-1]) for row in rows if not row[2].startswith("Z")]


def is_alive(pid):
    return any(pid == found for found, _, _ in _living())


def children_of(pid):
    """The command line of each child, by its id."""
    return {child: command for child, parent, command in _living() if parent == pid}


def descendants_of(pid):
    found = children_of(pid)
    for child in list(found):
        found |= descendants_of(child)
    return found
