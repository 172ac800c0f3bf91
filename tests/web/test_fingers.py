"""Taps, swipes and drags by an unsteady hand."""

import pytest
from playwright.sync_api import expect

from tests.web.host import Host
from tests.web.visitor import DESKTOP, LAID_OUT, PHONE, phone

LONG_PAGE = "main { height: 3000px }"
LANDED = "table => Promise.allSettled(table.getAnimations({ subtree: true }).map((it) => it.finished))"
LOCKED_PAGE = LONG_PAGE + " body { overflow: hidden }"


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


@pytest.mark.parametrize("drifts", [(0, 9), (9, 0)], ids=str)
def test_an_unsteady_double_click_tries_one_card(new_visitor, referee, drifts):
    visitor = new_visitor(DESKTOP).open(referee.move(referee.start(5), "9H 5H"))
    mouse, (x, y) = visitor.page.mouse, visitor.top_edge("[data-card='JC']")
    # The presses bear their own times, so a busy machine cannot part them.
    devtools, now = (
        visitor.page.context.new_cdp_session(visitor.page),
        visitor.page.evaluate("Date.now() / 1000"),
    )
    mouse.move(x, y)
    for place, drift in enumerate(drifts):
        for kind, right in (("mousePressed", 0), ("mouseMoved", drift), ("mouseReleased", drift)):
            event = {"type": kind, "x": x + right, "y": y, "button": "left", "clickCount": 1}
            devtools.send("Input.dispatchMouseEvent", event | {"timestamp": now + place / 5})
        visitor.sees_version(3)
        visitor.page.locator("#table").evaluate(LANDED)
    visitor.page.evaluate(LAID_OUT)
    assert visitor.toast.text_content() == ""


def test_a_long_message_changes_no_drag_and_moves_no_card_under_the_keys(new_visitor, referee):
    visitor = new_visitor(phone(568, 320)).open(referee.move(referee.start(5), "9H 5H"))
    visitor.click("4D")
    expect(visitor.toast).to_contain_text("4 of diamonds")
    visitor.slide("JC", (0, 20), visitor.way("JC", 4))
    visitor.sees_version(3)
    visitor.page.locator("[data-card='JS']").press("Enter")
    expect(visitor.toast).to_contain_text("of spades")
    visitor.keys("ArrowUp", "ArrowDown")
    expect(visitor.page.locator("#felt")).to_have_js_property("scrollTop", 0)


@pytest.mark.parametrize("drift", [0, 30, -30])
def test_a_swipe_from_a_card_scrolls_the_hosts_page_and_plays_nothing(host, drift):
    host.deal(css=LONG_PAGE).slide("9H", *((drift * step / 4, -25 * step) for step in range(1, 5)))
    expect(host.page.locator("html")).not_to_have_js_property("scrollTop", 0)
    assert version_of(host) == 0


@pytest.mark.parametrize(
    ("css", "first", "rest"),
    [(LONG_PAGE, (20, 0), 0), (LONG_PAGE, (0, -20), 0.4), ("", (0, -20), 0), (LOCKED_PAGE, (0, -20), 0)],
    ids=["sideways", "after a rest", "where nothing scrolls", "where scrolling is locked"],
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
