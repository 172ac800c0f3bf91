"""Playing under a name."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import wait_until
from tests.web.referee import columns_of

MARKUP = "<script>alert(1)</script><b>"


def test_a_guests_game_and_record_become_the_players_with_a_name(visitor, referee):
    first = visitor.visit().game_id
    visitor.deal()
    visitor.sees_another_game_than(first)
    game = referee.game(visitor.game_id)
    visitor.press("Profile")
    visitor.choose_name("Ada")
    expect(visitor.toast).to_contain_text("Welcome, Ada")
    assert referee.call("GET", f"/players/{game['player_id']}")["name"] == "Ada"
    assert [game["id"] for game in referee.games_of(visitor.player)] == [game["id"], first]
    visitor.press("Profile")
    expect(visitor.dialog.locator(".totals div").first).to_have_text("Played1")


def test_where_no_more_guests_are_let_in_the_game_is_anonymous(visitor, referee):
    refusal = {"status": 429, "headers": {"Retry-After": "600"}, "json": {"code": "rate_limited"}}
    visitor.page.route("**/v1/players", lambda route: route.fulfill(**refusal))
    assert referee.game(visitor.visit().start_playing())["player_id"] is None


def test_a_ranked_game_is_started_only_on_request_and_resigned_only_after_asking(visitor, referee):
    player = referee.sign_up("Careful")
    practice = visitor.join(player).game_id
    assert [game["ranked"] for game in referee.games_of(player)] == [False]

    visitor.keys("n", "Enter")
    visitor.sees_another_game_than(practice)
    ranked = visitor.game_id
    expect(visitor.subtitle).to_have_text("Ranked · Winnable deal")
    visitor.keys("n", "Enter")
    visitor.press("Keep playing")
    visitor.sees_no_dialog()
    assert [game["end_reason"] for game in referee.games_of(player)] == [None, None]

    visitor.keys("n", "Enter")
    visitor.press("Give it up")
    visitor.sees_another_game_than(ranked)
    visitor.sees_no_dialog()
    wait_until(lambda: referee.game(ranked)["end_reason"] == "resigned")
    visitor.press("Profile")
    expect(visitor.dialog.locator(".totals div").first).to_have_text("Played2")


def test_a_name_that_is_markup_is_shown_as_text(new_visitor, referee):
    player = referee.sign_up(MARKUP)
    game = referee.start(player=player, variant="scorpion_ii", reserve="anytime", deal={"kind": "random"})
    visitor = new_visitor().open(game, "watch")
    expect(visitor.banner.locator("bdi")).to_have_text(MARKUP)
    referee.act(game, {"type": "resign"}, player=player)
    expect(visitor.banner).to_contain_text(f"{MARKUP} did not win")
    visitor.press("Leaders")
    expect(visitor.dialog.get_by_role("rowheader").locator("bdi")).to_have_text(MARKUP)
    visitor.press("Close")
    visitor.page.goto(f"{visitor.url}/#join={player['token']}")
    expect(visitor.dialog.locator("h2 bdi")).to_have_text(MARKUP)
    visitor.press("Join")
    expect(visitor.toast.locator("bdi")).to_have_text(MARKUP)
    visitor.press("Profile")
    expect(visitor.dialog.locator("h2 bdi")).to_have_text(MARKUP)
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
    link = desk.dialog.get_by_label("Or open this link").input_value()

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
    assert other.player["token"] != player["token"]
    expect(other.page).to_have_url(f"{other.url}/#game={game['id']}")

    other.click("7D")
    desk.sees_version(1)

    other.press("Profile")
    other.choose("Account")
    other.press("Sign out")
    expect(other.dialog).to_contain_text("a code from another of your devices")
    other.keys("Tab", "Enter")
    other.sees_another_game_than(game["id"])
    assert len(referee.call("GET", "/players/me/tokens", player)["items"]) == 1


def test_tabs_and_devices_do_not_undo_each_others_settings(new_visitor, referee, player):
    def stored():
        return referee.call("GET", "/players/me", player)["preferences"].get("web", {})

    desk, phone = new_visitor().join(player), new_visitor().join(player)
    tab = desk.new_tab().visit()
    desk.press("Settings")
    desk.choose("Midnight")
    expect(tab.page.locator("html")).to_have_attribute("data-back", "midnight")
    wait_until(lambda: stored().get("back"))
    tab.deal("Wasp", number=1)
    wait_until(lambda: stored().get("new_game"))
    phone.deal("Scorpion II", number=1)
    wait_until(lambda: stored()["new_game"]["variant"] == "scorpion_ii")
    assert stored()["back"] == "midnight"
    expect(phone.page.locator("html")).to_have_attribute("data-back", "midnight")


def test_a_setting_that_could_not_be_saved_outlasts_a_reload_and_is_saved_then(visitor, referee, player):
    referee.call("PATCH", "/players/me/preferences", player, web={"back": "dune"})
    visitor.join(player).page.route("**/preferences", lambda route: route.fulfill(status=500))
    visitor.press("Settings")
    with visitor.page.expect_response("**/preferences"):
        visitor.choose("Onyx")
    visitor.page.unroute("**/preferences")
    visitor.page.reload()
    visitor.sees_version(0)
    expect(visitor.page.locator("html")).to_have_attribute("data-back", "onyx")
    assert referee.call("GET", "/players/me", player)["preferences"]["web"] == {"back": "onyx"}


def test_a_device_whose_player_is_gone_goes_on_as_a_guest(visitor, referee):
    player = referee.sign_up("Gone")
    visitor.page.route("**/events", lambda _: None)  # or the game might go before the click
    referee.start(player=player)
    own = visitor.join(player).game_id
    referee.call("DELETE", "/players/me", player)
    visitor.click("7D")
    visitor.sees_another_game_than(own)
    expect(visitor.toast).to_contain_text("signed out")
    assert visitor.player["guest"]


def test_a_refusal_of_an_earlier_players_token_signs_nobody_out(visitor, referee, player):
    visitor.page.route("**/events", lambda _: None)
    earlier = referee.sign_up("Earlier")
    visitor.join(earlier).page.reload()
    visitor.open(referee.start())
    visitor.new_tab().join(player)
    referee.call("DELETE", "/players/me", earlier)
    visitor.page.bring_to_front()
    with visitor.page.expect_response(lambda reply: "/deck" in reply.url):
        visitor.click("7D")
    assert visitor.player["id"] == player["id"]


def test_a_watcher_follows_live_but_cannot_play_and_then_replays(visitor, referee):
    player = referee.sign_up("Star")
    game = referee.start(player=player)
    visitor.open(game).click("JS")
    moved = referee.act(game, game["legal_moves"][0], player=player)
    visitor.sees_version(1)
    assert visitor.columns() == columns_of(moved)
    assert {request.method for request in visitor.requests if "/v1/" in request.url} <= {"GET", "HEAD"}

    referee.act(game, {"type": "resign"}, player=player)
    visitor.press("Replay")
    visitor.page.get_by_role("slider").press("Home")
    visitor.sees_version(0)
    assert visitor.columns() == columns_of(game)
    visitor.press("Forward")
    visitor.sees_version(1)
    assert visitor.columns() == columns_of(moved)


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
