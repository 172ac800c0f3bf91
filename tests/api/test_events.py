"""Event streams, from real servers."""

import json
from contextlib import ExitStack, contextmanager
from itertools import islice

import httpx
import pytest

from tests.support.redis_servers import RedisServer
from tests.support.servers import Server

DEAL_ONE = {"deal": {"kind": "numbered", "number": 1}}


@contextmanager
def stream(server, path, **headers):
    """The stream's blocks: a Game for an event, None for a heartbeat. It gives up before a rare heartbeat."""

    def blocks(lines):
        for line in lines:
            if line.startswith(":"):
                yield None
            elif line:
                game = json.loads(next(lines).removeprefix("data: "))
                assert line == f"id: {game['version']}"
                yield game

    with httpx.stream("GET", f"{server.url}{path}/events", headers=headers, timeout=25) as response:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield blocks(response.iter_lines())


def new_game(server, **headers):
    return httpx.post(f"{server.url}/v1/games", json=DEAL_ONE, headers=headers, timeout=50).headers[
        "Location"
    ]


def act(server, path, route, body=None, **headers):
    return (
        httpx.post(f"{server.url}{path}/{route}", json=body, headers=headers, timeout=50)
        .raise_for_status()
        .json()
    )


@pytest.fixture(scope="module")
def watcher(server, tmp_path_factory):
    """Another server on the same store, whose heartbeats are too rare to stand in for a wake-up."""
    folder = tmp_path_factory.mktemp("watcher")
    with Server(folder, redis_url=server.redis_url, heartbeat_seconds=60, redis_timeout_seconds=10) as other:
        yield other


def test_a_stream_gives_the_game_at_once_and_after_each_change_made_elsewhere(server, watcher):
    path = new_game(server)
    with stream(watcher, path) as blocks:
        games = filter(None, blocks)
        assert next(games) == httpx.get(server.url + path).json()
        for route, body in (("moves", {"card": "7D"}), ("undo", None), ("resign", None)):
            assert act(server, path, route, body) == next(games)
        assert list(blocks) == []


def test_reconnecting_gives_the_whole_state_and_stops_once_the_end_has_been_seen(server):
    path = new_game(server)
    for route, last_seen in (("restart", "0"), ("resign", "1")):
        game = act(server, path, route)
        with stream(server, path, **{"Last-Event-ID": last_seen}) as blocks:
            assert next(blocks) == game
    assert httpx.get(f"{server.url}{path}/events", headers={"Last-Event-ID": "2"}).status_code == 204


def test_a_stream_ends_when_its_game_is_deleted(server, watcher):
    path = new_game(server)
    with stream(watcher, path) as blocks:
        next(blocks)
        httpx.delete(server.url + path).raise_for_status()
        assert list(filter(None, blocks)) == []


def test_a_stream_beats_through_a_redis_restart_and_goes_on(tmp_path):
    with (
        RedisServer(tmp_path / "redis") as redis,
        Server(tmp_path, redis_url=redis.url, heartbeat_seconds=0.2) as server,
    ):
        path = new_game(server)
        with stream(server, path) as blocks:
            assert next(blocks)["version"] == 0
            redis.kill()
            assert [next(blocks) for _ in range(4)] == [None] * 4
            redis.start()
            assert act(server, path, "moves", {"card": "7D"}) == next(filter(None, blocks))


def test_wake_ups_come_again_after_the_subscription_is_cut(tmp_path):
    with (
        RedisServer(tmp_path / "redis") as redis,
        Server(tmp_path, redis_url=redis.url, heartbeat_seconds=60) as server,
    ):
        path = new_game(server)
        with stream(server, path) as blocks:
            next(blocks)
            redis.restart()
            for route in ("restart", "restart"):
                assert act(server, path, route) == next(filter(None, blocks))


def opened(stack, caller, game):
    """A stream in this process, past its first event. It gives the versions that follow."""
    events = stack.enter_context(caller.send("GET", f"/v1/games/{game['id']}/events")).iter_encoded()
    assert next(events).startswith(b"id: 0\n")
    return (int(event.split()[1]) for event in events if event.startswith(b"id:"))


def test_a_worker_reads_a_move_once_for_all_who_may_watch_without_a_token(make_api, monkeypatch):
    api, watching, loads = make_api(), make_api(heartbeat_seconds=60), []
    player = api.player_of(api.portal(), "u1")
    game, games = player.start(5), watching.services.store.games
    with ExitStack() as stack:
        onlookers = [it for it in (api.player() for _ in range(10)) if it.id[:2] != player.id[:2]]
        streams = [opened(stack, watching.as_(it), game) for it in [api] * 10 + onlookers]
        monkeypatch.setattr(
            games, "load", lambda lookup, load=games.load: loads.append(lookup) or load(lookup)
        )
        player.play_one(game)
        assert {next(it) for it in streams} == {1}
    assert len(loads) <= 3  # the subscription wakes them too, and a slow test outlasts a read


def test_a_heartbeat_does_not_load_a_game_that_has_not_changed(make_api, monkeypatch):
    api = make_api(heartbeat_seconds=0.01)
    game, games, loads = api.start(5), api.services.store.games, []
    monkeypatch.setattr(games, "load", lambda lookup, load=games.load: loads.append(lookup) or load(lookup))
    with api.send("GET", f"/v1/games/{game['id']}/events") as response:
        assert list(islice(response.iter_encoded(), 1, 11)) == [b": heartbeat\n\n"] * 10
    assert len(loads) <= 2  # the subscription wakes it once


def test_when_an_app_turns_private_only_its_own_go_on_watching(make_api):
    api, watching = make_api(), make_api(heartbeat_seconds=60)
    portal = api.portal()
    player, friend = api.player_of(portal, "u1"), api.player_of(portal, "u2")
    game = player.start(5)
    with ExitStack() as stack:
        streams = [
            opened(stack, watching.as_(it), game) for it in (player, portal, friend, api, api.player())
        ]
        portal.patch("/v1/apps/me", {"private": True})
        player.play_one(game)
        assert [next(it, None) for it in streams] == [1, 1, 1, None, None]
