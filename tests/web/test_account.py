"""A player's name, devices and leaving."""

import re

from playwright.sync_api import expect

from tests.support.processes import wait_until
from tests.web.visitor import PHONE


def open_account(visitor):
    visitor.open_profile("Account")
    expect(visitor.dialog).to_contain_text("This device")


def rename(visitor, name):
    visitor.dialog.get_by_label("Name").fill(name)
    visitor.press("Rename")


def test_a_player_is_renamed_or_told_why_not(visitor, referee, player):
    open_account(visitor.join(player))
    rename(visitor, "x" * 500)
    expect(visitor.dialog).to_contain_text("40 characters at most")
    rename(visitor, "Grace")
    expect(visitor.toast).to_have_text("You now play as Grace.")
    assert referee.call("GET", "/players/me", player)["name"] == "Grace"
    visitor.press("Profile")
    expect(visitor.dialog.get_by_role("heading", level=2)).to_have_text("Grace")


def join_with(visitor, text):
    visitor.open_profile("Account")
    visitor.dialog.get_by_text("Played on another device?", exact=True).click()
    visitor.dialog.get_by_label("Code or recovery key").fill(text)
    visitor.keys("Enter")
    visitor.dialog.get_by_role("button", name="Cancel").wait_for()
    visitor.press("Join")


def test_a_code_pairs_a_device_once_and_its_guest_can_be_had_back(new_visitor, referee, player):
    desk, phone = new_visitor().join(player), new_visitor().visit()
    guests_game = phone.start_playing()
    open_account(desk)
    desk.press("Add a device")
    code = desk.dialog.locator(".code").inner_text()
    assert len(referee.call("GET", "/players/me/tokens", player)["items"]) == 1

    join_with(phone, f" {code.lower()} ")
    expect(phone.toast).to_have_text("You now play as Ada.")
    phone.sees_game(desk.game_id)
    expect(desk.dialog).to_contain_text("Computer has been added")
    expect(desk.dialog.locator(".code")).to_have_count(0)
    expect(desk.dialog.get_by_role("listitem")).to_have_count(2)
    join_with(phone, code)
    expect(phone.dialog).to_contain_text("That code is wrong, used or too old")
    phone.press("Switch back")
    phone.sees_game(guests_game).press("Profile", "Forget")
    expect(phone.dialog).to_contain_text("Forget Ada?")
    phone.press("Forget")
    expect(phone.dialog).to_contain_text("Ada has been forgotten")
    expect(phone.button("Switch back")).to_have_count(0)
    expect(desk.dialog.get_by_role("listitem")).to_have_count(1)
    desk.press("Sign out")
    expect(desk.dialog).to_contain_text("This is your only device")


def tokens_of(referee, player):
    return [token["name"] for token in referee.call("GET", "/players/me/tokens", player)["items"]]


def test_forgetting_a_player_with_no_other_device_warns_and_offers_a_key(visitor, referee, player):
    visitor.join(player).join(referee.sign_up("Second")).open_profile("Account")
    visitor.press("Forget")
    expect(visitor.dialog).to_contain_text("you can never play as Ada again")
    visitor.press("Make a recovery key")
    key = {"token": visitor.dialog.get_by_label("Your recovery key").input_value().split("=")[1]}
    visitor.press("Forget")
    expect(visitor.dialog).to_contain_text("has been forgotten")
    assert referee.call("GET", "/players/me", key)["name"] == "Ada"
    assert tokens_of(referee, key) == ["Recovery key"]


def test_pairing_opens_a_daily_whose_clock_runs_though_it_has_no_move(visitor, referee, player):
    referee.move(referee.start(player=player), "7D", player)
    daily = referee.start(player=player, deal={"kind": "daily"})
    join_with(visitor.visit(), referee.call("POST", "/players/me/pairings", player)["code"])
    visitor.sees_game(daily["id"])


def test_pairing_leaves_no_empty_guest_and_no_token_that_nothing_holds(visitor, referee, player):
    def pair():
        code = referee.call("POST", "/players/me/pairings", player)["code"]
        visitor.page.goto(f"{visitor.url}/#pair={code}")
        visitor.press("Join")
        expect(visitor.toast).to_have_text("You now play as Ada.")

    visitor.visit()
    pair()
    open_account(visitor)
    expect(visitor.button("Switch back")).to_have_count(0)
    visitor.join(referee.sign_up("Second"))
    pair()
    wait_until(lambda: tokens_of(referee, player) == [None, "Computer"])


def test_a_double_tap_on_remove_removes_nothing_unasked_and_spares_the_key(new_visitor, referee, player):
    for name in ("Phone or tablet", "Recovery key"):
        referee.call("POST", "/players/me/tokens", player, name=name)
    visitor = new_visitor(PHONE).join(player)
    open_account(visitor)
    remove = visitor.dialog.get_by_role("button", name="Remove").first
    visitor.double_tap(remove, lambda: expect(visitor.dialog).to_contain_text("Remove Phone or tablet?"))
    assert len(tokens_of(referee, player)) == 3
    visitor.button("Remove").press("Enter")
    expect(visitor.dialog).to_contain_text("Phone or tablet has been removed.")
    assert tokens_of(referee, player) == [None, "Recovery key"]


def test_a_key_made_elsewhere_is_listed_and_ones_own_key_says_that_it_works(visitor, referee, player):
    open_account(visitor.join(player))
    visitor.press("Sign out")
    expect(visitor.dialog).to_contain_text("This is your only device")
    visitor.press("Make a recovery key")
    link = visitor.dialog.get_by_label("Your recovery key").input_value()
    visitor.press("Cancel")
    expect(visitor.dialog.get_by_role("listitem")).to_contain_text(["This device", "Recovery key"])
    visitor.page.goto(link)
    expect(visitor.toast).to_have_text("That key works, but you already play as Ada.")


def test_a_refused_save_of_preferences_is_told_and_stops_nobody_choosing_a_name(visitor, referee):
    guest = referee.call("POST", "/players", guest=True)
    referee.call("PATCH", "/players/me/preferences", guest, other="x" * 4080)
    visitor.join(guest).press("Settings")
    visitor.choose("Midnight")
    expect(visitor.dialog).to_contain_text("could not be saved")
    visitor.press("Close", "Profile")
    visitor.choose_name("Ada")
    expect(visitor.toast).to_contain_text("Welcome, Ada")
    expect(visitor.page.locator("html")).to_have_attribute("data-back", "midnight")


def test_the_last_device_is_warned_and_a_recovery_key_outlasts_signing_out(visitor, referee, player):
    referee.call("POST", "/players/me/tokens", player, name="Linked device")  # for a link that nobody opened
    own = visitor.join(player).game_id
    open_account(visitor)
    visitor.press("Add a device")
    expect(visitor.dialog).to_contain_text("It works once")
    visitor.press("Sign out")
    expect(visitor.dialog).to_contain_text("This is your only device")
    visitor.press("Make a recovery key")
    with visitor.page.expect_download() as download:
        visitor.dialog.get_by_role("link", name="save it as a file").click()
    link = download.value.path().read_text().split()[-1]
    expect(visitor.dialog.get_by_label("Your recovery key")).to_have_value(link)

    for _ in range(2):
        expect(visitor.dialog).to_contain_text(
            "To come back as Ada, you need the recovery key that you made."
        )
        visitor.press("Sign out")
        visitor.sees_another_game_than(own)
        assert visitor.player["guest"]
        join_with(visitor, link)
        visitor.sees_game(own)
        open_account(visitor)
        visitor.press("Sign out")


def test_a_name_form_left_open_in_another_tab_does_not_replace_the_player(visitor, referee):
    visitor.visit().press("Profile")
    other = visitor.new_tab().visit()
    other.press("Profile")
    expect(other.dialog).to_contain_text("Your name")
    visitor.choose_name("First")
    expect(visitor.toast).to_contain_text("Welcome, First")
    other.choose_name("Second")
    expect(other.dialog).to_contain_text("already chosen a name")
    assert referee.call("GET", "/players/me", other.player)["name"] == "First"


def test_a_device_that_was_removed_while_its_page_was_closed_is_told(visitor, referee, player):
    token = referee.call("POST", "/players/me/tokens", player)
    visitor.join(token).page.goto("about:blank")
    referee.call("DELETE", f"/players/me/tokens/{token['id']}", player)
    expect(visitor.visit().toast).to_contain_text("signed out")


def test_a_removed_device_learns_of_it_from_its_stream(new_visitor, referee, player):
    game = referee.start(player=player)
    phone = new_visitor().join(referee.call("POST", "/players/me/tokens", player))
    desk = new_visitor().join(player)
    open_account(desk)
    desk.press("Remove", "Remove")
    expect(desk.dialog).to_contain_text("has been removed")
    expect(desk.dialog.get_by_role("listitem")).to_have_count(1)
    referee.act(game, game["legal_moves"][0], player=player)
    expect(phone.toast).to_contain_text("signed out")
    assert phone.player["guest"]
    desk.sees_version(1)


def test_a_player_is_deleted_on_purpose_but_not_by_a_stray_enter(visitor, referee, player):
    own = visitor.join(player).game_id
    open_account(visitor)
    visitor.press("Delete my player")
    visitor.keys("Enter")
    expect(visitor.page.locator("dialog")).to_have_count(1)
    assert "DELETE" not in {request.method for request in visitor.requests}

    def answer_late(route):
        reply = route.fetch()
        if route.request.method == "DELETE":
            visitor.page.wait_for_timeout(1000)  # so that the game's stream hears of it first
        route.fulfill(response=reply)

    visitor.page.route("**/players/me", answer_late)
    visitor.press("Delete my player", "Delete for good")
    expect(visitor.toast).to_contain_text("Ada has been deleted")
    visitor.page.unroute_all(behavior="wait")
    visitor.sees_another_game_than(own)
    assert visitor.player["guest"]
    assert visitor.page.request.get(f"{visitor.url}/v1/players/{player['id']}").status == 404
    visitor.press("Profile")
    expect(visitor.dialog).to_contain_text("Your name")


def test_a_deletion_whose_reply_is_lost_is_done_and_leaves_no_invitation(visitor, referee, player):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    cup = referee.tournament(referee.sign_up("Grace"), name="Secret cup")
    visitor.join(player).visit(f"#tournament={cup['id']}").press("Close", "Challenge")
    expect(visitor.dialog).to_contain_text("Secret cup")
    visitor.press("Close")
    open_account(visitor)
    visitor.press("Delete my player")
    visitor.page.route("**/players/me", lose_the_reply, times=1)
    visitor.press("Delete for good")
    expect(visitor.toast).to_contain_text("Ada has been deleted")
    visitor.press("Challenge")
    expect(visitor.dialog).to_contain_text("are invited to will be here")


def test_a_deletion_that_fails_leaves_the_player_at_their_game(visitor, referee, player):
    own = visitor.join(player).game_id
    open_account(visitor)
    visitor.page.route(
        "**/players/me",
        lambda route: (
            route.fulfill(status=409, json={"code": "conflict", "detail": "Not now."})
            if route.request.method == "DELETE"
            else route.continue_()
        ),
    )
    visitor.press("Delete my player", "Delete for good")
    expect(visitor.toast).to_contain_text("Not now.")
    expect(visitor.button("Hint")).to_be_enabled()
    assert (visitor.game_id, visitor.player["id"]) == (own, player["id"])


def test_a_stray_enter_does_not_swap_the_player_for_a_links(visitor, referee, player):
    visitor.join(player).page.goto(f"{visitor.url}/#join={referee.sign_up('Stranger')['token']}")
    expect(visitor.dialog).to_contain_text("Play as Stranger?")
    visitor.keys("Enter")
    expect(visitor.page).to_have_url(re.compile("#game="))
    visitor.press("Profile")
    expect(visitor.dialog.get_by_role("heading", level=2)).to_have_text("Ada")


def test_an_apps_player_is_told_that_its_app_renames_and_deletes_it(visitor, referee, app):
    open_account(visitor.join(referee.player_of(app)))
    expect(visitor.dialog).to_contain_text("Only the site that signed you in")
    for label in ("Rename", "Delete my player"):
        expect(visitor.dialog.get_by_role("button", name=label)).to_have_count(0)


def in_cookie(visitor):
    return next((cookie["value"] for cookie in visitor.page.context.cookies()), None)


def after_losing_storage(visitor):
    """As Safari leaves it after seven days away."""
    visitor.page.goto(f"{visitor.url}/healthz")
    visitor.page.evaluate("localStorage.clear()")
    return visitor.visit().player


def test_the_player_outlives_the_browsers_storage_until_they_switch_or_sign_out(visitor, referee, player):
    game_id = visitor.visit().start_playing()
    guest = visitor.player
    wait_until(lambda: in_cookie(visitor) == guest["token"] or visitor.page.wait_for_timeout(20))
    (cookie,) = visitor.page.context.cookies()
    assert (cookie["path"], cookie["httpOnly"], cookie["sameSite"]) == ("/session", True, "Strict")
    referee.call("PATCH", "/players/me", guest, name="Grace")
    assert after_losing_storage(visitor) == guest | {"name": "Grace", "guest": False}
    visitor.sees_game(game_id)

    visitor.join(player)
    wait_until(lambda: in_cookie(visitor) == player["token"] or visitor.page.wait_for_timeout(20))
    assert after_losing_storage(visitor)["name"] == "Ada"

    open_account(visitor)
    with visitor.page.expect_response(lambda it: (it.request.method, it.url[-5:]) == ("DELETE", "token")):
        visitor.press("Sign out")
        expect(visitor.dialog).to_contain_text("This is your only device")
        visitor.press("Sign out")
    assert in_cookie(visitor) != player["token"]
    assert after_losing_storage(visitor)["guest"]


def test_the_cookie_follows_the_last_switch_in_any_tab(visitor, referee, player):
    other = referee.sign_up("Bob")
    visitor.join(player).new_tab().join(other)
    wait_until(lambda: in_cookie(visitor) == other["token"] or visitor.page.wait_for_timeout(20))
    visitor.open_profile("Account")
    visitor.press("Switch back")
    wait_until(lambda: in_cookie(visitor) == player["token"] or visitor.page.wait_for_timeout(20))


def test_no_guest_takes_the_players_place_while_the_cookie_cannot_be_read(visitor, player):
    visitor.join(player)
    wait_until(lambda: in_cookie(visitor) == player["token"] or visitor.page.wait_for_timeout(20))
    visitor.page.goto(f"{visitor.url}/healthz")
    visitor.page.evaluate("localStorage.clear()")
    visitor.page.route("**/session/token", lambda route: route.fulfill(status=500))
    visitor.page.goto(visitor.url)
    expect(visitor.button("Try again")).to_be_visible()
    visitor.page.unroute("**/session/token")
    assert visitor.visit().player["name"] == "Ada"
