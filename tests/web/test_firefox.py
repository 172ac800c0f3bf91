"""The main flow in Firefox. Playwright drives only its own build, so this speaks WebDriver to geckodriver."""

import subprocess

import httpx
import pytest

from tests.support.processes import free_port, listens, wait_until
from tests.web.programs import find_program
from tests.web.referee import WINNABLE
from tests.web.visitor import LAID_OUT

ENTER = "\ue007"
TABLE = "document.querySelector('scorpion-table')?.shadowRoot"


class Firefox:
    def __init__(self, http, session):
        self._http, self._session = http, session

    def send(self, command, **body):
        response = self._http.post(f"/session/{self._session}/{command}", json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def value(self, expression):
        return self.send("execute/sync", script=f"return {expression}", args=[])

    def find(self, xpath):
        """Waits for it to be there."""
        return next(iter(self.send("element", using="xpath", value=xpath).values()))

    def click(self, xpath):
        self.send(f"element/{self.find(xpath)}/click")

    def press(self, name):
        self.click(f"(//button[normalize-space()='{name}' or @aria-label='{name}'])[last()]")

    def type(self, label, text):
        field = self.find(f"//label[span='{label}']/input")
        self.send(f"element/{field}/value", text=text)

    def drag(self, *selectors):
        def top_edge(selector):
            box = self.value(f'{TABLE}.querySelector("{selector}").getBoundingClientRect()')
            return {"type": "pointerMove", "x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + 7)}

        self.value(LAID_OUT)
        start, end = map(top_edge, selectors)
        steps = [start, {"type": "pointerDown", "button": 0}, end, {"type": "pointerUp", "button": 0}]
        self.send("actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def sees_version(self, version):
        self.sees(f"#table[data-version='{version}'][data-pending='0']")

    def sees(self, selector, text=""):
        """In the table's shadow root, where XPath does not reach."""
        found = f'{TABLE}?.querySelector("{selector}")?.textContent.includes("{text}")'
        wait_until(lambda: self.value(found), selector)


@pytest.fixture
def firefox(tmp_path):
    options = {
        "binary": find_program("firefox-esr"),
        "args": ["-headless", "-width", "1280", "-height", "800"],
        "prefs": {"ui.prefersReducedMotion": 1},
    }
    wanted = {"moz:firefoxOptions": options, "timeouts": {"implicit": 45_000}}
    port = free_port()
    command = [
        find_program("geckodriver"),
        f"--port={port}",
        "--websocket-port=0",
        f"--profile-root={tmp_path}",
    ]
    with (
        subprocess.Popen(command) as driver,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120) as http,
    ):
        try:
            wait_until(lambda: listens(port), "geckodriver to answer")
            reply = http.post("/session", json={"capabilities": {"alwaysMatch": wanted}})
            assert reply.is_success, reply.text
            session = reply.json()["value"]["sessionId"]
            yield Firefox(http, session)
            http.delete(f"/session/{session}")
        finally:
            driver.terminate()


def test_a_guest_deals_reloads_wins_and_takes_a_name(firefox, referee, server):
    firefox.send("url", url=server.url)
    firefox.press("New")
    firefox.click("//input[@aria-label='Numbered']")
    firefox.type("Deal number", f"{WINNABLE}{ENTER}")
    firefox.find(f"//*[@id='subtitle'][contains(., 'Deal {WINNABLE}')]")
    guest = firefox.value("JSON.parse(localStorage.getItem('scorpion.player'))")
    game = referee.games_of(guest)[0]

    for version, action in enumerate(referee.solution(game, guest), 1):
        if action["type"] == "deal":
            firefox.drag("#deal", "#deal")
        else:
            firefox.drag(f"[data-card='{action['card']}']", f"[data-column='{action['to']}'] > :last-child")
        if version == 3:
            firefox.sees_version(version)
            firefox.send("refresh")
        firefox.sees_version(version)
    firefox.find("//dialog//h2[.='You won!']")
    firefox.press("Close")

    firefox.press("Profile")
    firefox.type("Your name", f"Ada{ENTER}")
    firefox.sees("#toast", "Welcome, Ada")
    assert referee.game(game["id"])["status"] == "won"
    assert referee.call("GET", f"/players/{game['player_id']}")["name"] == "Ada"
