"""No game in progress is replaced without a question, and there is always a way back."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_tap_presses_nothing_that_its_first_half_put_under_the_finger(new_visitor):
    visitor = new_visitor(PHONE).visit()

    def put_deal_under_the_finger():
        visitor.dialog.get_by_role("button", name="Deal", exact=True).evaluate(
            """deal => {
                Object.assign(deal.style, { position: "fixed", inset: 0 });
                deal.addEventListener("click", () => (window.dealt = true));
                addEventListener("click", () => (window.clicks = (window.clicks ?? 0) + 1), true);
            }"""
        )

    tap_later = visitor.double_tap(visitor.button("New"), put_deal_under_the_finger)
    visitor.page.wait_for_function("() => window.clicks")
    assert not visitor.page.evaluate("window.dealt")
    tap_later()
    visitor.page.wait_for_function("() => window.dealt")


def test_a_double_click_leaves_its_dialog_open(visitor):
    visitor.visit().page.mouse.dblclick(*middle_of(visitor.button("Help")))
    visitor.press("Close")
    visitor.sees_no_dialog()


def test_a_new_game_asks_first_and_back_returns_to_the_old_one(visitor):
    old = visitor.visit().start_playing()
    visitor.deal()
    visitor.press("Keep playing")
    visitor.sees_no_dialog()
    visitor.deal(number=5)
    expect(visitor.dialog).to_contain_text("Leave your game in progress?")
    visitor.sees_game(old).press("Leave it for later")
    visitor.sees_another_game_than(old)
    new = visitor.game_id
    expect(visitor.toast).to_contain_text("Your other game is kept")

    visitor.page.go_back()
    visitor.sees_game(old).sees_version(1)
    expect(visitor.toast).to_be_empty()
    visitor.page.go_forward()
    visitor.sees_game(new)


def test_each_tab_keeps_its_game_over_a_reload_and_a_replay(visitor, referee):
    first = visitor.visit().start_playing()
    tab = visitor.new_tab().visit().sees_game(first)
    tab.deal(number=5)
    tab.press("Leave it for later")
    tab.sees_another_game_than(first)
    second = tab.game_id

    visitor.page.reload()
    visitor.sees_game(first)
    tab.open(referee.start(), "replay").page.reload()
    tab.press("My game")
    tab.sees_game(second)


def test_a_link_to_a_game_asks_before_it_takes_the_place_of_ones_own(visitor, referee):
    own, linked = visitor.visit().start_playing(), referee.start(5)["id"]
    visitor.page.goto(f"{visitor.url}/#game={linked}")
    visitor.press("Keep playing")
    expect(visitor.page).to_have_url(f"{visitor.url}/#game={own}")

    tab = visitor.new_tab()
    tab.page.goto(f"{visitor.url}/#game={linked}")
    tab.press("Leave it for later")
    tab.sees_game(linked).press("Back to it")
    tab.sees_game(own)


def test_trying_from_a_review_asks_about_the_ranked_game_even_from_a_replay(visitor, referee, player):
    lost = referee.act(referee.start(5, player), {"type": "resign"}, player=player)
    ranked = referee.start(player=player, deal={"kind": "random"})
    visitor.join(player).sees_game(ranked["id"]).open(lost, "replay")
    visitor.open_profile("Games")
    visitor.press("Review", "Try from there")
    expect(visitor.dialog).to_contain_text("It is ranked")
    visitor.press("Leave it for later", "Go back", "My game")
    visitor.sees_game(ranked["id"])
    assert referee.game(ranked["id"])["end_reason"] is None


@pytest.mark.parametrize("named", [False, True], ids=["anonymous", "named"])
def test_what_the_first_release_kept_in_a_browser_still_works(visitor, referee, player, named):
    owner = player if named else None
    game = referee.move(referee.start(player=owner), "7D", owner)
    kept = {
        "game": game["id"],
        "player": owner and {name: owner[name] for name in ("id", "name", "token")},
        "preferences": {"back": "onyx", "new_game": {"variant": "wasp", "kind": "numbered", "ranked": False}},
    }
    visitor.page.goto(f"{visitor.url}/v1/variants")
    for name, value in kept.items():
        visitor.page.evaluate(
            "pair => localStorage.setItem(...pair)", [f"scorpion.{name}", json.dumps(value)]
        )

    visitor.visit().sees_game(game["id"]).deal()
    visitor.press("Leave it for later")
    visitor.sees_another_game_than(game["id"])
    expect(visitor.subtitle).to_have_text("Practice · Winnable deal")
    expect(visitor.page.locator("#title")).to_have_text("Wasp")
    expect(visitor.page.locator("html")).to_have_attribute("data-back", "onyx")
    assert visitor.player["name"] == ("Ada" if named else "Guest")

    visitor.open_profile("Games")
    visitor.dialog.get_by_role("listitem").filter(has_text="Deal 1").get_by_role("button").click()
    visitor.sees_game(game["id"]).click("JS")
    visitor.sees_version(2)


def test_questions_and_messages_do_not_outlive_their_game(visitor, referee):
    game = referee.move(referee.start(), "7D")
    visitor.open(game).press("Restart")
    referee.act(game, {"type": "resign"})
    expect(visitor.dialog).to_contain_text("Game over")
    expect(visitor.page.locator("dialog")).to_have_count(1)

    visitor.open(referee.start()).press("Hint")
    visitor.sees_no_dialog()
    expect(visitor.banner).to_be_empty()
    expect(visitor.toast).not_to_be_empty()
    visitor.page.go_back()
    visitor.sees_game(game["id"])
    expect(visitor.toast).to_be_empty()  # a hint never fades by itself


def test_a_device_opens_the_game_that_was_played_last_and_the_list_shows_which(visitor, referee, player):
    played, dealt = referee.move(referee.start(1, player), "7D", player), referee.start(76, player)
    visitor.join(player).sees_game(played["id"]).open_profile("Games")
    rows = visitor.dialog.get_by_role("listitem")
    expect(rows).to_have_text(
        [re.compile("In play.*0 moves.*dealt"), re.compile("On the table.*1 move .*played")]
    )

    referee.move(dealt, "JH", player)
    visitor.new_tab().visit().sees_game(dealt["id"])
