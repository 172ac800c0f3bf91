"""Tokens that expire, and requests for a token that are repeated."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorpion.api.openapi.spec import build_spec
from scorpion.store import keys
from scorpion.store.ids import digest
from tests.support.api import Caller
from tests.support.store import contents

ME = "/v1/players/me"
APP_TOKENS = "/v1/apps/me/players/u1/tokens"
KEY = "5f0c3a9e7b1d4c26a8e0f4d2b6c1973e"


def holder(api, reply):
    return Caller(api, reply["token"], reply.get("player_id"))


def test_both_routes_make_a_token_that_works_until_it_expires(api):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    made = [player.post(f"{ME}/tokens", {"expires_in": 60}), portal.post(APP_TOKENS, {"expires_in": "60"})]
    assert [token["expires_at"] for token in made] == ["2026-12-25T09:01:00.000Z"] * 2
    listed = [token["expires_at"] for token in player.get(f"{ME}/tokens")["items"]]
    assert sorted(listed, key=str) == ["2026-12-25T09:01:00.000Z"] * 2 + [None]

    api.clock.now += 59_999
    assert [holder(api, token).get(ME)["id"] for token in made] == [player.id] * 2
    api.clock.now += 1
    assert [holder(api, token).get(ME, expect=401)["detail"] for token in made] == [
        "This token has expired."
    ] * 2
    assert len(player.get(f"{ME}/tokens")["items"]) == 1


@pytest.mark.parametrize("expires_in", [0, -1, 1.5, True, "soon", 3650 * 86400 + 1])
def test_a_bad_lifetime_names_its_field(api, expires_in):
    problem = api.player().post(f"{ME}/tokens", {"expires_in": expires_in}, expect=422)
    assert [error["pointer"] for error in problem["errors"]] == ["/expires_in"]


@pytest.mark.parametrize(("asked", "minute"), [(None, "05"), (3600, "05"), (120, "02")])
def test_a_token_made_by_an_expiring_one_expires_no_later(api, asked, minute):
    maker = holder(api, api.player().post(f"{ME}/tokens", {"expires_in": 300}))
    assert (
        maker.post(f"{ME}/tokens", {"expires_in": asked})["expires_at"] == f"2026-12-25T09:{minute}:00.000Z"
    )


def test_an_expired_token_neither_plays_nor_starts_even_where_the_worker_remembers_the_game(make_api):
    api, other_worker = make_api(), make_api()
    player = api.player()
    brief = holder(api, player.post(f"{ME}/tokens", {"expires_in": 60}))
    game = brief.act(brief.start(1), "moves", {"card": "7D"}, key="first")
    anonymous = api.start(1)
    api.clock.advance(seconds=60)
    for caller in (brief, other_worker.as_(brief)):
        caller.act(game, "restart", expect=401)
        caller.act(game, "moves", {"card": "7D"}, key="first", expect=401)
        caller.act(anonymous, "restart", expect=401)
        caller.post("/v1/games", expect=401)
    assert player.read(game)["version"] == 1


@pytest.mark.parametrize("whose", ["own", "another's"])
def test_a_stream_ends_when_its_token_expires(make_api, whose):
    api = make_api(heartbeat_seconds=0.01)
    player = api.player()
    brief = holder(api, player.post(f"{ME}/tokens", {"expires_in": 60}))
    game = (player if whose == "own" else api).start(1)
    with brief.send("GET", f"/v1/games/{game['id']}/events") as stream:
        lines = stream.iter_encoded()
        assert next(lines).startswith(b"id: 0")
        assert next(lines).startswith(b": heartbeat")
        api.clock.advance(seconds=60)
        assert next(lines, None) is None


def test_expired_tokens_make_way_for_new_ones(api):
    portal = api.portal()
    oldest = api.player_of(portal, "u1")
    for _ in range(2):
        api.clock.advance(seconds=1)
        for _ in range(19):
            oldest.post(f"{ME}/tokens", {"expires_in": 1})
    api.clock.advance(seconds=1)
    portal.post(APP_TOKENS)
    assert len(oldest.get(f"{ME}/tokens")["items"]) == 2
    assert api.redis.hlen(f"{{{oldest.id[:2]}}}:tokens") == 2


@pytest.fixture(params=["player", "guest", "token", "app's token", "code", "redemption"])
def making(request, api):
    """A caller, a path, a body and another body, for each request that answers with a secret."""
    portal = api.portal()
    player = api.player_of(portal, "u1")
    code = player.post(f"{ME}/pairings")["code"]
    return {
        "player": (api, "/v1/players", {"name": "Ann"}, {"name": "Bob"}),
        "guest": (api, "/v1/players", {"guest": True}, {"name": "Guest"}),
        "token": (player, f"{ME}/tokens", {"expires_in": 90_000}, {}),
        "app's token": (portal, APP_TOKENS, {"name": "Phone"}, {"name": "Tablet"}),
        "code": (player, f"{ME}/pairings", {}, None),
        "redemption": (api, "/v1/pairings", {"code": code}, {"code": code, "name": "Phone"}),
    }[request.param]


def test_a_repeat_gets_the_first_reply_and_no_secret_is_stored(api, make_api, making):
    caller, path, body, other_body = making
    first = caller.post(path, body, key=KEY, expect=201)
    stored = contents(api.redis)
    api.clock.advance(hours=23)
    assert make_api().as_(caller).post(path, body, key=KEY, expect=201) == first
    if other_body is not None:
        assert caller.post(path, other_body, key=KEY, expect=422)["code"] == "idempotency_key_reused"
    assert contents(api.redis) == stored

    secret = first.get("token", "")[5:] or first["code"]
    for text in (secret, KEY):
        assert text not in repr(stored)
    if "token" in first:
        assert repr(bytes.fromhex(secret))[4:-4] not in repr(stored)
        assert holder(api, first).get(ME)["id"] == first.get("player_id", first["id"])


def test_repeats_that_arrive_together_make_one(making):
    caller, path, body, _ = making
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: caller.post(path, body, key=KEY), range(6)))
    assert replies == replies[:1] * 6


def test_after_a_day_a_sign_ups_key_makes_another_player(api):
    first = api.post("/v1/players", {"name": "Ann"}, key=KEY)
    api.clock.advance(days=1)
    second = api.post("/v1/players", {"name": "Ann"}, key=KEY)
    assert first["id"] != second["id"]
    assert first["token"] != second["token"]


def test_a_key_that_could_be_guessed_is_ignored_where_no_token_is_needed(api):
    players = [api.post("/v1/players", {"name": "Ann"}, key=KEY[:31]) for _ in range(2)]
    assert players[0]["id"] != players[1]["id"]
    code = {"code": holder(api, players[0]).post(f"{ME}/pairings")["code"]}
    api.post("/v1/pairings", code, key=KEY[:31], expect=201)
    api.post("/v1/pairings", code, key=KEY[:31], expect=404)


def test_a_short_key_serves_the_token_that_sent_it_and_no_other(api):
    player = api.player()
    brief = holder(api, player.post(f"{ME}/tokens", {"expires_in": 60}))
    lasting = player.post(f"{ME}/tokens", key="1")
    assert player.post(f"{ME}/tokens", key="1") == lasting
    assert brief.post(f"{ME}/tokens", key="1")["expires_at"] is not None
    assert player.post(f"{ME}/pairings", key="1", expect=422)["code"] == "idempotency_key_reused"


def test_a_repeat_brings_back_no_revoked_token_and_no_deleted_player(api):
    player = holder(api, api.post("/v1/players", {"name": "Ann"}, key=KEY))
    player.delete(f"{ME}/tokens/{player.post(f'{ME}/tokens', key='1')['id']}")
    player.post(f"{ME}/tokens", key="1", expect=404)
    player.delete(ME)
    api.post("/v1/players", {"name": "Ann"}, key=KEY, expect=404)
    assert api.services.store.players.count() == 0


def test_a_repeat_gives_a_guests_token_after_its_naming_too(api):
    first = api.post("/v1/players", {"guest": True}, key=KEY)
    holder(api, first).patch(ME, {"name": "Ann"})
    assert api.post("/v1/players", {"guest": True}, key=KEY) == first


def test_every_post_that_makes_something_takes_an_idempotency_key():
    takes_key = {
        path: any(parameter["name"] == "Idempotency-Key" for parameter in post.get("parameters", []))
        for path, methods in build_spec()["paths"].items()
        if "201" in (post := methods.get("post", {})).get("responses", {})
    }
    assert "/v1/players" in takes_key
    assert [path for path, taken in takes_key.items() if not taken] == []


def test_a_device_of_format_1_is_listed_and_is_the_first_to_give_way(api):
    portal = api.portal()
    oldest = api.player_of(portal, "u1")
    (device,) = oldest.get(f"{ME}/tokens")["items"]
    record = {"format": 1, "id": device["id"], "name": None, "created_at": api.clock()}
    api.redis.hset(keys.devices(oldest.id), device["id"], digest(oldest.token) + json.dumps(record).encode())
    assert oldest.get(f"{ME}/tokens")["items"] == [device]
    api.clock.advance(seconds=1)
    for _ in range(20):
        portal.post(APP_TOKENS)
    oldest.get(ME, expect=401)
