"""What is served to browsers: the front end, the spec and its viewer. Nothing is loaded from elsewhere."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import orjson
from flask import Flask, Response, request, send_from_directory

from scorpion.api.http.middleware import EXTRA_HEADERS, ROUTE
from scorpion.api.openapi.spec import build_spec

_WEB = Path(str(files("scorpion"))) / "web"
_SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"

_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'"

_DOCS = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Scorpion API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="docs"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
_DOCS_START = (
    'SwaggerUIBundle({url: "/openapi.json", dom_id: "#docs", validatorUrl: null, deepLinking: true});\n'
)


def serve_pages(app: Flask) -> None:
    @app.get("/")
    @app.get("/web/<path:name>")
    def front_end(name: str = "index.html") -> Response:
        return _page("/", _file(_WEB, name), _POLICY)

    @app.get("/openapi.json")
    def spec() -> Response:
        return _page("/openapi.json", Response(_spec_json(), content_type="application/json"), _POLICY)

    @app.get("/docs")
    @app.get("/docs/<name>")
    def docs(name: str | None = None) -> Response:
        if name is None:
            response = Response(_DOCS, mimetype="text/html")
        elif name == "start.js":
            response = Response(_DOCS_START, mimetype="text/javascript")
        else:
            response = _file(_SWAGGER_UI, name)
        return _page("/docs", response, _POLICY + "; style-src 'self' 'unsafe-inline'")


def _file(folder: Path, name: str) -> Response:
    # These are of no use on small files, and their refusals are no problem documents.
    for condition in ("HTTP_IF_MATCH", "HTTP_IF_UNMODIFIED_SINCE", "HTTP_RANGE"):
        request.environ.pop(condition, None)
    # Some systems' tables of media types do not know that a module is JavaScript.
    response = send_from_directory(folder, name, mimetype="text/javascript" if name.endswith(".js") else None)
    del response.headers["Cache-Control"]
    return response


def _page(route: str, response: Response, policy: str) -> Response:
    request.environ[ROUTE] = route
    request.environ[EXTRA_HEADERS].update({"Cache-Control": "no-cache", "Content-Security-Policy": policy})
    return response


@cache
def _spec_json() -> bytes:
    return orjson.dumps(build_spec())
