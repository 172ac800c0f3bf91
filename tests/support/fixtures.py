"""The API in this process, on a real Redis, with a clock that tests turn."""

import pytest

from tests.support.api import Api


@pytest.fixture
def make_api(empty_redis_url):
    """`make_api(**settings)`. Each call is another worker on the same store and clock."""
    made = []

    def make(**settings):
        made.append(Api(empty_redis_url, clock=made[0].clock if made else None, **settings))
        return made[-1]

    yield make
    for api in made:
        api.close()


@pytest.fixture
def api(make_api):
    return make_api()
