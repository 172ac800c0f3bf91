"""The daily at each player's own midnight: when it is open, and where a player stands in it."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, example, given, settings, strategies as st

from scorpion.model.game import Deal
from scorpion.rules.deals import numbered_deck
from scorpion.store import keys
from scorpion.usecases.upkeep import checking, rebuilding, retention
from tests.support.api import WINNABLE
from tests.support.tournaments import make, make_series, read, read_series, start_edition, start_round

COUNTS = ("played", "won", "current_streak", "best_streak")
ZONES = [
    "Pacific/Kiritimati",
    "Pacific/Chatham",
    "Asia/Kathmandu",
    "UTC",
    "America/Los_Angeles",
    "Etc/GMT+12",
]


@pytest.fixture(autouse=True)
def _one_winnable_deck(monkeypatch):
    """Drawing and solving a deal for each day would take most of the time."""
    deal = Deal("winnable", numbered_deck(WINNABLE), "ab" * 16)
    monkeypatch.setattr("scorpion.usecases.games.starting.draw_deal", lambda *_: deal)


def play(player, day, won=True):
    game = player.start({"kind": "daily", "date": str(day)})
    return player.win(game) if won else player.act(game, "resign")


def counts(caller, day="today", **query):
    me = caller.get(f"/v1/daily/{day}", **query)["me"]
    return tuple(me[name] for name in COUNTS)


def rebuild(api):
    with rebuilding.mended_keys(api.services):
        assert all(rebuilding.rebuild_players(api.services))


def as_an_earlier_release_left_it(api):
    """Its first start under this one is on 25 December."""
    api.redis.set(keys.SETTLED_UNTIL, api.clock() - 60_000)
    api.sweep()


@pytest.mark.parametrize(
    ("now", "ranked"),
    [("25T09:59:59", None), ("25T10:00", True), ("27T11:59:59", True), ("27T12:00", False)],
)
def test_a_daily_is_open_while_it_is_its_date_anywhere(api, now, ranked):
    api.clock.set(f"2026-12-{now}")
    player, deal = api.player(), {"kind": "daily", "date": "2026-12-26"}
    if ranked is None:
        player.post("/v1/games", {"deal": deal}, expect=422)
        api.get("/v1/daily/2026-12-26", expect=404)
        api.get("/v1/daily/2026-12-26/leaderboard", expect=404)
        return
    daily, period = api.get("/v1/daily/2026-12-26"), api.get("/v1/daily/2026-12-26/leaderboard")["period"]
    window = "2026-12-25T10:00:00.000Z", "2026-12-27T12:00:00.000Z"
    assert (daily["starts_at"], daily["ends_at"]) == (period["start"], period["end"]) == window
    assert player.start(deal)["ranked"] is ranked
    assert player.start("daily")["deal"]["date"] == f"2026-12-{now[:2]}"


def test_me_has_the_try_the_rank_and_the_streak(api):
    winner, loser, bot = api.player(), api.player(), api.player(kind="bot")
    assert "me" not in api.get("/v1/daily/today")
    assert winner.get("/v1/daily/today")["me"] == {"try": None, "rank": None, "players": 0} | dict.fromkeys(
        COUNTS, 0
    )
    game = loser.start("daily")
    assert (loser.get("/v1/daily/today")["me"]["rank"], counts(loser)) == (None, (1, 0, 0, 0))
    loser.act(game, "resign")
    for player in (winner, bot):
        play(player, "2026-12-25")
    found = [it.get("/v1/daily/today")["me"] for it in (winner, loser, bot)]
    assert [(me["rank"], me["players"], me["current_streak"]) for me in found] == [
        (1, 2, 1),
        (2, 2, 0),
        (1, 1, 1),
    ]
    assert found[1]["try"] == loser.get("/v1/players/me/dailies")["items"][0]
    assert counts(winner, variant="wasp") == (0, 0, 0, 0)


def test_me_does_not_wait_for_the_background_worker(api, monkeypatch):
    player = api.player()
    with monkeypatch.context() as patch:
        patch.setattr("scorpion.usecases.upkeep.outbox._work_off", lambda *_: 0)
        play(player, "2026-12-25")
    assert (player.get("/v1/daily/today")["me"]["rank"], counts(player)) == (1, (1, 1, 1, 1))


def test_only_a_date_that_has_closed_without_a_win_breaks_a_streak(api):
    player = api.player()
    play(player, "2026-12-24")
    play(player, "2026-12-25", won=False)
    play(player, "2026-12-20")  # for practice
    api.clock.set("2026-12-26T11:59:59")
    assert counts(player) == (2, 1, 1, 1)
    api.clock.set("2026-12-26T12:00")
    assert counts(player) == (2, 1, 0, 1)


def test_an_app_reads_its_players_me_and_nobody_else_does(api):
    portal, other = api.portal(), api.portal()
    play(api.player(), "2026-12-25")
    member = api.player_of(portal, "a+b c")
    play(member, "2026-12-25", won=False)
    cup, series = make(portal), make_series(portal)
    member.act(start_round(member, cup), "resign")
    member.win(start_edition(member, series))
    assert [member.get("/v1/daily/today")["me"][name] for name in ("rank", "players")] == [1, 1]
    for reader in (
        lambda caller, **query: caller.get("/v1/daily/today", **query),
        lambda caller, **query: read(caller, cup, **query),
        lambda caller, **query: read_series(caller, series, **query),
    ):
        assert reader(portal, player="a+b c")["me"] == reader(member)["me"]
        assert "me" not in reader(portal)
        for caller, name, status in (
            (portal, "x", 404),
            (other, "a+b c", 404),
            (member, "a+b c", 403),
            (api, "x", 401),
        ):
            reader(caller, player=name, expect=status)


@settings(max_examples=8, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(ZONES),
    st.dates(date(2027, 1, 1), date(2030, 1, 1)),
    st.lists(st.sampled_from([time(0, 0), time(23, 59, 59)]) | st.times(), min_size=3, max_size=4),
)
@example("Pacific/Kiritimati", date(2027, 12, 30), [time(0, 0)] * 3)
@example("Etc/GMT+12", date(2028, 2, 28), [time(23, 59, 59)] * 3)
@example("America/Los_Angeles", date(2027, 3, 13), [time(23, 59, 59), time(0, 0), time(23, 59, 59)])
def test_a_win_on_each_of_ones_own_days_is_an_unbroken_streak(api, zone, first, times):
    api.redis.flushall()
    player = api.player()
    for days, at in enumerate(times):
        day = first + timedelta(days=days)
        api.clock.now = int(datetime.combine(day, at, ZoneInfo(zone)).astimezone(UTC).timestamp() * 1000)
        api.sweep()
        assert counts(player, day) == (days,) * 4
        assert play(player, day)["ranked"]
    assert counts(player) == (len(times),) * 4
    assert list(checking.check(api.services)) == []
    api.redis.delete(keys.totals(player.id))
    rebuild(api)
    assert counts(player) == (len(times),) * 4


def test_a_streak_outlives_its_games_and_boards_and_a_rebuild(make_api):
    api = make_api(finished_game_days=1, past_board_days=1)
    player = api.player()
    games = [play(player, day) for day in ("2026-12-24", "2026-12-25")]
    for now, status in (("27T11:59", 200), ("27T23:00", 404)):  # each is kept from the daily's close
        api.clock.set(f"2026-12-{now}")
        api.sweep()
        retention.trim(api.services)
        api.read(games[1], expect=status)
        api.get("/v1/daily/2026-12-25/leaderboard", expect=status)
    api.redis.delete(keys.totals(player.id))
    rebuild(api)
    assert counts(player, "2026-12-25") == (2, 2, 0, 2)


def test_an_earlier_releases_store_keeps_utc_days_for_three_more_and_one_streak_runs_across(api):
    as_an_earlier_release_left_it(api)
    player = api.player()
    api.clock.set("2026-12-25T23:00")
    api.get("/v1/daily/2026-12-26", expect=404)
    assert not player.start({"date": "2026-12-24"})["ranked"]
    for day in (25, 26, 27):
        api.clock.set(f"2026-12-{day}T23:00")
        assert api.get("/v1/daily/today")["ends_at"] == f"2026-12-{day + 1}T00:00:00.000Z"
        game = play(player, f"2026-12-{day}")
        assert api.redis.get(keys.game(game["id"]))[0] == 2  # the format, which 1.1.0 reads
    assert api.redis.get(keys.game(play(player, "2026-12-28")["id"]))[0] == 4
    assert counts(player) == (4, 4, 4, 4)
    api.clock.set("2026-12-28T00:02")
    api.sweep()
    assert api.get("/v1/daily/2026-12-27/leaderboard")["period"]["final"]
    for _ in range(2):
        assert (counts(player), list(checking.check(api.services))) == ((4, 4, 4, 4), [])
        rebuild(api)
    player.delete("/v1/players/me")
    assert not api.redis.exists(keys.utc_dailies(player.id))


@pytest.mark.parametrize(("last_utc_daily", "streak"), [(None, 4), (True, 5), (False, 2)])
def test_a_morning_player_east_of_utc_keeps_their_streak_across_the_upgrade(api, last_utc_daily, streak):
    as_an_earlier_release_left_it(api)
    player = api.player()
    for utc_day, offered in ((25, 25), (26, 26), (27, 28), (28, 29)):
        api.clock.set(f"2026-12-{utc_day}T19:00")  # eight the next morning in Auckland
        play(player, f"2026-12-{offered}")
        if utc_day == 27 and last_utc_daily is not None:
            play(player, "2026-12-27", won=last_utc_daily)
    assert counts(player)[2:] == (streak, streak)
    api.clock.set("2026-12-31T12:00")
    assert counts(player)[2:] == (0, streak)


def test_an_earlier_release_that_came_back_and_passed_the_recorded_date_has_three_days_again(api):
    as_an_earlier_release_left_it(api)
    api.get("/v1/daily/today", variant="wasp")
    api.redis.set(keys.FIRST_LOCAL_DAILY, "2026-12-01")
    api.clock.set("2026-12-26T23:00")
    assert api.get("/v1/daily/today")["ends_at"] == "2026-12-27T00:00:00.000Z"
    assert api.redis.get(keys.FIRST_LOCAL_DAILY) == b"2026-12-29"


@pytest.mark.parametrize("kept_for", ["finished_game_days", "past_board_days"])
def test_an_earlier_releases_win_counts_by_its_game_or_by_its_standing(make_api, kept_for):
    api = make_api(**{kept_for: 1})
    as_an_earlier_release_left_it(api)
    player = api.player()
    game = play(player, "2026-12-25")
    api.clock.advance(days=5)
    api.sweep()
    retention.trim(api.services)
    assert (api.stored(game) is None) == (kept_for == "finished_game_days")
    assert counts(player) == (1, 1, 0, 1)


def test_a_daily_that_is_stored_keeps_its_window_whatever_becomes_of_the_recorded_date(api):
    """As when 1.1.0 comes back for some days, and draws them."""
    as_an_earlier_release_left_it(api)
    player = api.player()
    play(player, "2026-12-25")
    api.redis.set(keys.FIRST_LOCAL_DAILY, "2026-12-01")
    api.clock.set("2026-12-26T00:02")
    api.sweep()
    board = api.get("/v1/daily/2026-12-25/leaderboard")
    assert (board["total"], board["period"]["final"], counts(player)) == (1, True, (1, 1, 1, 1))
    assert not api.player().start({"date": "2026-12-25"})["ranked"]


def test_a_win_counts_in_a_daily_that_an_earlier_release_drew_past_the_recorded_date(api):
    as_an_earlier_release_left_it(api)
    player = api.player()
    play(player, "2026-12-25")
    api.clock.set("2026-12-26T09:00")
    api.get("/v1/daily/today")
    api.redis.set(keys.FIRST_LOCAL_DAILY, "2026-12-01")
    assert counts(player) == (1, 1, 1, 1)
    play(player, "2026-12-26")
    assert counts(player) == (2, 2, 2, 2)


@pytest.mark.parametrize(("upgraded", "first"), [(False, b"1970-01-01"), (True, b"2026-12-28")])
def test_a_rebuild_finds_the_recorded_date_again_and_counts_utc_dailies_afresh(api, upgraded, first):
    if upgraded:
        as_an_earlier_release_left_it(api)
    player, idle = api.player(), api.player()
    for day in range(25, 30):
        api.clock.set(f"2026-12-{day}T13:00")
        play(player, f"2026-12-{day}")
    api.sweep()
    api.redis.delete(keys.FIRST_LOCAL_DAILY)
    api.redis.hdel(keys.tries(player.id), "2026-12-26:scorpion")
    counts(player), counts(idle)
    rebuild(api)
    assert (counts(player), api.redis.get(keys.FIRST_LOCAL_DAILY)) == ((5, 5, 5, 5), first)
    assert not api.redis.exists(keys.utc_dailies(idle.id))


def test_the_calendar_has_a_try_that_is_tomorrows_in_utc(api):
    api.clock.set("2026-12-25T22:00")
    play(player := api.player(), "2026-12-26")
    assert [it["date"] for it in player.get("/v1/players/me/dailies")["items"]] == ["2026-12-26"]
