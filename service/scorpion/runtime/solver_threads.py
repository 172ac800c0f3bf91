"""The threads that searches run on: real ones, which give way to requests."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import gevent.monkey
import gevent.threadpool

T = TypeVar("T")

# Moves come first, yet on a saturated server a search still gets about a tenth of a core.
_NICENESS = 10
# A request that wants the GIL back from a search waits this long for it.
_SWITCH_SECONDS = 0.0002


class _GeventThreads(gevent.threadpool.ThreadPoolExecutor):  # type: ignore[misc]
    def submit(self, search: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        def politely() -> T:
            if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
            return search(*args, **kwargs)

        future: Future[T] = super().submit(politely)
        return future


def solver_threads(count: int) -> Executor:
    """Under gevent an ordinary thread is a greenlet, and a search on it would hold up the whole worker."""
    if not gevent.monkey.is_module_patched("threading"):
        return ThreadPoolExecutor(count)
    sys.setswitchinterval(_SWITCH_SECONDS)
    return _GeventThreads(count)
