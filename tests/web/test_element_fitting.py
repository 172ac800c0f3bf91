"""`token-url`, `lang`, `faces` and `sounds`."""

import gzip
import re

import httpx
import pytest
from playwright.sync_api import expect

from scorpion.rules.cards import DECK
from scorpion.words import english
from tests.web.host import Host

BOTH = "<scorpion-table {0}></scorpion-table><scorpion-board {0}></scorpion-board>"
# Whatever has text that is wider than its box, lies outside the element, or has a word broken in two.
CUT_LABELS = """element => [...element.shadowRoot.querySelectorAll("button, span, dt, dd, h2, p, th, td")]
    .filter((one) => one.checkVisibility() && one.textContent && !one.closest(".unseen, #table, tbody .name"))
    .filter((one) => {
        const [box, all] = [one.getBoundingClientRect(), element.getBoundingClientRect()];
        const text = [...one.childNodes].find((node) => node instanceof Text) ?? new Text();
        const isBroken = ({ index, 0: word }) => {
            const range = new Range();
            range.setStart(text, index), range.setEnd(text, index + word.length);
            return range.getClientRects().length > 1;
        };
        return one.scrollWidth > one.clientWidth + 1 || box.left < all.left - 1 || box.right > all.right + 1
            || [...text.data.matchAll(/\\p{L}+/gu)].some(isBroken);
    }).map((one) => one.textContent)"""
# What no attribute or press of the elements can bring about.
NOT_FOR_PLAYERS = re.compile(
    r"already_won|wrong_source|game_not_over|deal_is_secret|limit_reached\.(?!open_games)|token_needed|.*_token"
    r"|wrong_pairing_code|no_such_(version|player|metric|webhook|delivery|path)|game_is_kept|apps_do_not_play"
    r"|managed_by_app|not_the_maker|tournament_is_kept|results_are_secret|unknown_app"
)


def answer_tokens(host, *replies):
    """In turn, and the last from then on."""
    left = list(replies)
    host.page.route("**/token", lambda route: route.fulfill(**(left.pop(0) if left[1:] else left[0])))


def giving(player):
    return {"json": {"token": player["token"]}}


def test_a_token_url_is_asked_once_for_all_and_again_after_a_401(host, referee, player):
    second = referee.call("POST", "/players/me/tokens", player)
    answer_tokens(host, giving(second), giving(player))
    visitor = host.show(BOTH.format("token-url=/token ranked"))
    expect(visitor.button("Start")).to_be_visible()
    visitor.sees_all_loaded()
    assert len(host.requests_to("/token")) == 1
    referee.call("DELETE", f"/players/me/tokens/{second['id']}", player)
    visitor.press("Start")
    visitor.sees_version(0)
    assert (host.game["player_id"], len(host.requests_to("/token"))) == (player["id"], 2)


@pytest.mark.parametrize("before", ["nobody", "another user"])
def test_start_is_for_whoever_has_signed_in_since_the_page_was_loaded(host, referee, player, before):
    answer_tokens(
        host, {"status": 204} if before == "nobody" else giving(referee.sign_up("Bo")), giving(player)
    )
    visitor = host.show(BOTH.format("token-url=/token deal=daily"))
    expect(visitor.button("Start")).to_be_visible()
    host.page.evaluate("() => { const before = Date.now; Date.now = () => before() + 6000 }")
    visitor.press("Start")
    visitor.sees_version(0)
    assert host.game["player_id"] == player["id"]


def test_a_token_url_that_fails_is_tried_again_and_makes_no_guest(host, player):
    answer_tokens(host, {"status": 503}, {"status": 429}, giving(player))
    host.deal("token-url=/token")
    assert (host.game["player_id"], host.requests_to("/v1/players")) == (player["id"], [])


def test_204_is_a_guest_at_first_but_never_after_a_token(host, referee, player):
    second = referee.call("POST", "/players/me/tokens", player)
    answer_tokens(host, {"status": 204})
    host.deal("token-url=/token")
    assert host.game["player_id"] == host.guest["id"]
    answer_tokens(host, giving(second), {"status": 204})
    visitor = host.deal("token-url=/token")
    assert host.game["player_id"] == player["id"]
    referee.call("DELETE", f"/players/me/tokens/{second['id']}", player)
    visitor.press("New")
    expect(visitor.toast).to_contain_text("not signed in")
    assert (host.game["player_id"], len(host.requests_to("/v1/players"))) == (player["id"], 1)


@pytest.mark.parametrize(
    "reply",
    [{"body": "<h1>Sign in"}, {"json": {"access_token": "x"}}, {"json": {"token": 7}}, {"status": 404}],
    ids=["a page", "another name", "a number", "404"],
)
def test_a_token_url_that_answers_something_else_is_named(host, reply):
    answer_tokens(host, reply)
    visitor = host.show(BOTH.format("token-url=/token"))
    for message in (visitor.toast, host.page.locator("scorpion-board")):
        expect(message).to_contain_text("token-url: this address must answer with a token")
    assert host.requests_to("/v1/players") == []


@pytest.mark.parametrize(
    ("around", "own", "undo"),
    [
        ("de-AT", "", "Zurück"),
        ("de", "lang=FR", "Annuler"),
        ("de", "lang=ja", "Undo"),
        ("__proto__", "", "Undo"),
    ],
)
def test_the_language_is_the_nearest_and_words_go_over_it(host, around, own, undo):
    visitor = host.show(f"<div lang={around}><scorpion-table deal=5 {own}></scorpion-table></div>")
    visitor.sees_version(0)
    host.element.evaluate("table => { table.words = { hint: 'Psst' } }")
    expect(host.page.locator("#controls button:visible").nth(1)).to_have_text(undo)
    expect(visitor.button("Psst")).to_be_visible()


def test_a_change_of_language_keeps_the_game_and_translates_refusals_and_hints(host):
    visitor, game = host.deal(), host.game
    host.page.evaluate("document.documentElement.lang = 'es'")
    visitor.press("Pista")
    expect(visitor.toast).to_contain_text("columna")
    host.page.click("#deal", force=True)
    expect(visitor.toast).to_contain_text("reserva")
    assert host.game["id"] == game["id"]


def test_english_has_every_refusal_and_hint_that_a_player_can_meet(host, server):
    host.deal()
    names = host.page.evaluate(
        "async url => Object.keys((await import(url)).english)", f"{server.url}/sdk/table.js"
    )
    codes = [*english.HINT_REASONS, *english.CONFLICTS, *english.DENIALS]
    lacking = [code for code in codes if not {code, code.partition(".")[0]} & set(names)]
    assert [code for code in lacking if not NOT_FOR_PLAYERS.match(code)] == []


@pytest.mark.parametrize("lang", ["en", "de", "fr", "es", "pt"])
def test_no_label_is_cut_from_320_pixels_up(host, referee, lang):
    page = host.page

    def sees_whole(selector):
        expect(page.locator(selector).first).to_be_visible()
        for width in (320, 360, 480, 768, 1280):
            page.set_viewport_size({"width": width, "height": 568})
            assert host.visitor.box_of(host.element)["width"] == width - 16  # the body's margins
            for element in page.locator("scorpion-table, scorpion-board").all():
                assert element.evaluate(CUT_LABELS) == [], (selector, width)

    def show(attributes, board=""):
        tags = f"<scorpion-table {attributes}></scorpion-table><scorpion-board {board}></scorpion-board>"
        host.show(f"<div lang={lang}>{tags}</div>")

    player = referee.sign_up("Maximiliane Wolkenstein")
    referee.start_round(cup := referee.tournament(player), player)
    show(f"tournament={cup['id']} token={player['token']}", f"tournament={cup['id']}")
    sees_whole("[data-card]")
    sees_whole("[part=row]")
    show(f"game={referee.stuck_game()['id']}")
    sees_whole("#banner button")
    show("deal=5")
    sees_whole("[data-card]")
    show("date=2026-09-28")
    sees_whole("[part=start] .days")
    page.locator("[part=start] > button").click()
    host.visitor.sees_version(0)
    host.element.evaluate("table => table.newGame()")
    sees_whole("#toast button")
    page.locator("#toast button").first.click()
    sees_whole("[part=result] form")


def test_faces_are_all_fetched_at_once_and_the_win_shows_them(new_visitor, site, server, referee):
    host = Host(new_visitor(motion="no-preference"), site, server.url)
    picture = {"body": '<svg xmlns="http://www.w3.org/2000/svg"/>', "content_type": "image/svg+xml"}
    host.page.route("**/cards/*", lambda route: route.fulfill(**picture))
    host.page.route("**/cards/KH.svg", lambda route: route.fulfill(status=404))
    game = referee.plainly_won_game()
    visitor = host.deal(f"game={game['id']} faces=/cards/{{card}}.svg", ":root { --scorpion-back: navy }")
    expect(visitor.card("KS")).to_have_css("background-image", f'url("{site.url}/cards/KS.svg")')
    expect(visitor.card("KS").locator("svg").first).to_be_hidden()
    expect(visitor.card("KH").locator("svg").first).to_be_visible()
    assert sorted(one.url[-6:-4] for one in host.requests_to(".svg")) == sorted(DECK)
    visitor.press("Finish")
    win = host.page.locator("[part=celebration]")
    expect(win.locator("[data-picture=KS]")).to_have_css("background-image", re.compile("KS.svg"))
    back = win.locator("> .card").evaluate("card => getComputedStyle(card, '::before').backgroundColor")
    assert back == "rgb(0, 0, 128)"


def test_it_sounds_only_with_the_switch(host):
    host.page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++")
    host.page.add_init_script("OscillatorNode.prototype.stop = () => {}")
    for attributes, notes in (("deal=5", 0), ("deal=5 variant=wasp sounds", 1)):
        host.deal(attributes).click("9H")
        host.visitor.sees_version(1)
        assert host.page.evaluate("notes") == notes


def test_the_script_is_at_most_60_kb_compressed(server):
    assert len(gzip.compress(httpx.get(f"{server.url}/sdk/table.js").content)) <= 60_000


def test_a_light_table_has_a_light_control_bar(host):
    host.deal(css=":root { --scorpion-table: #f4efe4; --scorpion-text: #222 }")
    shade = host.page.locator("#controls").evaluate("bar => getComputedStyle(bar).backgroundColor")
    assert float(re.findall(r"[\d.]+", shade)[-1]) < 0.1


def test_after_a_win_that_clears_the_table_the_focus_is_on_the_way_on(host, referee):
    game = referee.start(5, completed_runs="clear")
    *most, last = referee.solution(game)
    referee.act(game, *most)
    visitor = host.deal(f"game={game['id']}")
    visitor.card(last["card"]).press("Enter")
    expect(host.page.locator("#banner :focus, #controls :focus")).to_be_visible()
