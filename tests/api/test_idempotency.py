from concurrent.futures import ThreadPoolExecutor

KEY = "k" * 32


def test_a_repeat_gets_the_first_reply_and_acts_once_even_when_stale(make_api):
    api, other = make_api(), make_api()
    game = api.start(1)
    api.act(game, "hint")
    first = api.act(game, "moves", {"card": "7D", "version": 0}, key="a")
    api.clock.advance(hours=23)
    for route in ("hint", "undo", "resign"):
        api.act(game, route)
    for worker, key in ((api, "a"), (other, '"a"')):
        assert worker.act(game, "moves", {"version": "0", "card": "7d"}, key=key) == first
    assert api.read(game)["version"] == 3


def test_a_repeat_that_would_be_legal_again_does_not_act_again(api):
    game = api.start(1)
    first = api.act(game, "restart", key="a")
    assert api.act(game, "restart", key="a") == first == api.read(game)


def test_the_same_key_with_another_request_is_refused(api):
    game = api.act(api.start(1), "moves", {"card": "7D"}, key="a")
    for route, body in (("moves", {"card": "7C"}), ("undo", {}), ("moves", {"card": "7D", "version": 1})):
        assert api.act(game, route, body, key="a", expect=422)["code"] == "idempotency_key_reused"
    assert api.read(game) == game


def test_a_refusal_is_not_remembered_and_a_keys_scope_is_the_game(api):
    game = api.start(1)
    api.act(game, "undo", key="a", expect=409)
    api.act(game, "moves", {"card": "7D"})
    assert api.act(game, "undo", key="a")["version"] == 2
    assert api.act(api.start(1), "restart", key="a")["version"] == 1


def test_a_key_lapses_after_24_hours(api):
    player = api.player()
    game = player.post("/v1/games", key="a")
    player.act(game, "restart", key="a")
    api.clock.advance(hours=24)
    assert player.act(game, "restart", key="a")["version"] == 2
    assert player.post("/v1/games", key="a")["id"] != game["id"]


def test_a_repeated_start_gets_the_first_reply_across_midnight(api):
    api.clock.set("2026-12-25T23:59:59")
    for caller in (api, api.player(), api.player()):
        first = caller.post("/v1/games", key=KEY)
        caller.play_one(first)
        api.clock.advance(seconds=2)
        assert caller.post("/v1/games", key=KEY, expect=201) == first
        assert first["player_id"] == caller.id
        assert (
            caller.post("/v1/games", {"variant": "wasp"}, key=KEY, expect=422)["code"]
            == "idempotency_key_reused"
        )
        api.clock.advance(seconds=-2)
    assert caller.get("/v1/players/me/stats")["played"] == 1


def test_an_anonymous_start_needs_a_long_key(api):
    assert "32 characters" in api.post("/v1/games", key=KEY[1:], expect=422)["detail"]


def test_a_repeat_needs_the_players_token_too(api):
    player = api.player()
    game = player.act(player.start(), "restart", key="a")
    api.act(game, "restart", key="a", expect=401)


def test_many_repeats_at_once_act_once(make_api):
    workers = [make_api() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        games = list(pool.map(lambda worker: worker.post("/v1/games", key=KEY), workers))
        replies = list(pool.map(lambda worker: worker.act(games[0], "restart", key="a"), workers))
    assert games == [games[0]] * 6
    assert replies == [workers[0].read(games[0])] * 6
    assert replies[0]["version"] == 1


def test_a_start_that_resumed_a_daily_is_repeated_as_it_was_answered(api):
    player, daily = api.player(), {"deal": {"kind": "daily"}}
    game = player.play_one(player.start("daily"))
    assert player.post("/v1/games", daily, key="a", expect=200) == game
    player.post("/v1/games", key="a", expect=422)
    api.clock.advance(hours=20)
    assert player.post("/v1/games", daily, key="a", expect=200) == game
