"""A board on the whole screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import CUT_SHORT, DESKTOP, phone


def show(visitor, contest, more=""):
    visitor.page.goto(f"{visitor.url}/#board={contest['id']}{more}")
    return visitor.dialog.get_by_role("rowheader")


def test_a_class_is_all_in_sight_and_kept_up_to_date_with_no_player(visitor, referee, player):
    cup = referee.tournament(player, name="<b>4B</b>", rounds=1)
    for number in range(45):
        referee.start_round(cup, referee.sign_up(f"Pupil {number}"))
    names = show(visitor, cup)
    expect(names).to_have_count(45)
    expect(visitor.dialog.locator("h2 bdi")).to_have_text("<b>4B</b>")
    for name in names.all():
        expect(name).to_be_in_viewport(ratio=0.99)
    clock = visitor.dialog.get_by_role("timer")
    expect(clock).to_have_text(re.compile(r"5\d:\d\d left"))
    expect(clock).not_to_have_text(clock.inner_text())

    referee.win_secret_game(referee.start_round(cup, player), player)
    expect(names.first).to_have_text("Ada")
    expect(visitor.dialog).to_contain_text("46 players, 1 with a win")
    assert visitor.player is None
    assert {request.method for request in visitor.requests if "/v1/" in request.url} == {"GET"}


def test_a_round_in_play_is_no_loss_a_week_is_not_six_days_and_the_winner_stands_out(
    visitor, referee, player
):
    cup = referee.tournament(player, seconds=7 * 86400, rounds=2)
    game = referee.start_round(cup, player)
    show(visitor, cup)
    cells = visitor.dialog.get_by_role("cell")
    expect(cells).to_have_text(["1", "playing"])
    expect(visitor.dialog.get_by_role("timer")).to_have_text("6d 23h left")
    referee.act(game, {"type": "resign"}, player=player)
    referee.start_round(cup, player)
    expect(cells.nth(1)).to_have_text("0/1 playing")

    winner = visitor.dialog.locator("[part~=winner]")
    expect(winner).to_have_count(0)
    visitor.amend_reply("**/leaderboard*", period={"start": None, "end": None, "final": True})
    expect(winner).to_have_css("background-color", "rgb(239, 197, 102)")


def test_where_not_all_fit_the_first_ranks_are_in_sight_and_the_rest_below(visitor, referee, player):
    referee.start_round(cup := referee.tournament(player), player)
    (row,) = referee.call("GET", f"/tournaments/{cup['id']}/leaderboard")["items"]
    rows = [row | {"rank": rank, "player": {"id": str(rank), "name": "Ada"}} for rank in range(1, 201)]
    visitor.amend_reply("**/leaderboard*", items=rows, total=200)
    expect(show(visitor, cup)).to_have_count(200)
    in_sight = visitor.dialog.locator(".columns").evaluate(
        """board => [...board.firstChild.shadowRoot.querySelectorAll("tbody tr")].map(
            (row) => row.getBoundingClientRect().bottom <= board.getBoundingClientRect().bottom)"""
    )
    assert 60 < sum(in_sight) < 200
    assert in_sight == sorted(in_sight, reverse=True)


@pytest.mark.parametrize("device", [DESKTOP, phone(320, 568)], ids=["desktop", "narrow"])
def test_a_long_name_gives_way_to_long_figures(new_visitor, referee, device):
    player = referee.sign_up("Maximiliane Wolkenstein")
    referee.start_round(cup := referee.tournament(player), player)
    (row,) = referee.call("GET", f"/tournaments/{cup['id']}/leaderboard")["items"]
    row |= {"wins": 10, "played": 10, "score": 520, "moves": 1234, "duration_ms": 4_000_000}
    visitor = new_visitor(device)
    visitor.amend_reply("**/leaderboard*", items=[row])
    show(visitor, cup)
    expect(visitor.dialog.get_by_role("cell").last).to_have_text("1h 6m")
    assert visitor.dialog.locator("td, thead th, .columns").evaluate_all(CUT_SHORT) == []


def test_it_says_when_it_is_out_of_date_and_goes_on_by_itself(visitor, referee, player):
    referee.start_round(cup := referee.tournament(player), player)
    names = show(visitor, cup)
    expect(names).to_have_text(["Ada"])
    visitor.page.route("**/leaderboard*", lambda route: route.fulfill(status=500, json={"code": "error"}))
    expect(visitor.dialog).to_contain_text("This is the board as it stood at")
    expect(names).to_have_text(["Ada"])
    visitor.page.unroute("**/leaderboard*")
    expect(visitor.dialog).not_to_contain_text("as it stood")


def test_a_private_apps_series_shows_only_to_its_players_and_no_refusal_makes_a_guest(visitor, referee, app):
    referee.call("PATCH", "/apps/me", app, private=True)
    series, member = referee.call("POST", "/series", app, name="Daily", every="day"), referee.player_of(app)
    referee.start(player=member, deal={"kind": "series", "id": series["id"]})
    show(visitor, series)
    expect(visitor.dialog).to_contain_text("There is no such board")
    assert visitor.player is None

    visitor.join(member)
    expect(show(visitor, series)).to_have_text(["Member"])
    expect(visitor.dialog).to_contain_text(re.compile(r"No\. 1: .* left.*All time: 1 player"))
    show(visitor, series, "&period=month")
    expect(visitor.dialog).to_contain_text(re.compile(r"\w+ 20\d\d: 1 player"))
    referee.call("DELETE", "/apps/me/players/7/tokens", app)
    expect(visitor.dialog).to_contain_text("There is no such board")
    assert visitor.player is None


def test_it_is_reached_from_its_tournament_and_left_by_back_or_by_closing(visitor, referee, player):
    cup = referee.tournament(player)
    own = visitor.visit(f"#tournament={cup['id']}").game_id
    visitor.dialog.get_by_role("link", name="whole screen").click()
    expect(visitor.dialog.get_by_role("timer")).to_be_visible()
    visitor.page.go_back()
    expect(visitor.dialog).to_contain_text("Everyone plays the same")
    visitor.page.go_forward()
    expect(visitor.dialog.get_by_role("timer")).to_be_visible()
    visitor.press("Close")
    expect(visitor.page).to_have_url(f"{visitor.url}/#game={own}")
