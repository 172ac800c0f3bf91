"""What every request gets: an id, a log line, metrics, CORS and the other common headers.

Logs and metrics name the route, never the path: an anonymous game's id is the right to play it.
"""

import os
import time
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import structlog
from prometheus_client import REGISTRY, CollectorRegistry, Gauge, Histogram, generate_latest, multiprocess

from scorpion.api.http.proxies import with_prefixed_location
from scorpion.refusals import Refusal

# Keys in the WSGI environment.
ROUTE, CODE, REQUEST_ID, EXTRA_HEADERS = "scorpion.route", "scorpion.code", "scorpion.id", "scorpion.headers"

_EXPOSED = {
    "Access-Control-Expose-Headers": (
        "Date, ETag, Location, RateLimit, RateLimit-Policy, Retry-After, X-Request-Id"
    )
}
_OPEN = {"Access-Control-Allow-Origin": "*", **_EXPOSED}

_WITHOUT_CORS = ("metrics", "session")

_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}

_REQUEST_SECONDS = Histogram(
    "scorpion_request_seconds",
    "Time to the start of the reply. Its count is the number of requests.",
    ["method", "route", "status"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10),
)
OPEN_STREAMS = Gauge("scorpion_open_streams", "Event streams open now.", multiprocess_mode="livesum")


class Middleware:
    def __init__(self, app: WSGIApplication, cors_origins: Collection[str]) -> None:
        self._app = app
        self._cors_origins = cors_origins
        self._log = structlog.get_logger().bind()
        _histogram("GET", "/healthz", "200")  # opens its file now, while the folder surely exists

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        request_id = environ[REQUEST_ID] = os.urandom(8).hex()
        extra = environ[EXTRA_HEADERS] = {
            "X-Request-Id": request_id,
            "Cache-Control": "no-store",
            "X-Content-Type-Options": "nosniff",
            **_cors_headers(self._cors_origins, environ),
        }

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            seconds = time.perf_counter() - began
            method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
            route = environ.get(ROUTE, "other")
            _histogram(method, route, status[:3]).observe(seconds)
            self._log.info(
                "request",
                request_id=request_id,
                method=method,
                route=route,
                status=int(status[:3]),
                code=environ.get(CODE),
                ms=round(seconds * 1000, 2),
            )
            if environ.get("SCRIPT_NAME"):
                headers = with_prefixed_location(headers, environ)
            return start_response(status, [*headers, *extra.items()], *error)

        return self._app(environ, start)


def _cors_headers(origins: Collection[str], environ: dict[str, Any]) -> dict[str, str]:
    """Any origin is safe to allow: no cookie authorises anything, so a page cannot act as its visitor."""
    if environ.get("PATH_INFO", "").lstrip("/").startswith(_WITHOUT_CORS):
        return {}
    if "*" in origins:
        headers = _OPEN
    elif (origin := environ.get("HTTP_ORIGIN", "")) in origins:
        headers = {"Access-Control-Allow-Origin": origin, "Vary": "Origin", **_EXPOSED}
    else:
        return {"Vary": "Origin"}
    if environ["REQUEST_METHOD"] != "OPTIONS":
        return headers
    return {
        **headers,
        "Access-Control-Allow-Methods": "GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS",
        "Access-Control-Allow-Headers": environ.get("HTTP_ACCESS_CONTROL_REQUEST_HEADERS", "*"),
        "Access-Control-Max-Age": "7200",
    }


def metrics_text() -> bytes:
    """Added up over all workers, where gunicorn's settings gave them a folder to share."""
    folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if folder is None:
        return generate_latest(REGISTRY)
    if not Path(folder).is_dir():
        raise Refusal(
            "unavailable", "The folder that the workers' metrics share is gone. Restart the server."
        )
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


@cache
def _histogram(method: str, route: str, status: str) -> Histogram:
    return _REQUEST_SECONDS.labels(method, route, status)
