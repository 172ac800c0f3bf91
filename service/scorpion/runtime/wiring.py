"""From settings to a working application."""

import math
from collections.abc import Callable

from flask import Flask

from scorpion.api.app import create_app
from scorpion.api.http.hang_ups import caller_has_hung_up
from scorpion.api.http.rates import Policy, Rate
from scorpion.api.resources.games.events import Streams
from scorpion.model.time import DAY, SECOND
from scorpion.runtime.settings import Settings
from scorpion.runtime.solver_threads import solver_threads
from scorpion.store.redis.connection import connect
from scorpion.store.store import Store
from scorpion.usecases.services import Retention, Services, system_clock
from scorpion.usecases.solver_pool import SolverPool


def build_services(settings: Settings, clock: Callable[[], int] = system_clock) -> Services:
    assert settings.redis_url is not None
    return Services(
        Store(connect(settings.redis_url, settings.redis_timeout_seconds, settings.redis_wait_replicas)),
        SolverPool(solver_threads, settings.solver_threads, settings.solver_queue, caller_has_hung_up),
        Retention(
            _lifetime(settings.idle_game_days),
            _lifetime(settings.unplayed_game_days),
            _lifetime(settings.ranked_game_days),
            _lifetime(settings.results_days),
            settings.max_open_games,
            _lifetime(settings.finished_game_days) or None,
            _lifetime(settings.past_board_days) or None,
        ),
        clock,
        settings.webhooks_allow_private,
    )


def build_app(settings: Settings, services: Services | None = None) -> Flask:
    rates: dict[Policy, Rate] = {
        "requests": settings.rate_requests,
        "games": settings.rate_games,
        "solver": settings.rate_solver,
        "signups": settings.rate_signups,
        "guests": settings.rate_guests,
        "wrong_codes": settings.rate_wrong_codes,
    }
    services = services or build_services(settings)
    per_caller = settings.max_streams_per_caller if settings.rate_limits else None
    return create_app(
        services,
        cors_origins=settings.cors_origins,
        trusted_proxies=settings.trusted_proxies,
        metrics_token=settings.metrics_token,
        rates=rates if settings.rate_limits else {},
        streams=Streams(services, settings.max_streams, per_caller, settings.heartbeat_seconds),
    )


def _lifetime(days: float) -> int:
    """In whole seconds, as games store it."""
    return math.ceil(days * DAY / SECOND) * SECOND
