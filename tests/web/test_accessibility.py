"""Keyboards and screen readers."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.referee import WINNABLE
from tests.web.visitor import DESKTOP, PHONE_ON_ITS_SIDE


def sees_a_ring_on_a_card(visitor):
    """The card must look different without the focus."""
    visitor.sees_no_dialog()
    expect(visitor.page.locator("#table [data-card]:focus-visible")).to_have_count(1)
    card = visitor.card(visitor.focused_card())
    clip = visitor.box_of(card)
    with_ring = visitor.page.screenshot(clip=clip)
    card.blur()
    assert visitor.page.screenshot(clip=clip) != with_ring
    card.focus()


def test_the_focus_falls_to_the_cursors_card_with_a_ring(visitor, referee):
    game = referee.stuck_game()
    visitor.open(game).button("Take a move back").press("Enter")
    visitor.sees_version(game["version"] + 1)
    sees_a_ring_on_a_card(visitor)

    def press_until_disabled(name, *answer):
        visitor.button(name).press("Enter")
        visitor.keys(*answer)
        expect(visitor.page.locator("#tools").get_by_role("button", name=name)).to_be_disabled()
        sees_a_ring_on_a_card(visitor)

    press_until_disabled("Redo")
    press_until_disabled("Restart", "Enter")
    visitor.keys("m", "Enter")
    expect(visitor.button("Undo")).to_be_enabled()
    press_until_disabled("Undo")

    visitor.button("Give up").press("Enter")
    visitor.keys("Enter")
    expect(visitor.dialog).to_contain_text("Game over")
    visitor.keys("Escape")
    sees_a_ring_on_a_card(visitor)
    visitor.button("Next game").press("Enter")
    visitor.sees_another_game_than(game["id"])
    sees_a_ring_on_a_card(visitor)


def test_the_first_deal_has_the_focus_and_the_bare_table_never_keeps_it(visitor):
    sees_a_ring_on_a_card(visitor.visit())
    visitor.table.click(position={"x": 2, "y": 2})
    visitor.keys("?", "Escape")
    sees_a_ring_on_a_card(visitor)


def test_undo_redo_the_score_and_the_outcome_are_announced(visitor, referee):
    game = referee.start(WINNABLE)
    *most, last = referee.solution(game)
    game = referee.act(game, *most)
    visitor.open(game).press("Undo")
    expect(visitor.narration).to_contain_text("Undo: ")
    visitor.press("Redo")
    expect(visitor.narration).to_contain_text("Redo: ")
    referee.act(game, {"type": "undo"})
    expect(visitor.narration).to_contain_text("Undo: ")
    referee.act(game, {"type": "redo"}, last)
    expect(visitor.narration).to_contain_text("The game is won! Score 52.")


@pytest.mark.parametrize("device", [DESKTOP, PHONE_ON_ITS_SIDE], ids=["desktop", "phone"])
def test_axe_finds_nothing_on_any_screen(new_visitor, referee, player, device):
    visitor, axe, reports = new_visitor(device), Axe(), {}

    def check(screen, text, place=visitor.dialog):
        """`text` shows in `place` once the screen has loaded."""
        expect(place).to_contain_text(text)
        visitor.sees_all_loaded()
        results = axe.run(visitor.page)
        if results.violations_count:
            reports[screen] = results.generate_report()

    def check_dialog(*buttons, text, closes=1):
        visitor.press(*buttons)
        check(buttons[-1], text)
        visitor.press(*["Close"] * closes)
        visitor.sees_no_dialog()

    lost = referee.lost_game()
    visitor.open(lost, "watch")
    check("watching", "did not win", visitor.banner)
    visitor.open(lost, "replay").press("Forward")
    check("a replay", "Replay", visitor.subtitle)
    check_dialog("As a table", text="Chance")
    visitor.open(lost)
    check_dialog("Review", text="See that move")
    check_dialog("Profile", text="Your name")
    check_dialog("Challenge", "Challenge a friend", text="Your name", closes=2)

    ranked = referee.start(player=player, deal={"kind": "winnable"})
    referee.act(ranked, {"type": "resign"}, player=player)
    visitor.join(player).start_playing()
    visitor.press("Hint")
    check("the table", "to column", visitor.toast)
    for *buttons, text in (
        ("New", "Variant"),
        ("New", "Deal", "Keep playing"),
        ("Daily", "Your first try"),
        ("Leaders", "Moves"),
        ("Settings", "Card back"),
        ("Help", "Keyboard"),
        ("Challenge", "will be here"),
    ):
        check_dialog(*buttons, text=text)
    check_dialog("Challenge", "Challenge a friend", text="Open for", closes=2)
    check_dialog("Challenge", "Challenge a friend", "Make the link", text="Play round 1")

    referee.start_round(cup := referee.tournament(player), player)
    visitor.page.goto(f"{visitor.url}/#board={cup['id']}")
    check_dialog("Full screen", text="Ada")
    expect(visitor.table).to_have_class("playable")

    visitor.press("Profile")
    for page, text in {
        "Statistics": "Streak",
        "Awards": "Sting",
        "Games": "Resume",
        "Account": "Devices",
    }.items():
        visitor.choose(page)
        check(page, text)
    visitor.press("Add a device")
    check("a pairing code", "It works once")
    visitor.press("Sign out")
    expect(visitor.dialog).to_contain_text("only device")
    check_dialog("Make a recovery key", text="Your recovery key", closes=2)
    assert not reports, "\n".join(f"{screen}: {report}" for screen, report in reports.items())
