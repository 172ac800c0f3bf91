"""A worker remembers the last state that it wrote. That must save round trips and change no answer."""

from threading import get_ident

import pytest

from scorpion.model.referee import MAX_ACTIONS
from scorpion.store.redis.pool import Pool
from scorpion.store.redis.replicas import ReplicaCount
from scorpion.store.redis.scripts import Script


def test_nothing_is_refused_or_answered_from_a_stale_copy(make_api):
    one, two = make_api(), make_api()
    game = one.start(1)
    two.act(game, "moves", {"card": "7D"})
    assert one.act(game, "moves", {"card": "7C", "version": 1})["version"] == 2  # illegal on its copy
    two.act(game, "moves", {"card": "JS"})
    assert one.act(game, "moves", {"card": "JS"}, expect=409)["code"] == "illegal_move"  # legal on its copy
    one.act(game, "restart")
    two.delete(f"/v1/games/{game['id']}")
    one.act(game, "restart", expect=404)


def test_a_revoked_token_stops_working_on_a_remembered_game(make_api):
    one, two = make_api(), make_api()
    player = one.player()
    game = player.act(player.start(), "restart")
    token = player.get("/v1/players/me/tokens")["items"][0]
    two.as_(player).delete(f"/v1/players/me/tokens/{token['id']}")
    player.act(game, "restart", expect=401)


@pytest.fixture
def traffic(monkeypatch):
    """Counts a worker's round trips to Redis, and the bytes that its scripts carry both ways."""

    def measure(worker, request):
        trips, sizes = [], []
        worker.redis.ping()  # a cluster's client is made on first use
        call, take = Script.__call__, Pool.get_connection

        def sized(script, redis, keys, **arguments):
            reply = call(script, redis, keys, **arguments)
            parts = [*arguments.values(), *(reply if isinstance(reply, list) else [])]
            sizes.append(sum(len(part) for part in parts if isinstance(part, bytes)))
            return reply

        with monkeypatch.context() as patch:
            # Replicas are counted by another thread, but for once, at a node's first use.
            patch.setattr(ReplicaCount, "__call__", lambda _: 0)
            patch.setattr(
                Pool, "get_connection", lambda pool, *_, **__: trips.append(get_ident()) or take(pool)
            )
            patch.setattr(Script, "__call__", sized)
            request()
        return trips.count(get_ident()), sum(sizes)

    return measure


def test_a_key_costs_a_start_no_round_trip(api, traffic):
    for _ in range(40):  # until every node of a cluster has the script
        api.start()
    assert traffic(api, lambda: api.post("/v1/games", key="k" * 32))[0] == traffic(api, api.start)[0]


def test_an_action_costs_two_round_trips_at_most_and_no_more_at_the_ten_thousandth(make_api, traffic):
    one, two = make_api(), make_api()
    player = one.player()
    game = player.act(player.start(1), "moves", {"card": "7D"})
    player.act(game, "undo")

    def costs():
        turns = [
            (two, "moves"),
            (two, "undo"),
            (two, "moves"),
            (one, "restart"),
            (two, "moves"),
            (one, "undo"),
        ]
        found = []
        for worker, route in turns:
            body, key = {"card": "7D"} if route == "moves" else {}, str(player.read(game)["version"])
            found.append(traffic(worker, lambda: worker.as_(player).act(game, route, body, key=key)))  # noqa: B023
        return found

    for _ in range(2):  # reading the head also reads the first few actions, until there are that many
        costs()
    early = costs()
    assert [trips for trips, _ in early] == [2, 2, 1, 2, 2, 2]
    back_and_forth = [{"type": "redo"}, {"type": "undo"}] * 250
    while (left := MAX_ACTIONS - 12 - player.read(game)["version"]) > 0:
        player.act(game, "actions", {"actions": back_and_forth[:left]})
    costs()
    assert costs() == early

    assert player.act(game, "redo", expect=409)["code"] == "action_limit"
    assert player.act(game, "resign")["version"] == MAX_ACTIONS + 1
    assert player.read(game, "history", cursor=MAX_ACTIONS)["items"][0]["action"] == {"type": "resign"}
