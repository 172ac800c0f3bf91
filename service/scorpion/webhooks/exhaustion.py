"""Telling a failure of this process from one of a receiver's."""

import errno
import socket

_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


class Exhausted(Exception):
    """This process has run out of descriptors, memory or threads. No receiver is to blame."""


def raise_if_exhausted(error: OSError) -> None:
    if error.errno in _OUT_OF_RESOURCES:
        raise Exhausted(error.strerror) from error


def check_descriptors() -> None:
    """For after a failed look-up: a resolver that cannot open a socket may report an unknown name."""
    try:
        socket.socket().close()
    except OSError as error:
        raise_if_exhausted(error)
