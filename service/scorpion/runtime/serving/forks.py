"""Making sure that a worker hears an order to stop from its first instant."""

import os
import signal


def keep_sigterm() -> None:
    """A new worker inherits the master's handler, which would swallow the signal. So hold it back."""
    os.register_at_fork(before=_hold, after_in_parent=_release, after_in_child=_reset_and_release)


def _hold() -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})


def _release() -> None:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})


def _reset_and_release() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _release()
