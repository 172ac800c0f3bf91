"""Runs a module as a child of `scorpion serve`, and stops it if its parent is killed outright.

    python -m scorpion.runtime.serving.parent_watch MODULE [ARGUMENT...]

The child watches a socket whose other end only the parent holds, so it closes however the parent dies.
"""

import _thread
import os
import runpy
import signal
import sys
from contextlib import suppress

SOCKET_VARIABLE = "_SCORPION_PARENT_SOCKET"


def has_parent() -> bool:
    return SOCKET_VARIABLE in os.environ


def report_ready() -> None:
    """Tell `scorpion serve`, if it is there, that one more worker takes requests."""
    if has_parent():
        with suppress(OSError):
            os.write(int(os.environ[SOCKET_VARIABLE]), b".")


def _stop_with_parent(descriptor: int) -> None:
    with suppress(OSError):
        os.read(descriptor, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    # A bare thread: gevent's patching and gunicorn's forks both leave it alone.
    _thread.start_new_thread(_stop_with_parent, (int(os.environ[SOCKET_VARIABLE]),))
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
