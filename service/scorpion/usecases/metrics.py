"""Metrics of play, which each process counts, and of the store, which are read when they are asked for."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import get_args

from prometheus_client import Counter
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from scorpion.model.game import EndReason
from scorpion.model.time import IN_FLIGHT, SECOND
from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.damage import Damaged
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.services import Services

GAMES_STARTED = Counter("scorpion_games_started", "Games that this server has started.")
_FINISHED = Counter(
    "scorpion_games_finished", "Games that this server's requests have ended.", ["end_reason"]
)
GAMES_FINISHED = {reason: _FINISHED.labels(reason) for reason in get_args(EndReason)}


def _last_sweep(services: Services) -> float:
    """When a background worker last brought in every result. 0 if none has."""
    settled_until = services.store.outbox.settled().until
    return settled_until and (settled_until + IN_FLIGHT) / SECOND


def _oldest_waiting(services: Services) -> float:
    """How long the oldest result or deletion has waited in an outbox."""
    now = services.clock()
    return max(now - (services.store.outbox.waiting_since() or now), 0) / SECOND


def _webhook_backlog(services: Services) -> float:
    """Events that enabled webhooks have yet to receive."""
    store, backlog = services.store, 0
    for app_id in store.webhooks.app_ids():
        with suppress(Damaged, UnknownFormat):
            if (app := store.apps.get(app_id)) and not app.revoked:
                backlog += sum(
                    store.deliveries.backlog(it) for it in store.webhooks.of_app(app_id) if it.enabled
                )
    return backlog


def _set_aside(services: Services) -> float:
    """Damaged records that wait for `scorpion rebuild`. `scorpion check` names them."""
    return len(services.store.reports.with_verdict("aside", "rebuild"))


def _fullness(services: Services) -> float:
    """The share of `maxmemory` in use, on the fullest primary. The embedded Redis's follows its disk."""
    return min(services.store.memory.read(0).fullness, 1)


_GAUGES: dict[str, Callable[[Services], float]] = {
    "scorpion_last_sweep_timestamp_seconds": _last_sweep,
    "scorpion_oldest_waiting_result_seconds": _oldest_waiting,
    "scorpion_webhook_backlog": _webhook_backlog,
    "scorpion_records_set_aside": _set_aside,
    "scorpion_redis_fullness_ratio": _fullness,
}


class StoreMetrics(Collector):
    """Every server gives the same figures. Those that cannot be read are left out."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterator[GaugeMetricFamily]:
        is_up = False
        with suppress(*STORE_ERRORS):
            for name, read in _GAUGES.items():
                with suppress(Damaged):
                    yield GaugeMetricFamily(name, read.__doc__ or "", read(self._services))
            is_up = True
        yield GaugeMetricFamily("scorpion_redis_up", "Whether Redis answered this scrape.", is_up)
