"""Fixtures for every test.

SCORPION_REDIS_SERVER chooses the Redis program, as it does for the service.
TEST_ON_CLUSTER=1 puts a cluster of three primaries behind `redis_url` and `server`.
"""

import gc
import os
from contextlib import ExitStack
from functools import cache

import httpx
import pytest
import structlog
from hypothesis import HealthCheck, settings

from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.store.redis.connection import connect
from tests.support.redis_servers import Cluster
from tests.support.servers import Server

pytest_plugins = ["tests.support.fixtures", "tests.support.interruptions", "tests.support.markers"]

settings.register_profile(
    "scorpion", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("scorpion")

ON_CLUSTER = bool(os.environ.get("TEST_ON_CLUSTER"))

# A developer's own settings must never lead a test to their real store.
for name in list(os.environ):
    if name in ("REDIS_URL", "PORT", "WEB_CONCURRENCY") or (
        name.startswith("SCORPION_") and name != "SCORPION_REDIS_SERVER"
    ):
        del os.environ[name]


# Each `httpx.get` would spend 30 ms loading the certificate authorities again.
httpx._transports.default.create_ssl_context = cache(httpx.create_ssl_context)


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks all that thousands of tests have imported


@pytest.fixture(autouse=True)
def _plain_logs():
    """Undoes what an earlier test set. By default, structlog takes seconds to draw a traceback."""
    structlog.reset_defaults()
    structlog.configure([structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)])


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis")
    if ON_CLUSTER:
        with Cluster(folder) as cluster:
            yield cluster.url
        return
    with EmbeddedRedis(folder, os.environ.get("SCORPION_REDIS_SERVER")) as embedded:
        with connect(embedded.url, 30) as client:
            client.config_set("appendfsync", "no")  # tests that crash a Redis start their own
        yield embedded.url


@pytest.fixture
def empty_redis_url(redis_url):
    with connect(redis_url, 30) as client:
        client.flushall()
    return redis_url


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `scorpion serve` with two workers and a store of its own."""
    folder = tmp_path_factory.mktemp("server")
    with ExitStack() as stack:
        url = stack.enter_context(Cluster(folder / "cluster")).url if ON_CLUSTER else None
        # Every test signs up from one address, and one slow moment of a busy machine is no outage.
        yield stack.enter_context(
            Server(folder, workers=2, redis_url=url, rate_signups="100000/hour", redis_timeout_seconds=10)
        )
