"""The pages and the element under a URL prefix."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.servers import SCORPION, Server


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


def test_the_page_the_element_and_the_docs_work_under_a_prefix(page, site, tmp_path):
    with Server(tmp_path, command=["env", "SCRIPT_NAME=/cards", *SCORPION, "serve"]) as server:
        assert httpx.get(f"{server.url}/healthz").json()["code"] == "not_found"
        root, urls = f"{server.url}/cards", []
        page.on("request", lambda request: urls.append(request.url))
        with page.expect_response(f"{root}/v1/games") as start:
            page.goto(root)
        assert start.value.headers["location"].startswith("/cards/v1/games/")

        site.files["/"] = f'<script type="module" src="{root}/sdk/table.js"></script><scorpion-table>'
        abroad = page.context.new_page()
        abroad.goto(site.url)
        expect(abroad.locator("[data-card]").first).to_be_visible()

        page.goto(f"{root}/docs")
        expect(page.locator(".opblock-summary-path[data-path='/v1/games']")).to_be_visible()
        assert [url for url in urls if not url.startswith((root, "data:"))] == []
