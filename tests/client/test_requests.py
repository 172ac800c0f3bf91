"""What stands between a client and its service: a prefix, a load balancer, a proxy."""

import pytest

from scorpion.client import Client, NotFound
from tests.client.proxy import answer


@pytest.mark.parametrize("ending", ["/cards", "/cards/", "/cards/#watch=1"])
def test_an_address_may_have_a_prefix(ending, proxy):
    with Client(proxy.url + ending) as client, pytest.raises(NotFound):
        client.game("a.b", version=2)
    assert proxy.seen[0].path == "/cards/v1/games/a%2Eb?version=2"


def test_a_load_balancers_cookie_is_sent_back(proxy, proxied):
    sent = []

    def balance(handler):
        sent.append(handler.headers.get("Cookie"))
        handler.reply(200, b"", {"Set-Cookie": "node=2; Path=/"})

    proxy.faults += [balance] * 2
    proxied.delete_game("one")
    proxied.delete_game("two")
    assert sent == [None, "node=2"]


def test_the_environments_proxy_is_used(proxy, server, monkeypatch):
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    proxy.faults.append(answer(200, b""))
    with Client(server.url) as client:
        client.delete_game("one")
    assert proxy.seen[0].path == f"{server.url}/v1/games/one"
