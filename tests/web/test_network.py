"""Bad connections, and tabs that fall behind."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.processes import wait_until
from tests.support.servers import Server
from tests.web.referee import WINNABLE, Referee, columns_of
from tests.web.visitor import LAID_OUT


def test_a_move_whose_reply_is_lost_is_repeated_and_made_once(visitor, referee):
    keys = []

    def unreliable(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) == 1:
            route.fetch()
            route.abort()
        elif len(keys) == 2:
            route.fulfill(status=503, json={"code": "unavailable", "detail": "Try again."})
        else:
            route.continue_()

    game = referee.start()
    visitor.page.route("**/events", lambda route: route.abort())
    visitor.page.route("**/actions", unreliable)
    visitor.open(game).click("7D")
    visitor.sees_version(1)
    assert keys == [keys[0]] * 3
    assert referee.game(game["id"])["version"] == 1
    expect(visitor.toast).to_be_empty()


def hold_requests(visitor, pattern):
    """The list of those that are held."""
    held = []
    visitor.page.route(pattern, lambda route: held.append(route))
    return held


def let_the_first_go(visitor, held):
    # Playwright hands a request over only during a call to the browser.
    wait_until(lambda: visitor.page.evaluate("true") and held, "a request to be held")[0].continue_()


def test_play_goes_on_while_the_server_is_stopped_and_all_of_it_arrives(new_visitor, tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=f"{server.url}/v1") as http:
        game = Referee(http).start(5)
        visitor = new_visitor(url=server.url)
        visitor.page.clock.install()
        visitor.open(game).click("JC")
        visitor.sees_version(1)
        server.stop()
        visitor.click("9H")
        visitor.press("Undo")
        expect(visitor.table).to_have_attribute("data-version", "3")

        def tried_for_a_minute():
            visitor.page.clock.run_for(5000)
            return sum(request.url.endswith("/actions") for request in visitor.requests) > 12

        wait_until(tried_for_a_minute)
        expect(visitor.connection).to_have_text("No connection. Trying again… Your moves are kept.")
        server.start()
        visitor.sees_version(3)
        expect(visitor.connection).to_be_empty()
        expect(visitor.toast).to_be_empty()
        game = Referee(http).game(game["id"])
        assert (game["moves"], game["assists"]["undos"]) == (1, 1)


def test_a_hanging_request_shows_within_a_second_and_impatient_undos_do_not_count(visitor, referee):
    game = referee.move(referee.start(), "7D JS")
    clock = visitor.page.clock
    clock.install(time=0)
    held = hold_requests(visitor, "**/actions")
    visitor.page.route("**/deck", lambda route: route.fulfill(status=409, json={"code": "deal_is_secret"}))
    visitor.open(game)
    clock.pause_at(60)
    visitor.press("Undo")  # of a move that this page has not seen, so only the reply can show it
    clock.run_for(999)
    expect(visitor.connection).to_have_text("Waiting for the server…")
    visitor.press("Undo", "Undo")
    clock.resume()
    let_the_first_go(visitor, held)
    visitor.sees_version(3)
    expect(visitor.connection).to_be_empty()
    assert (len(held), referee.game(game["id"])["moves"]) == (1, 1)


@pytest.mark.parametrize(("first", "moves"), [("7D", 2), ("AS", 1)])
def test_a_quick_second_move_is_made_whether_or_not_the_first_is_refused(visitor, referee, first, moves):
    game = referee.start()
    visitor.open(game).table.evaluate(
        "(table, cards) => cards.forEach(card => table.querySelector(`[data-card='${card}']`).click())",
        [first, "JS"],
    )
    visitor.sees_version(moves)
    assert referee.game(game["id"])["moves"] == moves


def test_cards_keep_their_faces_through_an_outage(visitor, referee):
    game = referee.start(WINNABLE)
    visitor.open(game).page.context.set_offline(True)
    visitor.press("Settings", "Close")
    visitor.page.context.set_offline(False)
    visitor.play(*referee.solution(game)[:6])
    drawn = "ranks => ranks.map(rank => rank.getBBox().height > 0)"
    assert set(visitor.table.locator(".classic .rank").evaluate_all(drawn)) == {True}


def test_dealing_again_after_a_lost_reply_makes_one_game(visitor, referee, player):
    def lose_the_reply(route):
        route.fetch()
        route.fulfill(status=500, json={"code": "internal_error", "detail": "It went wrong."})

    practice = visitor.join(player).game_id
    visitor.page.route("**/v1/games", lose_the_reply, times=1)
    visitor.deal()
    expect(visitor.dialog).to_contain_text("cannot answer just now")
    visitor.page.reload()
    visitor.sees_game(practice).deal()
    visitor.sees_another_game_than(practice)
    assert [game["id"] for game in referee.games_of(player) if game["ranked"]] == [visitor.game_id]


def test_a_deal_that_arrives_after_the_player_has_played_on_does_not_replace_their_game(visitor, referee):
    game = referee.start()
    held = hold_requests(visitor.open(game), "**/v1/games")
    visitor.deal()
    expect(visitor.dialog.get_by_role("status")).to_contain_text("Waiting")
    visitor.press("Close")
    visitor.sees_no_dialog()
    visitor.click("7D")
    visitor.sees_version(1)
    let_the_first_go(visitor, held)
    expect(visitor.toast).to_contain_text("Your new game is ready")
    assert visitor.game_id == game["id"]


def test_a_watcher_with_no_connection_is_not_live_until_it_is_back(visitor, referee):
    game = referee.start()
    visitor.open(game, "watch").page.context.set_offline(True)
    expect(visitor.connection).to_contain_text("No connection")
    expect(visitor.subtitle).to_have_text("Reconnecting · Deal 1")
    expect(visitor.page.locator("#time")).to_have_text("–")
    referee.move(game, "7D")
    visitor.page.context.set_offline(False)
    visitor.sees_version(1)
    expect(visitor.subtitle).to_have_text("Live · Deal 1")
    expect(visitor.connection).to_be_empty()


def test_a_watcher_is_live_only_once_it_has_caught_up(visitor, referee):
    game = referee.start()
    with visitor.page.expect_response("**/events"):
        visitor.open(game, "watch")
    visitor.set_hidden(True)
    expect(visitor.subtitle).to_contain_text("Reconnecting")
    referee.move(game, "7D")
    held = hold_requests(visitor, f"**/games/{game['id']}{{,/events}}")
    visitor.set_hidden(False)
    wait_until(lambda: visitor.page.evaluate("true") and held, "a request to be held")
    expect(visitor.subtitle).to_contain_text("Reconnecting")
    let_the_first_go(visitor, held)
    expect(visitor.subtitle).to_contain_text("Live")
    assert visitor.table.get_attribute("data-version") == "1"


def test_a_reload_in_an_outage_says_that_the_moves_are_kept_and_resumes_by_itself(visitor, referee):
    game = referee.start()
    visitor.open(game).page.route("**/v1/**", lambda route: route.abort())
    visitor.click("7D")
    expect(visitor.connection).to_contain_text("Your moves are kept")
    visitor.page.clock.install()
    visitor.page.reload()

    def gave_up():
        visitor.page.clock.run_for(2000)
        return "Try again" in visitor.banner.inner_text()

    wait_until(gave_up)
    expect(visitor.banner).to_contain_text("Your moves are kept")
    visitor.page.unroute("**/v1/**")
    visitor.sees_game(game["id"]).sees_version(1)
    expect(visitor.banner).to_be_empty()


def test_a_ranked_game_can_be_undone_offline_after_a_reload(visitor, referee, player):
    game = referee.start(player=player, deal={"kind": "winnable"})
    game = referee.act(game, first := referee.any_play(game), player=player)
    with visitor.page.expect_request_finished(lambda request: "/history" in request.url):
        visitor.join(player)
    next(one for one in visitor.requests if "version=0" in one.url).response().finished()
    visitor.page.evaluate(LAID_OUT)
    visitor.page.context.set_offline(True)
    visitor.press("Undo")
    expect(visitor.table).to_have_attribute("data-version", "2")
    visitor.play({"type": "move"} | first)
    visitor.page.context.set_offline(False)
    visitor.sees_version(3)
    assert columns_of(referee.game(game["id"], player)) == columns_of(game)


@pytest.mark.parametrize("shared_storage", [True, False], ids=["tabs", "devices"])
def test_the_same_move_from_two_places_is_made_once_and_neither_complains(
    new_visitor, referee, shared_storage
):
    game, one = referee.start(), new_visitor()
    both = [one.open(game), (one.new_tab() if shared_storage else new_visitor()).open(game)]
    for visitor in both:
        visitor.page.context.set_offline(True)
    for visitor in both:
        visitor.click("7D")
        expect(visitor.table).to_have_attribute("data-version", "1")
    for visitor in both:
        visitor.page.context.set_offline(False)
    for visitor in both:
        visitor.sees_version(1)
        expect(visitor.toast).to_be_empty()
    assert referee.game(game["id"])["version"] == 1


def test_a_replay_goes_on_offline(visitor, referee):
    game = referee.lost_game()
    visitor.visit(f"#replay={game['id']}&at=0")
    points = visitor.page.get_by_role("toolbar").get_by_role("button")
    expect(points.first).to_be_visible()
    visitor.page.context.set_offline(True)
    points.nth(4).press("Enter")
    visitor.sees_version(4)
    visitor.press("Forward")
    visitor.sees_version(5)
    assert visitor.columns() == columns_of(referee.game(f"{game['id']}?version=5"))


def test_a_move_on_a_stale_table_is_not_made_and_the_table_catches_up(visitor, referee):
    game = referee.start()
    hold_requests(visitor, "**/events")
    visitor.open(game)
    referee.act(game, {"type": "move", "card": "7D"})
    visitor.click("JS")
    expect(visitor.toast).to_have_text("This game has moved on in another window. Not made: Jack of spades.")
    visitor.sees_version(1)
    assert visitor.columns()[0][-2:] == ["7D", "8C"]
    assert referee.game(game["id"])["version"] == 1


def test_a_refusal_does_not_outlive_a_later_move_from_elsewhere(visitor, referee):
    game = referee.move(referee.start(), "7D")
    visitor.page.route("**/events", lambda _: None)
    visitor.open(game)
    referee.move(game, "JS")
    visitor.press("Undo")
    expect(visitor.toast).to_contain_text("Not made: Undo")
    visitor.page.unroute("**/events")  # which lets the held request go
    referee.act(game, {"type": "undo"})
    visitor.sees_version(3)
    expect(visitor.toast).to_be_empty()


def test_a_hidden_tab_closes_its_stream_and_catches_up_when_it_wakes(visitor, referee, player):
    game = referee.start(player=player)
    with visitor.page.expect_response("**/events"):
        visitor.join(player)
    with visitor.page.expect_event("requestfailed", lambda request: request.url.endswith("/events")):
        visitor.set_hidden(True)
    browser = visitor.page.context.new_cdp_session(visitor.page)
    browser.send("Page.setWebLifecycleState", {"state": "frozen"})
    referee.move(game, "7D", player)
    referee.call("PATCH", "/players/me/preferences", player, web={"back": "dune"})
    browser.send("Page.setWebLifecycleState", {"state": "active"})
    visitor.set_hidden(False)
    visitor.sees_version(1)
    expect(visitor.page.locator("html")).to_have_attribute("data-back", "dune")
    visitor.click("JS")
    visitor.sees_version(2)


# The first stream says only what the test has it say, and never fails by itself.
MUTE_FIRST_STREAM = """
    const realFetch = fetch;
    window.streams = 0;
    window.fetch = async (url, request) => {
        if (!url.endsWith("/events") || ++streams > 1) return realFetch(url, request);
        const start = (stream) => (window.say = (text) => stream.enqueue(new TextEncoder().encode(text)));
        return new Response(new ReadableStream({ start }));
    };
"""


def test_a_stream_is_kept_while_it_beats_and_replaced_when_it_falls_silent(visitor, referee):
    page = visitor.page
    page.clock.install()
    page.add_init_script(MUTE_FIRST_STREAM)
    game = referee.start()
    visitor.open(game, "watch")
    referee.act(game, game["legal_moves"][0])
    for _ in range(3):
        page.evaluate("say(': heartbeat\\n\\n')")
        page.clock.fast_forward(60_000)
    assert page.evaluate("streams") == 1
    page.clock.fast_forward(20_000)
    visitor.sees_version(1)


def test_a_watcher_is_told_when_the_game_is_deleted(visitor, referee):
    game = referee.start()
    with visitor.page.expect_response("**/events"):
        visitor.open(game, "watch")
    referee.call("DELETE", f"/games/{game['id']}")
    expect(visitor.banner).to_contain_text("no longer be watched")
    expect(visitor.subtitle).not_to_contain_text("Live")


@pytest.mark.parametrize("noticed_by", ["stream", "move"])
def test_a_player_whose_game_is_gone_is_told_and_gets_another(visitor, referee, noticed_by):
    if noticed_by == "move":
        hold_requests(visitor, "**/events")
    game = referee.start()
    visitor.open(game)
    referee.call("DELETE", f"/games/{game['id']}")
    if noticed_by == "move":
        visitor.click("7D")
    expect(visitor.toast).to_contain_text("expired or been deleted")
    assert referee.game(visitor.game_id)["version"] == 0
