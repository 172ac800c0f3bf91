"""A look at a connection's private socket. Check it before raising the cap on redis-py's version."""

import os

from redis.connection import Connection


def is_quiet(connection: Connection) -> bool:
    """Open, with nothing to read. One that Redis has closed is found out here, before a write is at stake.

    The public `can_read` tells the same through a poll, which under gevent takes over ten times the CPU.
    """
    if connection._sock is None:
        return False
    try:
        os.read(connection._sock.fileno(), 1)  # never waits: a socket with a timeout is non-blocking
    except BlockingIOError:
        return True
    except OSError:
        pass
    return False
