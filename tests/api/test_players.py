import pytest

from scorpion.store import keys
from tests.support.api import UNWINNABLE, WINNABLE, Caller
from tests.support.store import contents

ME = "/v1/players/me"


@pytest.mark.parametrize(
    "name",
    [
        "李小龍",
        "محمد\u200cعلي",
        "Ἀριάδνη",
        "👩‍👩‍👧 Zoë",
        "<script>alert(1)</script>",
        "{a}:*\\",
        "42",
        "𝔸" * 40,
    ],
)
def test_a_name_in_any_script_comes_back_as_it_was_given(api, name):
    player = api.player(f"  {name} ")
    player.start()
    assert api.get(f"/v1/players/{player.id}")["name"] == name
    assert api.get("/v1/leaderboards/win_rate")["items"][0]["player"] == {
        "id": player.id,
        "name": name,
        "kind": "human",
    }


@pytest.mark.parametrize("name", ["", "  ", "\u200b\u3164", "a\nb", "a\x00", "\u202eevil", 7, None])
def test_a_name_is_one_visible_line_of_text(api, name):
    assert api.post("/v1/players", {"name": name}, expect=422)["errors"][0]["pointer"] == "/name"


def test_preferences_are_private_and_a_kind_never_changes(api):
    player = api.player("Ada", "bot")
    preferences = {"deck": "four", "sizes": [], "nested": {"big": 2**53 + 1, "none": None}}
    player.patch(ME, {"preferences": preferences})
    assert player.patch(ME, {"name": "Bea"}) == player.get(ME)
    assert player.get(ME)["managed_by_app"] is False
    assert (player.get(ME)["preferences"], player.get(ME)["name"]) == (preferences, "Bea")
    assert set(api.get(f"/v1/players/{player.id}")) == {"id", "name", "kind", "guest", "created_at"}
    player.patch(ME, {"kind": "human"}, expect=422)
    player.patch(ME, {"preferences": {"n": 10**30}}, expect=422)


def test_each_device_has_its_own_token(api):
    phone = api.player()
    game = phone.start()
    api.clock.advance(seconds=1)
    laptop = Caller(api, phone.post(f"{ME}/tokens", {"name": "Laptop"}, expect=201)["token"])
    first, second = laptop.get(f"{ME}/tokens")["items"]
    assert (first["current"], second["current"], second["name"]) == (False, True, "Laptop")
    api.player().delete(f"{ME}/tokens/{first['id']}", expect=404)
    laptop.delete(f"{ME}/tokens/{first['id']}", expect=204)
    phone.get(ME, expect=401)
    assert laptop.play_one(game)["version"] == 1


def test_tokens_and_keys_are_stored_only_as_hashes(api):
    portal = api.portal()
    callers = [portal, api.player(), api.player_of(portal, "u1")]
    stored = repr(contents(api.redis))
    assert callers[1].id in stored
    for caller in callers:
        secret = caller.token[-48:]
        assert secret not in stored
        assert repr(bytes.fromhex(secret))[2:-1] not in stored


@pytest.mark.parametrize(
    ("deal", "fields", "ranked"),
    [
        ("random", {}, True),
        ("winnable", {"reserve": "open"}, True),
        ("random", {"ranked": False}, False),
        (WINNABLE, {"ranked": True}, False),
    ],
)
def test_only_a_players_secret_deal_is_ranked(api, deal, fields, ranked):
    player = api.player()
    assert player.start(deal, **fields)["ranked"] == ranked
    assert player.get(f"{ME}/stats")["played"] == ranked
    assert not api.start(deal, **fields)["ranked"]


def test_games_are_listed_newest_first_by_status_across_pages(api):
    player = api.player()
    won, lost, stuck = (
        player.win(player.start(WINNABLE)),
        player.act(player.start(), "resign"),
        player.start(UNWINNABLE),
    )
    while stuck["status"] == "playing":
        stuck = player.play_one(stuck)
    playing = [player.start() for _ in range(3)][::-1]
    api.player().start()

    def listed(**query):
        page = player.get(f"{ME}/games", limit=2, **query)
        return page["items"] + (
            listed(**query | {"cursor": page["next_cursor"]}) if page["next_cursor"] else []
        )

    assert listed() == [*playing, stuck, lost, won]
    assert listed(status="playing") == playing
    assert listed(status="stuck") == [stuck]
    assert listed(status="Won, lost") == [lost, won]


def test_a_ranked_game_is_kept_and_ends_as_expired_after_30_idle_days(api):
    player = api.player()
    ranked, casual = player.start(), player.start(ranked=False)
    player.delete(f"/v1/games/{ranked['id']}", expect=403)
    api.clock.advance(days=20)
    player.act(ranked, "restart")
    api.clock.advance(days=20)
    api.sweep()
    assert [game["status"] for game in player.get(f"{ME}/games")["items"]] == ["playing"]
    assert casual["id"] not in repr(contents(api.redis))

    api.clock.advance(days=20)
    api.sweep()
    assert player.get(f"{ME}/stats")["best_score"] is not None
    ended = api.read(ranked)
    assert (ended["status"], ended["end_reason"], ended["expires_at"]) == ("lost", "expired", None)
    assert ended["finished_at"] == "2027-02-13T09:00:00.000Z"
    assert api.read(ranked, "history")["items"][-1]["action"] == {"type": "expire"}
    assert api.redis.ttl(keys.game(ranked["id"])) == -1


def test_streaks_follow_the_order_of_starting_so_walking_away_never_helps(api):
    player = api.player()
    games = [player.start("winnable") for _ in range(4)]

    def streaks():
        stats = player.get(f"{ME}/stats")
        return stats["current_streak"], stats["best_streak"]

    for place in (3, 0, 2):
        player.win(games[place])
    assert streaks() == (2, 2)
    player.win(games[1])
    assert streaks() == (4, 4)
    player.start()
    assert streaks() == (0, 4)


def test_achievements_are_earned_once_and_in_ranked_games_only(api):
    player = api.player()
    assert len(api.get("/v1/achievements")["items"]) >= 12
    player.win(player.start(WINNABLE))
    assert api.get(f"/v1/players/{player.id}/achievements")["items"] == []

    games = []
    for variant in ("scorpion", "scorpion_ii", "wasp", "three_blind_mice"):
        game = player.start("winnable", variant=variant)
        api.clock.advance(seconds=181)
        games.append(player.win(player.act(game, "restart") if variant == "scorpion" else game))
    earned = {item["id"]: item for item in api.get(f"/v1/players/{player.id}/achievements")["items"]}
    earned.pop("short_win", None)  # that is up to the deal
    places = {"first_win": 0, "comeback": 0, "clean_win": 1, "streak_3": 2, "all_variants": 3}
    assert {name: (item["game_id"], item["earned_at"]) for name, item in earned.items()} == {
        name: (games[place]["id"], games[place]["finished_at"]) for name, place in places.items()
    }


def test_deleting_a_player_leaves_no_key_name_or_board_row(api):
    stayer = api.player()
    stayer.act(stayer.start(), "resign")
    api.get("/v1/daily/today")
    before = contents(api.redis)

    player = api.player("Goner")
    player.post(f"{ME}/tokens")
    games = [player.win(player.start("winnable")), player.start("daily"), player.post("/v1/games", key="a")]
    games += [
        player.act(player.start(1), "moves", {"card": "7D"}, key="b"),
        player.act(player.start(), "resign"),
    ]
    player.delete(ME, expect=204)

    left = contents(api.redis)
    assert {key: left[key] for key in left if not key.endswith((b":fence", b"profiles-stamp"))} == before
    player.get(ME, expect=401)
    api.get(f"/v1/players/{player.id}/stats", expect=404)
    for game in games:
        api.read(game, expect=404)


def test_names_that_look_the_same_are_stored_the_same(api):
    assert api.post("/v1/players", {"name": "Zoe\u0308\u00a0U"})["name"] == "Zoë U"
