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
    expect(visitor.dialog.locator("[part~=me]")).to_contain_text("Early bird")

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


def test_a_guests_daily_is_resumed_by_its_button(visitor, referee):
    first = visitor.visit().game_id
    visitor.press("Daily", "Play today's deal")
    visitor.sees_another_game_than(first)
    daily = visitor.game_id
    visitor.press("Daily", "Resume today's deal")
    visitor.sees_no_dialog()
    assert [game["id"] for game in referee.games_of(visitor.player)] == [daily, first]
    assert visitor.game_id == daily


def test_a_practice_win_is_marked_as_one_and_the_legend_explains_it(visitor, referee, player):
    last_month = datetime.now(UTC).date().replace(day=1) - timedelta(days=1)
    game = referee.start(player=player, deal={"date": str(last_month)})
    referee.act(game, *referee.solution(game, player), player=player)
    visitor.join(player).press("Daily", "Previous month")
    day = visitor.dialog.get_by_role("button", name="Won in practice")
    expect(day).to_have_text(str(last_month.day))
    expect(day).to_have_class("day practised")
    legend = visitor.dialog.get_by_role("list", name="Legend").get_by_role("listitem")
    expect(legend).to_have_text(["Won, ranked", "Won in practice", "Tried"])

    visitor.dialog.get_by_role("button", name="again, unranked").click()
    visitor.sees_no_dialog()
    again = referee.game(visitor.game_id)
    assert (again["deal"]["date"], again["status"]) == (str(last_month), "playing")


def test_a_guests_daily_win_has_a_streak_and_a_name_gives_it_a_rank(visitor, referee):
    guest = referee.call("POST", "/players", guest=True)
    game = referee.start(player=guest, variant="wasp", deal=DAILY)
    visitor.join(guest).sees_game(game["id"])
    referee.win_secret_game(game, guest)
    figures = visitor.dialog.locator("[part=result] dl")
    expect(figures).to_have_text(re.compile(r"Time\d:\d\dStreak1$"))
    visitor.choose_name("Late")
    expect(figures).to_contain_text(re.compile(r"Rank1 of \d+Streak1"))
    visitor.press("Close", "Daily")
    expect(visitor.dialog.locator("[aria-current=date]")).to_have_class("day won")
    expect(visitor.dialog.locator("[part~=me]")).to_contain_text("Late")
