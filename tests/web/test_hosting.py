"""What the manual tells a browser to do, and the pages under a URL prefix."""

import re
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.servers import SCORPION, Server

GUIDE = Path(__file__).parents[2] / "docs/guides/front-ends.md"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


def test_the_guides_event_source_outlives_a_503(page, server):
    example = re.search(r"## Watching\n.*?```js\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    games = f"{server.url}/v1/games"
    game_id = httpx.post(games, json={"deal": {"number": 1}}).json()["id"]
    page.route("**/events", lambda route: route.fulfill(status=503, json={"code": "unavailable"}), times=1)
    page.goto(f"{server.url}/healthz")
    page.evaluate(
        f"([GAMES, id]) => {{ const draw = (game) => (document.title = game.status); {example} }}",
        [games, game_id],
    )
    expect(page).to_have_title("playing")
    httpx.post(f"{games}/{game_id}/resign")
    expect(page).to_have_title("lost")


def test_the_page_and_the_docs_work_under_a_prefix(page, tmp_path):
    with Server(tmp_path, command=["env", "SCRIPT_NAME=/cards", *SCORPION, "serve"]) as server:
        assert httpx.get(f"{server.url}/healthz").json()["code"] == "not_found"
        root, urls = f"{server.url}/cards", []
        page.on("request", lambda request: urls.append(request.url))
        with page.expect_response(f"{root}/v1/games") as start:
            page.goto(root)
        assert start.value.headers["location"].startswith("/cards/v1/games/")

        page.goto(f"{root}/docs")
        expect(page.locator(".opblock-summary-path[data-path='/v1/games']")).to_be_visible()
        assert [url for url in urls if not url.startswith((root, "data:"))] == []
