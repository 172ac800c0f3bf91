from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from scorpion.usecases.apps import accounts
from tests.support.api import Caller
from tests.support.store import contents

USER = "/v1/apps/me/players/u1"
LADDER = "/v1/leaderboards/win_rate"


def finish(player, count):
    return [player.act(player.start(), "resign")["id"] for _ in range(count)]


def test_put_keeps_one_player_for_a_user_and_changes_only_what_it_names(api):
    portal = api.portal()
    created = portal.put(USER, {"name": "Ada", "kind": "bot"}, expect=201)
    assert portal.put(USER, expect=200) == created == portal.get(USER)
    assert portal.put(USER, {"excluded": True}) == created | {"excluded": True}
    assert portal.put(USER, {"kind": "human", "name": "Bea"}, expect=422)["errors"][0]["pointer"] == "/kind"
    assert portal.get(USER)["name"] == "Ada"
    assert api.portal().put(USER, expect=201)["id"] != created["id"]


@pytest.mark.parametrize("external_id", ["ada@example.com", "auth0|1 2", "{x}:*", "李", "tokens"])
def test_an_external_id_is_any_text_and_never_the_public_name(api, external_id):
    player = api.portal().put(f"/v1/apps/me/players/{quote(external_id, safe='')}")
    assert (player["external_id"], player["name"]) == (external_id, "Player")


def test_many_puts_at_once_make_one_player(make_api):
    workers = [make_api() for _ in range(6)]
    portal = workers[0].portal()
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda worker: worker.as_(portal).send("PUT", USER), workers))
    assert sorted(reply.status_code for reply in replies) == [200] * 5 + [201]
    assert (
        len({reply.json["id"] for reply in replies})
        == len(list(workers[0].redis.scan_iter("*:player:*")))
        == 1
    )


def test_only_its_own_app_sees_an_external_id_on_a_board(api):
    portal, other = api.portal(), api.portal()
    player = api.player_of(portal, "u1")
    for caller in (player, api.player()):
        caller.start()
    assert [row["player"].get("external_id") for row in portal.get(LADDER, app=portal.id)["items"]] == ["u1"]
    assert api.get(LADDER)["total"] == 2
    assert not any("u1" in caller.send("GET", LADDER).text for caller in (api, player, other))


def test_an_excluded_player_leaves_every_board_and_can_come_back(api):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    finish(player, 1)
    api.clock.advance(days=40)
    portal.put(USER, {"excluded": True})
    finish(player, 1)
    queries = [{}, {"app": portal.id}, {"players": player.id}, {"period": "day", "date": "2026-12-25"}]
    assert [api.get(LADDER, **query)["total"] for query in queries] == [0] * 4
    portal.put(USER, {"excluded": False})
    assert [api.get(LADDER, **query)["items"][0]["played"] for query in queries] == [2, 2, 2, 1]


def test_an_app_deletes_its_player_and_may_start_afresh(api):
    portal = api.portal()
    player = api.player_of(portal, "u1", name="Goner")
    player.start()
    portal.delete(USER, expect=204)
    assert not any(trace in repr(contents(api.redis)) for trace in (player.id, "Goner", "'u1'"))
    portal.post(USER + "/tokens", expect=404)
    assert portal.put(USER, expect=201)["id"] != player.id


def test_the_feed_gives_each_finished_game_once_in_order_and_resumes(api):
    portal = api.portal()
    player, stranger = api.player_of(portal, "u1"), api.player_of(api.portal(), "u1")
    cursor = portal.get("/v1/results")["next_cursor"]
    casual = player.start(7)
    api.clock.advance(seconds=2)
    game_ids = [*finish(player, 4), player.act(casual, "resign")["id"]]
    player.delete(f"/v1/games/{casual['id']}")
    finish(stranger, 1)
    player.start()

    results = []
    while (page := portal.get("/v1/results", cursor=cursor, limit=2))["items"]:
        results, cursor = results + page["items"], page["next_cursor"]
    assert page["next_cursor"] == cursor
    assert [result["game_id"] for result in results] == game_ids
    assert results[-1] == {
        "game_id": casual["id"],
        "player_id": player.id,
        "external_id": "u1",
        "rules": casual["rules"],
        "deal": {"kind": "numbered", "number": "7"},
        "ranked": False,
        "clean": False,
        "excluded": False,
        "status": "lost",
        "end_reason": "resigned",
        "score": 0,
        "moves": 0,
        "assists": {"undos": 0, "hints": 0, "restarts": 0},
        "duration_ms": 2000,
        "created_at": "2026-12-25T09:00:00.000Z",
        "finished_at": "2026-12-25T09:00:02.000Z",
    }
    api.clock.advance(seconds=-5)  # another server's clock
    later = finish(player, 1)
    assert [result["game_id"] for result in portal.get("/v1/results", cursor=cursor)["items"]] == later


def test_a_cursor_is_gone_only_when_results_after_it_are(api):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    finish(player, 2)
    behind, caught_up = (portal.get("/v1/results", limit=limit)["next_cursor"] for limit in (1, 2))
    api.clock.advance(days=30, seconds=1)
    api.sweep()
    for count in (0, 1):
        finish(player, count)
        assert portal.get("/v1/results", cursor=behind, expect=410)["code"] == "cursor_expired"
        assert len(portal.get("/v1/results", cursor=caught_up)["items"]) == count
        assert len(portal.get("/v1/results")["items"]) == count
    api.portal().get("/v1/results", cursor=caught_up, expect=410)


def test_a_rotated_or_revoked_key_stops_working(api):
    portal = api.portal("Portal")
    rotated = Caller(api, accounts.rotate_key(api.services, portal.id)[1])
    portal.get("/v1/apps/me", expect=401)
    assert rotated.get("/v1/apps/me")["name"] == "Portal"
    accounts.revoke_app(api.services, portal.id)
    rotated.get("/v1/apps/me", expect=401)


@pytest.mark.parametrize("external_id", ["u1%2F", "u1%2ftokens", "a%2Fb"])
def test_an_external_id_with_a_slash_never_reaches_another_user(api, external_id):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    assert "slash" in portal.delete(f"/v1/apps/me/players/{external_id}", expect=422)["detail"]
    assert player.get("/v1/players/me")["id"] == player.id


def test_sign_ins_at_once_all_get_a_token_at_the_limit(make_api):
    workers = [make_api() for _ in range(4)]
    portal = workers[0].portal()
    portal.put(USER)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda worker: worker.as_(portal).post(USER + "/tokens"), workers * 15))
    assert [workers[0].redis.hlen(key) for key in workers[0].redis.scan_iter("*:tokens")] == [20]


def test_an_app_keeps_control_of_its_players_name_and_tokens(api):
    portal = api.portal()
    player = api.player_of(portal, "u1", name="Ada")
    assert player.get("/v1/players/me")["managed_by_app"] is True
    player.patch("/v1/players/me", {"name": "Somebody else"}, expect=403)
    assert player.patch("/v1/players/me", {"preferences": {"a": 1}})["name"] == "Ada"
    spare = Caller(api, player.post("/v1/players/me/tokens")["token"])
    portal.delete(USER + "/tokens", expect=204)
    for caller in (player, spare):
        caller.get("/v1/players/me", expect=401)
