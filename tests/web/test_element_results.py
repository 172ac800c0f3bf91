"""A result's name and Share, and <scorpion-board>."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.portal import zone_at_noon
from tests.web.visitor import DESKTOP

DAILY = "<scorpion-table {0}></scorpion-table><scorpion-board {0}></scorpion-board>"


@pytest.fixture
def visitor(new_visitor):
    return new_visitor(DESKTOP | {"timezone_id": zone_at_noon()})


def start(host, attributes="deal=daily"):
    host.show(DAILY.format(attributes)).press("Start")
    host.visitor.sees_version(0)
    return host.game


def give_up(host):
    host.element.evaluate("({ play }) => play.resign()")
    expect(host.page.locator("[part=result]")).to_be_visible()


def test_a_guest_takes_a_name_and_is_on_the_board(host, referee):
    referee.win_secret_game(start(host, "deal=daily variant=scorpion_ii"), host.guest)
    result = host.page.locator("[part=result]")
    expect(result.locator("dl")).to_have_text(re.compile(r"Score52Moves\d+Time\d:\d\dStreak1$"))
    assert [host.heard("result")[-1][name] for name in ("rank", "players", "current_streak")] == [
        None,
        None,
        1,
    ]
    for name, told in (("x" * 41, "40 characters at most"), ("\u200b", "that can be seen")):
        result.get_by_label("Your name").fill(name)
        host.visitor.press("Save")
        expect(result.get_by_role("alert")).to_contain_text(told)
    assert not Axe().run(host.page).violations_count
    result.get_by_label("Your name").fill("")
    result.get_by_label("Your name").press_sequentially("<i>Dunn 1\n")  # each is also a key of the table's
    expect(result).to_contain_text("Rank1 of 1")
    expect(result.get_by_role("textbox")).to_have_count(0)
    expect(host.page.locator("[part~=row][part~=me] th")).to_have_text("<i>Dunn 1")
    expect(host.page.locator("caption")).to_contain_text("The deal of ")
    assert not Axe().run(host.page).violations_count


def test_a_guest_is_offered_the_name_that_a_cup_needs(host, referee, player):
    host.deal()
    host.show(f"<scorpion-table tournament={referee.tournament(player)['id']}></scorpion-table>")
    host.page.get_by_label("Your name").fill("Grace")
    host.visitor.press("Save", "Start")
    host.visitor.sees_version(0)


def test_a_result_that_comes_at_the_second_attempt_leaves_no_error_and_practice_is_shared_as_such(host):
    start(host, "date=2026-09-28")
    host.page.route(
        "**/v1/daily/2026-09-28?*", lambda route: route.fulfill(status=500, json={"code": "error"})
    )
    host.element.evaluate("({ play }) => play.resign()")
    expect(host.visitor.toast).to_contain_text("Try again")
    host.page.unroute("**/v1/daily/2026-09-28?*")
    host.page.evaluate("() => { navigator.share = async (data) => (window.shared = data) }")
    host.visitor.press("Try again", "Share")
    assert host.visitor.toast.inner_text() == ""
    assert "This game is not ranked." in host.page.evaluate("shared.text")


def test_an_apps_guest_is_offered_no_name(host, referee, app):
    referee.call("PUT", "/apps/me/players/9", app, guest=True)
    start(host, f"deal=daily token={referee.call('POST', '/apps/me/players/9/tokens', app)['token']}")
    give_up(host)
    expect(host.page.get_by_role("textbox")).to_have_count(0)


def test_share_goes_to_the_sheet_or_else_the_clipboard_with_no_query_and_no_card(host, referee):
    referee.win_secret_game(start(host, "deal=daily variant=three_blind_mice"), host.guest)
    host.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host.page.evaluate("history.replaceState(null, '', '/games/daily?token=secret#more')")
    host.visitor.press("Share")
    expect(host.page.locator("[part=result]")).to_contain_text("Copied.")
    copied = host.page.evaluate("navigator.clipboard.readText()")
    told = r"Scorpion, \w+ \d+, 20\d\d: won in \d+ moves and \d:\d\d\. Streak: 1\."
    assert re.fullmatch(f"{told} {host.site.url}/games/daily", copied)
    host.page.evaluate("() => { navigator.share = async (data) => (window.shared = data) }")
    host.visitor.press("Share")
    assert host.page.evaluate("shared") == {"text": copied}


def test_a_stuck_game_offers_to_restart_its_deal(host, referee):
    game = referee.stuck_game()
    host.deal(f"game={game['id']}").press("Restart")
    host.visitor.sees_version(game["version"] + 1)
    assert host.game["assists"]["restarts"] == 1


def test_a_board_has_its_first_rows_and_the_players_own_and_more_on_request(host, referee, player):
    cup = referee.tournament(player)
    pupils = {f"Pupil {number}": referee.sign_up(f"Pupil {number}") for number in range(30)}
    for pupil in pupils.values():
        referee.start_round(cup, pupil)
    rows = referee.call("GET", f"/tournaments/{cup['id']}/leaderboard?limit=30")["items"]
    names = [row["player"]["name"] for row in rows]
    attributes = f"tournament={cup['id']} limit=3 token={pupils[names[27]]['token']}"
    css = "main { font: 20px serif; color: navy } scorpion-board::part(me) { color: red }"
    host.show(f"<scorpion-board {attributes}></scorpion-board>", css)
    shown = host.page.get_by_role("table").get_by_role("rowheader")
    for count in (3, 23):
        expect(shown).to_have_text([*names[:count], names[27]])
        expect(shown.first).to_have_css("color", "rgb(0, 0, 128)")
        expect(shown.first).to_have_css("font-family", "serif")
        expect(shown.last).to_have_css("color", "rgb(255, 0, 0)")
        host.visitor.press("Show more")
    expect(shown).to_have_text(names)
    expect(host.page.get_by_role("button")).to_have_count(0)


def test_a_board_makes_no_guest_and_reads_again_only_while_it_is_in_sight(host, referee, player):
    cup, page = referee.tournament(player), host.page
    page.clock.install()
    host.show(f"<scorpion-board tournament={cup['id']}></scorpion-board>", "h1 { height: 300vh }")
    board = page.locator("scorpion-board")
    expect(board).to_contain_text("Nobody is on this board yet.")
    referee.start_round(cup, player)
    page.clock.run_for("02:00")
    assert [one.method for one in host.visitor.requests if "/v1/" in one.url] == ["GET"]
    board.scroll_into_view_if_needed()
    expect(board.get_by_role("rowheader")).to_have_text(["Ada"])


def test_a_board_reads_again_when_a_table_ends_a_game(host, player):
    host.page.add_init_script(
        "Object.defineProperty(document, 'hidden', { value: true })"
    )  # so no timer does
    start(host, f"ranked deal=random variant=wasp reserve=open completed-runs=clear token={player['token']}")
    give_up(host)
    expect(host.page.locator("[part~=me] th")).to_have_text("Ada")


@pytest.mark.parametrize(
    ("attributes", "told"),
    [
        ("deal=daily date=tomorrow", "date: Expected a date"),
        ("deal=daily date=2026-13-01", "date: There is no such date"),
        ("deal=daily period=month", "period: A daily's board has only day."),
        ("deal=daily metric=wins", "metric: "),
        ("limit=0", "limit: "),
        ("period=year", "period: "),
        ("app=x", "app: "),
        ("series=abc", "no such series"),
    ],
)
def test_a_boards_wrong_attribute_is_named(host, attributes, told):
    host.show(f"<scorpion-board {attributes}></scorpion-board>")
    expect(host.page.get_by_role("status")).to_contain_text(told)
    assert len(host.heard("error")) == 1
