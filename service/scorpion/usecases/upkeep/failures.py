"""Keeping one bad record from holding up everyone else's."""

from collections.abc import Callable

import structlog

from scorpion.store.redis.connection import is_outage

log = structlog.get_logger()


def try_or_log(work: Callable[[], None], **whose: str) -> bool:
    """Says whether the work succeeded. A failure is logged with `whose`, and not raised.

    Boards turn final without a record that fails, so it is tried twice. An outage of Redis, or a lack of
    memory or descriptors, is not the record's fault, and is raised.
    """
    for tries_left in (1, 0):
        try:
            work()
        except Exception as error:
            if is_outage(error) or isinstance(error, MemoryError | OSError):
                raise
            if not tries_left:
                log.exception("sweep_failed", **whose)
        else:
            return True
    return False
