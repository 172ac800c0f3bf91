"""<scorpion-table> among a host's own styles, scripts and keys."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.processes import wait_until
from tests.web.host import Host
from tests.web.referee import WINNABLE, columns_of
from tests.web.visitor import PHONE

HOSTILE = """
    html { font-size: 40px; direction: rtl }
    * { font: italic 40px/3 serif !important; color: red !important; letter-spacing: 9px; white-space: pre;
        text-transform: uppercase; text-indent: 30px; contain: none !important; --card: 1px; --gold: red }
    div, button, svg, use, p, .card, #table { display: none !important }
    h1 { display: none }
"""
TWO_TABLES = "<scorpion-table deal=5></scorpion-table>" * 2


def test_two_lines_play_a_whole_game_and_tell_the_host(host, referee):
    visitor = host.deal(css="scorpion-table { height: 560px }")
    assert not host.game["ranked"]
    line = referee.solution(host.game, host.guest)
    while visitor.button("Finish").is_disabled():
        visitor.play(line.pop(0))
    visitor.press("Finish")
    expect(visitor.banner).to_have_text("You won this game.")
    game = referee.game(host.game["id"])
    assert (game["status"], game["player_id"]) == ("won", host.guest["id"])
    assert (host.heard("end"), host.heard("error")) == ([{"type": "end", "game": game}], [])
    assert host.heard("change")[-1]["game"] == game
    assert (host.page.url, len(line) > 1) == (f"{host.site.url}/", True)
    visitor.press("New")
    visitor.sees_another_game_than(game["id"])


def test_hostile_styles_change_no_pixel_inside(host):
    def picture(css):
        host.deal(css=f"{css} scorpion-table {{ position: fixed; inset: 0 }} h1 {{ display: none }}")
        return host.element.screenshot(mask=[host.page.locator("#figures > :last-child")])

    assert picture(HOSTILE) == picture("")


def test_it_fills_its_box_and_takes_a_height_where_it_is_given_none(host):
    host.deal(css="main { width: 350px; height: 420px } h1 { display: none }")
    box = host.element.bounding_box()
    assert (box["width"], box["height"]) == (350, 420)
    cards = [card.bounding_box() for card in host.page.locator("[data-card]").all()]
    assert all(card["x"] + card["width"] <= box["x"] + 350 for card in cards)
    assert host.deal().page.locator("scorpion-table").bounding_box()["height"] == 640


@pytest.mark.parametrize(
    "css",
    [
        "body { display: flex } main { flex: 1 }",
        "body { display: grid; place-items: center }",
        "body { display: flex; flex-direction: column; align-items: center }",
        "scorpion-table { padding: 10px; border: solid }",
    ],
)
def test_it_is_as_wide_as_a_phone_in_any_layout(host, css):
    host.page.set_viewport_size({"width": 390, "height": 800})
    host.deal(css=css)
    assert host.element.bounding_box()["width"] == 390 - 16


def test_a_drag_follows_the_pointer_where_the_host_has_scaled_it(host):
    visitor = host.deal(css="main { scale: 0.6 }")
    visitor.play({"type": "move", "card": "9H", "to": 0})


def test_the_host_dresses_it(host):
    css = """scorpion-table { --scorpion-table: navy; --scorpion-back: teal; --scorpion-font: monospace }
        scorpion-table::part(figures) { display: none }"""
    page = host.deal("deal=5 four-colours large-cards controls=none", css).page
    expect(page.locator("#frame")).to_have_css("background-color", "rgb(0, 0, 128)")
    expect(page.locator("#frame")).to_have_css("font-family", "monospace")
    expect(page.locator(".down .emblem").first).to_have_css("background-color", "rgb(0, 128, 128)")
    expect(page.locator("[data-card='9D']")).to_have_css("color", "rgb(21, 96, 208)")
    expect(page.locator("#table")).to_have_attribute("data-face", "bold")
    expect(page.locator("#figures")).to_be_hidden()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    host.element.evaluate("table => table.showHint()")
    expect(page.locator(".hinted")).to_be_visible()


def test_it_speaks_the_hosts_words_and_keeps_its_game(host):
    visitor, game = host.deal(), host.game
    host.element.evaluate(
        """table => {
            const words = () => ({
                undo: "Annuler", card: "{rank} de {suit}", "suit.S": "pique",
                "rank.K": "Roi", "rank.J": "<b>Valet",
                no_destination: ({ card, above }) => `${card} attend ${above}`,
                "no_destination.king": "{card} veut une colonne vide",
            });
            table.words = words();
            table.addEventListener("scorpion-change", () => (table.words = words())); // as a framework would
        }"""
    )
    for card, told in {
        "JS": "<b>Valet de pique attend Queen de pique",
        "KS": "Roi de pique veut une colonne vide",
    }.items():
        visitor.click(card)
        expect(visitor.toast).to_have_text(told)
    visitor.click("9H")
    visitor.press("Annuler")
    visitor.sees_game(game["id"]).sees_version(2)


def test_new_words_from_the_same_function_show_and_keep_the_focus(host):
    host.deal().card("9H").focus()
    host.element.evaluate("table => ['Neu', 'Nuevo'].forEach((word) => (table.words = { new: () => word }))")
    expect(host.visitor.button("Nuevo")).to_be_visible()
    assert host.visitor.focused_card()


def test_it_takes_only_the_keys_that_are_pressed_inside_it_and_never_the_focus(host, referee):
    visitor = host.show("<input aria-label=Search><scorpion-table deal=5></scorpion-table>")
    visitor.click("9H")
    host.page.get_by_label("Search").click()
    visitor.keys("u", "h", "n", "ArrowDown", "Control+z", "d")
    host.page.locator("h1").click()
    visitor.keys("u", "n")
    visitor.sees_version(1)
    referee.act(host.game, {"type": "undo"}, player=host.guest)
    visitor.sees_version(2)
    assert host.page.evaluate("document.activeElement === document.body")

    visitor.card("9H").press("Enter")
    visitor.button("Undo").press("Enter")  # which disables it
    visitor.keys("y")
    visitor.sees_version(5)


def test_twins_share_a_guest_and_each_keeps_its_own_game_over_a_reload(host):
    def games():
        expect(host.page.locator("#table[data-pending='0'][data-game]")).to_have_count(2)
        return host.element.evaluate_all("tables => tables.map(table => table.play.game)")

    host.show(TWO_TABLES)
    host.element.last.locator("[data-card='9H']").press("Enter")
    first, second = games()
    assert (first["version"], second["version"], first["player_id"]) == (0, 1, second["player_id"])
    host.page.reload()
    assert games() == [first, second]
    assert len(host.requests_to("/v1/players")) == 1


def test_eight_tables_leave_connections_for_their_moves(host):
    host.show(TWO_TABLES * 4)
    for table in host.element.all():
        table.locator("[data-card='9H']").press("Enter")
    expect(host.page.locator("#table[data-version='1'][data-pending='0']")).to_have_count(8)


COUNT_WHAT_RUNS = """
    window.running = new Set();
    for (const [set, clear] of [["setTimeout", "clearTimeout"], ["setInterval", "clearInterval"]]) {
        const [realSet, realClear] = [window[set], window[clear]];
        window[set] = (work, ms) => {
            const id = realSet(() => (set === "setTimeout" && running.delete(id), work()), ms);
            return running.add(id), id;
        };
        window[clear] = (id) => (running.delete(id), realClear(id));
    }
"""


@pytest.mark.parametrize("offline", [False, True], ids=["online", "offline"])
def test_mounted_and_removed_again_and_again_it_leaves_nothing_running(
    new_visitor, site, server, referee, offline
):
    host = Host(new_visitor(motion="no-preference"), site, server.url)
    page, ended = host.page, []
    page.add_init_script(COUNT_WHAT_RUNS)
    page.on("requestfinished", lambda request: ended.append(request))
    page.on("requestfailed", lambda request: ended.append(request))
    host.show("")
    tools = page.context.new_cdp_session(page)

    def listeners():
        targets = [
            tools.send("Runtime.evaluate", {"expression": it})["result"] for it in ("window", "document")
        ]
        found = [tools.send("DOMDebugger.getEventListeners", {"objectId": it["objectId"]}) for it in targets]
        return sorted(one["type"] for each in found for one in each["listeners"])

    page.locator("h1").evaluate("() => {}")  # Playwright adds its own listeners at its first such call
    before = listeners()
    page.evaluate(
        """async () => {
            window.tables = [];
            window.mount = () => {
                const table = document.createElement("scorpion-table");
                table.setAttribute("deal", 5);
                tables.push(new WeakRef(document.body.appendChild(table)));
            };
            for (let ms = 0; ms < 100; ms += 7) {
                mount();
                await new Promise((resolve) => setTimeout(resolve, ms));
                document.body.lastChild.remove();
            }
            mount();
        }"""
    )
    page.wait_for_function("() => Boolean(document.body.lastChild.play)")
    page.context.set_offline(offline)
    page.evaluate(
        """() => {
            const table = document.body.lastChild;
            for (const card of ["5H", "AC"]) table.shadowRoot.querySelector(`[data-card='${card}']`).click();
            return new Promise((resolve) => setTimeout(() => resolve(table.remove()), 50));
        }"""
    )
    assert page.evaluate("new Promise((done) => requestAnimationFrame(() => done([...running])))") == []
    wait_until(
        lambda: page.evaluate("true") and len(ended) == len(host.visitor.requests), "every request to end"
    )
    assert listeners() == before
    wait_until(
        lambda: page.request_gc() or page.evaluate("tables.every((table) => !table.deref())"),
        "them to be freed",
    )

    page.context.set_offline(False)
    page.evaluate("mount()")
    host.visitor.sees_version(1)
    assert len(referee.games_of(host.guest)) == 1


def test_a_play_of_the_hosts_own_is_shown_and_left_open(host, referee):
    game = referee.start(WINNABLE)
    host.show("").page.evaluate(
        """async ([url, id]) => {
            const { Scorpion } = await import(`${url}/sdk/scorpion.js`);
            window.play = await new Scorpion().open(id);
            document.body.append(Object.assign(document.createElement("scorpion-table"), { play }));
        }""",
        [host.server_url, game["id"]],
    )
    assert host.visitor.sees_game(game["id"]).columns() == columns_of(game)
    host.element.evaluate("table => (table.remove(), play.move('9H'), play.saved())")
    assert (referee.game(game["id"])["version"], host.requests_to("/v1/games")) == (1, [])


def test_axe_finds_nothing_and_a_finger_plays(new_visitor, site, server):
    host = Host(new_visitor(PHONE), site, server.url)
    visitor = host.show("<scorpion-table deal=5></scorpion-table><scorpion-table ranked></scorpion-table>")
    host.page.touchscreen.tap(*visitor.top_edge("[data-card='9H']"))
    visitor.sees_version(1)
    expect(visitor.button("Start")).to_be_attached()
    results = Axe().run(host.page)
    assert not results.violations_count, results.generate_report()


def test_a_browser_that_is_too_old_is_told_so_on_a_site_and_on_the_page(host, visitor):
    host.page.add_init_script("delete Document.prototype.adoptedStyleSheets; CSSStyleSheet = undefined")
    host.show("<scorpion-table></scorpion-table>")
    expect(host.page.get_by_role("alert")).to_contain_text("Safari 16.4")
    assert (host.requests_to("/v1/players"), visitor.faults) == ([], [])
    host.page.goto(visitor.url)
    expect(host.page.get_by_text("Safari 16.4")).to_be_visible()
    visitor.faults.clear()  # with no table, the page's script stops
