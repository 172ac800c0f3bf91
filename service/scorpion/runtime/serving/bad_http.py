"""Problem documents for requests that are too broken to reach the application."""

import json
import socket
import ssl
from contextlib import suppress
from http import HTTPStatus

import structlog
from gunicorn import util
from gunicorn.http import errors

_FAILED = (500, "internal_error", "The server failed to answer.")
_ANSWERS: list[tuple[tuple[type[BaseException], ...], tuple[int, str, str]]] = [
    ((errors.InvalidResponseHeader, errors.InvalidResponseHeaderName, errors.ConfigurationProblem), _FAILED),
    ((errors.LimitRequestLine,), (414, "too_large", "The URL is too long.")),
    ((errors.LimitRequestHeaders,), (431, "too_large", "The headers are too many or too long.")),
    ((errors.ExpectationFailed,), (417, "bad_request", "Expect can only be 100-continue.")),
    (
        (errors.InvalidRequestLine, errors.InvalidRequestMethod, errors.InvalidHTTPVersion),
        (400, "bad_request", "The first line is not that of an HTTP/1.1 request."),
    ),
    (
        (errors.InvalidHeader, errors.InvalidHeaderName, errors.ObsoleteFolding),
        (400, "bad_request", "A header is malformed, missing or repeated."),
    ),
    (
        (errors.InvalidChunkSize, errors.ChunkMissingTerminator, errors.InvalidChunkExtension),
        (400, "bad_request", "The chunks of the body are malformed."),
    ),
    ((errors.ParseException, ssl.SSLError), (400, "bad_request", "The request is not valid HTTP.")),
]


def answer_bad_http(client: socket.socket, error: BaseException) -> None:
    """Answer and log. Neither quotes the request, which may hold a game's id or a token."""
    status, code, detail = next((answer for kinds, answer in _ANSWERS if isinstance(error, kinds)), _FAILED)
    if status == HTTPStatus.INTERNAL_SERVER_ERROR:
        structlog.get_logger().error("request_failed", exc_info=error)
    else:
        structlog.get_logger().info("bad_http", status=status, cause=type(error).__name__)
    title = HTTPStatus(status).phrase
    body = json.dumps(
        {"type": "about:blank", "title": title, "status": status, "detail": detail, "code": code}
    )
    head = (
        f"HTTP/1.1 {status} {title}\r\nConnection: close\r\n"
        f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n"
        "Access-Control-Allow-Origin: *\r\n"  # the Origin is unknown, and these words are no secret
    )
    with suppress(OSError):
        util.write_nonblock(client, f"{head}\r\n{body}".encode())
