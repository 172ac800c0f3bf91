from concurrent.futures import ThreadPoolExecutor

BOARD = "/v1/daily/2026-12-25/leaderboard"


def test_everyone_who_asks_first_at_once_gets_the_same_winnable_deal(make_api):
    workers = [make_api() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        games = list(pool.map(lambda worker: worker.start("daily"), workers))
    api = make_api()
    assert all((game["columns"], game["deal"]) == (games[0]["columns"], games[0]["deal"]) for game in games)
    assert api.get("/v1/daily/today")["commitment"] == games[0]["deal"]["commitment"]
    assert api.get("/v1/daily/today") == api.get("/v1/daily/2026-12-25")
    assert api.win(games[0])["deal"] == games[0]["deal"]


def test_each_variant_and_date_has_its_own_shuffle_and_none_is_dealt_early(api):
    days = [("today", "scorpion"), ("today", "wasp"), ("2026-12-24", "scorpion")]
    assert len({api.get(f"/v1/daily/{day}", variant=variant)["commitment"] for day, variant in days}) == 3
    api.get("/v1/daily/2026-12-26", expect=404)
    api.get("/v1/daily/2026-12-26/leaderboard", expect=404)
    api.get("/v1/daily/soon", expect=422)
    problem = api.post("/v1/games", {"deal": {"kind": "daily"}, "reserve": "open"}, expect=422)
    assert problem["errors"][0]["pointer"] == "/reserve"


def test_two_devices_that_start_the_daily_at_once_get_one_ranked_game(make_api):
    workers = [make_api() for _ in range(6)]
    player = workers[0].player()
    with ThreadPoolExecutor(6) as pool:
        body = {"deal": {"kind": "daily"}}
        replies = list(pool.map(lambda worker: worker.as_(player).send("POST", "/v1/games", body), workers))
    assert sorted(reply.status_code for reply in replies) == [200] * 5 + [201]
    assert len({reply.json["id"] for reply in replies}) == 1
    assert replies[0].json["ranked"]
    assert player.get("/v1/players/me/stats")["played"] == 1


def test_a_second_try_never_reaches_the_board(api):
    player = api.player()
    lost = player.act(player.start("daily"), "resign")
    assert player.post("/v1/games", {"deal": {"kind": "daily"}}, expect=200) == lost
    assert not player.win(player.start("daily", ranked=False))["ranked"]
    assert [(row["game_id"], row["won"]) for row in api.get(BOARD)["items"]] == [(lost["id"], False)]
    tried = player.get("/v1/players/me/dailies")["items"]
    assert [(day["date"], day["status"], day["solved"]) for day in tried] == [("2026-12-25", "lost", True)]


def test_an_unranked_start_uses_up_the_try_even_once_it_is_deleted(api):
    player = api.player()
    scout = player.start("daily", ranked=False)
    assert player.start("daily") == scout
    player.delete(f"/v1/games/{scout['id']}")
    assert not player.start("daily")["ranked"]
    assert player.get("/v1/players/me/dailies")["items"][0]["game_id"] is None


def test_todays_daily_keeps_its_secrets_until_it_closes(api):
    player, other = api.player(), api.player()
    game = player.act(player.start("daily"), "resign")
    anonymous = api.act(api.start("daily"), "resign")
    api.clock.set("2026-12-26T08:59")
    for caller, over in ((player, game), (api, anonymous)):
        assert set(over["deal"]) == {"kind", "date", "commitment"}
        assert caller.act(over, "solution", expect=409)["code"] == "deal_is_secret"
        assert caller.act(over, "copy", expect=409)["code"] == "deal_is_secret"
        assert caller.read(over, "review", expect=409)["code"] == "deal_is_secret"
    for part in ("", "history", "board.svg", "events", "review"):
        api.read(game, part, expect=401)
        other.read(game, part, expect=403)

    api.clock.set("2026-12-26T12:00")
    assert {"salt", "deck"} <= set(api.read(game)["deal"])
    assert other.read(game, "review")["verdict"] == "winnable"


def test_a_ranked_daily_ends_when_it_closes_and_the_past_stays_playable(api):
    player = api.player()
    game = player.play_one(player.start("daily"))
    assert game["expires_at"] == "2026-12-26T12:00:00.000Z"
    api.clock.set("2026-12-26T12:00:30")
    assert player.act(game, "undo", expect=409)["code"] == "game_over"
    ended = player.read(game)
    assert (ended["end_reason"], ended["finished_at"]) == ("expired", "2026-12-26T12:00:00.000Z")

    late = api.player()
    past = late.start({"kind": "daily", "date": "2026-12-25"})
    assert (past["ranked"], past["deal"]["commitment"]) == (False, game["deal"]["commitment"])
    late.win(past)
    assert [row["player"]["id"] for row in api.get(BOARD)["items"]] == [player.id]


def test_dailies_feed_their_own_board_only_and_it_is_final_once_swept(api):
    player = api.player()
    player.win(player.start("daily"))
    api.player().start("daily")
    assert [api.get("/v1/leaderboards/wins", deal=deal)["total"] for deal in ("random", "winnable")] == [0, 0]
    api.clock.set("2026-12-26T12:05")
    assert (api.get(BOARD)["total"], api.get(BOARD)["period"]["final"]) == (1, False)
    api.sweep()
    assert (api.get(BOARD)["total"], api.get(BOARD)["period"]["final"]) == (2, True)


def test_the_calendar_lies_between_two_dates(api):
    player = api.player()
    for day, variant in (("2026-10-01", "wasp"), ("2026-12-01", "wasp"), ("2026-12-01", "scorpion")):
        player.start({"date": day}, variant=variant)

    def calendar(**query):
        return [
            (day["date"][5:], day["variant"])
            for day in player.get("/v1/players/me/dailies", **query)["items"]
        ]

    assert calendar() == [("12-01", "scorpion"), ("12-01", "wasp")]
    assert calendar(variant="wasp", to="2026-12-01", **{"from": "2026-10-01"}) == [
        ("10-01", "wasp"),
        ("12-01", "wasp"),
    ]
    player.get("/v1/players/me/dailies?from=2026-12-02&to=2026-12-01", expect=422)
