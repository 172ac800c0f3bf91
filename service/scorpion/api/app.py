"""Putting the Flask application together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from flask import Flask
from werkzeug.routing import Map

from scorpion.api.http.endpoint import Endpoint
from scorpion.api.http.error_handler import handle_errors
from scorpion.api.http.fair_queue import FairQueue
from scorpion.api.http.middleware import Middleware
from scorpion.api.http.proxies import trust_proxies
from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import Policy, Rate, with_ceiling
from scorpion.api.http.storage_limits import STORAGE_RATES
from scorpion.api.pages import PAGES
from scorpion.api.resources.games.events import Streams
from scorpion.api.route_table import ROUTES
from scorpion.api.session import SESSION, SESSION_METHODS, session
from scorpion.usecases.services import Services


@dataclass(frozen=True)
class HttpOptions:
    cors_origins: Sequence[str]
    trusted_proxies: int | None  # None trusts one on this machine
    metrics_token: str | None
    rates: Mapping[Policy, Rate]  # empty: no limits on any one caller
    max_streams: int
    max_streams_per_caller: int
    heartbeat_seconds: float


def create_app(services: Services, options: HttpOptions) -> Flask:
    app = Flask("scorpion", static_folder=None)
    app.url_map = _url_map()
    app.config.update(RATES=options.rates, METRICS_TOKEN=options.metrics_token, CLOCK=services.clock)
    per_caller = options.max_streams_per_caller if options.rates else None
    app.extensions["scorpion"] = Streams(services, options.max_streams, per_caller, options.heartbeat_seconds)

    limiter = Limiter(services, with_ceiling(options.rates) | STORAGE_RATES) if options.rates else None
    queue = FairQueue()
    app.view_functions |= {route.name: Endpoint(route, services, limiter, queue) for route in ROUTES}
    app.view_functions |= {page.__name__: page for page in (*PAGES.values(), session)}
    handle_errors(app, services)

    app.wsgi_app = trust_proxies(app.wsgi_app, options.trusted_proxies)  # type: ignore[method-assign, assignment]
    app.wsgi_app = Middleware(app.wsgi_app, options.cors_origins)  # type: ignore[method-assign]
    return app


@cache
def _url_map() -> Map:
    """Shared by every application in the process: compiling it is most of the cost of making one."""
    app = Flask("scorpion", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    for route in ROUTES:
        app.add_url_rule(route.path.replace("{", "<").replace("}", ">"), route.name, methods=[route.method])
    for rule, page in PAGES.items():
        app.add_url_rule(rule, page.__name__)
    app.add_url_rule(SESSION, session.__name__, methods=SESSION_METHODS)
    return app.url_map
