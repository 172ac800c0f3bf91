"""A player's name, devices and leaving."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.servers import run_scorpion


@pytest.fixture
def player(referee):
    return referee.sign_up("Ada")


def open_account(visitor):
    visitor.press("Profile")
    visitor.choose("Account")
    expect(visitor.dialog).to_contain_text("This device")


def rename(visitor, name):
    visitor.dialog.get_by_label("Name").fill(name)
    visitor.press("Rename")


def test_a_player_is_renamed_or_told_why_not(visitor, referee, player):
    open_account(visitor.join(player))
    rename(visitor, "x" * 500)
    expect(visitor.dialog.get_by_role("alert").first).to_contain_text("characters")
    rename(visitor, "Grace")
    expect(visitor.toast).to_have_text("You now play as Grace.")
    assert referee.call("GET", "/players/me", player)["name"] == "Grace"
    visitor.press("Profile")
    expect(visitor.dialog.get_by_role("heading", level=2)).to_have_text("Grace")


def test_a_new_link_is_listed_at_once_and_can_be_taken_back(visitor, referee, player):
    open_account(visitor.join(player))
    sign_out = visitor.dialog.get_by_role("button", name="Sign out")
    expect(sign_out).to_be_hidden()
    visitor.press("Add a device")
    expect(visitor.dialog.get_by_role("listitem")).to_have_count(2)
    expect(sign_out).to_be_visible()
    visitor.press("Remove")
    expect(visitor.dialog.get_by_role("button", name="Add a device")).to_be_focused()
    expect(visitor.dialog.get_by_label("Open this link")).to_have_count(0)
    expect(sign_out).to_be_hidden()
    assert len(referee.call("GET", "/players/me/tokens", player)["items"]) == 1


def test_a_removed_device_learns_of_it_from_its_stream(new_visitor, referee, player):
    game = referee.start(player=player)
    phone = new_visitor().join(referee.call("POST", "/players/me/tokens", player))
    desk = new_visitor().join(player)
    open_account(desk)
    desk.press("Remove")
    expect(desk.dialog.get_by_role("listitem")).to_have_count(1)
    referee.act(game, game["legal_moves"][0], player=player)
    expect(phone.toast).to_contain_text("signed out")
    assert referee.game(phone.game_id)["player_id"] is None
    desk.sees_version(1)


def test_a_player_is_deleted_on_purpose_but_not_by_a_stray_enter(visitor, referee, player):
    own = visitor.join(player).game_id
    open_account(visitor)
    visitor.press("Delete my player")
    visitor.keys("Enter")
    expect(visitor.page.locator("dialog")).to_have_count(1)
    assert "DELETE" not in {request.method for request in visitor.requests}

    visitor.press("Delete my player")
    visitor.press("Delete for good")
    visitor.sees_another_game_than(own)
    assert referee.game(visitor.game_id)["player_id"] is None
    assert visitor.page.request.get(f"{visitor.url}/v1/players/{player['id']}").status == 404
    visitor.press("Profile")
    expect(visitor.dialog).to_contain_text("Play under a name")


def test_a_stray_enter_does_not_swap_the_player_for_a_links(visitor, referee, player):
    visitor.join(player).page.goto(f"{visitor.url}/#join={referee.sign_up('Stranger')['token']}")
    expect(visitor.dialog).to_contain_text("Play as Stranger?")
    visitor.keys("Enter")
    visitor.press("Profile")
    expect(visitor.dialog.get_by_role("heading", level=2)).to_have_text("Ada")


def test_an_apps_player_is_told_that_its_app_renames_and_deletes_it(visitor, referee, server):
    made = run_scorpion("apps", "create", "Portal", redis_url=server.redis_url)
    app = {"token": json.loads(made.stdout)["key"]}
    referee.call("PUT", "/apps/me/players/7", app, name="Member")
    member = referee.call("POST", "/apps/me/players/7/tokens", app)
    open_account(visitor.join(member))
    expect(visitor.dialog).to_contain_text("Only the site that signed you in")
    for label in ("Rename", "Delete my player"):
        expect(visitor.dialog.get_by_role("button", name=label)).to_have_count(0)
