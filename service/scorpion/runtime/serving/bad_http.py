"""Problem documents for requests that gunicorn cannot parse."""

import json
import socket
import ssl
from contextlib import suppress
from http import HTTPStatus

import structlog
from gunicorn import util
from gunicorn.http import errors

from scorpion.api.http import problems
from scorpion.refusals import Refusal
from scorpion.words.sentences import say

_FAILED = (500, "The server failed to answer.")
_ANSWERS: list[tuple[tuple[type[BaseException], ...], tuple[int, str]]] = [
    ((errors.InvalidResponseHeader, errors.InvalidResponseHeaderName), _FAILED),
    ((errors.ConfigurationProblem,), (404, say("no_such_path.prefix"))),
    ((errors.LimitRequestLine,), (414, "The URL is too long.")),
    ((errors.LimitRequestHeaders,), (431, "The headers are too many or too long.")),
    ((errors.ExpectationFailed,), (417, "Expect can only be 100-continue.")),
    ((errors.ParseException, ssl.SSLError), (400, "The request is not valid HTTP/1.1: {cause}.")),
]


def answer_bad_http(client: socket.socket, error: BaseException) -> None:
    """Answer and log. Neither quotes the request, which may hold a game's id or a token."""
    status, detail = next((answer for kinds, answer in _ANSWERS if isinstance(error, kinds)), _FAILED)
    cause = type(error).__name__
    if status == HTTPStatus.INTERNAL_SERVER_ERROR:
        refusal = Refusal("internal_error", detail)
        structlog.get_logger().error("request_failed", exc_info=error)
    else:
        detail = detail.format(cause=cause) if status == HTTPStatus.BAD_REQUEST else detail
        refusal = Refusal("not_found" if status == HTTPStatus.NOT_FOUND else "bad_request", detail)
        structlog.get_logger().info("bad_http", status=status, cause=cause)
    body = json.dumps(problems.document(refusal) | {"status": status})
    head = (
        f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
        f"Content-Type: {problems.MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n"
        "Access-Control-Allow-Origin: *\r\n"  # the Origin is unknown, and these words are no secret
    )
    with suppress(OSError):
        util.write_nonblock(client, f"{head}\r\n{body}".encode())
