"""Challenging a friend."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect


def give_up_round(visitor, number):
    expect(visitor.subtitle).to_have_text(f"Tournament, round {number}")
    visitor.press("Give up")
    visitor.dialog.get_by_role("button", name="Give up").click()
    expect(visitor.dialog).to_contain_text("open when the tournament is over")
    visitor.dialog.get_by_role("button", name="Back to the tournament").click()


def test_a_guest_challenges_a_friend_by_a_link_and_both_stand_on_the_board(new_visitor, referee):
    maker = new_visitor().visit()
    maker.press("Challenge", "Challenge a friend")
    maker.choose_name("Ada")
    maker.dialog.get_by_label("Name", exact=True).fill("<b>Cup</b>")
    maker.dialog.get_by_label("Level").select_option("Easy")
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
    expect(maker.dialog.locator("tr.mine")).to_contain_text("0/1")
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
