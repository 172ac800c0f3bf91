"""The Python processes that `scorpion serve` starts."""

import os
import socket
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress

from scorpion.runtime.serving import parent_watch


class Child:
    """`python -m MODULE ARGUMENT...`, which stops when this process dies."""

    def __init__(
        self, *command: str, variables: Mapping[str, str], share: socket.socket | None = None
    ) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        self._reports = 0
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", parent_watch.__name__, *command],
                env={**os.environ, **variables, parent_watch.SOCKET_VARIABLE: str(theirs.fileno())},
                stdin=subprocess.DEVNULL,
                pass_fds=[end.fileno() for end in (theirs, share) if end],
                start_new_session=True,  # Ctrl-C reaches only the parent, which stops things in order
            )

    def workers_ready(self) -> int:
        with suppress(OSError):
            self._reports += len(self._socket.recv(4096))
        return self._reports

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def close(self) -> None:
        """Kill it, if it still runs."""
        self.process.kill()
        self.process.wait()
        self._socket.close()
