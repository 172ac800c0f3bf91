"""Bad connections, other tabs and other origins."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

GUIDE = Path(__file__).parents[2] / "docs" / "front-ends.md"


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
    visitor.page.route("**/moves", unreliable)
    visitor.open(game).click("7D")
    visitor.sees_version(1)
    assert keys == [keys[0]] * 3
    assert referee.game(game["id"])["version"] == 1
    expect(visitor.toast).to_be_empty()


def test_a_move_on_a_stale_table_is_not_made_and_the_table_catches_up(visitor, referee):
    game = referee.start()
    visitor.page.route("**/events", lambda route: route.abort())
    visitor.open(game)
    referee.act(game, {"type": "move", "card": "7D"})
    visitor.click("JS")
    expect(visitor.toast).to_contain_text("moved on")
    assert visitor.columns()[0][-2:] == ["7D", "8C"]
    assert referee.game(game["id"])["version"] == 1


def test_a_hidden_tab_closes_its_stream_and_catches_up_when_shown(visitor, referee):
    def set_hidden(hidden):
        visitor.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    game = referee.start()
    with visitor.page.expect_response("**/events"):
        visitor.open(game)
    with visitor.page.expect_event("requestfailed", lambda request: request.url.endswith("/events")):
        set_hidden(True)
    referee.act(game, game["legal_moves"][0])
    set_hidden(False)
    visitor.sees_version(1)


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
    expect(visitor.page.locator("#subtitle")).not_to_contain_text("Live")


@pytest.mark.parametrize("noticed_by", ["stream", "move"])
def test_a_player_whose_game_is_gone_is_told_and_gets_another(visitor, referee, noticed_by):
    if noticed_by == "move":
        visitor.page.route("**/events", lambda route: route.abort())
    game = referee.start()
    visitor.open(game)
    referee.call("DELETE", f"/games/{game['id']}")
    if noticed_by == "move":
        visitor.click("7D")
    expect(visitor.toast).to_contain_text("expired or been deleted")
    assert referee.game(visitor.game_id)["version"] == 0


@pytest.fixture
def guides_page(tmp_path, server):
    """The guide's example, served from an origin of its own."""
    page = re.search(r"```html\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "index.html").write_text(page.replace("http://127.0.0.1:8000", server.url))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_the_guides_page_plays_from_another_origin(visitor, referee, guides_page, server):
    page = visitor.page
    with page.expect_response("**/v1/games") as started:
        page.goto(guides_page)
    game = started.value.json()
    page.click("#undo")
    expect(page.locator("#message")).to_have_text("There is nothing to undo.")
    action = referee.solution(game)[0]
    page.get_by_role("button", name=action.get("card", "Deal"), exact=True).click()
    expect(page.locator("#message")).to_have_text("playing")
    assert referee.game(game["id"])["moves"] == 1

    # A token and a key make the browser ask the server's leave first.
    player = referee.sign_up("Abroad")
    location = page.evaluate(
        """async ([url, token]) => {
            const headers = { Authorization: `Bearer ${token}`, "Idempotency-Key": "one" };
            return (await fetch(url, { method: "POST", headers })).headers.get("Location");
        }""",
        [f"{server.url}/v1/games", player["token"]],
    )
    assert location == f"/v1/games/{referee.games_of(player)[0]['id']}"


def test_the_page_and_the_api_docs_load_nothing_from_elsewhere(visitor, server):
    visitor.visit()
    visitor.page.goto(f"{server.url}/docs")
    expect(
        visitor.page.locator(".opblock-summary-path[data-path='/v1/games/{game_id}/moves']")
    ).to_be_visible()
    elsewhere = [r.url for r in visitor.requests if not r.url.startswith((f"{server.url}/", "data:"))]
    assert elsewhere == []
