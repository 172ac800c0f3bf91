"""Taking the port, before anything else is started."""

import errno
import socket
import time

from scorpion.runtime.errors import StartError

_BACKLOG = 2048
# The workers of a server that was just killed need a moment to let go of its port.
_PATIENCE_SECONDS = 2


def listen(host: str, port: int) -> socket.socket:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            # Where a name has both, as localhost does, IPv4 sorts first.
            family, *_, address = min(socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM))
            both = host.strip("[]") == "::" and socket.has_dualstack_ipv6()
            return socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
        except (OSError, UnicodeError) as error:
            code = error.errno if isinstance(error, OSError) else None
            if code != errno.EADDRINUSE or time.monotonic() > deadline:
                raise StartError(_advice(code, host, port)) from None
        time.sleep(0.05)


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _advice(code: int | None, host: str, port: int) -> str:
    if code == errno.EADDRINUSE:
        return f"Port {port} is taken: stop what listens there, or choose another with --port."
    if code == errno.EACCES:
        return f"Port {port} is closed to this user: choose one above 1023 with --port."
    return f"{host!r} is not an address of this machine: give --host one that is, such as 127.0.0.1."
