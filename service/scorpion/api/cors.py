"""Letting pages on other origins call the API. No cookie is ever used, so nothing rides on a visitor's."""

from collections.abc import Collection
from typing import Any

_EXPOSED = {
    "Access-Control-Expose-Headers": "ETag, Location, RateLimit, RateLimit-Policy, Retry-After, X-Request-Id"
}
_OPEN = {"Access-Control-Allow-Origin": "*", **_EXPOSED}


def cors_headers(origins: Collection[str], environ: dict[str, Any]) -> dict[str, str]:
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
        "Access-Control-Allow-Methods": "GET, HEAD, POST, PUT, PATCH, DELETE",
        "Access-Control-Allow-Headers": environ.get("HTTP_ACCESS_CONTROL_REQUEST_HEADERS", "*"),
        "Access-Control-Max-Age": "7200",
    }
