"""What the manual tells a browser to do."""

import re
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

GUIDE = Path(__file__).parents[2] / "docs" / "front-ends.md"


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
