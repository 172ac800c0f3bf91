import json

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import run_scorpion
from tests.support.site import Site
from tests.web.host import Host
from tests.web.programs import find_program
from tests.web.referee import Referee
from tests.web.visitor import DESKTOP, PLAIN_HOST, Visitor

PATIENCE_MS = 45_000


# Not for the whole session: Playwright's event loop would be in the way of other tests in this process.
@pytest.fixture(scope="module")
def browser():
    program = find_program("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # An emulated graphics card is far slower than none.
        options = ["--disable-gpu", f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=program, args=options)


@pytest.fixture
def new_visitor(browser, server):
    """Each call is another device. An error in a script, or a breach of the CSP, fails the test."""
    visitors = []

    def make(device=DESKTOP, motion="reduce", url=server.url):
        context = browser.new_context(**device, reduced_motion=motion, ignore_https_errors=True)
        context.set_default_timeout(PATIENCE_MS)
        visitors.append(Visitor(context.new_page(), url))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def host(visitor, site, server):
    return Host(visitor, site, server.url)


@pytest.fixture
def referee(server):
    with httpx.Client(base_url=f"{server.url}/v1", timeout=60) as http:
        yield Referee(http, server.redis_url)


@pytest.fixture
def player(referee):
    return referee.sign_up("Ada")


@pytest.fixture
def app(server):
    made = run_scorpion("apps", "create", "Portal", redis_url=server.redis_url)
    return {"token": json.loads(made.stdout)["key"]}
