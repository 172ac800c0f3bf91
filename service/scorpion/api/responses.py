"""Responses that Flask does not have."""

from collections.abc import Iterable, Mapping
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response


class JsonResponse(Response):
    """Its body and headers are complete, so it skips the second look that werkzeug gives both."""

    def __init__(self, body: bytes, status: int, headers: Mapping[str, str] | None) -> None:
        super().__init__(body, status, headers, content_type="application/json")
        self._body = body

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, self.headers.to_wsgi_list())
        return () if environ["REQUEST_METHOD"] == "HEAD" else (self._body,)


def without_body(status: int) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response
