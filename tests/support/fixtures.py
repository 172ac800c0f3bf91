"""The API in this process, on a real Redis, with a clock that tests turn."""

from functools import partial

import pytest

from scorpion.webhooks.courier import Courier
from tests.support.api import Api


@pytest.fixture
def make_api(empty_redis_url, monkeypatch):
    """`make_api(**settings)`. Each call is another worker on the same store and clock."""
    made = []
    # A webhook's test finds no name, so it reaches only a receiver that is given by its address.
    monkeypatch.setattr("scorpion.api.resources.webhooks._courier", partial(Courier, resolver=lambda _: ()))

    def make(**settings):
        made.append(Api(empty_redis_url, clock=made[0].clock if made else None, **settings))
        return made[-1]

    yield make
    for api in made:
        api.close()


@pytest.fixture
def api(make_api):
    return make_api()
