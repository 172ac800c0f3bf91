"""Keeping one bad record from holding up everyone else's."""

from collections.abc import Callable
from contextlib import suppress

import structlog

from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.damage import Damaged
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.services import Services

log = structlog.get_logger()


def try_or_log(
    services: Services, work: Callable[[], object], event: str = "sweep_failed", **whose: str
) -> Exception | None:
    """A failure is logged with `whose`, and returned.

    An outage of Redis, or a lack of memory or descriptors, is not the record's fault, and is raised.
    """
    try:
        work()
    except (*STORE_ERRORS, MemoryError, OSError):
        raise
    except Exception as error:
        log_failure(services, error, event, **whose)
        return error
    return None


def log_failure(services: Services, error: Exception, event: str, **whose: str) -> None:
    # The sweep logs a damaged record. But a script that fails may have none, so that is logged here.
    is_explained = report_damage(services, error) or (isinstance(error, Damaged) and len(error.suspects) < 2)
    if isinstance(error, UnknownFormat):
        log.warning("newer_record", **whose)
    elif not is_explained:
        log.error(event, exc_info=error, **whose)


def report_damage(services: Services, error: Exception) -> bool:
    """The next sweep finds out which record it was. Says whether that is known already."""
    with suppress(*STORE_ERRORS):
        return isinstance(error, Damaged) and services.store.reports.report(error.suspects)
    return False
