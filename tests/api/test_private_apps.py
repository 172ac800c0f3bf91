"""What an app's key reads of its own players, and what a private app hides from everyone else."""

import pytest

from scorpion.api.route_table import ROUTES
from scorpion.store import keys
from scorpion.usecases.apps import accounts
from scorpion.usecases.upkeep import rebuilding
from tests.support.tournaments import make, rows, start_round

ME, PLAYERS, LADDER = "/v1/apps/me", "/v1/apps/me/players", "/v1/leaderboards/win_rate"


def test_an_apps_key_reads_its_own_players_daily_as_they_see_it(api):
    portal, other = api.portal(), api.portal()
    player = api.player_of(portal, "u1")
    game = player.play_one(player.start("daily"))
    for part in ("", "history"):
        assert portal.read(game, part) == player.read(game, part)
        other.read(game, part, expect=403)
    portal.act(game, "resign", expect=403)
    assert portal.read(player.act(game, "resign")) == player.read(game)
    assert portal.read(game, "review", expect=409)["code"] == "deal_is_secret"


def test_a_stream_of_a_secret_game_ends_when_the_key_is_revoked(api):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    game = player.start("daily")
    with portal.send("GET", f"/v1/games/{game['id']}/events") as stream:
        events = stream.iter_encoded()
        assert next(events).startswith(b"id: 0\n")
        accounts.revoke_app(api.services, portal.id)
        player.play_one(game)
        assert [event for event in events if b"data:" in event] == []


@pytest.mark.parametrize("indexed", [True, False], ids=["new", "as the release stored them"])
def test_an_app_lists_its_own_living_players_in_pages(api, indexed):
    portal, users = api.portal(), ["a", "b c", "gone", "u10", "u9", "李" * 200]
    made = {user: portal.put(f"{PLAYERS}/{user}") for user in reversed(users)}
    api.player_of(api.portal(), "other")
    if not indexed:
        api.redis.delete(keys.app_users(portal.id))
    portal.delete(f"{PLAYERS}/gone")
    api.services.store.players.retire(made["u10"]["id"], api.clock())  # its erasure has yet to run
    pages = [portal.get(PLAYERS, limit=1)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(portal.get(PLAYERS, limit=1, cursor=cursor))
    assert [page["items"] for page in pages] == [
        [made[user]] for user in users if user not in ("gone", "u10")
    ]


def test_a_setting_that_is_left_out_keeps_its_value(api):
    portal = api.portal()
    app = portal.get(ME)
    assert (app["private"], portal.patch(ME)) == (False, app)
    assert portal.patch(ME, {"private": True}) == app | {"private": True}
    assert portal.patch(ME, {"difficulties": True}) == app | {"private": True, "difficulties": True}
    assert portal.patch(ME, {"private": "yes"}, expect=422)["errors"][0]["pointer"] == "/private"


def test_every_route_to_a_private_apps_things_is_a_404_for_others_at_once(api):
    portal = api.portal()
    player, friend = api.player_of(portal, "u1"), api.player_of(portal, "u2")
    game, cup = player.act(player.start(1), "resign"), make(portal, rounds=1)
    ids = {"game_id": game["id"], "player_id": player.id, "tournament_id": cup["id"]}
    bodies = {"move": {"card": "7C"}, "take_actions": {"actions": [{"type": "undo"}]}}
    requests = [
        (route.method, route.path.format(**ids), bodies.get(route.name))
        for route in ROUTES
        if any(f"{{{name}}}" in route.path for name in ids)
    ]
    requests += [
        ("GET", f"{board}?app={portal.id}", None) for board in (LADDER, "/v1/daily/today/leaderboard")
    ]
    requests.append(("POST", "/v1/games", {"deal": {"kind": "tournament", "id": cup["id"]}}))

    def statuses(caller, *methods):
        found = {}
        for method, path, body in requests:
            if method in methods:
                with caller.send(method, path, body) as response:
                    found[method, path] = response.status_code
        return found

    before = [statuses(caller, "GET") for caller in (portal, player, friend, api)]
    portal.patch(ME, {"private": True})
    for outsider in (api.player(), api.player_of(api.portal(), "u1")):
        assert set(statuses(outsider, "GET", "POST", "DELETE").values()) == {404}
    for outsider in (api, api.portal()):
        assert set(statuses(outsider, "GET").values()) == {404}
    assert [statuses(caller, "GET") for caller in (portal, player, friend)] == before[:3]
    start_round(player, cup)
    assert list(rows(friend, cup)) == [player.id]
    portal.patch(ME, {"private": False})
    assert statuses(api, "GET") == before[3]


def test_a_private_apps_rows_leave_the_public_boards_and_come_back(api, monkeypatch):
    monkeypatch.setattr(accounts, "_REPUBLISHED_A_SWEEP", 2)
    portal, stranger = api.portal(), api.player()
    members = [api.player_of(portal, f"u{number}") for number in range(3)]
    for player in (stranger, *members):
        player.act(player.start(), "resign")
    api.clock.advance(days=40)
    everyone = ",".join(player.id for player in (stranger, *members))
    queries = [{}, {"players": everyone}, {"period": "day", "date": "2026-12-25"}]

    def boards(caller=api, **more):
        pages = [caller.get(LADDER, **query, **more) for query in queries]
        return [(page["total"], len(page["items"])) for page in pages]

    def sweep():
        for _ in range(2):
            api.sweep()

    portal.patch(ME, {"private": True})
    assert [shown for _, shown in boards()] == [1] * 3
    sweep()
    members[0].act(members[0].start(), "resign")
    list(rebuilding.rebuild_players(api.services))
    assert boards() == [(1, 1)] * 3
    assert boards(members[1], app=portal.id) == [(3, 3)] * 3

    for private in (False, True, False):  # each change starts again from the first player
        portal.patch(ME, {"private": private})
        api.sweep()
    sweep()
    assert boards() == [(4, 4)] * 3
