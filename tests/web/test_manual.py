"""The manual's pages, as they are written."""

import re
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/guides/front-ends.md").read_text("utf-8")
THREE_LINES, DRESSED, ON_THE_CLIENT, ON_PLAIN_HTTP = re.findall(r"```html\n(.*?)```", GUIDE, re.DOTALL)


@pytest.fixture
def open_example(visitor, site, server):
    """On an origin of its own. Gives the game that it starts."""

    def open_example(example):
        site.files["/"] = example.replace("http://127.0.0.1:8000", server.url)
        with visitor.page.expect_response(
            lambda reply: reply.status == 201 and "/games" in reply.url
        ) as started:
            visitor.page.goto(site.url)
        return started.value.json()

    return open_example


def test_the_three_lines_play_the_daily_onto_its_board_also_from_a_saved_file(visitor, server, tmp_path):
    assert THREE_LINES in (ROOT / "README.md").read_text("utf-8")
    page, saved = visitor.page, tmp_path / "game.html"
    saved.write_text(THREE_LINES.replace("http://127.0.0.1:8000", server.url))
    page.goto(saved.as_uri())
    visitor.press("Start")
    visitor.sees_version(0)
    visitor.button("Hint").press("h")
    expect(visitor.toast).not_to_be_empty()
    visitor.keys("Enter")
    visitor.sees_version(1)
    page.locator("#controls").get_by_role("button", name="Give up").click()
    visitor.toast.get_by_role("button", name="Give up").click()
    page.get_by_label("Your name").fill("Reader")
    visitor.press("Save")
    expect(page.locator("scorpion-board [part~=me]")).to_contain_text("Reader")


def test_the_dressed_element_speaks_french_and_reports_its_score(visitor, open_example):
    assert open_example(DRESSED)["rules"]["variant"] == "wasp"
    visitor.click("9H")
    visitor.press("Annuler")
    visitor.sees_version(2)
    expect(visitor.page.locator("output")).to_have_text("0")


@pytest.mark.parametrize("example", [ON_THE_CLIENT, ON_PLAIN_HTTP], ids=["client", "plain HTTP"])
def test_a_table_of_ones_own_plays(visitor, referee, open_example, example):
    page, game = visitor.page, open_example(example)
    expect(page.locator("#message")).to_have_text("playing")
    page.click("#undo")
    expect(page.locator("#message")).to_have_text("There is nothing to undo.")
    action = referee.solution(game)[0]
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.get_by_role("button", name=action.get("card", "Deal"), exact=True).click()
    expect(page.locator("#message")).to_have_text("playing")
    assert referee.game(game["id"])["moves"] == 1


def test_the_guides_event_source_outlives_a_503(visitor, server):
    page = visitor.page
    example = re.search(r"### Watching\n.*?```js\n(.*?)```", GUIDE, re.DOTALL)[1]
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


def test_the_reference_names_every_attribute_part_and_custom_property(host):
    reference = (ROOT / "docs/reference/javascript.md").read_text("utf-8")
    script = httpx.get(f"{host.server_url}/sdk/table.js").text
    host.deal()
    attributes = host.page.evaluate(
        "['table', 'board'].flatMap(name => customElements.get(`scorpion-${name}`).observedAttributes)"
    )
    parts = re.findall(r'part(?::|\.add\()"([\w-]+)"', script)
    names = [*attributes, *parts, *re.findall(r"--scorpion-[\w-]+", script)]
    assert {"ranked", "metric", "--scorpion-back", "figures", "row", "me"} <= set(names)
    assert [name for name in names if f"`{name}`" not in reference] == []
