"""What a server warns of at start, under `scorpion serve` or gunicorn by itself."""

import structlog

from scorpion.runtime.settings import misspelt_variables
from scorpion.store.redis.health import check_store

log = structlog.get_logger()


def warn_of_misspellings() -> None:
    for advice in misspelt_variables():
        log.warning("unknown_setting", detail=advice)


def warn_of_risks(redis_url: str, timeout: float) -> None:
    """Raises UnfitStoreError if this Redis cannot keep games at all."""
    for risk in check_store(redis_url, timeout):
        log.warning("redis_may_lose_games", detail=risk)
