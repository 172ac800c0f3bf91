"""What browsers are served: the page, the SDK, the spec and its viewer. Nothing is loaded from elsewhere."""

import gzip
import hashlib
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import orjson
from flask import Response, current_app, request, send_from_directory

from scorpion.api.http.middleware import EXTRA_HEADERS, ROUTE
from scorpion.api.http.proxies import prefix_of
from scorpion.api.openapi.examples import new_tournament
from scorpion.api.openapi.spec import build_spec
from scorpion.model.time import day_of

_WEB = Path(str(files("scorpion"))) / "web"
_SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"

_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'"

_DOCS = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Scorpion API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{folder}swagger-ui.css">
<div id="docs"></div>
<script src="{folder}swagger-ui-bundle.js"></script>
<script src="{folder}start.js"></script>
</html>
"""
_DOCS_START = """SwaggerUIBundle({
  url: new URL("../openapi.json", document.currentScript.src).href,
  dom_id: "#docs",
  validatorUrl: null,
  deepLinking: true,
});
"""


def front_end(name: str = "index.html") -> Response:
    # At /prefix, the page's relative URLs would lose the prefix: they need /prefix/.
    if not request.environ.get("PATH_INFO") and not request.environ.get("SCRIPT_NAME", "").endswith("/"):
        return _page("/", Response(status=308, headers={"Location": "/"}), _POLICY)
    response = _page("/", _file(_WEB, name), _POLICY)
    # Checked, since during an upgrade one server's page may ask another for its files.
    if (
        "v" in request.args
        and request.args["v"] == hashlib.sha256((_WEB / name).read_bytes()).hexdigest()[:12]
    ):
        request.environ[EXTRA_HEADERS]["Cache-Control"] = "max-age=31536000, immutable"
    return response


def sdk(name: str) -> Response:
    response = _page("/sdk", _file(_WEB / "sdk", name), _POLICY)
    # A script from the last release still works, so a returning visitor need not wait for a newer one.
    caching = "max-age=600, stale-while-revalidate=604800"
    request.environ[EXTRA_HEADERS].update({"Access-Control-Allow-Origin": "*", "Cache-Control": caching})
    return response


def spec() -> Response:
    servers = {"servers": [{"url": prefix}]} if (prefix := prefix_of(request.environ)) else {}
    document = orjson.dumps(_spec(day_of(current_app.config["CLOCK"]())) | servers)
    return _page("/openapi.json", Response(document, content_type="application/json"), _POLICY)


def docs(name: str | None = None) -> Response:
    if name is None:
        folder = "" if request.path.endswith("/") else "docs/"  # relative, so that a prefix is kept
        response = Response(_DOCS.format(folder=folder), mimetype="text/html")
    elif name == "start.js":
        response = Response(_DOCS_START, mimetype="text/javascript")
    else:
        response = _file(_SWAGGER_UI, name)
    return _page("/docs", response, _POLICY + "; style-src 'self' 'unsafe-inline'")


PAGES: dict[str, Callable[..., Response]] = {
    "/": front_end,
    "/web/<path:name>": front_end,
    "/sdk/<name>": sdk,
    "/openapi.json": spec,
    "/docs": docs,
    "/docs/<name>": docs,
}


def _file(folder: Path, name: str) -> Response:
    # These are of no use on small files, and their refusals are no problem documents.
    for condition in ("HTTP_IF_MATCH", "HTTP_IF_UNMODIFIED_SINCE", "HTTP_RANGE"):
        request.environ.pop(condition, None)
    # Some systems' tables of media types do not know that a module is JavaScript.
    response = send_from_directory(folder, name, mimetype="text/javascript" if name.endswith(".js") else None)
    del response.headers["Cache-Control"]
    response.vary.add("Accept-Encoding")
    etag = str(response.get_etag()[0])
    response.set_etag(etag, weak=True)
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.close()
        response.set_data(_compressed(folder / name, etag))
        response.content_encoding = "gzip"
    return response


@lru_cache(maxsize=32)
def _compressed(path: Path, _etag: str) -> bytes:
    return gzip.compress(path.read_bytes())


def _page(route: str, response: Response, policy: str) -> Response:
    request.environ[ROUTE] = route
    request.environ[EXTRA_HEADERS].update({"Cache-Control": "no-cache", "Content-Security-Policy": policy})
    return response


@lru_cache(maxsize=1)
def _spec(today: date) -> dict[str, Any]:
    """A tournament needs a date to end on, and its example must run."""
    document = build_spec()
    document["components"]["schemas"]["NewTournament"]["examples"] = [new_tournament(today)]
    return document
