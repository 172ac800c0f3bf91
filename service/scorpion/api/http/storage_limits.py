"""Limits on what one caller stores. They count, and apply, only while Redis is short of memory."""

from dataclasses import dataclass

from flask import current_app

from scorpion.api.http.middleware import EXTRA_HEADERS
from scorpion.api.http.rate_limits import Limiter
from scorpion.api.http.rates import Policy, Rate
from scorpion.api.http.routing import Call
from scorpion.refusals import Refusal
from scorpion.usecases.room import Stored, allowance

_LATELY = Rate(10**12, 600)  # only its window matters: the allowance follows the memory
STORAGE_RATES: dict[Policy, Rate] = {"stored_games": _LATELY, "stored_actions": _LATELY}
LIMITER = "scorpion.limiter"  # among the application's extensions


@dataclass(slots=True)
class Storing:
    """A context that refuses a caller who is over the allowance, and charges the final `count` on success."""

    call: Call
    what: Stored
    count: int = 1
    _under_pressure: bool = False

    def __enter__(self) -> "Storing":
        call = self.call
        if call.charged_to is None or not self.count:  # rate limits are off, or there is nothing to store
            return self
        most = allowance(call.services, self.what, self.count)
        if most is not None:
            self._under_pressure = True
            used, reset_seconds = _limiter().used(self.what, call.charged_to)
            if used >= most:
                call.environ[EXTRA_HEADERS]["Retry-After"] = str(reset_seconds)
                raise Refusal(
                    "rate_limited", "The store is short of room, and this caller has lately stored the most."
                )
        return self

    def __exit__(self, error: object, *_: object) -> None:
        client = self.call.charged_to
        if error or client is None:
            return
        if self._under_pressure:
            _limiter().count(self.what, client, self.count)
        if self.what == "stored_games" and self.count > 1:
            _limiter().count("games", client, self.count - 1)  # the request itself has been counted


def _limiter() -> Limiter:
    limiter: Limiter = current_app.extensions[LIMITER]
    return limiter
