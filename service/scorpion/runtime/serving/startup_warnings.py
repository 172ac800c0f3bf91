"""What a server warns of at start, under `scorpion serve` or gunicorn by itself."""

import structlog

from scorpion.runtime.settings import Settings, misspelt_variables
from scorpion.store.redis.health import check_store

log = structlog.get_logger()


def warn_of_misspellings() -> None:
    for advice in misspelt_variables():
        log.warning("unknown_setting", detail=advice)


def warn_of_risks(settings: Settings) -> None:
    """Raises UnfitStoreError if this Redis cannot keep games at all."""
    assert settings.redis_url is not None
    for risk in check_store(settings.redis_url, settings.redis_timeout_seconds, settings.redis_wait_replicas):
        log.warning("redis_may_lose_games", detail=risk)
