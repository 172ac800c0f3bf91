"""Whoever makes the tournaments that the bots enter."""

import secrets
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime

from tests.faults.wire import TooLateError


class Host:
    """An app or a player that keeps one tournament open, each for this many seconds."""

    def __init__(self, token, seconds):
        self.token, self.tournaments = token, []
        self._seconds, self._ends_at, self._lock = seconds, 0, threading.Lock()

    def open_tournament(self, wire):
        with self._lock:
            while time.time() > self._ends_at - 1:
                with suppress(TooLateError):  # an outage outlasted `ends_at`
                    self._make(wire, time.time() + self._seconds)
            return self.tournaments[-1]

    def _make(self, wire, ends_at):
        body = {
            "name": f"Cup {len(self.tournaments) + 1}",
            "ends_at": datetime.fromtimestamp(ends_at, UTC).isoformat(timespec="milliseconds"),
            "rounds": 3,
            "kind": "bot",
            "assists": "allowed",
        }
        made = wire.call(
            "POST", "/v1/tournaments", self.token, body, secrets.token_hex(16), too_late=["invalid_request"]
        )
        self.tournaments.append(made)
        self._ends_at = ends_at
