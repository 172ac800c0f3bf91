"""The example portal, in a browser."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.portal import portal_on
from tests.support.processes import free_port, wait_until
from tests.support.servers import Server


@pytest.fixture(scope="module")
def portal_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("portal")
    with Server(folder, webhooks_allow_private="on", redis_timeout_seconds=10) as server:
        yield server


@pytest.fixture
def api(portal_server):
    with closing(Api(portal_server.redis_url)) as api:
        yield api


@pytest.fixture
def url(portal_server, api, tmp_path):
    with portal_on(free_port(), portal_server, api.portal().token, tmp_path) as url:
        yield url


def sign_in(visitor, name):
    visitor.page.get_by_label("Sign in").fill(name)
    visitor.press("Sign in")


def start(visitor):
    visitor.press("Start")
    visitor.sees_version(0)
    return visitor.page.locator("scorpion-table").evaluate("table => table.play.game")


def start_and_give_up(visitor):
    game = start(visitor)
    visitor.page.locator("scorpion-table").evaluate("({ play }) => (play.resign(), play.saved())")
    expect(visitor.page.locator("[part=result]")).to_be_visible()
    return game


def kept_games(visitor, url):
    return [result["game_id"] for result in visitor.page.request.get(f"{url}/me").json()["results"]]


def test_a_visitor_to_the_portal_keeps_their_games_and_then_wins_its_daily(visitor, api, url):
    page = visitor.page
    page.goto(url)
    as_guest = start_and_give_up(visitor)
    sign_in(visitor, "<b>Ada")
    expect(page.locator("form")).to_contain_text("Playing as <b>Ada.")
    daily = start(visitor)
    expect(page.locator("#figures > :last-child")).to_have_text(re.compile(r"Left1\d:\d\d"))
    assert daily["player_id"] == as_guest["player_id"]

    page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")  # as on another device
    page.reload()
    visitor.sees_game(daily["id"])
    for action in api.winning_line(daily):
        page.locator("scorpion-table").evaluate(
            "({ play }, { card, to }) => (card ? play.move(card, to) : play.deal(), play.saved())", action
        )
    expect(page.locator("[part=result] dl")).to_contain_text("Rank1 of 1Streak1")
    expect(page.locator("scorpion-board [part~=me]")).to_contain_text("<b>Ada1/1")
    wait_until(lambda: kept_games(visitor, url) == [as_guest["id"], daily["id"]], "both results")


def test_who_signs_out_is_a_new_visitor_and_comes_back_to_their_own_games_only(visitor, url):
    page = visitor.page
    page.goto(url)
    expect(visitor.button("Start")).to_be_visible()
    sign_in(visitor, "Sam")
    expect(visitor.button("Sign out")).to_be_visible()
    daily = start_and_give_up(visitor)

    visitor.press("Sign out")
    expect(page.locator("form")).to_contain_text("signed in before goes back to its own, without them")
    as_guest = start_and_give_up(visitor)
    assert as_guest["player_id"] != daily["player_id"]
    wait_until(lambda: kept_games(visitor, url) == [as_guest["id"]], "the visitor's result")

    sign_in(visitor, "Sam ")
    visitor.sees_game(daily["id"])
    expect(page.locator("[part=result]")).to_be_visible()
    expect(visitor.button("Start")).to_have_count(0)
    wait_until(lambda: kept_games(visitor, url) == [daily["id"]], "the user's result")


def test_a_refused_name_is_a_page_that_leads_back_to_the_visitors_game(visitor, url):
    visitor.page.goto(url)
    game = start(visitor)
    sign_in(visitor, "   ")
    expect(visitor.page.get_by_role("heading")).to_have_text("That did not work")
    visitor.page.get_by_role("link", name="Back to the game").click()
    visitor.sees_game(game["id"])
