"""Somebody at the page, with a mouse, a finger or a keyboard."""

import re

from playwright.sync_api import expect

PLAIN_HOST = "scorpion.test"  # stands for 127.0.0.1, but is no secure context as that is
DESKTOP = {"viewport": {"width": 1280, "height": 720}}


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


PHONE, PHONE_ON_ITS_SIDE = phone(390, 844), phone(844, 390)

# The table is fitted to its room in the frame after a message has come or gone. This resolves just after
# that, and unlike requestAnimationFrame it does so while a test holds the clock.
LAID_OUT = "new Promise((done) => new ResizeObserver(() => done()).observe(document.body))"
CUT_SHORT = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.textContent)"


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.table, self.toast, self.banner = map(page.locator, ("#table", "#toast", "#banner"))
        self.subtitle, self.narration = map(page.locator, ("#subtitle", "#narration"))
        self.connection = page.locator("#notices .connection")
        self.dialog = page.locator("dialog[open]").last
        self.faults, self.requests = [], []
        page.on("pageerror", self.faults.append)
        page.on("console", self._note_breach)
        page.on("request", lambda request: self.requests.append(request))

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def new_tab(self):
        tab = Visitor(self.page.context.new_page(), self.url)
        tab.page.on("pageerror", self.faults.append)
        return tab

    def visit(self, fragment=""):
        self.page.goto(f"{self.url}/{fragment}")
        expect(self.table).to_have_attribute("data-version", re.compile(r"\d"))
        return self

    def open(self, game, mode="game"):
        self.page.goto(f"{self.url}/#{mode}={game['id']}")
        return self.sees_game(game["id"])

    def join(self, player):
        self.page.goto(f"{self.url}/#join={player['token']}")
        self.press("Join")
        expect(self.page).to_have_url(re.compile("#game="))  # the table may show an earlier game until then
        return self

    @property
    def game_id(self):
        return self.table.get_attribute("data-game")

    @property
    def player(self):
        return self.page.evaluate("JSON.parse(localStorage.getItem('scorpion.player'))")

    def sees_game(self, game_id):
        expect(self.table).to_have_attribute("data-game", game_id)
        return self

    def sees_version(self, version):
        """On the table, and confirmed by the server."""
        expect(self.page.locator(f"#table[data-version='{version}'][data-pending='0']")).to_be_attached()

    def sees_another_game_than(self, game_id):
        expect(self.table).not_to_have_attribute("data-game", game_id)

    def columns(self):
        return self.page.eval_on_selector_all(
            "[data-column]",
            "all => all.map(column => [...column.querySelectorAll('[data-card]')].map(c => c.dataset.card))",
        )

    def card(self, card):
        return self.page.locator(f"#table [data-card='{card}']")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def press(self, *names):
        for name in names:
            self.sees_all_loaded()  # a dialog that grows moves its buttons
            self.button(name).click()

    def sees_all_loaded(self):
        expect(self.page.get_by_text("Loading…")).to_have_count(0)

    def sees_no_dialog(self):
        """One that is closed is removed a frame later, and may then close the one below it."""
        expect(self.page.locator("dialog")).to_have_count(0)

    def deal(self, *choices, number=None):
        """Asks for a new game."""
        self.press("New")
        for choice in choices if number is None else (*choices, "Numbered"):
            self.choose(choice)
        if number is not None:
            self.dialog.get_by_label("Deal number").fill(str(number))
        self.dialog.get_by_role("button", name="Deal", exact=True).click()

    def start_playing(self):
        """Deals deal 1 as the visitor's own game, makes a move in it, and returns its id."""
        first = self.game_id
        self.deal(number=1)
        self.sees_another_game_than(first)
        self.click("7D")
        self.sees_version(1)
        return self.game_id

    def open_profile(self, page):
        self.press("Profile")
        self.choose(page)

    def choose_name(self, name):
        self.dialog.get_by_label("Your name").fill(name)
        self.press("Save")

    def set_hidden(self, hidden):
        """A headless browser never hides a tab by itself."""
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def amend_reply(self, url, **fields):
        """For a state that the server takes too long to reach."""
        self.page.route(url, lambda route: route.fulfill(json=route.fetch().json() | fields))

    def double_tap(self, locator, between):
        """`between` waits for what the first half does. The two count as a fifth of a second apart.

        Returns a function that taps there again, later.
        """
        locator.scroll_into_view_if_needed()
        box, touch = locator.bounding_box(), self.page.context.new_cdp_session(self.page)
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

        def tap(at):
            for kind, fingers in (("touchStart", [finger]), ("touchEnd", [])):
                touch.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": at}
                )

        now = self.page.evaluate("Date.now() / 1000")
        tap(now)
        between()
        tap(now + 0.2)
        return lambda: tap(now + 2)

    def slide(self, card, *offsets, rest=0):
        """A finger comes down on the card, rests some seconds, passes these points from there, and lifts."""
        x, y = self.top_edge(f"[data-card='{card}']")
        touch, now = self.page.context.new_cdp_session(self.page), self.page.evaluate("Date.now() / 1000")
        moves = [("touchMove", [{"x": x + right, "y": y + down}]) for right, down in offsets]
        steps = [("touchStart", [{"x": x, "y": y}]), *moves, ("touchEnd", [])]
        for place, (kind, fingers) in enumerate(steps):
            at = now + place * 0.03 + (rest if place else 0)
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": at})
        touch.detach()

    def way(self, card, column):
        """From the card to the end of the column."""
        (x, y), end = self.top_edge(f"[data-card='{card}']"), f"[data-column='{column}'] > :last-child"
        return self.top_edge(end)[0] - x, self.top_edge(end)[1] - y

    def choose(self, name):
        self.dialog.get_by_role("radio", name=name, exact=True).check()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def focused_card(self):
        return self.page.evaluate("document.activeElement.shadowRoot?.activeElement.dataset.card")

    def box_of(self, locator):
        self.page.evaluate(LAID_OUT)
        return locator.bounding_box()

    def top_edge(self, selector):
        """A point on the part of a card that shows even when it is covered."""
        box = self.box_of(self.page.locator(selector))
        return box["x"] + box["width"] / 2, box["y"] + 7

    def click(self, card, **how):
        self.page.mouse.click(*self.top_edge(f"[data-card='{card}']"), **how)

    def play(self, *actions):
        """Without waiting for the server."""
        for action in actions:
            version = int(self.table.get_attribute("data-version"))
            if action["type"] == "deal":
                self.page.click("#deal")
            else:
                self.drag(action["card"], action["to"])
            expect(self.table).to_have_attribute("data-version", str(version + 1))

    def drag(self, card, column):
        start = self.top_edge(f"[data-card='{card}']")
        end = self.top_edge(f"[data-column='{column}'] > :last-child")
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()
