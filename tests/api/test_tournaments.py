"""Making a tournament, entering it, and its board and results."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorpion.model.tournaments import MAX_NOT_OVER
from scorpion.usecases.contests import rounds, tournaments as usecases
from tests.support.interruptions import crash
from tests.support.tournaments import after, make, read, recount, rows, start_round

ME = "/v1/players/me"


def ids(caller, path="/v1/tournaments", **query):
    """Of a whole list."""
    found = []
    while True:
        page = caller.get(path, **query)
        found += [item.get("id") or item["game_id"] for item in page["items"]]
        if page["next_cursor"] is None:
            return found
        query["cursor"] = page["next_cursor"]


def test_a_name_and_an_end_are_enough(api):
    maker = api.player()
    response = maker.send("POST", "/v1/tournaments", {"name": " Cup ", "ends_at": "2026-12-26 01:00+01:00"})
    cup = response.json
    assert (response.status_code, response.headers["Location"]) == (201, f"/v1/tournaments/{cup['id']}")
    assert cup == {
        "id": cup["id"],
        "name": "Cup",
        "status": "open",
        "starts_at": "2026-12-25T09:00:00.000Z",
        "ends_at": "2026-12-26T00:00:00.000Z",
        "rounds": 5,
        "variant": "scorpion",
        "reserve": "when_stuck",
        "completed_runs": "stay",
        "deal": {"kind": "winnable"},
        "assists": "none",
        "kind": "human",
        "time_limit": None,
        "players": None,
        "entrants": 0,
        "created_at": "2026-12-25T09:00:00.000Z",
    }
    assert read(maker, cup) == cup
    del cup["players"]
    assert read(api, cup) == cup
    read(api, {"id": "0" * 32}, expect=404)


@pytest.mark.parametrize(
    ("terms", "pointer", "code"),
    [
        ({"name": None}, "/name", "required"),
        ({"ends_at": "2026-12-26T00:00"}, "/ends_at", "time_without_zone"),
        ({"starts_at": "2026-12-25"}, "/starts_at", "time_without_zone"),
        ({"ends_at": "tomorrow"}, "/ends_at", "not_a_time"),
        ({"ends_at": "2026-12-26T18.30Z"}, "/ends_at", "not_a_time"),
        ({"ends_at": "2026-12-26T18:30,5+01:00"}, "/ends_at", "not_a_time"),
        ({"ends_at": 1798243200}, "/ends_at", "not_a_time"),
        ({"starts_at": "0001-01-01T00:00+10:00"}, "/starts_at", "date_out_of_range"),
        ({"starts_at": "2026-12-27T00:00Z"}, "/ends_at", "end_before_start"),
        ({"starts_at": "2026-12-20T00:00Z", "ends_at": "2026-12-21T00:00Z"}, "/ends_at", "end_in_past"),
        ({"ends_at": "2026-12-25T09:00:00.999Z"}, "/ends_at", "tournament_length"),
        ({"ends_at": "2027-03-27T09:00:00.001Z"}, "/ends_at", "tournament_length"),
        ({"rounds": 1001}, "/rounds", "out_of_range"),
        ({"deal": "winnable"}, "/deal", "not_an_object"),
        ({"deal": {"kind": "numbered"}}, "/deal/kind", "not_a_choice"),
        ({"deal": {"kind": "random", "difficulty": "easy"}}, "/deal/difficulty", "difficulty_needs_winnable"),
        ({"players": []}, "/players", "no_players"),
        ({"players": ["Ann"]}, "/players/0", "not_a_player_id"),
        ({"players": ["0" * 26] * 201}, "/players", "too_many_players"),
    ],
)
def test_bad_terms_name_the_field(api, terms, pointer, code):
    maker = api.player()
    error = make(maker, expect=422, **terms)["errors"][0]
    assert (error["pointer"], error["code"]) == (pointer, code)
    assert ids(maker) == []


@pytest.mark.parametrize(
    "typed",
    [
        "2026-12-26t18:30z",
        "2026-12-26 18:30:00 UTC",
        "2026-12-26 19:30:00 +0100",
        "2026-12-26T13:30:00,000000000-05",
        "20261226T183000Z",
    ],
)
def test_a_time_is_read_as_programs_print_it(api, typed):
    assert make(api.player(), ends_at=typed)["ends_at"] == "2026-12-26T18:30:00.000Z"


def test_only_an_app_or_a_named_player_of_no_app_makes_one(api):
    portal = api.portal()
    make(api, expect=401)
    make(api.guest(), expect=403)
    make(api.player_of(portal, "u1"), expect=403)
    assert make(portal, ends_at="2027-03-27T09:00:00Z")["status"] == "open"


def test_a_keyed_repeat_gets_the_same_tournament_even_after_its_end(api):
    for maker in (api.player(), api.portal()):
        ends_at = after(api.clock, seconds=5)
        cup = make(maker, key="a", ends_at=ends_at)
        api.clock.advance(seconds=10)
        assert make(maker, key="a", ends_at=ends_at) == cup
        assert make(maker, key="a", expect=422)["code"] == "idempotency_key_reused"
        assert ids(maker) == [cup["id"]]


def test_a_maker_has_a_limit_of_tournaments_that_are_not_over(api):
    maker = api.player()
    later = make(maker, starts_at=after(api.clock, seconds=600))
    for _ in range(MAX_NOT_OVER - 1):
        make(maker)
    assert make(maker, expect=409)["code"] == "limit_reached"
    maker.delete(f"/v1/tournaments/{later['id']}")
    make(maker)
    make(maker, expect=409)
    api.clock.advance(hours=1)
    make(maker)


def test_its_maker_deletes_it_until_someone_asks_for_a_round(api):
    maker, starts_at = api.player(), after(api.clock, seconds=60)
    terms = {"key": "a", "ends_at": after(api.clock, hours=1)}
    first, second = make(maker, **terms), make(maker, starts_at=starts_at)
    api.clock.advance(seconds=600)
    api.player().delete(f"/v1/tournaments/{first['id']}", expect=403)
    maker.delete(f"/v1/tournaments/{first['id']}", expect=204)
    make(maker, **terms, expect=404)
    read(maker, first, expect=404)
    start_round(api.player(), second, 3)
    maker.delete(f"/v1/tournaments/{second['id']}", expect=403)
    assert ids(maker) == [second["id"]]


def test_a_deletion_and_a_first_start_never_both_succeed(api, monkeypatch):
    maker, draw = api.player(), rounds.draw_deal
    cup = make(maker)

    def delete_and_draw(*arguments):
        maker.delete(f"/v1/tournaments/{cup['id']}", expect=204)
        return draw(*arguments)

    monkeypatch.setattr(rounds, "draw_deal", delete_and_draw)
    start_round(maker, cup, expect=404)
    assert list(api.redis.scan_iter("*tournament*")) == []


def test_a_deletion_that_loses_to_a_first_start_leaves_it_listed(api, monkeypatch):
    maker = api.portal()
    cup = make(maker)
    start_round(api.player_of(maker, "u1"), cup)
    monkeypatch.setattr(api.services.store.tournaments, "is_played", lambda _: False)
    maker.delete(f"/v1/tournaments/{cup['id']}", expect=403)
    assert ids(maker) == [cup["id"]]


def test_a_deletion_that_is_cut_short_is_not_undone_by_a_repeat_of_the_making(api, interrupt):
    maker = api.player()
    path = f"/v1/tournaments/{make(maker, key='k')['id']}"
    assert interrupt(lambda: maker.delete(path), 1, crash)
    make(maker, key="k", expect=404)


def test_its_board_and_a_dailys_count_their_winners(api):
    winner, loser = api.player(), api.player()
    cup = make(winner)
    for player, end in ((winner, winner.win), (loser, lambda game: loser.act(game, "resign"))):
        for game in (start_round(player, cup, 1), start_round(player, cup, 2), player.start("daily")):
            end(game)
    for path in (f"/v1/tournaments/{cup['id']}/leaderboard", "/v1/daily/today/leaderboard"):
        queries = [{}, {"around": loser.id, "limit": 1}, {"players": winner.id}, {"players": loser.id}]
        assert [api.get(path, **query)["winners"] for query in queries] == [1, 1, 1, 0]


def test_it_outlives_its_maker(api):
    maker, friend = api.player(), api.player()
    cup = make(maker)
    start_round(maker, cup)
    maker.delete(ME)
    start_round(friend, cup, expect=201)
    assert list(rows(api, cup)) == [friend.id]
    assert not [key for key in api.redis.scan_iter() if maker.id.encode() in key]


def test_who_may_enter(api):
    portal, other_portal = api.portal(), api.portal()
    human, bot, invited = api.player(), api.player(kind="bot"), api.player()
    ours, theirs = api.player_of(portal, "u1"), api.player_of(other_portal, "u1")
    everyone = [human, bot, invited, ours, theirs, api.guest(), portal]
    for cup, admitted in [
        (make(human), [human, invited]),
        (make(human, kind="bot"), [bot]),
        (make(bot, kind="any"), [human, bot, invited]),
        (make(human, players=[invited.id, ours.id]), [invited]),
        (make(portal), [ours]),
    ]:
        for caller in everyone:
            start_round(caller, cup, expect=201 if caller in admitted else 403)
        start_round(api, cup, expect=401)
        assert read(api, cup)["entrants"] == len(admitted)


def test_a_tournament_tells_beforehand_who_is_barred_even_with_a_name(api):
    portal, human, guest = api.portal(), api.player(), api.guest()
    ours = api.player_of(portal, "u1")
    for cup, newcomers in [
        (make(human), None),
        (make(human, kind="bot"), "other_kind"),
        (make(human, players=[human.id]), "not_invited"),
        (make(portal), "other_app"),
    ]:
        assert [read(caller, cup).get("barred_code") for caller in (api, guest)] == [newcomers] * 2
        assert "barred" not in read(portal, cup)
        for player in (human, ours):
            told = [read(player, cup).get(f"barred{part}") for part in ("", "_code", "_args")]
            entered = start_round(player, cup, expect=403 if told[0] else 201)
            assert told == [entered.get(name) for name in ("detail", "detail_code", "args")]


def test_rounds_are_taken_in_order_unless_one_is_named(api):
    player = api.player()
    cup = make(player, rounds=3, variant="wasp", deal={"difficulty": "hard"})
    assert "me" not in read(player, cup)
    second = start_round(player, cup, 2, ranked=True, on_stuck="wait", variant="wasp")
    assert second["deal"] | {"commitment": ""} == {
        "kind": "tournament",
        "id": cup["id"],
        "round": 2,
        "difficulty": "hard",
        "commitment": "",
    }
    assert (second["ranked"], second["on_stuck"], second["expires_at"]) == (False, "end", cup["ends_at"])
    assert start_round(player, cup, expect=200) == start_round(player, cup, 2, expect=200) == second
    second = player.act(second, "resign")
    assert start_round(player, cup, 2, ranked=False, expect=200) == second
    first = start_round(player, cup, expect=201)
    assert read(player, cup)["me"] == {"rounds_started": 2, "rounds_finished": 1, "wins": 0}
    player.win(first)
    third = player.act(start_round(player, cup, key="last"), "resign")
    assert [game["deal"]["round"] for game in (first, third)] == [1, 3]
    assert read(player, cup)["me"] == {"rounds_started": 3, "rounds_finished": 3, "wins": 1}
    assert start_round(player, cup, expect=409)["code"] == "no_rounds_left"
    assert start_round(player, cup, key="last", expect=201)["id"] == third["id"]

    player.start()
    assert ids(player, f"{ME}/games", tournament=cup["id"], limit=2) == [
        g["id"] for g in (third, second, first)
    ]
    assert ids(player, f"{ME}/games", tournament=cup["id"], status="won") == [first["id"]]


def test_a_wrong_round_or_rule_names_the_field(api):
    player = api.player()
    cup = make(player, variant="wasp")
    for number, fields, pointer in [
        (6, {}, "/deal/round"),
        (0, {}, "/deal/round"),
        (1, {"variant": "scorpion"}, "/variant"),
        (1, {"reserve": "open"}, "/reserve"),
    ]:
        assert start_round(player, cup, number, expect=422, **fields)["errors"][0]["pointer"] == pointer
    start_round(player, {"id": "0" * 32}, expect=404)
    assert read(player, cup)["entrants"] == 0


def test_me_does_not_wait_for_the_outbox(api, monkeypatch):
    player = api.player()
    cup = make(player)
    monkeypatch.setattr("scorpion.usecases.upkeep.outbox._work_off", lambda *_: 0)
    player.win(start_round(player, cup))
    assert start_round(player, cup)["deal"]["round"] == 2
    assert read(player, cup)["me"] == {"rounds_started": 2, "rounds_finished": 1, "wins": 1}
    assert rows(api, cup) == {}


def test_assists_are_refused_unless_allowed(api):
    player = api.player()
    game = player.play_one(start_round(player, make(player, variant="wasp")))
    assert not game["can_undo"]
    for route in ("undo", "redo", "restart", "hint"):
        assert player.act(game, route, expect=409)["code"] == "assists_forbidden"
    assert player.act(game, "actions", {"actions": [{"type": "undo"}]}, expect=409)["index"] == 0
    assert player.read(game) == game

    game = player.play_one(start_round(player, make(player, assists="allowed")))
    assert (game["can_undo"], game["on_stuck"]) == (True, "wait")
    for route in ("undo", "redo", "restart", "hint"):
        player.act(game, route)


def test_a_batch_ends_at_the_first_new_card(api):
    player = api.player()
    game = start_round(player, make(player))
    refusal = player.act(game, "actions", {"actions": api.winning_line(game)}, expect=422)
    assert refusal["errors"][0]["code"] == "after_new_card"
    assert refusal["detail"].startswith("In a tournament,")  # its game reads `"ranked": false`


def test_its_games_count_nowhere_else_and_are_kept(api):
    player = api.player()
    game = player.win(start_round(player, make(player)))
    player.delete(f"/v1/games/{game['id']}", expect=403)
    assert player.get(f"{ME}/stats")["played"] == 0
    assert player.get(f"{ME}/achievements")["items"] == []
    assert api.get("/v1/leaderboards/wins", deal="winnable")["total"] == 0
    api.clock.advance(days=400)
    api.sweep()
    assert player.read(game)["expires_at"] is None


def test_many_who_ask_first_at_once_get_the_same_cards(make_api):
    servers = make_api(), make_api()
    players = [servers[place % 2].player() for place in range(12)]
    cup = make(players[0], rounds=2)
    with ThreadPoolExecutor(24) as pool:
        games = list(pool.map(lambda player: start_round(player, cup, 1), players * 2))
    assert len({servers[0].stored(game).setup.deal for game in games}) == 1
    assert len({game["id"] for game in games}) == 12
    assert start_round(players[0], cup, 2)["deal"]["commitment"] != games[0]["deal"]["commitment"]


def test_from_upcoming_to_final(api):
    player, latecomer = api.player(), api.player()
    cup = make(player, starts_at=after(api.clock, seconds=600), ends_at=after(api.clock, days=60))
    assert cup["status"] == "upcoming"
    assert start_round(player, cup, expect=409)["code"] == "tournament_not_open"
    api.clock.advance(seconds=600)
    game = player.play_one(start_round(player, cup))

    api.clock.set("2027-02-23T08:59:59.999")  # far longer than a ranked game may be left alone
    api.sweep()
    assert (read(api, cup)["status"], player.read(game)["end_reason"]) == ("open", None)
    api.clock.now += 1
    assert read(player, cup)["status"] == "closed"
    assert read(player, cup)["me"]["rounds_finished"] == 1
    for late in (player, latecomer):
        assert start_round(late, cup, expect=409)["code"] == "tournament_not_open"
    ended = start_round(player, cup, 1, expect=200)
    assert (ended["end_reason"], ended["finished_at"]) == ("expired", cup["ends_at"])
    api.sweep()
    assert not read(api, cup, "leaderboard")["period"]["final"]

    api.clock.advance(seconds=60)
    api.sweep()
    assert read(api, cup)["status"] == "final"
    assert read(api, cup, "leaderboard")["period"] == {
        "start": cup["starts_at"],
        "end": cup["ends_at"],
        "final": True,
    }
    assert rows(api, cup)[player.id]["score"] == game["score"]
    deal = latecomer.read(game)["deal"]
    assert (
        hashlib.sha256(f"{deal['salt']}:{' '.join(deal['deck'])}".encode()).hexdigest() == deal["commitment"]
    )
    assert latecomer.act(game, "copy")["deal"] == {"kind": "custom"}


def test_the_board_orders_by_wins_score_moves_and_time(api):
    portal = api.portal()
    cup = make(portal, rounds=2, variant="wasp", assists="allowed", kind="any")
    names = ["two wins", "quick", "slow", "twin", "twin too", "waiting"]
    players = [api.player_of(portal, f"u{place}", kind=["human", "bot"][place % 2]) for place in range(6)]
    games = []
    for name, player in zip(names, players, strict=True):
        game = start_round(player, cup)
        api.clock.advance(seconds=9 if name == "slow" else 2)
        if name.startswith("twin"):
            game = player.act(game, "resign")
        games.append(game if name.startswith(("twin", "waiting")) else player.win(game))
    games.append(players[0].win(start_round(players[0], cup)))

    board = rows(api, cup)
    assert board == recount(games)
    assert [board[player.id]["rank"] for player in players[:5]] == [1, 2, 3, 4, 4]
    assert list(rows(players[2], cup, around="me", limit=1)) == [players[2].id]
    assert rows(api, cup, players=f"{players[2].id},{players[1].id}")[players[2].id]["rank"] == 2
    page = read(portal, cup, "leaderboard", limit=1)
    assert (page["total"], page["items"][0]["player"]["external_id"]) == (6, "u0")
    assert list(rows(api, cup, limit=1, cursor=page["next_cursor"])) == [players[1].id]

    portal.put("/v1/apps/me/players/u0", {"excluded": True})
    portal.delete("/v1/apps/me/players/u1")
    assert rows(api, cup) == recount(games[2:-1])
    portal.put("/v1/apps/me/players/u0", {"excluded": False})
    assert rows(api, cup) == recount([games[0], *games[2:]])


def test_results_open_to_the_app_at_once_and_to_others_after_the_end(api):
    portal = api.portal()
    cup = make(portal)
    players = [api.player_of(portal, f"u{place}") for place in range(4)]
    games = [player.act(start_round(player, cup), "resign") for player in players]
    start_round(players[0], cup)
    portal.put("/v1/apps/me/players/u0", {"excluded": True})
    portal.delete("/v1/apps/me/players/u1")
    path, kept = f"/v1/tournaments/{cup['id']}/results", [games[0], *games[2:]]

    assert ids(portal, path, limit=1) == [game["id"] for game in kept]
    result = portal.get(path)["items"][0]
    assert (result["external_id"], result["excluded"], result["ranked"]) == ("u0", True, False)
    assert result["deal"] == {"kind": "tournament", "id": cup["id"], "round": 1}
    assert portal.get("/v1/results")["items"][0]["deal"] == result["deal"]
    api.clock.advance(hours=1, seconds=59)
    for caller, status in ((api, 401), (players[0], 403), (api.portal(), 403)):
        caller.get(path, expect=status)
    api.clock.advance(seconds=1)
    api.sweep()
    results = api.get(path)["items"]
    assert [result["end_reason"] for result in results] == ["resigned"] * 3 + ["expired"]
    assert not {"external_id", "excluded"} & set(results[0])


def test_each_caller_lists_their_own(api, monkeypatch):
    monkeypatch.setattr(usecases, "_AT_ONCE", 2)
    monkeypatch.setattr(usecases, "_LOOKED_AT_A_PAGE", 2)
    portal, maker, friend = api.portal(), api.player(), api.player()
    member = api.player_of(portal, "u1")

    def made(who, **terms):
        api.clock.advance(seconds=1)
        return make(who, **terms)["id"]

    short = made(maker, ends_at=after(api.clock, seconds=30))
    own, ignored, soon = made(friend), made(maker), made(maker, starts_at=after(api.clock, seconds=900))
    open_to_all, for_bots, for_others = (
        made(portal),
        made(portal, kind="bot"),
        made(portal, players=[maker.id]),
    )
    start_round(friend, {"id": short})
    start_round(friend, {"id": own})
    api.clock.advance(seconds=30)

    assert ids(maker, limit=1) == ids(maker) == [soon, ignored, short]
    assert ids(maker, status="closed") == [short]
    assert ids(maker, status="open,upcoming") == [soon, ignored]
    assert ids(friend) == [own, short]
    assert friend.get("/v1/tournaments")["items"][0]["me"]["rounds_started"] == 1
    assert ids(portal) == [for_others, for_bots, open_to_all]
    assert ids(member) == [open_to_all]
    api.get("/v1/tournaments", expect=401)


def test_a_list_asks_redis_no_more_often_for_more_tournaments_that_are_over(api, monkeypatch):
    portal, get, asked = api.portal(), api.redis.mget, []
    monkeypatch.setattr(api.redis, "mget", lambda *keys: asked.append(keys) or get(*keys))

    def reads_after(more):
        for _ in range(more):
            make(portal)
        api.clock.advance(hours=2)
        asked.clear()
        assert ids(portal, status="open") == [] != ids(portal, status="closed")
        return len(asked)

    assert reads_after(1) == reads_after(10) > 0
