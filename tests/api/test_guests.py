"""Guests: what they can do, what naming one brings, how long they are kept, and whose quota they use."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scorpion.api.http.rates import Rate
from scorpion.store import keys
from scorpion.store.redis.scripts import Script
from scorpion.usecases.upkeep import rebuilding
from tests.support import recount
from tests.support.api import Caller
from tests.support.store import contents

ME = "/v1/players/me"


def rows(api, metric="best_game", **query):
    return api.get(f"/v1/leaderboards/{metric}", **query)["items"]


def daily_rows(api, day="today", **query):
    return api.get(f"/v1/daily/{day}/leaderboard", **query)["items"]


def rebuild(api):
    list(rebuilding.rebuild_players(api.services))


def is_kept(api, player):
    api.sweep()
    return api.send("GET", f"/v1/players/{player.id}").status_code == 200


def test_a_guest_has_all_that_a_player_has_but_a_name_and_rows(api):
    guest = api.guest()
    for profile in (guest.get(ME), api.get(f"/v1/players/{guest.id}")):
        assert (profile["name"], profile["guest"]) == ("Guest", True)
    game = guest.start("winnable")
    api.act(api.read(game), "resign", expect=401)
    assert guest.win(game)["ranked"]
    guest.act(guest.start("daily"), "resign")
    assert [guest.get(f"{ME}/stats")[name] for name in ("played", "wins")] == [2, 1]
    assert guest.get(f"{ME}/achievements")["items"]
    assert len(guest.get(f"{ME}/games")["items"]) == 2
    rebuild(api)
    assert rows(api, deal="winnable") == rows(api, deal="winnable", players=guest.id) == daily_rows(api) == []


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        ({"guest": True, "name": "Ann"}, {"/name": "guest_with_name"}),
        ({"guest": False}, {"/name": "required"}),
        ({"name": None, "kind": "cat"}, {"/name": "required", "/kind": "not_a_choice"}),
        ({"name": "Ann", "guest": 1}, {"/guest": "not_true_or_false"}),
    ],
)
def test_a_sign_up_is_a_name_or_a_guest(api, body, codes):
    problem = api.post("/v1/players", body, expect=422)
    assert {error["pointer"]: error["code"] for error in problem["errors"]} == codes


def test_naming_keeps_everything_and_brings_the_rows(api):
    guest = api.guest()
    guest.win(guest.start("winnable"))
    unfinished = guest.start("winnable")
    assert guest.patch(ME, {"preferences": {"a": 1}})["guest"]
    before = [guest.get(f"{ME}/{part}") for part in ("stats", "achievements", "games", "tokens")]

    profile = guest.patch(ME, {"name": "Ann"})
    assert (profile["name"], profile["guest"], profile["preferences"]) == ("Ann", False, {"a": 1})
    assert [guest.get(f"{ME}/{part}") for part in ("stats", "achievements", "games", "tokens")] == before
    guest.win(unfinished)
    for period in ("all", "day", "week", "month"):
        (row,) = rows(api, "win_rate", deal="winnable", period=period)
        assert (row["player"]["name"], row["wins"], row["played"]) == ("Ann", 2, 2)


def test_naming_changes_no_board_that_has_closed_even_through_a_rebuild(api):
    guest = api.guest()
    guest.act(guest.start(), "resign")
    api.clock.advance(days=1)
    guest.act(guest.start(), "resign")
    api.clock.set("2026-12-27T00:59")  # the board of the 26th takes results for another minute
    api.sweep()
    guest.patch(ME, {"name": "Ann"})
    for _ in range(2):
        assert [len(rows(api, period="day", date=f"2026-12-{day}")) for day in (25, 26)] == [0, 1]
        assert rows(api, "win_rate", period="week")[0]["played"] == 2
        api.clock.advance(seconds=3600)
        rebuild(api)


def test_naming_brings_a_guests_dailies_onto_the_boards_that_are_still_open(api):
    guest = api.guest()
    for day in ("2026-12-24", "2026-12-25"):
        guest.act(guest.start({"date": day}), "resign")
    unfinished = guest.start("daily", variant="wasp")
    assert guest.get("/v1/daily/today")["me"]["rank"] is None
    api.clock.set("2026-12-25T12:00")
    guest.patch(ME, {"name": "Ann"})
    guest.act(unfinished, "resign")
    for _ in range(2):
        boards = daily_rows(api, "2026-12-24"), daily_rows(api), daily_rows(api, variant="wasp")
        assert [len(board) for board in boards] == [0, 1, 1]
        rebuild(api)
    assert guest.get("/v1/daily/today")["me"]["rank"] == 1
    assert [tried["as_guest"] for tried in guest.get(f"{ME}/dailies")["items"]] == [False] * 3


def test_a_daily_that_an_earlier_release_kept_off_its_board_stays_off(api):
    guest = api.guest()
    guest.act(guest.start("daily"), "resign")
    api.redis.hset(keys.profile(guest.id), "guest_dailies", '[["2026-12-25","scorpion"]]')
    guest.patch(ME, {"name": "Ann"})
    rebuild(api)
    me = guest.get("/v1/daily/today")["me"]
    assert (daily_rows(api), me["rank"], me["try"]["as_guest"]) == ([], None, True)


def test_naming_while_games_finish_loses_nothing_and_counts_nothing_twice(make_api):
    api, other = make_api(), make_api()
    guests = [api.guest() for _ in range(4)]
    for place, guest in enumerate(guests):
        requests = [("POST", f"/v1/games/{guest.start()['id']}/resign") for _ in range(8)]
        requests[2 * place : 2 * place] = [("PATCH", ME, {"name": "Ann"})] * 2
        with ThreadPoolExecutor(10) as pool:
            replies = pool.map(
                lambda caller, sent: caller.send(*sent), [guest, other.as_(guest)] * 5, requests
            )
            assert [reply.status_code for reply in replies] == [200] * 10
    api.sweep()
    for guest in guests:
        games = guest.get(f"{ME}/games")["items"]
        stats = guest.get(f"{ME}/stats")
        assert stats == stats | recount.totals(games[::-1])
        assert [row["played"] for row in rows(api, "win_rate", players=guest.id)] == [8]
        assert [row["score"] for row in rows(api, players=guest.id)] == [stats["best_score"]]


def test_a_guest_that_never_plays_is_gone_after_a_day_and_leaves_nothing(api):
    api.sweep()
    empty = contents(api.redis).keys()
    guest = api.guest()
    guest.patch(f"{ME}/preferences", {"a": 1})
    guest.post(f"{ME}/tokens", key="1")
    api.clock.advance(days=1, seconds=-1)
    assert is_kept(api, guest)
    api.clock.advance(seconds=1)
    assert not is_kept(api, guest)
    guest.get(ME, expect=401)
    assert contents(api.redis).keys() == empty


@pytest.mark.parametrize("ranked", [True, False])
@pytest.mark.parametrize("last_action", [None, "restart", "resign"])
def test_a_guest_that_has_played_is_kept_for_90_days_after_its_last_action(api, ranked, last_action):
    guest = api.guest()
    game = guest.start(ranked=ranked)
    if last_action:
        api.clock.advance(days=20)
        guest.act(game, last_action)
    api.clock.advance(days=90, seconds=-1)
    assert is_kept(api, guest)  # its game has expired meanwhile, which is no action of the guest's
    api.clock.advance(seconds=61)
    assert not is_kept(api, guest)
    assert guest.id not in repr(contents(api.redis))


@pytest.mark.parametrize("sent", [("PATCH", ME, {"name": "Ann"}), ("POST", "/v1/games")])
def test_a_guest_that_is_named_or_plays_just_as_the_sweep_finds_it_is_kept(api, monkeypatch, sent):
    guest, players = api.guest(), api.services.store.players
    api.clock.advance(days=1)
    found = players.lapsed_guests(api.clock())
    assert found == [guest.id]
    guest.send(*sent)
    monkeypatch.setattr(players, "lapsed_guests", lambda _: found)
    assert is_kept(api, guest)


def test_a_named_guest_is_kept_for_good(api):
    guest = api.guest()
    game = guest.start()
    guest.patch(ME, {"name": "Ann"})
    guest.act(game, "resign")
    guest.start()
    api.clock.advance(days=1000)
    assert is_kept(api, guest)


def test_a_move_takes_no_more_round_trips_for_a_guest_or_an_expiring_token(make_api, monkeypatch):
    api, other = make_api(rate_limits=True), make_api(rate_limits=True)
    guest, named = api.guest(), api.guest()
    named.patch(ME, {"name": "Ann"})
    brief = Caller(api, api.player().post(f"{ME}/tokens", {"expires_in": 3600})["token"])
    run, scripts = Script.__call__, []
    monkeypatch.setattr(Script, "__call__", lambda *given, **kw: scripts.append(1) or run(*given, **kw))
    for caller in (guest, named, brief):
        game, trips = caller.start(1), []
        other.as_(caller).get(ME)  # a worker looks a token up once
        for worker in (api, api, other):
            api.clock.advance(seconds=45)
            scripts.clear()
            with monkeypatch.context() as patch:
                patch.delattr(type(api.services.store.tokens), "owner_of")
                worker.as_(caller).act(game, "restart")
            trips.append(len(scripts))
        assert trips == [1, 1, 2]


def test_guests_have_a_rate_of_their_own_and_naming_one_is_a_sign_up(make_api):
    api = make_api(rate_limits=True, rate_signups=Rate(1, 3600), rate_guests=Rate(2, 3600))
    first, second = api.guest(), api.guest()
    refused = api.send("POST", "/v1/players", {"guest": True})
    assert (refused.status_code, refused.headers["RateLimit-Policy"]) == (429, '"guests";q=2;w=3600')
    first.patch(ME, {"name": "Ann"})
    first.patch(ME, {"name": "Anne"})
    assert "signups" in second.patch(ME, {"name": "Bob"}, expect=429)["detail"]
    assert second.patch(ME, {"preferences": {}})["guest"]
    api.post("/v1/players", {"name": "Cy"}, expect=429)


def test_guests_count_against_their_address_until_they_are_named(make_api):
    api, other = (make_api(rate_limits=True, rate_requests=Rate(3, 60)) for _ in range(2))
    named, guest = api.guest(), api.guest()
    paired = Caller(api, api.post("/v1/pairings", {"code": guest.post(f"{ME}/pairings")["code"]})["token"])
    game = named.start(1)
    named.patch(ME, {"name": "Ann"})
    guest.get(ME)
    api.get("/v1/limits")
    for caller in (guest, paired, api.guest(), other.as_(guest), api):
        caller.get("/v1/limits", expect=429)
    named.get(ME)
    other.as_(named).act(game, "restart")
