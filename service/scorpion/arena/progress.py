"""How far a run has come, on standard error: a bar on a terminal, and plain lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

_LONGEST_SILENCE_SECONDS = 30


@contextmanager
def progress(total: int, *, bar: bool = True) -> Iterator[Callable[[], object]]:
    """Gives the function to call after each deal."""
    if bar and sys.stderr.isatty():
        with tqdm(total=total, unit="deal", leave=False) as drawn:
            yield drawn.update
        return
    done, began = 0, time.monotonic()
    said_at = began

    def count() -> None:
        nonlocal done, said_at
        done, now = done + 1, time.monotonic()
        new_tenth = 10 * done // total > 10 * (done - 1) // total
        if new_tenth or now - said_at >= _LONGEST_SILENCE_SECONDS:
            said_at, spent = now, tqdm.format_interval(now - began)
            print(f"{done:,} of {total:,} deals ({done / total:.0%}) in {spent}", file=sys.stderr, flush=True)

    yield count
