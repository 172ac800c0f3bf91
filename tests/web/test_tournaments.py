"""Challenging a friend."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect


def give_up_round(visitor, number):
    expect(visitor.subtitle).to_have_text(f"Tournament, round {number}")
    visitor.press("Give up")
    visitor.dialog.get_by_role("button", name="Give up").click()
    expect(visitor.dialog).to_contain_text("open a minute after the tournament ends")
    visitor.dialog.get_by_role("button", name="Back to the tournament").click()


def test_a_guest_challenges_a_friend_by_a_link_and_both_stand_on_the_board(new_visitor, referee):
    maker = new_visitor().visit()
    maker.press("Challenge", "Challenge a friend")
    maker.choose_name("Ada")
    maker.dialog.get_by_label("Name", exact=True).fill("<b>Cup</b>")
    maker.choose("Easy")
    expect(maker.dialog).to_contain_text("forgives mistakes")
    maker.press("Make the link")
    expect(maker.dialog).to_contain_text("the same 3 easy deals of Scorpion")
    link = maker.dialog.get_by_label("Link to send").input_value()
    maker.press("Play round 1")
    expect(maker.subtitle).to_have_text("Tournament, round 1")
    expect(maker.button("Hint")).to_be_disabled()
    first_deal = maker.columns()

    friend = new_visitor()
    friend.page.goto(link)
    expect(friend.dialog.locator("h2 bdi")).to_have_text("<b>Cup</b>")
    friend.page.reload()
    friend.press("Choose a name to enter")
    friend.choose_name("Grace")
    for number in (1, 2, 3):
        friend.press(f"Play round {number}")
        expect(friend.subtitle).to_have_text(f"Tournament, round {number}")
        assert (friend.columns() == first_deal) == (number == 1)
        give_up_round(friend, number)
    expect(friend.dialog).to_contain_text("You have finished 3 of 3 rounds")
    expect(friend.dialog.locator(".foot").get_by_role("button")).to_have_text(["Refresh"])

    round_one = maker.game_id
    maker.deal(number=1)
    maker.press("Leave it for later")
    maker.sees_another_game_than(round_one)
    maker.press("Challenge", "Open")
    expect(maker.dialog.get_by_role("row").filter(has_text="Grace")).to_contain_text("0/3")
    expect(maker.dialog.locator("[part~=me]")).to_contain_text("playing")
    maker.press("Resume your round")
    maker.sees_game(round_one)


def test_a_tournament_opens_before_the_eyes_of_a_player_who_waits_for_it(visitor, referee, player):
    visitor.join(player)
    starts_at = datetime.now(UTC) + timedelta(seconds=4)
    cup = referee.tournament(player, starts_at=starts_at.isoformat(), assists="allowed")
    visitor.page.goto(f"{visitor.url}/#tournament={cup['id']}")
    visitor.press("Play round 1")
    expect(visitor.subtitle).to_have_text("Tournament, round 1")
    visitor.press("Hint")
    expect(visitor.page.locator(".target")).to_be_visible()


def test_a_link_to_no_tournament_says_so_and_leaves_a_game_to_play(visitor):
    visitor.visit("#tournament=nothing")
    expect(visitor.dialog.get_by_role("alert").first).to_contain_text("no such tournament")
    visitor.press("Close")
    expect(visitor.page).to_have_url(f"{visitor.url}/#game={visitor.game_id}")


def test_an_invitation_is_kept_before_any_round_is_started(visitor, referee, player):
    cup = referee.tournament(player, name="Saturday cup", time_limit=300)
    visitor.visit(f"#tournament={cup['id']}")
    expect(visitor.dialog).to_contain_text("with 5:00 for a round")
    visitor.press("Close")
    tab = visitor.new_tab().visit()
    tab.press("Challenge", "Open", "Choose a name to enter")
    tab.choose_name("Grace")
    tab.press("Play round 1")
    expect(tab.subtitle).to_have_text("Tournament, round 1")
    tab.press("Challenge")
    expect(tab.dialog.get_by_role("listitem")).to_contain_text(["Saturday cup"])
    expect(tab.dialog.get_by_role("listitem")).to_have_count(1)


def test_nobody_is_invited_to_a_tournament_that_would_refuse_them(visitor, referee, player, app):
    def sees_barred(cup, why):
        visitor.page.goto(f"{visitor.url}/#tournament={cup['id']}")
        expect(visitor.dialog).to_contain_text(why)
        expect(visitor.dialog.locator(".foot").get_by_role("button")).to_have_text(["Refresh"])
        visitor.press("Close")
        visitor.sees_no_dialog()

    sees_barred(referee.tournament(app), "for the players of the site that made it")
    sees_barred(referee.tournament(player, kind="bot"), "only for bots")
    sees_barred(referee.tournament(player, players=[player["id"]]), "only for invited players")
    visitor.join(referee.player_of(app))
    sees_barred(referee.tournament(player), "only on the site that signed you in")
    visitor.press("Challenge")
    expect(visitor.dialog).to_contain_text("makes your tournaments")
    expect(visitor.button("Challenge a friend")).to_have_count(0)


def test_hints_stay_on_in_a_round_that_ends_when_stuck(visitor, referee, player):
    referee.start_round(referee.tournament(player, assists="allowed"), player, on_stuck="end")
    visitor.join(player).press("Hint")
    expect(visitor.page.locator(".target")).to_be_visible()


def test_an_ended_tournament_names_its_winner_and_offers_no_link(visitor, referee, player):
    game = referee.start_round(cup := referee.tournament(player, seconds=6, deal={"kind": "random"}), player)
    visitor.join(player).open(game)
    expect(visitor.banner).to_contain_text("its deadline has passed")
    visitor.page.goto(f"{visitor.url}/#tournament={cup['id']}")
    expect(visitor.dialog).to_contain_text("Leader: Ada.")
    expect(visitor.dialog.get_by_label("Link to send")).to_have_count(0)

    visitor.amend_reply(f"**/tournaments/{cup['id']}", status="final")  # as it will be in a minute
    visitor.press("Refresh")
    expect(visitor.dialog).to_contain_text("Winner: Ada.")


@pytest.mark.parametrize(
    ("deal", "end_reason", "why"),
    [
        ({"kind": "daily"}, "expired", "its day is over"),
        ({"kind": "tournament", "id": "cup", "round": 1}, "expired", "deadline"),
        ({"kind": "random"}, "expired", "left for too long"),
        ({"kind": "random"}, "stuck", "no useful move"),
    ],
)
def test_game_over_says_why(visitor, referee, deal, end_reason, why):
    game = referee.act(referee.start(), {"type": "resign"})
    visitor.amend_reply(f"**/games/{game['id']}", deal=deal | {"date": "2026-01-01"}, end_reason=end_reason)
    visitor.open(game).press("Review")
    expect(visitor.dialog.locator("p").filter(has_text="The game").first).to_contain_text(why)


def test_a_replay_that_is_opened_too_early_keeps_its_link(visitor, referee, player):
    game = referee.act(
        referee.start_round(referee.tournament(player), player), {"type": "resign"}, player=player
    )
    link = f"{visitor.url}/#replay={game['id']}"
    visitor.page.goto(link)
    expect(visitor.banner).to_contain_text("opens only to its player. Keep this link")
    expect(visitor.page).to_have_url(link)
    visitor.press("My game")
    expect(visitor.table).to_have_class("playable")
    visitor.page.go_back()
    expect(visitor.banner).to_contain_text("Keep this link")
    expect(visitor.page.locator("[data-card]")).to_have_count(0)

    # The server now lets it be read, as it will when the tournament is over.
    token = {"Authorization": f"Bearer {player['token']}"}
    visitor.page.route("**/games/**", lambda route: route.continue_(headers=token))
    visitor.press("Try again")
    visitor.sees_game(game["id"])
