"""<scorpion-table> on a bad link, before a failing server, and with no storage."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.forwarder import Forwarder
from tests.support.processes import wait_until
from tests.support.redis_servers import RedisServer
from tests.support.servers import Server
from tests.web.host import Host
from tests.web.referee import WINNABLE, Referee

KEPT = "Trying again… Your moves are kept."


@pytest.fixture
def link(server, host):
    with Forwarder(server.port) as link:
        host.server_url = link.url
        yield link


def test_a_practice_game_plays_to_its_end_through_a_cut_and_is_won_on_the_servers_word(host, link, referee):
    visitor = host.deal(css="scorpion-table { height: 560px }")
    line = referee.solution(host.game, host.guest)
    with link.cut():
        visitor.play(*line)
        expect(visitor.connection).to_have_text(f"No connection. {KEPT}")
        expect(visitor.banner).to_be_empty()
        assert (host.heard("end"), "won" in visitor.narration.inner_text()) == ([], False)
    expect(visitor.banner).to_have_text("You won this game.")
    expect(visitor.connection).to_be_empty()
    assert referee.game(host.game["id"])["version"] == len(line)


def test_moves_made_in_a_cut_arrive_after_a_reload(host, link, referee):
    visitor = host.deal()
    line = referee.solution(host.game, host.guest)[:5]
    with link.cut():
        visitor.play(*line)
        visitor.press("Hint")
        expect(visitor.toast).to_contain_text("cannot be reached")
        host.page.goto("about:blank")
    host.deal().sees_version(5)
    assert (referee.game(host.game["id"])["moves"], host.heard("error")) == (5, [])


def test_a_reload_in_a_cut_says_that_the_moves_are_kept_and_resumes_by_itself(host, referee):
    visitor = host.deal()
    host.page.route("**/v1/**", lambda route: route.abort())
    visitor.click("9H")
    host.page.clock.install()
    host.page.reload()

    def gave_up():
        host.page.clock.run_for(2000)
        return "cannot be reached" in visitor.toast.inner_text()

    wait_until(gave_up)
    expect(visitor.toast).to_contain_text("Your moves are kept.")
    host.page.unroute("**/v1/**")
    visitor.sees_version(1)
    expect(visitor.toast).to_be_empty()


def test_a_card_that_the_server_has_not_given_stays_face_down_and_play_goes_on(host, link):
    host.page.route("**/deck", lambda route: route.fulfill(status=409, json={"code": "deal_is_secret"}))
    visitor = host.deal()
    with link.cut():
        visitor.play({"type": "move", "card": "9H", "to": 0}, {"type": "move", "card": "5H", "to": 2})
        visitor.play({"type": "move", "card": "KC", "to": 5})
        assert visitor.columns()[0] == []
        expect(host.page.locator("[data-column='0'] .down")).to_have_count(3)
    visitor.sees_version(3)
    assert len(visitor.columns()[0]) == 1


def test_a_reply_does_not_take_a_dragged_card_out_of_the_hand(host, link):
    visitor = host.deal()
    with link.cut():
        visitor.click("9H")
        x, y = visitor.top_edge("[data-card='JC']")
        host.page.mouse.move(x, y)
        host.page.mouse.down()
        host.page.mouse.move(x + 50, y + 50)
        held = visitor.card("JC").bounding_box()
    visitor.sees_version(1)
    assert visitor.card("JC").bounding_box() == held


def test_no_move_undo_or_hint_waits_for_a_preflight(host):
    tools, preflights = host.page.context.new_cdp_session(host.page), []

    def note(event):
        if event["initiator"]["type"] == "preflight":
            preflights.append(event["request"]["url"].rpartition("/")[2])

    tools.on("Network.requestWillBeSent", note)
    tools.send("Network.enable")
    with host.page.expect_response("**/actions"), host.page.expect_response("**/hint"):
        visitor = host.deal()
    visitor.click("9H")
    visitor.press("Undo", "Hint")
    expect(visitor.toast).to_contain_text("to column")
    assert (preflights.count("actions"), preflights.count("hint")) == (1, 1)


@pytest.mark.parametrize("fault", ["full", "absent"])
def test_a_full_or_absent_redis_is_waited_for_in_plain_words(new_visitor, site, tmp_path, fault):
    with (
        RedisServer(tmp_path / "redis") as redis,
        Forwarder(redis.port) as line,
        Server(tmp_path, redis_url=f"redis://127.0.0.1:{line.port}") as server,
        httpx.Client(base_url=f"{server.url}/v1") as http,
    ):
        host = Host(new_visitor(), site, server.url)
        visitor = host.deal()

        def play_and_read():
            visitor.click("9H")
            expect(visitor.connection).to_have_text(f"The server is busy. {KEPT}")
            visitor.press("New")
            expect(visitor.toast).to_contain_text("The server cannot answer just now.")
            assert "Idempotency" not in host.page.locator("#notices").inner_text()

        if fault == "full":
            redis.client.config_set("maxmemory", 1)
            play_and_read()
            redis.client.config_set("maxmemory", 0)
        else:
            with line.cut():
                play_and_read()
        visitor.sees_version(1)
        expect(visitor.connection).to_be_empty()
        assert Referee(http).game(host.game["id"])["version"] == 1


def test_a_revoked_token_is_told_until_the_host_gives_another(host, referee, player):
    host.page.route("**/events", lambda _: None)
    game = referee.start(WINNABLE, player)
    visitor = host.deal(f"game={game['id']} token={player['token']}")
    [first] = referee.call("GET", "/players/me/tokens", player)["items"]
    second = referee.call("POST", "/players/me/tokens", player)
    referee.call("DELETE", f"/players/me/tokens/{first['id']}", second)
    visitor.click("9H")
    expect(visitor.toast).to_have_text(
        "You are not signed in, or no longer. Sign in to go on. Not made: 9 of hearts."
    )
    assert [event["problem"]["status"] for event in host.heard("error")] == [401]
    host.element.evaluate("(table, token) => { table.token = token }", second["token"])
    visitor.click("9H")
    visitor.sees_version(1)


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["forbidden", "full"],
)
def test_without_storage_it_plays_and_warns_while_a_reload_would_lose_a_move(host, link, script):
    host.page.add_init_script(script)
    visitor, game = host.deal(), host.game
    with link.cut():
        visitor.click("9H")
        expect(visitor.connection).to_contain_text("Keep this page open")
        host.element.evaluate("table => document.body.append(table)")
    visitor.sees_game(game["id"]).sees_version(1)
