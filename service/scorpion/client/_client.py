"""The client itself. Its calls are in the modules named *_calls."""

import os
from typing import Self

from scorpion.client._game_calls import GameCalls
from scorpion.client._http import Http
from scorpion.client._record_calls import AppCalls, BoardCalls, PlayerCalls
from scorpion.client._tournament_calls import TournamentCalls
from scorpion.client._webhook_calls import WebhookCalls

DEFAULT_URL = "http://127.0.0.1:8000"


class Client(GameCalls, PlayerCalls, BoardCalls, TournamentCalls, AppCalls, WebhookCalls):
    """A Scorpion service at `url`, else at SCORPION_URL, else on this machine. Threads can share one.

    `token` is a player's token or an app's key. `timeout` is the seconds that one attempt may be silent.
    A call that fails for a passing reason is tried again for up to `retry_seconds`.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        token: str | None = None,
        timeout: float = 30,
        retry_seconds: float = 90,
    ) -> None:
        self._http = Http(url or os.environ.get("SCORPION_URL") or DEFAULT_URL, token, timeout, retry_seconds)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
