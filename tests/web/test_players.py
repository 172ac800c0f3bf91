"""Playing under a name."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import wait_until
from tests.web.referee import columns_of

MARKUP = "<script>alert(1)</script><b>"


def test_a_guest_resumes_after_a_reload_and_keeps_playing_under_a_name(visitor, referee):
    game = referee.start()
    visitor.open(game).click("7D")
    visitor.sees_version(1)
    visitor.page.reload()
    visitor.sees_version(1)
    assert visitor.game_id == game["id"]
    visitor.press("Profile")
    visitor.dialog.get_by_label("Your name").fill("Ada")
    visitor.press("Start")
    expect(visitor.toast).to_contain_text("Welcome, Ada")
    visitor.click("JS")
    visitor.sees_version(2)


def test_a_ranked_game_is_started_only_on_request_and_resigned_only_after_asking(visitor, referee):
    player = referee.sign_up("Careful")
    practice = visitor.join(player).game_id
    assert [game["ranked"] for game in referee.games_of(player)] == [False]

    visitor.keys("n", "Enter")
    visitor.sees_another_game_than(practice)
    ranked = visitor.game_id
    expect(visitor.page.locator("#subtitle")).to_have_text("Ranked · Winnable deal")
    visitor.keys("n", "Enter")
    visitor.press("Keep playing")
    expect(visitor.dialog).to_have_count(0)
    assert [game["end_reason"] for game in referee.games_of(player)] == [None, None]

    visitor.keys("n", "Enter")
    visitor.press("Give up and deal")
    visitor.sees_another_game_than(ranked)
    expect(visitor.dialog).to_have_count(0)
    assert referee.game(ranked)["end_reason"] == "resigned"
    visitor.press("Profile")
    expect(visitor.dialog.locator(".totals div").first).to_have_text("Played2")


def test_a_name_that_is_markup_is_shown_as_text(new_visitor, referee):
    player = referee.sign_up(MARKUP)
    game = referee.start(player=player, variant="scorpion_ii", reserve="anytime", deal={"kind": "random"})
    visitor = new_visitor().open(game, "watch")
    expect(visitor.banner).to_contain_text(f"Watching {MARKUP}")
    referee.act(game, {"type": "resign"}, player=player)
    expect(visitor.banner).to_contain_text(f"{MARKUP} did not win")
    visitor.press("Leaders")
    expect(visitor.dialog.get_by_role("rowheader")).to_have_text(MARKUP)
    visitor.press("Close")
    visitor.join(player).press("Profile")
    expect(visitor.dialog.get_by_role("heading", level=2)).to_have_text(MARKUP)
    expect(visitor.page.locator("body script")).to_have_count(0)


def test_another_device_joins_by_a_link_and_finds_the_game_and_the_preferences(new_visitor, referee):
    player = referee.sign_up("Roamer")
    referee.call("PATCH", "/players/me", player, preferences={"another_front_end": 1})
    game = referee.start(player=player)
    desk = new_visitor().join(player)
    desk.press("Settings")
    desk.choose("Midnight")
    desk.dialog.get_by_role("switch", name="Four-colour deck").check()
    desk.dialog.get_by_role("switch", name="Large cards").check()
    desk.press("Close")
    desk.press("Profile")
    desk.choose("Account")
    desk.press("Add a device")
    link = desk.dialog.get_by_label("Open this link").input_value()

    def stored():
        return referee.call("GET", "/players/me", player)["preferences"]

    wait_until(lambda: stored().get("web", {}).get("large_cards"), "the preferences to be saved")
    assert stored()["another_front_end"] == 1

    other = new_visitor()
    other.page.goto(link)
    other.press("Join")
    expect(other.table).to_have_attribute("data-game", game["id"])
    expect(other.table).to_have_attribute("data-face", "bold")
    expect(other.page.locator("html")).to_have_attribute("data-back", "midnight")
    expect(other.card("7D")).to_have_css("color", "rgb(21, 96, 208)")
    token = link.partition("#join=")[2]
    assert token != player["token"]
    assert token not in other.page.url + "".join(request.url for request in other.requests[1:])

    other.click("7D")
    desk.sees_version(1)

    other.press("Profile")
    other.choose("Account")
    other.press("Sign out")
    other.keys("Tab", "Enter")
    other.sees_another_game_than(game["id"])
    assert len(referee.call("GET", "/players/me/tokens", player)["items"]) == 1


def test_a_device_whose_player_is_gone_goes_on_as_a_guest(visitor, referee):
    player = referee.sign_up("Gone")
    own = visitor.join(player).game_id
    referee.call("DELETE", "/players/me", player)
    visitor.click(visitor.columns()[0][0])
    visitor.sees_another_game_than(own)
    expect(visitor.toast).to_contain_text("signed out")
    assert referee.game(visitor.game_id)["player_id"] is None


def test_a_watcher_follows_live_but_cannot_play_and_then_replays(visitor, referee):
    player = referee.sign_up("Star")
    game = referee.start(player=player)
    visitor.open(game).click("JS")
    moved = referee.act(game, game["legal_moves"][0], player=player)
    visitor.sees_version(1)
    assert visitor.columns() == columns_of(moved)
    assert {request.method for request in visitor.requests} == {"GET"}

    referee.act(game, {"type": "resign"}, player=player)
    visitor.press("Replay")
    visitor.page.get_by_role("slider").press("Home")
    visitor.sees_version(0)
    assert visitor.columns() == columns_of(game)
    visitor.press("Forward")
    visitor.sees_version(1)
    assert visitor.columns() == columns_of(moved)


def test_the_daily_is_played_from_its_calendar_and_lands_on_its_board(visitor, referee):
    player = referee.sign_up("Early bird")
    practice = visitor.join(player).game_id
    visitor.press("Daily")
    visitor.press("Play today's deal")
    visitor.sees_another_game_than(practice)
    daily = referee.game(visitor.game_id, player)
    assert (daily["deal"]["kind"], daily["ranked"]) == ("daily", True)
    referee.act(daily, {"type": "resign"}, player=player)  # the stream of a daily needs the token
    expect(visitor.dialog).to_contain_text("Game over")
    visitor.press("Close")
    visitor.press("Daily")
    expect(visitor.dialog.locator(".day.tried")).to_have_attribute("aria-current", "date")
    expect(visitor.dialog.locator("tr.mine")).to_contain_text("Early bird")

    visitor.press("Previous month")
    expect(visitor.dialog).to_contain_text("Past days are for practice")
    visitor.dialog.get_by_role("button", name="Play").click()
    visitor.sees_another_game_than(daily["id"])
    assert referee.game(visitor.game_id)["deal"]["date"] < daily["deal"]["date"]


def test_achievements_and_past_games_are_listed(visitor, referee):
    player = referee.sign_up("Collector")
    game = referee.start(player=player, variant="wasp", deal={"kind": "winnable"})
    while game["status"] != "won":
        if game["status"] == "stuck":
            game = referee.start(player=player, variant="wasp", deal={"kind": "winnable"})
        else:
            hint = referee.call("POST", f"/games/{game['id']}/hint", player)
            game = referee.act(game, hint["action"], player=player)
    visitor.join(player).press("Profile")
    visitor.choose("Awards")
    expect(visitor.dialog.locator(".earned").first).to_contain_text("First Sting")
    visitor.choose("Games")
    visitor.dialog.get_by_role("listitem").filter(has_text="Wasp: Won").get_by_role("button").click()
    expect(visitor.dialog).to_contain_text("You won!")
    expect(visitor.dialog).to_contain_text("First Sting")


@pytest.mark.parametrize(
    ("link", "told"), [("#watch=nothing", "game"), ("#join=é", "does not sign anyone in")]
)
def test_a_broken_link_says_so_and_leaves_a_game_to_play(visitor, link, told):
    visitor.visit(link)
    expect(visitor.toast).to_contain_text(told)
    expect(visitor.table).to_have_class("playable")
