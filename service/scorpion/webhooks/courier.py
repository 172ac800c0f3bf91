"""One POST to a stranger's server, within one deadline.

It speaks HTTP over a socket of its own. So it reaches the very address that it checked, the deadline covers
every byte, and there is no proxy, redirect, cookie or decompression to switch off.
"""

import socket
import ssl
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import h11
import httpx

from scorpion.model.webhooks import Failure
from scorpion.webhooks.addresses import is_public
from scorpion.webhooks.exhaustion import raise_if_exhausted
from scorpion.webhooks.lookups import Lookups, Resolver, system_resolver
from scorpion.webhooks.targets import Target

ATTEMPT_SECONDS = 15
MAX_REPLY_BYTES = 64 * 1024
_BODY_SECONDS = 0.5

# The seconds that are left. It raises TimeoutError when none are.
_Countdown: TypeAlias = Callable[[], float]


class Outcome(NamedTuple):
    response_status: int | None
    error: Failure | None
    retry_after: str | None = None


class Courier:
    def __init__(
        self,
        allow_private: bool,
        resolver: Resolver = system_resolver,
        tls: ssl.SSLContext | None = None,
        seconds: float = ATTEMPT_SECONDS,
    ) -> None:
        self._allow_private = allow_private
        self._lookups = Lookups(resolver)
        self._tls = tls or httpx.create_ssl_context()  # certifi's authorities, or those of SSL_CERT_FILE
        self._seconds = seconds

    def post(self, target: Target, headers: Mapping[str, str], body: bytes) -> Outcome:
        """Raises Exhausted where the failure is this process's own."""
        left = _countdown(self._seconds)
        addresses = (
            [target.host] if target.is_address else self._lookups.addresses(target.host, self._seconds)
        )
        if not addresses:
            return Outcome(None, "dns_failed")
        if not self._allow_private and not all(map(is_public, addresses)):
            return Outcome(None, "address_refused")
        try:
            with _connect(addresses, target.port, left) as plain, self._secured(plain, target, left) as line:
                response = _exchange(line, target, headers, body, left)
        except TimeoutError:
            return Outcome(None, "timeout")
        except ssl.SSLError:
            return Outcome(None, "tls_failed")
        except OSError as error:
            raise_if_exhausted(error)
            return Outcome(None, "connection_failed")
        except h11.RemoteProtocolError:
            return Outcome(None, "bad_response")
        status, retry_after = response.status_code, dict(response.headers).get(b"retry-after")
        if 200 <= status < 300:
            return Outcome(status, None)
        return Outcome(status, "bad_status", retry_after.decode("latin-1") if retry_after else None)

    def _secured(self, plain: socket.socket, target: Target, left: _Countdown) -> socket.socket:
        plain.settimeout(left())  # it bounds the whole handshake
        return self._tls.wrap_socket(plain, server_hostname=target.host.rstrip(".")) if target.tls else plain


def _countdown(seconds: float) -> _Countdown:
    deadline = time.monotonic() + seconds

    def left() -> float:
        if (remaining := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return remaining

    return left


def _connect(addresses: Sequence[str], port: int, left: _Countdown) -> socket.socket:
    *others, last = addresses
    for address in others:
        try:
            return socket.create_connection((address, port), left() / 4)  # silence leaves time for the next
        except OSError as error:
            raise_if_exhausted(error)
    return socket.create_connection((last, port), left())


def _exchange(
    line: socket.socket, target: Target, headers: Mapping[str, str], body: bytes, left: _Countdown
) -> h11.Response:
    http = h11.Connection(h11.CLIENT, MAX_REPLY_BYTES)
    framing = {"host": target.authority.decode(), "content-length": str(len(body)), "connection": "close"}
    request = h11.Request(method="POST", target=target.path, headers=[*framing.items(), *headers.items()])
    line.settimeout(left())
    line.sendall(http.send(request) + http.send(h11.Data(body)))
    response = next(event for event in _reply(http, line, left) if isinstance(event, h11.Response))
    # The body means nothing, but hanging up while a receiver writes it would put errors in their log.
    with suppress(OSError, h11.RemoteProtocolError):
        for _ in _reply(http, line, _countdown(min(left(), _BODY_SECONDS))):
            pass
    return response


def _reply(http: h11.Connection, line: socket.socket, left: _Countdown) -> Iterator[object]:
    bytes_left = MAX_REPLY_BYTES
    while not isinstance(event := http.next_event(), h11.EndOfMessage):
        if event is not h11.NEED_DATA:
            yield event
        elif not bytes_left:
            raise h11.RemoteProtocolError("The reply is too long.")
        else:
            line.settimeout(left())
            received = line.recv(bytes_left)
            bytes_left -= len(received)
            http.receive_data(received)
