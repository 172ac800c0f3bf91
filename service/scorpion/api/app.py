"""Putting the Flask application together."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from flask import Flask
from werkzeug.routing import Map

from scorpion.api.http.endpoint import Endpoint
from scorpion.api.http.error_handler import answer_error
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


def create_app(
    services: Services,
    *,
    cors_origins: Sequence[str],
    trusted_proxies: int | None,  # None trusts one on this machine
    metrics_token: str | None,
    rates: Mapping[Policy, Rate],  # empty: no limits on any one caller
    streams: Streams,
) -> Flask:
    app = Flask("scorpion", static_folder=None)
    app.url_map = _url_map()
    app.config.update(RATES=rates, METRICS_TOKEN=metrics_token, CLOCK=services.clock)
    app.extensions["scorpion"] = streams

    limiter = Limiter(services, with_ceiling(rates) | STORAGE_RATES) if rates else None
    queue = FairQueue()
    app.view_functions |= {route.name: Endpoint(route, services, limiter, queue) for route in ROUTES}
    app.view_functions |= {page.__name__: page for page in (*PAGES.values(), session)}
    app.register_error_handler(Exception, partial(answer_error, services))

    app.wsgi_app = trust_proxies(app.wsgi_app, trusted_proxies)  # type: ignore[method-assign, assignment]
    app.wsgi_app = Middleware(app.wsgi_app, cors_origins)  # type: ignore[method-assign]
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
