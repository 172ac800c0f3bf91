"""Every route, called as nobody, the owner, another player, the player's app and another app."""

import pytest

from scorpion.api.route_table import ROUTES
from tests.support.routes import CALLERS, TABLE, stage

PAGES = {"sdk": "/sdk/table.js", "front_end": "/", "spec": "/openapi.json", "docs": "/docs"}


def test_the_table_has_every_route_that_the_application_serves(api):
    assert set(api.app.view_functions) == {*TABLE, *PAGES, "session"}
    assert [api.send("GET", path).status_code for path in PAGES.values()] == [200] * len(PAGES)


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_each_caller_gets_what_the_table_says(api, route):
    expected = TABLE[route.name][0]
    found = []
    for place in range(len(CALLERS)):
        callers, path, body = stage(api, route)
        with callers[place].send(route.method, path, body) as response:
            found.append(200 if response.status_code < 300 else response.status_code)
    assert dict(zip(CALLERS, found, strict=True)) == dict(zip(CALLERS, expected, strict=True))


@pytest.mark.parametrize(
    "route", [route for route in ROUTES if route.access != "open"], ids=lambda route: route.name
)
def test_a_token_that_is_nearly_right_is_a_401(api, route):
    (_, owner, _, portal, _), path, body = stage(api, route)
    for caller in (owner, portal):
        caller.token = caller.token[:-1] + ("1" if caller.token[-1] == "0" else "0")
        assert caller.send(route.method, path, body).status_code == 401


def test_a_player_of_the_same_shard_is_still_another_player(api, monkeypatch):
    monkeypatch.setattr("scorpion.store.ids.random_shard", lambda: "07")
    owner, other = api.player(), api.player()
    game = owner.start(1)
    other.act(game, "moves", {"card": "7D"}, expect=403)
    assert other.read(game) == game


def test_an_anonymous_games_id_is_the_right_to_play_it(api):
    game = api.start(1)
    assert [caller.act(game, "restart")["version"] for caller in (api, api.player(), api.portal())] == [
        1,
        2,
        3,
    ]
