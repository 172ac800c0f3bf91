import pytest

from scorpion.client import Client
from tests.client.proxy import Proxy


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


@pytest.fixture
def token(client):
    return client.sign_up("Test bot").token


@pytest.fixture
def player(server, token):
    with Client(server.url, token=token) as player:
        yield player


@pytest.fixture
def proxy(server):
    with Proxy(server.url) as proxy:
        yield proxy


@pytest.fixture
def proxied(proxy, token):
    """The same player as `player`, through the proxy."""
    with Client(proxy.url, token=token) as proxied:
        yield proxied
