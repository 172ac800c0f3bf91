"""Where the table says that the player stands, on a server whose clock the tests move."""

import os
import re
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.servers import Server
from tests.web.host import Host
from tests.web.visitor import DESKTOP

LOS_ANGELES, KIRITIMATI = ZoneInfo("America/Los_Angeles"), ZoneInfo("Pacific/Kiritimati")
SLEEP = "ms => { const before = Date.now; Date.now = () => before() + ms }"


class Clock:
    """The server's. It stays in the past, since a worker distrusts one that is ahead of Redis's."""

    def __init__(self, file):
        self.file, self.year, self.behind = file, 2000, 0
        self.set("01-01T00:00")

    def set(self, text, *hosts, zone=UTC):
        """The pages of `hosts` sleep through it."""
        before = self.behind
        self.behind = int(time.time() - self.at(text, zone).timestamp())
        self.file.with_suffix(".new").write_text(str(self.behind))
        self.file.with_suffix(".new").replace(self.file)
        for host in hosts:
            host.page.evaluate(SLEEP, (before - self.behind) * 1000)

    def at(self, text, zone=UTC):
        return datetime.fromisoformat(f"{self.year}-{text}").replace(tzinfo=zone)


@pytest.fixture(scope="module")
def _clock(tmp_path_factory):
    return Clock(tmp_path_factory.mktemp("clock") / "behind")


@pytest.fixture(scope="module")
def server(tmp_path_factory, _clock):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).with_name("clock")), prepend=os.pathsep)
        patch.setenv("SECONDS_BEHIND_FILE", str(_clock.file))
        with Server(tmp_path_factory.mktemp("server"), rate_limits="off", redis_timeout_seconds=10) as server:
            yield server


@pytest.fixture(autouse=True)
def clock(_clock):
    """Each test has a year of its own, and starts on the last day of a month."""
    _clock.year += 1
    _clock.set("01-31T12:00")
    return _clock


@pytest.fixture
def device(new_visitor, site, server):
    """Each call is another browser. Its own clock is years out."""

    def device(attributes, player=None, zone="UTC"):
        host = Host(new_visitor(DESKTOP | {"timezone_id": str(zone)}), site, server.url)
        attributes += f" token={player['token']}" if player else ""
        host.show(f"<scorpion-table {attributes}></scorpion-table>")
        return host

    return device


def sees(host, part, text, buttons):
    panel = host.page.locator(f"[part={part}]")
    expect(panel).to_contain_text(re.compile(text))
    expect(panel.get_by_role("button")).to_have_text(buttons)


def all_see(hosts, *what):
    """The first as it stands, and then each after a reload."""
    sees(hosts[0], *what)
    for host in hosts:
        host.page.reload()
        sees(host, *what)


def start(host, *others):
    host.visitor.press("Start")
    expect(host.page.locator("#panel")).to_be_empty()
    game = host.game
    for one in (*others, host):
        one.page.reload()
        one.visitor.sees_game(game["id"])
        expect(one.page.locator("#panel")).to_be_empty()
    return game


def give_up(host):
    host.page.locator("#controls").get_by_role("button", name="Give up").click()
    host.visitor.toast.get_by_role("button", name="Give up").click()


def last_result(host):
    detail = host.heard("result")[-1]
    return detail["game"]["id"], detail["rank"], detail["players"], detail["current_streak"]


def test_a_ranked_game(device, referee, player):
    hosts = [device("ranked", player) for _ in range(2)]
    all_see(hosts, "start", "is ranked.*Undo and hints are allowed", ["Start"])
    game = start(*hosts)
    give_up(hosts[0])
    all_see(hosts, "result", r"given up\.Score\d+Moves0Time.*Streak0", ["Share", "New game"])
    assert last_result(hosts[1]) == (game["id"], None, None, 0)
    hosts[0].visitor.press("New game")
    sees(hosts[0], "start", "is ranked", ["Start"])
    assert len(referee.games_of(player)) == 1
    assert start(*hosts)["id"] != game["id"]


def test_the_daily_outlasts_midnight_utc_and_turns_at_the_players_own(device, referee, player, clock):
    clock.set("01-31T15:55", zone=LOS_ANGELES)
    hosts = [device("deal=daily", player, LOS_ANGELES) for _ in range(2)]
    all_see(hosts, "start", "Today's deal.*one try.*You have 12 hours", ["Start", "Day before"])
    game = start(*hosts)
    clock.set("01-31T16:05", *hosts, zone=LOS_ANGELES)
    referee.win_secret_game(game, player)
    won = r"Today's dealYou won.*Rank1 of 1Streak1.*next deal comes in 7 hours 5\d minutes"
    all_see(hosts, "result", won, ["Share", "Day before"])
    assert last_result(hosts[1]) == (game["id"], 1, 1, 1)

    clock.set("02-01T00:00", *hosts, zone=LOS_ANGELES)
    all_see(hosts, "start", "Today's deal", ["Start", "Day before"])
    assert start(*hosts)["deal"]["date"] == f"{clock.year}-02-01"
    referee.win_secret_game(hosts[0].game, player)
    all_see(hosts, "result", "Streak2", ["Share", "Day before"])


def test_a_daily_in_play_goes_on_past_midnight_and_then_leads_to_the_new_one(device, referee, player, clock):
    clock.set("02-01T23:50", zone=KIRITIMATI)
    hosts = [device("deal=daily", player, KIRITIMATI) for _ in range(2)]
    game = start(hosts[0])
    clock.set("02-02T00:10", *hosts, zone=KIRITIMATI)  # it is still 1 February in UTC
    expect(hosts[1].visitor.sees_game(game["id"]).toast).to_have_text(f"The deal of February 1, {clock.year}")
    give_up(hosts[0])
    ways = ["Share", "Play again", "Day before", "Today's deal"]
    sees(hosts[0], "result", f"The deal of February 1, {clock.year}.*Rank1 of 1", ways)
    assert len(referee.games_of(player)) == 1
    hosts[0].visitor.press("Today's deal")
    assert start(*hosts)["deal"]["date"] == f"{clock.year}-02-02"


def test_earlier_days_are_ranked_while_open_and_then_for_practice(device, referee, player, clock):
    clock.set("02-01T11:00")
    host = device("deal=daily", player)
    host.visitor.press("Day before")
    ways = ["Start", "Day before", "Today's deal"]
    sees(host, "start", r"January 31.*one try.*You have (1 hour|5\d minutes)", ways)
    clock.set("02-01T12:00", host)
    sees(host, "start", "January 31.*for practice", ways)
    host.visitor.press("Day before")
    sees(host, "start", "January 30.*for practice", ["Start", "Day before", "Day after", "Today's deal"])
    host.visitor.press("Start")
    host.visitor.sees_version(0)
    host.page.reload()
    sees(host, "start", "^Today's deal", ["Start", "Day before"])
    host.visitor.press("Day before")
    sees(host, "start", "January 31", ways)
    host.visitor.press("Day before")
    host.visitor.sees_version(0)
    give_up(host)
    expect(host.page.locator("[part=result]")).to_contain_text("not ranked")
    assert (host.game["deal"]["date"], last_result(host)[1]) == (f"{clock.year}-01-30", None)


def test_a_date_that_is_to_come_opens_by_itself(device, clock):
    host = device(f"date={clock.year}-02-02")
    all_see([host], "start", "not open yet", [])
    clock.set("02-01T10:00", host)
    sees(host, "start", "February 2.*one try", ["Start", "Day before", "Today's deal"])


def test_the_pages_calendar_turns_at_the_players_midnight(new_visitor, referee, player, clock):
    clock.set("01-31T23:50", zone=LOS_ANGELES)
    visitor = new_visitor(DESKTOP | {"timezone_id": str(LOS_ANGELES)})
    practice = visitor.join(player).game_id
    visitor.press("Daily")
    chosen = visitor.dialog.locator("[aria-pressed=true]")
    expect(chosen).to_have_text("31")
    clock.set("02-01T00:00", visitor, zone=LOS_ANGELES)
    expect(chosen).to_have_text("1")
    visitor.press("Play today's deal")
    visitor.sees_another_game_than(practice)
    daily = referee.game(visitor.game_id, player)
    assert (daily["deal"]["date"], daily["ranked"]) == (f"{clock.year}-02-01", True)


def test_a_cup_from_before_it_opens_until_it_is_over(device, referee, player, clock):
    times = {"starts_at": clock.at("01-31T23:50").isoformat(), "ends_at": clock.at("02-01T01:00").isoformat()}
    cup = referee.tournament(player, name="<b>Cup", rounds=2, time_limit=900, **times)
    hosts = [device(f"tournament={cup['id']}", player) for _ in range(2)]
    all_see(hosts, "start", "<b>Cup.*not started yet.*opens in 11 hours", [])
    clock.set("01-31T23:55", *hosts)
    all_see(hosts, "start", "Round 1 of 2.*You have 15 minutes. There is no undo and no hint", ["Start"])
    game = start(*hosts)
    give_up(hosts[0])
    all_see(hosts, "result", "Round 1 of 2.*given up.*Rank1 of 1", ["Share", "Next round"])
    assert (last_result(hosts[1]), len(referee.games_of(player))) == ((game["id"], 1, 1, None), 1)

    clock.set("02-01T00:54:10", *hosts)
    hosts[0].visitor.press("Next round")
    sees(hosts[0], "start", "Round 2 of 2.*You have [45] minutes", ["Start"])
    start(*hosts)
    clock.set("02-01T01:05", *hosts)
    all_see(hosts, "result", "Round 2 of 2.*time is up", ["Share"])
    all_see([device(f"tournament={cup['id']}", referee.sign_up("Late"))], "start", "This is over", [])


def test_a_series_daily_won_run_out_and_stopped(device, referee, app, clock):
    terms = {"every": "day", "time_zone": "Europe/Paris", "rounds": 1, "time_limit": 900}
    series, member = referee.call("POST", "/series", app, name="Prize", **terms), referee.player_of(app)
    hosts = [device(f"series={series['id']}", member, LOS_ANGELES) for _ in range(2)]
    all_see(hosts, "start", "^PrizeToday's dealYou have one try, and.*15 minutes", ["Start"])
    game = start(*hosts)
    referee.win_secret_game(game, member)
    all_see(hosts, "result", "Today's dealYou won.*Rank1 of 1Streak1.*comes in 10 hours", ["Share"])
    assert last_result(hosts[1]) == (game["id"], 1, 1, 1)

    clock.set("01-31T23:00", *hosts)
    all_see(hosts, "start", "Today's deal", ["Start"])
    start(*hosts)
    clock.set("01-31T23:20", *hosts)
    all_see(hosts, "result", "time is up.*Rank1 of 1", ["Share"])
    assert not re.search("round|tournament", hosts[0].page.locator("#frame").inner_text(), re.IGNORECASE)
    referee.call("POST", f"/series/{series['id']}/stop", app)
    clock.set("02-01T23:00", *hosts)
    all_see(hosts, "start", "This series is over", [])


def test_nothing_to_play_says_why_and_makes_no_guest(device, referee, player, app, clock):
    def cup(maker, **terms):
        ends_at = clock.at("01-31T12:00") + timedelta(hours=1)
        return f"tournament={referee.tournament(maker, ends_at=ends_at.isoformat(), **terms)['id']}"

    referee.call("PUT", "/apps/me/players/9", app, guest=True)
    for attributes, who, why in [
        ("tournament=abc", player, "no such tournament"),
        ("series=abc", None, "no such series"),
        (cup(player), None, "not signed in"),
        (cup(app), referee.call("POST", "/apps/me/players/9/tokens", app), "Guests cannot take part"),
        (cup(app), player, "only for the players of the site"),
        (cup(player, kind="bot"), player, "your kind of player"),
        (cup(player, players=[player["id"]]), referee.sign_up("Other"), "only for invited"),
    ]:
        host = device(attributes, who)
        all_see([host], "start", why, [])
        host.element.evaluate("table => table.newGame()")
        assert [one.url for one in host.visitor.requests if one.method == "POST"] == []
