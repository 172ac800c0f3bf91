"""Whether the caller is still there."""

import _socket  # gevent's sockets would wait for data

from flask import has_request_context, request


def caller_has_hung_up() -> bool:
    """False outside a request, and under a server that does not show its connection."""
    connection = request.environ.get("gunicorn.socket") if has_request_context() else None
    if connection is None:
        return False
    borrowed = _socket.socket(fileno=connection.fileno())
    try:
        return not borrowed.recv(1, _socket.MSG_PEEK | _socket.MSG_DONTWAIT)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    finally:
        borrowed.detach()
