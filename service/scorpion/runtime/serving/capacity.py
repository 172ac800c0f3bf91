"""How many connections a worker may hold, and how many of them may be event streams."""

import resource
from contextlib import suppress

from gevent import monkey

_GUNICORN_DEFAULT = 1000
_OTHER_FILES = 500  # Redis connections to several nodes, metrics, logs

# Set by our own worker class. Under any other, the application cannot learn the real number.
worker_connections: int | None = None


def connections_for(max_streams: int) -> int:
    """Enough for the streams and as many other connections, as far as the open-file limit can be raised."""
    wanted = max(2 * max_streams, 10 * _GUNICORN_DEFAULT)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    files = wanted + _OTHER_FILES if hard == resource.RLIM_INFINITY else min(wanted + _OTHER_FILES, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
        soft = max(soft, files)
    return min(wanted, max(soft - _OTHER_FILES, soft // 2))


def most_streams() -> int:
    """Half of the connections, so that streams never starve moves; none where each would take a thread."""
    if not monkey.is_module_patched("socket"):
        return 0
    return (worker_connections or _GUNICORN_DEFAULT) // 2
