"""Series: their editions, streaks and seasons. The clock starts on Friday 2026-12-25, at 09:00 UTC."""

import pytest

from scorpion.model.schedule import Schedule
from scorpion.model.time import HOUR
from tests.support.tournaments import (
    make,
    make_series,
    read,
    read_series,
    recount,
    series_rows,
    start_edition,
    start_round,
)


@pytest.fixture
def portal(api):
    return api.portal()


@pytest.fixture
def player(api, portal):
    return api.player_of(portal, "u1")


def me(player, series):
    return tuple(read_series(player, series)["me"].values())


def numbers(caller, series, **query):
    return [it["edition"] for it in read_series(caller, series, "tournaments", **query)["items"]]


@pytest.mark.parametrize(
    ("terms", "starts_at", "ends_at", "next_at"),
    [
        ({}, "12-25T00:00", "12-26T00:00", "12-26T00:00"),
        ({"time_zone": " america/new york"}, "12-25T05:00", "12-26T05:00", "12-26T05:00"),
        ({"every": "week", "time_zone": "Asia/Kolkata"}, "12-20T18:30", "12-27T18:30", "12-27T18:30"),
        ({"every": "month"}, "12-01T00:00", "01-01T00:00", "01-01T00:00"),
        ({"duration": 3600}, "12-25T09:00", "12-25T10:00", "12-26T09:00"),
        ({"starts_at": "2026-12-24T09:00Z"}, "12-25T09:00", "12-26T09:00", "12-26T09:00"),
    ],
)
def test_it_is_open_at_once(portal, terms, starts_at, ends_at, next_at):
    series = make_series(portal, expect=201, **terms)
    current = series["current"]
    times = [time[5:16] for time in (current["starts_at"], current["ends_at"], series["next_starts_at"])]
    assert times == [starts_at, ends_at, next_at]
    assert (current["status"], current["series_id"]) == ("open", series["id"])
    assert read(portal, current) == current
    assert read_series(portal, series) == series


def test_a_row_tells_a_round_in_play_from_one_that_was_lost(api, portal, player):
    series = make_series(portal, rounds=2)

    def playing(**query):
        return series_rows(api, series, **query)[player.id].get("playing")

    game = start_edition(player, series)
    assert (playing(), playing(period="month")) == (1, 1)
    player.act(game, "resign")
    assert playing() is None
    start_edition(player, series)
    assert playing() == 1
    api.clock.advance(days=7)
    start_edition(player, series)
    assert (playing(), playing(period="month", date="2026-12-25")) == (1, None)


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        *(("time_zone", it, "not_a_time_zone") for it in ("Mars/Base", "localtime", "../zones", "Europe", 1)),
        ("duration", 2 * 86400, "edition_too_long"),
        ("duration", 0, "out_of_range"),
        ("time_limit", 0, "out_of_range"),
        ("every", "year", "not_a_choice"),
        ("every", None, "required"),
        ("starts_at", "2026-12-24T08:59Z", "start_too_early"),
        ("ends_at", "2027-01-01T00:00Z", "unknown_field"),
    ],
)
def test_wrong_terms_get_a_422_that_names_the_field(portal, field, value, code):
    (error,) = make_series(portal, expect=422, **{field: value})["errors"]
    assert (error["pointer"], error["code"]) == (f"/{field}", code)
    assert portal.get("/v1/series")["items"] == []


def test_the_last_date_that_is_taken_can_be_read(portal):
    series = make_series(portal, every="month", time_zone="Pacific/Kiritimati", starts_at="9998-12-31T23:00Z")
    assert series["current"] is None
    assert series_rows(portal, series, period="month") == {}


def test_an_edition_is_a_tournament_that_only_its_series_lists(api, portal, player):
    series, cup = make_series(portal, rounds=2, variant="wasp", time_limit=60), make(portal)
    edition, game = series["current"], start_edition(player, series, expect=201)
    named = {"kind": "tournament", "id": edition["id"], "round": 1, "series_id": series["id"]}
    assert named.items() <= game["deal"].items()
    assert (game["rules"]["variant"], game["expires_at"]) == ("wasp", "2026-12-25T09:01:00.000Z")
    assert start_round(player, edition, expect=200) == start_edition(player, series, expect=200) == game
    player.act(game, "resign")
    assert portal.get("/v1/results")["items"][0]["deal"] == named
    assert [it["id"] for caller in (portal, player) for it in caller.get("/v1/tournaments")["items"]] == [
        cup["id"]
    ] * 2
    assert portal.delete(f"/v1/tournaments/{edition['id']}", expect=403)["args"] == {"case": "edition"}
    assert start_edition(api.player(), series, expect=403)["detail_code"] == "other_app"
    assert start_edition(player, series, 3, expect=422)["errors"][0]["pointer"] == "/deal/round"


def test_nothing_of_an_edition_exists_before_it_opens(api, portal, player):
    series = make_series(portal, starts_at="2026-12-25T18:00Z", duration=3600)
    edition = {"id": api.services.store.series.get(series["id"]).edition_id(1)}
    api.clock.set("2026-12-25T17:59:59.999")
    assert start_edition(player, series, expect=409)["code"] == "tournament_not_open"
    start_round(player, edition, expect=404)
    assert read_series(player, series)["current"] is None
    assert list(api.redis.scan_iter("*tournament*")) == []
    api.clock.set("2026-12-25T18:00")
    game = start_edition(player, series, key="k")
    assert game["deal"]["id"] == edition["id"]
    api.clock.advance(hours=1)
    start_edition(player, series, expect=409)
    assert start_edition(player, series, key="k", expect=201) == game
    assert read_series(player, series)["next_starts_at"] == "2026-12-26T18:00:00.000Z"


def test_an_edition_breaks_a_streak_only_once_it_has_closed(api, portal, player):
    series = make_series(portal, rounds=2)
    assert me(player, series) == (0, 0, 0, 0)
    for _ in range(2):
        player.act(start_edition(player, series), "resign")
        player.win(start_edition(player, series))
        api.clock.advance(days=1)
    player.act(start_edition(player, series), "resign")
    assert me(player, series) == (3, 2, 2, 2)
    api.clock.advance(days=1)
    assert me(player, series) == (3, 2, 0, 2)
    api.clock.advance(days=2)
    player.win(start_edition(player, series))
    assert me(player, series) == (4, 3, 1, 2)
    assert all("me" not in read_series(it, series) for it in (api, portal, api.player()))

    assert numbers(api, series) == [6, 4, 3, 2, 1]
    first = read_series(player, series, "tournaments", limit=2)
    assert [it.get("me", {}).get("wins") for it in first["items"]] == [1, None]
    assert numbers(api, series, cursor=first["next_cursor"]) == [3, 2, 1]


def test_a_season_is_the_local_month_of_an_editions_start_and_ends_with_its_last(api, portal, player):
    series = make_series(
        portal, every="week", time_zone="Pacific/Auckland", starts_at="2026-12-25T00:30+13:00"
    )
    rival, games = api.player_of(portal, "u2"), []
    for time in ("2026-12-26T00:00", "2026-12-31T12:00", "2027-02-02T00:00"):  # editions 1, 2 and 6
        api.clock.set(time)
        won = start_edition(player, series)
        api.clock.advance(seconds=7)
        games.append([player.win(won), rival.act(start_edition(rival, series), "resign")])
    december, january = games[0], games[1] + games[2]
    assert series_rows(api, series, period="month", date="2026-12-31") == recount(december)
    assert series_rows(api, series, period="month", date="2027-01-01") == recount(january)
    assert series_rows(api, series, period="month") == {}
    assert series_rows(api, series) == recount(december + january)

    def period():
        api.sweep()
        return read_series(api, series, "leaderboard", period="month", date="2027-01-09")["period"]

    assert period() == {
        "start": "2026-12-31T11:00:00.000Z",
        "end": "2027-01-31T11:00:00.000Z",
        "final": False,
    }
    api.clock.set("2027-02-04T11:30:59")
    assert not period()["final"]
    api.clock.advance(seconds=1)
    assert period()["final"]
    board = read_series(api, series, "leaderboard", around=rival.id, limit=1)
    assert (board["items"][0]["rank"], board["total"], board["winners"]) == (2, 2, 1)
    assert board["period"] == {"start": None, "end": None, "final": False}
    for query in ({"date": "2027-01-01"}, {"period": "month", "date": "2027-03-01"}):
        assert read_series(api, series, "leaderboard", expect=422, **query)["errors"][0]["pointer"] == "/date"


def test_a_stopped_series_plays_its_open_edition_out_and_keeps_its_streaks(api, portal, player):
    series = make_series(portal, key="k")
    api.clock.advance(hours=20)
    stopped = portal.post(f"/v1/series/{series['id']}/stop")
    assert (stopped["status"], stopped["next_starts_at"], stopped["current"]["edition"]) == (
        "stopped",
        None,
        2,
    )
    player.win(start_edition(player, series))
    assert make_series(portal, key="k") == series
    make_series(portal, key="k", every="week", expect=422)
    api.clock.advance(days=2)
    api.sweep()
    assert portal.post(f"/v1/series/{series['id']}/stop")["current"] is None
    start_edition(player, series, expect=409)
    assert me(player, series) == (1, 1, 1, 1)
    for period in ("all", "month"):
        assert read_series(api, series, "leaderboard", period=period)["period"]["final"]


def test_an_app_has_a_hundred_running_and_lists_them_newest_first(api, portal, player):
    made = []
    for _ in range(100):
        api.clock.advance(seconds=1)
        made.insert(0, make_series(portal)["id"])
    assert make_series(portal, expect=409)["args"] == {"case": "series", "max": 100}
    make(portal)
    portal.post(f"/v1/series/{made[0]}/stop")
    api.clock.advance(seconds=1)
    made.insert(0, make_series(portal)["id"])
    first = player.get("/v1/series", limit=100)
    last = player.get("/v1/series", cursor=first["next_cursor"])
    assert ([it["id"] for it in first["items"] + last["items"]], last["next_cursor"]) == (made, None)
    assert api.player().get("/v1/series")["items"] == api.portal().get("/v1/series")["items"] == []


def test_a_private_apps_series_is_hidden_as_one_that_does_not_exist(api, portal, player):
    series, stranger = make_series(portal), api.player()
    portal.patch("/v1/apps/me", {"private": True})
    unknown = read_series(api, {"id": "nonsense"}, expect=404)
    for part in ("", "tournaments", "leaderboard"):
        read_series(player, series, part)
        assert read_series(stranger, series, part, expect=404) == unknown
    assert start_edition(stranger, series, expect=404) == unknown
    assert api.portal().post(f"/v1/series/{series['id']}/stop", expect=404) == unknown


def test_exclusion_and_erasure_reach_every_board(api, portal, player):
    series = make_series(portal)
    game = player.win(start_edition(player, series))

    def boards():
        return [series_rows(api, series, period=period) for period in ("all", "month")]

    portal.put("/v1/apps/me/players/u1", {"excluded": True})
    assert boards() == [{}, {}]
    assert read_series(api, series, "leaderboard")["winners"] == 0
    portal.put("/v1/apps/me/players/u1", {"excluded": False})
    assert boards() == [recount([game])] * 2
    portal.delete("/v1/apps/me/players/u1", erase=True)
    assert boards() == [{}, {}]
    assert [key for key in api.redis.scan_iter("{board:series*") if not key.endswith(b"fence")] == []


@pytest.mark.parametrize("shift", [-HOUR, HOUR])
def test_new_rules_for_the_zone_leave_a_stored_edition_alone(api, portal, monkeypatch, shift):
    series, start = make_series(portal), Schedule.start
    monkeypatch.setattr(Schedule, "start", lambda self, number: start(self, number) + shift * (number > 1))
    api.clock.set("2026-12-25T23:30")
    assert read_series(portal, series)["current"] == series["current"]
    api.clock.set("2026-12-26T01:00")
    second = read_series(portal, series)["current"]
    assert second["edition"] == 2
    assert second["starts_at"] >= read(portal, series["current"])["ends_at"] == "2026-12-26T00:00:00.000Z"
