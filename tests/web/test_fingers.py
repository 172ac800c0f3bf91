"""Taps, swipes and drags by an unsteady hand."""

import pytest
from playwright.sync_api import expect

from tests.web.host import Host
from tests.web.visitor import LAID_OUT, PHONE

LONG_PAGE = "main { height: 3000px }"


@pytest.fixture
def host(new_visitor, site, server):
    return Host(new_visitor(PHONE), site, server.url)


def version_of(host):
    host.page.evaluate(LAID_OUT)
    return host.game["version"]


@pytest.mark.parametrize("wander", [[(10, 0)], [(0, 10)], [(-7, -7)], [(25, 0), (3, 2)]], ids=str)
@pytest.mark.parametrize("css", ["", LONG_PAGE], ids=["short", "long"])
def test_a_finger_that_wanders_still_taps(host, wander, css):
    host.deal(css=css).slide("9H", *wander)
    host.visitor.sees_version(1)
    assert host.game["changes"][0]["cards"][0] == "9H"


@pytest.mark.parametrize(
    ("wander", "moves"), [([(10, 0)], 1), ([(0, -10)], 1), ([(80, 0), (2, 0)], 0)], ids=str
)
def test_a_mouse_that_wanders_still_clicks_unless_it_called_a_drag_off(host, wander, moves):
    mouse, (x, y) = host.page.mouse, host.deal().top_edge("[data-card='9H']")
    mouse.move(x, y)
    mouse.down()
    for right, down in wander:
        mouse.move(x + right, y + down)
    mouse.up()
    assert version_of(host) == moves


@pytest.mark.parametrize("drift", [0, 30, -30])
def test_a_swipe_from_a_card_scrolls_the_hosts_page_and_plays_nothing(host, drift):
    host.deal(css=LONG_PAGE).slide("9H", *((drift * step / 4, -25 * step) for step in range(1, 5)))
    expect(host.page.locator("html")).not_to_have_js_property("scrollTop", 0)
    assert version_of(host) == 0


@pytest.mark.parametrize(
    ("css", "first", "rest"),
    [(LONG_PAGE, (20, 0), 0), (LONG_PAGE, (0, -20), 0.4), ("", (0, -20), 0)],
    ids=["sideways", "after a rest", "where nothing scrolls"],
)
def test_a_finger_still_drags(host, css, first, rest):
    visitor = host.deal(css=css)
    visitor.slide("9H", first, visitor.way("9H", 0), rest=rest)
    visitor.sees_version(1)
    assert host.page.evaluate("scrollY") == 0


def test_the_last_move_stays_marked(host):
    visitor, marked = host.deal(), host.page.locator(".card.moved")
    expect(marked).to_have_count(0)
    for card in ("9H", "5H"):
        visitor.click(card)
        expect(marked).to_have_attribute("data-card", card)
    visitor.sees_version(2)
    host.page.reload()
    expect(marked).to_have_attribute("data-card", "5H")
