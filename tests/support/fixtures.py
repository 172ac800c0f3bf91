"""The API in this process, on a real Redis, with a clock that tests turn."""

from functools import partial
from ipaddress import ip_network

import pytest

from scorpion.webhooks.courier import Courier
from tests.support.api import Api

_ADDRESSES = ip_network("127.1.0.0/16").hosts()


@pytest.fixture
def make_api(empty_redis_url, monkeypatch):
    """`make_api(**settings)`. Each call is another worker on the same store and clock."""
    made = []
    # A webhook's test finds no name, so it reaches only a receiver that is given by its address.
    monkeypatch.setattr("scorpion.api.resources.webhooks._courier", partial(Courier, resolver=lambda _: ()))
    # Its own address, since an earlier test's rate limiter may still be adding its counts up.
    address = str(next(_ADDRESSES))

    def make(**settings):
        made.append(Api(empty_redis_url, clock=made[0].clock if made else None, **settings))
        made[-1].client.environ_base["REMOTE_ADDR"] = address
        return made[-1]

    yield make
    for api in made:
        api.close()


@pytest.fixture
def api(make_api):
    return make_api()
