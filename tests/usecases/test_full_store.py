"""A Redis that is nearly full, or full."""

import pytest

from scorpion.api.route_table import ROUTES
from scorpion.store import memory
from scorpion.usecases.apps import accounts
from scorpion.usecases.upkeep import retention
from tests.support.api import WINNABLE, Api
from tests.support.long_games import long_game
from tests.support.redis_servers import RedisServer

ME = "/v1/players/me"


class SmallStore:
    def __init__(self, server):
        self.server, self.apis = server, []

    def api(self, **settings):
        self.apis.append(Api(self.server.url, self.apis[0].clock if self.apis else None, **settings))
        return self.apis[-1]

    def used(self):
        info = self.server.client.info("memory")
        return info["used_memory"] - info["mem_not_counted_for_evict"]

    def fill_to(self, share):
        """By moving the limit, which is exact and at once."""
        self.server.client.config_set("maxmemory", int(self.used() / share))


@pytest.fixture(scope="module")
def small_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("small"), appendonly="no") as server:
        yield server


@pytest.fixture
def store(small_redis, monkeypatch):
    monkeypatch.setattr(memory, "_FRESH_SECONDS", 0)
    small_redis.client.config_set("maxmemory", 0)
    small_redis.client.flushall()
    small_redis.client.setrange("ballast", 4 * 2**20, "x")  # so that buffers move the share little
    store = SmallStore(small_redis)
    yield store
    for api in store.apis:
        api.close()


def test_every_route_that_creates_something_declares_what_it_stores():
    assert [route.name for route in ROUTES if 201 in route.statuses and route.stores is None] == []


def test_near_the_limit_nothing_new_is_stored_and_games_in_play_finish(store):
    api = store.api(rate_limits=True)
    player = api.player()
    finished = player.act(player.start(), "resign")
    game, daily = player.post("/v1/games", {"deal": {"kind": "winnable"}}, key="k"), player.start("daily")
    store.fill_to(0.91)

    for caller in (api, player):
        assert "games in play" in caller.post("/v1/games", expect=503)["detail"]
        caller.act(finished, "copy", expect=503)
    assert player.post("/v1/games", {"deal": {"kind": "winnable"}}, key="k") == game
    assert player.start("daily")["id"] == daily["id"]
    player.win(game)
    assert player.get(f"{ME}/stats")["wins"] == 1

    store.fill_to(0.85)
    player.start()


def test_near_the_limit_a_player_with_too_many_games_is_told_so_and_a_repeat_is_answered(store):
    player = store.api(max_open_games=1).player()
    game = player.post("/v1/games", key="k")
    store.fill_to(0.91)
    assert player.post("/v1/games", expect=409)["code"] == "limit_reached"
    assert player.post("/v1/games", key="k") == game


def test_near_the_limit_a_refused_webhook_stores_nothing(store):
    portal = store.api().portal()
    store.fill_to(0.91)
    keys = store.server.client.dbsize()
    portal.post("/v1/webhooks", {"url": "https://portal.example/hook"}, expect=503)
    assert store.server.client.dbsize() == keys


def starts_until_refused(caller, most=2000):
    for started in range(most):
        response = caller.send("POST", "/v1/games", {"ranked": False})
        if response.status_code != 201:
            return started, response
    raise AssertionError("never refused")


def test_near_the_limit_no_player_or_device_is_made_but_repeats_and_an_apps_sign_ins_are_answered(store):
    api = store.api()
    player, portal = api.player(), api.portal()
    api.player_of(portal, "u1")
    requests = [
        (api, "/v1/players", {"name": "Ann"}),
        (api, "/v1/players", {"guest": True}),
        (player, f"{ME}/tokens", {}),
        (player, f"{ME}/pairings", {}),
    ]
    first = [caller.post(path, body, key=str(n) * 32) for n, (caller, path, body) in enumerate(requests)]
    store.fill_to(0.91)

    for n, (caller, path, body) in enumerate(requests):
        caller.post(path, body, expect=503)
        assert caller.post(path, body, key=str(n) * 32) == first[n]
    api.post("/v1/pairings", {"code": first[-1]["code"]}, expect=503)
    portal.post("/v1/apps/me/players/u1/tokens")


def test_the_caller_who_stores_the_most_is_slowed_and_a_newcomer_still_starts(store):
    api = store.api(rate_limits=True)
    greedy, casual = api.player(), api.player()
    in_play = greedy.start(WINNABLE)
    store.fill_to(0.77)
    casual.start()

    started, refusal = starts_until_refused(greedy)
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "600")
    assert started >= 20
    casual.start()
    api.player().start()
    api.start()
    greedy.win(in_play)

    store.fill_to(0.85)
    api.clock.advance(seconds=600)
    assert starts_until_refused(greedy)[0] == 20
    api.player().start()

    store.fill_to(0.5)
    greedy.start()


def test_pairing_codes_count_as_stored_too(store):
    api = store.api(rate_limits=True)
    greedy, casual = api.player(), api.player()
    store.fill_to(0.85)
    for number in range(20):
        greedy.post(f"{ME}/pairings", key=f"{number:032}")
    greedy.post(f"{ME}/pairings", key="x" * 32, expect=429)
    casual.post(f"{ME}/pairings")


def test_asking_for_the_dailies_of_long_ago_cannot_fill_the_store(store):
    api = store.api()
    known = api.get("/v1/daily/1999-01-01")
    for share in (0.75, 1.2):
        store.fill_to(share)
        keys = store.server.client.dbsize()
        api.get("/v1/daily/1999-01-02", expect=503)
        api.post("/v1/games", {"deal": {"kind": "daily", "date": "1999-01-03"}}, expect=503)
        assert store.server.client.dbsize() == keys
        assert api.get("/v1/daily/1999-01-01") == known
    api.get("/v1/daily/2026-01-01")


def test_long_games_cannot_use_up_the_headroom(store):
    api = store.api(rate_limits=True)
    greedy, casual = api.player(), api.player()
    game, other = long_game(greedy, 100), casual.start(WINNABLE)
    store.fill_to(0.95)
    batch = {"actions": [{"type": "undo"}, {"type": "redo"}] * 250}
    statuses = [greedy.send("POST", f"/v1/games/{game['id']}/actions", batch).status_code for _ in range(9)]
    assert statuses[:4] + statuses[-1:] == [200, 200, 200, 200, 429]
    casual.win(other)
    greedy.act(game, "resign")


def test_a_copy_counts_by_what_it_stores(store):
    api = store.api(rate_limits=True)
    player = api.player()
    game = player.act(long_game(player, 1000), "resign")
    player.act(game, "copy", {"version": 1000})
    left = player.send("POST", "/v1/games").headers["RateLimit"]
    assert f"r={api.settings.rate_games.requests - 2 - (1 + 1000 // 50)};" in left


def test_a_user_who_is_denied_info_plays_as_without_a_limit(store):
    api = store.api()
    store.fill_to(0.92)
    store.server.client.execute_command("ACL", "SETUSER", "default", "-info")
    try:
        api.start()
    finally:
        store.server.client.execute_command("ACL", "SETUSER", "default", "+info")


def test_near_the_limit_sign_ups_are_refused(store):
    api = store.api()
    portal = api.portal()
    api.player_of(portal, "known")
    store.fill_to(0.91)
    for body in ({"name": "Late"}, {"guest": True}):
        api.post("/v1/players", body, expect=503)
    portal.put("/v1/apps/me/players/new", {}, expect=503)
    api.player_of(portal, "known")  # signing in again, to finish a game


def test_near_the_limit_no_tournament_is_made_and_no_round_is_drawn(store):
    player, terms = store.api().player(), {"name": "Cup", "ends_at": "2027-01-04T00:00:00Z"}
    cup = player.post("/v1/tournaments", terms)
    started = player.start({"kind": "tournament", "id": cup["id"]})
    store.fill_to(0.91)
    keys = store.server.client.dbsize()
    player.post("/v1/tournaments", terms, expect=503)
    player.post("/v1/games", {"deal": {"kind": "tournament", "id": cup["id"], "round": 2}}, expect=503)
    assert player.start({"kind": "tournament", "id": cup["id"], "round": 1})["id"] == started["id"]
    assert store.server.client.dbsize() == keys


def test_every_read_works_on_a_full_redis_after_midnight_too(store):
    api = store.api(rate_limits=True)
    portal = api.portal()
    player = api.player_of(portal, "u1")
    daily = player.start("daily")
    api.clock.advance(days=1, hours=4)
    store.fill_to(1.2)

    assert api.get("/v1/daily/today")["date"] == "2026-12-26"
    assert player.read(daily)["end_reason"] == "expired"
    for part in ("history", "review", "board.svg"):
        player.read(daily, part)
    player.act(daily, "solution")
    assert player.get("/v1/daily/2026-12-25")["me"]["rank"] == 1
    for path in ("", "/games", "/dailies", "/stats", "/achievements", "/tokens"):
        player.get(ME + path)
    assert len(portal.get("/v1/results")["items"]) == 1
    api.sweep()
    board = api.get("/v1/daily/2026-12-25/leaderboard")
    assert (board["total"], board["period"]["final"]) == (1, True)


def test_deleting_and_trimming_free_a_full_redis(store):
    api = store.api(finished_game_days=1, past_board_days=1)
    portal = api.portal()
    greedy, other = api.player(), api.player_of(portal, "u1")
    for player in (greedy, other):
        player.act(player.start(), "resign")
    kept, unranked, _ = other.act(other.start(), "restart"), api.start(), greedy.start()
    api.clock.advance(hours=1)
    other.act(kept, "restart")
    store.fill_to(1.2)

    api.delete(f"/v1/games/{unranked['id']}", expect=204)
    greedy.delete(ME, expect=204)
    assert list(api.redis.scan_iter(f"*{greedy.id}*")) == []
    api.clock.advance(days=30, seconds=-60)  # `kept` comes due in the index, but has been played since
    api.sweep()
    retention.trim(api.services)
    assert [game["id"] for game in other.get(f"{ME}/games")["items"]] == [kept["id"]]
    assert list(api.redis.scan_iter("{board:*2026-*")) == []
    portal.delete("/v1/apps/me/players/u1", expect=204)
    assert list(api.redis.scan_iter("{??}:g:*")) == []
    accounts.revoke_app(api.services, portal.id)
    portal.get("/v1/results", expect=401)


def test_a_cheat_can_be_excluded_and_put_back_on_a_full_store(store):
    api = store.api()
    portal = api.portal()
    cheat = api.player_of(portal, "u1")
    cheat.act(cheat.start(), "resign")
    store.fill_to(1.5)
    for excluded, rows in [(True, 0), (True, 0), (False, 1), (False, 1)]:
        assert portal.put("/v1/apps/me/players/u1", {"excluded": excluded})["excluded"] == excluded
        assert api.get("/v1/leaderboards/best_game")["total"] == rows
    portal.put("/v1/apps/me/players/u2", {"excluded": True}, expect=503)
