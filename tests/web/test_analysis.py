"""How a game went: its graph, and the solver's line."""

import re

from playwright.sync_api import expect

from tests.web.referee import WINNABLE, columns_of
from tests.web.visitor import LAID_OUT, PHONE


def points_in(place):
    return place.get_by_role("toolbar").get_by_role("button")


def analysed(referee, game, player=None):
    return referee.call("GET", f"/games/{game['id']}/analysis", player)["plays"]


def test_the_review_draws_each_chance_and_a_point_leads_to_its_position_and_hint(visitor, referee):
    game = referee.lost_game()
    plays, mistake = analysed(referee, game), referee.call("GET", f"/games/{game['id']}/review")["mistake"]
    visitor.open(game).press("Review")
    points, lost = points_in(visitor.dialog), plays[mistake["version"] - 1]
    expect(points).to_have_count(len(plays))
    line = visitor.dialog.locator("polyline").get_attribute("points").split()
    assert [1 - play["win_chance"] for play in plays] == [float(point.split(",")[1]) for point in line]
    marked = visitor.dialog.get_by_role("button", name="the losing move")
    expect(marked).to_have_accessible_name(re.compile(f"^Move {mistake['move']}:"))

    marked.click()
    for _ in range(2):
        visitor.sees_version(lost["version"] - 1)
        expect(visitor.page.locator(".hinted")).to_have_attribute("data-card", lost["hint"]["card"])
        expect(visitor.toast).to_contain_text(
            f"losing move. The chance before it was {lost['win_chance']:.0%}."
        )
        visitor.page.reload()
    assert lost["hint"] != lost["action"]


def test_the_graph_and_the_review_give_the_losing_move_one_number_and_a_finger_can_hit_it(
    new_visitor, referee
):
    game = referee.start(WINNABLE)
    for _ in range(20):
        referee.act(game, game["legal_moves"][0], {"type": "undo"})
    referee.act(referee.play_until(game, lambda game: game["status"] == "stuck"), {"type": "resign"})
    mistake = referee.call("GET", f"/games/{game['id']}/review")["mistake"]
    assert mistake["version"] == mistake["move"] + 40
    visitor = new_visitor(PHONE).open(game)
    visitor.press("Review")
    expect(visitor.dialog).to_contain_text(f"Move {mistake['move']}")
    cross = visitor.dialog.get_by_role("button", name=re.compile(f"^Move {mistake['move']}: .*losing move"))
    cross.scroll_into_view_if_needed()
    box = visitor.box_of(cross)
    chance = float(cross.evaluate("point => getComputedStyle(point).getPropertyValue('--chance')"))
    assert box["width"] < 10
    visitor.page.touchscreen.tap(
        box["x"] + box["width"] / 2 + 10, box["y"] + box["height"] * (1 - chance) + 5
    )
    visitor.sees_version(mistake["version"] - 1)


def test_a_review_is_asked_for_once_and_again_only_after_a_failure(visitor, referee):
    visitor.open(referee.lost_game())
    visitor.page.route("**/review", lambda route: route.fulfill(status=500, json={"code": "error"}))
    visitor.press("Review")
    expect(visitor.dialog.get_by_role("button", name="Try again")).to_be_visible()
    expect(points_in(visitor.dialog).first).to_be_visible()
    visitor.press("Close")

    held = []
    visitor.page.route("**/review", lambda route: held.append(route))
    visitor.press("Review")
    expect(points_in(visitor.dialog).first).to_be_visible()
    visitor.page.evaluate(LAID_OUT)
    (route,) = held
    route.continue_()
    expect(visitor.dialog).to_contain_text("threw the win away")
    expect(visitor.dialog.get_by_role("button", name="the losing move")).to_be_visible()


def test_a_replays_graph_works_by_keyboard_and_has_a_text_form(visitor, referee):
    game = referee.act(referee.move(referee.start(), "7D"), {"type": "undo"})
    game = referee.act(referee.move(game, "JS 7D"), {"type": "resign"})
    plays = analysed(referee, game)
    visitor.visit(f"#replay={game['id']}&at=0")
    points = points_in(visitor.page)
    expect(points.first).to_have_attribute("aria-current", "step")
    visitor.card(visitor.columns()[0][-1]).focus()
    visitor.keys("Tab", "End", "ArrowLeft")
    expect(points.nth(1)).to_be_focused()
    expect(visitor.page.locator("#analysis").get_by_text("Move 1: Jack")).to_be_visible()
    visitor.sees_version(0)
    visitor.keys("Enter")
    visitor.sees_version(2)
    expect(visitor.toast).to_contain_text("Move 1: Jack of spades to column 2.")
    expect(visitor.page.locator(".hinted")).to_have_attribute("data-card", plays[1]["hint"]["card"])

    visitor.keys("Tab", "Enter")
    expect(visitor.dialog.get_by_role("rowheader")).to_contain_text(
        ["taken back", "Jack of spades", "7 of dia"]
    )
    expect(visitor.dialog.locator("td:nth-child(3)")).to_have_text([f"{p['win_chance']:.0%}" for p in plays])
    visitor.press("Close", "My game")
    expect(points).to_have_count(0)


def test_a_secret_game_has_its_graph_but_no_losing_move(visitor, referee, player):
    game = referee.start_round(referee.tournament(player), player)
    referee.act(game, referee.any_play(game), player=player)
    visitor.join(player)
    referee.act(game, {"type": "resign"}, player=player)
    expect(points_in(visitor.dialog)).to_have_count(1)
    assert not [request for request in visitor.requests if request.url.endswith("/review")]


def test_the_solvers_line_says_whose_it_is_and_makes_no_game_even_for_a_private_apps_player(
    visitor, referee, app
):
    referee.call("PATCH", "/apps/me", app, private=True)
    member = referee.player_of(app)
    visitor.join(member)
    for order in ({"number": WINNABLE}, {"kind": "winnable"}):
        game = referee.start(player=member, deal=order)
        referee.act(game, {"type": "resign"}, player=member)
        visitor.open(game)
        visitor.requests.clear()
        visitor.press("Review", "Watch the win")
        expect(visitor.subtitle).to_contain_text("Solver's line")
        visitor.keys("Home")
        expect(visitor.toast).to_contain_text("It knows the face-down cards")
        assert visitor.columns() == columns_of(game)
        visitor.keys("End")
        expect(visitor.page.locator("#score")).to_have_text("52")
        visitor.page.reload()
        expect(visitor.toast).to_have_text(re.compile("^Solver: .* The game is won!$"))
        assert "POST" not in {request.method for request in visitor.requests}
