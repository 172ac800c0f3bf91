"""Keeping a worker whose clock is wrong from ending or removing what is not due."""

from dataclasses import replace

import structlog

from scorpion.model.time import SECOND
from scorpion.usecases.services import Services

MOST_AHEAD = 300 * SECOND

log = structlog.get_logger()


def is_ahead(services: Services) -> bool:
    """Of Redis's clock. One that is behind only acts late."""
    store_time = services.store.time()
    ahead = 0 if store_time is None else services.clock() - store_time
    if ahead > MOST_AHEAD:
        log.error("clock_disagrees", seconds_ahead_of_redis=ahead // SECOND, detail="Nothing is trimmed.")
    return ahead > MOST_AHEAD


def with_safe_clock(services: Services) -> Services:
    """Redis's clock in place of ours, while ours is ahead."""
    return replace(services, clock=lambda: services.store.time() or 0) if is_ahead(services) else services


def forget_the_future(services: Services) -> None:
    """A time that no clock has reached was left by a wrong one. It would drop boards, or turn them final."""
    store = services.store
    now = max(services.clock(), store.time() or 0)
    if store.boards.dropped_until() > now + MOST_AHEAD:
        store.boards.keep_after(now)
    if store.outbox.settled().until > now + MOST_AHEAD:
        store.outbox.unsettle()
