"""Runs a module as a child of `scorpion serve`, and stops it if its parent is killed outright.

    python -m scorpion.runtime.serving.tether MODULE [ARGUMENT...]

The tether is a socket whose other end only the parent holds, so it closes however the parent dies.
"""

import _thread
import os
import runpy
import signal
import sys
from contextlib import suppress

TETHER_VARIABLE = "_SCORPION_TETHER"


def is_tethered() -> bool:
    return TETHER_VARIABLE in os.environ


def report_ready() -> None:
    """Tell `scorpion serve`, if it is there, that one more worker takes requests."""
    if is_tethered():
        with suppress(OSError):
            os.write(int(os.environ[TETHER_VARIABLE]), b".")


def _stop_when_cut(tether: int) -> None:
    with suppress(OSError):
        os.read(tether, 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _main() -> None:
    # A bare thread: gevent's patching and gunicorn's forks both leave it alone.
    _thread.start_new_thread(_stop_when_cut, (int(os.environ[TETHER_VARIABLE]),))
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _main()
