"""The daily deal and its calendar."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

DAILY = {"kind": "daily"}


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
    expect(visitor.dialog.locator("button.tried")).to_have_attribute("aria-current", "date")
    expect(visitor.dialog.locator("tr.mine")).to_contain_text("Early bird")

    visitor.press("Previous month")
    expect(visitor.dialog).to_contain_text("Past days are for practice")
    visitor.dialog.get_by_role("button", name="Play ").click()
    visitor.sees_another_game_than(daily["id"])
    assert referee.game(visitor.game_id)["deal"]["date"] < daily["deal"]["date"]


def test_resuming_the_daily_keeps_its_variant_and_the_other_ranked_game(visitor, referee, player):
    daily = referee.start(player=player, variant="wasp", deal=DAILY)
    other = referee.start(player=player, variant="wasp", deal={"kind": "random"})
    visitor.join(player).sees_game(other["id"])
    visitor.press("Daily", "Resume today's deal", "Leave it for later")
    visitor.sees_game(daily["id"])
    assert [game["end_reason"] for game in referee.games_of(player)] == [None, None]


def test_a_guest_is_warned_before_the_daily_and_its_button_then_resumes_that_game(visitor, referee):
    first = visitor.visit().game_id
    visitor.press("Daily")
    expect(visitor.dialog).to_contain_text("as a guest never reaches the board")
    visitor.press("Play today's deal")
    visitor.sees_another_game_than(first)
    daily = visitor.game_id
    visitor.press("Daily", "Resume today's deal")
    visitor.sees_no_dialog()
    assert [game["id"] for game in referee.games_of(visitor.player)] == [daily, first]
    assert visitor.game_id == daily


def test_the_calendar_turns_over_at_midnight_and_its_button_never_deals_yesterday(visitor, referee, player):
    today = datetime.now(UTC).date()
    yesterday = today - timedelta(days=1)

    def without_the_servers_clock(route):
        reply = route.fetch()
        route.fulfill(response=reply, headers=reply.headers | {"date": "none"})

    visitor.page.route(re.compile(r"/v1/(?!.*/events)|/session/"), without_the_servers_clock)
    visitor.page.clock.install(time=f"{yesterday}T23:00:00Z")
    practice = visitor.join(player).game_id
    visitor.press("Daily")
    chosen = visitor.dialog.locator("[aria-pressed=true]")
    expect(chosen).to_have_text(str(yesterday.day))
    visitor.press("Play today's deal")  # as from a page that slept through midnight
    visitor.sees_another_game_than(practice)
    daily = referee.game(visitor.game_id, player)
    assert (daily["deal"]["date"], daily["ranked"]) == (str(today), True)

    visitor.press("Daily")
    expect(chosen).to_have_text(str(yesterday.day))
    visitor.page.clock.fast_forward("01:00:00")
    expect(chosen).to_have_text(str(today.day))
    expect(visitor.button("Resume today's deal")).to_be_visible()
    visitor.page.unroute_all(behavior="ignoreErrors")


def test_a_practice_win_is_marked_as_one_and_the_legend_explains_it(visitor, referee, player):
    last_month = datetime.now(UTC).date().replace(day=1) - timedelta(days=1)
    game = referee.start(player=player, deal={"date": str(last_month)})
    referee.act(game, *referee.solution(game, player), player=player)
    visitor.join(player).press("Daily", "Previous month")
    day = visitor.dialog.get_by_role("button", name="Won in practice")
    expect(day).to_have_text(str(last_month.day))
    expect(day).to_have_class("day practised")
    legend = visitor.dialog.get_by_role("list", name="Legend").get_by_role("listitem")
    expect(legend).to_have_text(["Won, ranked", "Won in practice, or as a guest", "Tried"])

    visitor.dialog.get_by_role("button", name="again, unranked").click()
    visitor.sees_no_dialog()
    again = referee.game(visitor.game_id)
    assert (again["deal"]["date"], again["status"]) == (str(last_month), "playing")


def test_a_guests_daily_win_is_promised_no_place_and_never_called_ranked(visitor, referee):
    guest = referee.call("POST", "/players", guest=True)
    game = referee.start(player=guest, deal=DAILY)
    visitor.join(guest).sees_game(game["id"])
    referee.win_secret_game(game, guest)
    expect(visitor.dialog).to_contain_text("A guest's daily never reaches its board")
    expect(visitor.dialog).not_to_contain_text("join the leaderboards")
    visitor.press("Close", "Profile")
    visitor.choose_name("Late")
    expect(visitor.toast).to_contain_text("Welcome")
    expect(visitor.subtitle).to_contain_text("First try")
    visitor.press("Daily")
    expect(visitor.dialog.locator("[aria-current=date]")).to_have_class("day practised")
