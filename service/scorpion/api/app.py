"""Putting the Flask application together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flask import Flask

from scorpion.api.http.endpoint import Endpoint
from scorpion.api.http.error_handler import handle_errors
from scorpion.api.http.fair_queue import FairQueue
from scorpion.api.http.middleware import Middleware
from scorpion.api.http.proxies import trust_proxies
from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import Policy, Rate
from scorpion.api.http.storage_limits import LIMITER, STORAGE_RATES
from scorpion.api.pages import serve_pages
from scorpion.api.resources.games.events import Streams
from scorpion.api.route_table import ROUTES
from scorpion.usecases.services import Services


@dataclass(frozen=True)
class HttpOptions:
    cors_origins: Sequence[str]
    trusted_proxies: int
    rates: Mapping[Policy, Rate]  # empty: no limits on any one caller
    max_streams: int
    max_streams_per_caller: int
    heartbeat_seconds: float


def create_app(services: Services, options: HttpOptions) -> Flask:
    app = Flask("scorpion", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    app.config["RATES"] = options.rates
    per_caller = options.max_streams_per_caller if options.rates else None
    app.extensions["scorpion"] = Streams(services, options.max_streams, per_caller, options.heartbeat_seconds)

    limiter = Limiter(services, {**options.rates, **STORAGE_RATES}) if options.rates else None
    queue = FairQueue()
    app.extensions[LIMITER] = limiter
    for route in ROUTES:
        rule = route.path.replace("{", "<").replace("}", ">")
        app.add_url_rule(rule, route.name, Endpoint(route, services, limiter, queue), methods=[route.method])
    serve_pages(app)
    handle_errors(app)

    if options.trusted_proxies:
        app.wsgi_app = trust_proxies(app.wsgi_app, options.trusted_proxies)  # type: ignore[method-assign, assignment]
    app.wsgi_app = Middleware(app.wsgi_app, options.cors_origins)  # type: ignore[method-assign]
    return app
