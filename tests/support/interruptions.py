"""Stopping a request half way, or letting something else happen there."""

from contextlib import suppress
from itertools import count

import pytest

from scorpion.store.redis.scripts import Script


class Crash(BaseException):
    """As kill -9: nothing in the service catches it."""


@pytest.fixture
def interrupt(monkeypatch):
    """Run `request`, and `then` right after its nth script. Says whether it got that far."""

    def run(request, nth, then):
        call, calls = Script.__call__, count(1)
        reached = []

        def counted(*arguments):
            reply = call(*arguments)
            if next(calls) == nth:
                reached.append(True)
                then()
            return reply

        with monkeypatch.context() as patch, suppress(Crash):
            patch.setattr(Script, "__call__", counted)
            request()
        return bool(reached)

    return run


def crash():
    raise Crash
