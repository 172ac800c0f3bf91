"""Stopping a request half way, or letting something else happen there."""

from contextlib import suppress
from itertools import count

import pytest

from scorpion.store.redis.pipeline import Pipeline
from scorpion.store.redis.scripts import Script


class Crash(BaseException):
    """As kill -9: nothing in the service catches it."""


@pytest.fixture
def interrupt(monkeypatch):
    """Run `request`, and `then` right after its nth script. Says whether it got that far.

    With `reads`, pipelines count as well as scripts.
    """

    def run(request, nth, then, *, reads=False):
        calls, reached = count(1), []

        def counted(call):
            def wrapper(*arguments, **named):
                reply = call(*arguments, **named)
                if next(calls) == nth:
                    reached.append(True)
                    then()
                return reply

            return wrapper

        with monkeypatch.context() as patch, suppress(Crash):
            patch.setattr(Script, "__call__", counted(Script.__call__))
            if reads:
                patch.setattr(Pipeline, "execute", counted(Pipeline.execute))
            request()
        return bool(reached)

    return run


def crash():
    raise Crash
