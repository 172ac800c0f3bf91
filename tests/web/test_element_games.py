"""Which game <scorpion-table> plays, and as whom."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.web.referee import WINNABLE


def table(attributes):
    return f"<scorpion-table {attributes}></scorpion-table>"


def start(host):
    host.visitor.press("Start")
    expect(host.visitor.table).to_have_attribute("data-game", re.compile("."))
    return host.game


def test_attributes_choose_the_game_and_changing_one_deals_another(host):
    host.deal('difficulty=Easy variant="Three Blind Mice" reserve=open completed-runs=clear ranked=false')
    game = host.game
    assert game["rules"] == {"variant": "three_blind_mice", "reserve": "open", "completed_runs": "clear"}
    assert (game["deal"]["kind"], game["deal"]["difficulty"], game["ranked"]) == ("winnable", "easy", False)
    host.element.evaluate(
        "table => (table.removeAttribute('difficulty'), table.setAttribute('deal', '#ms12'))"
    )
    host.visitor.sees_another_game_than(game["id"])
    assert (host.game["deal"]["number"], len(host.requests_to("/v1/games"))) == ("12", 2)


@pytest.mark.parametrize(
    ("attributes", "told"),
    [
        ("variant=spider", "variant: Expected one of"),
        ("deal=0", "deal: Must be from 1"),
        ("deal=random difficulty=easy", "Only a `winnable` deal"),
        ("game=nope", "no such game"),
        ("token=nope", "not signed in"),
        ("date=01/02/2027", "date: Expected a date as YYYY-MM-DD, not 01/02/2027."),
        ("deal=daily date=2026-02-30", "date: There is no such date as 2026-02-30."),
        ("server=scorpion.example", "server's address"),
    ],
)
def test_a_wrong_attribute_is_told_to_the_player_and_the_host(host, attributes, told):
    visitor = host.show(table(attributes))
    expect(visitor.toast).to_contain_text(told)
    assert len(host.heard("error")) == 1
    host.element.evaluate("table => table.newGame()")
    if not attributes.startswith(("server", "date")):  # with those, there is nothing to ask again
        host.page.wait_for_function("() => heard.length > 1")
    assert "variant" in attributes or "deal" in attributes or host.requests_to("/v1/players") == []


@pytest.mark.parametrize("attributes", ["ranked", "deal=daily"])
def test_a_game_that_spends_a_try_waits_for_a_press_resumes_and_asks_for_no_deck(host, attributes):
    visitor = host.show(table(attributes))
    expect(visitor.button("Start")).to_be_visible()
    assert [one.url for one in visitor.requests if one.method == "POST"] == []
    game = start(host)
    assert game["ranked"]
    host.page.reload()
    visitor.sees_game(game["id"])
    assert (len(host.requests_to("/v1/games")), host.requests_to("/deck")) == (1, [])


def test_a_ranked_game_under_way_is_never_dealt_over(host, referee, player):
    visitor = host.show(table(f"ranked token={player['token']}"))
    referee.act(start(host), {"type": "resign"}, player=player)
    game = referee.start(player=player, deal={"kind": "winnable"})  # on another device
    host.page.route(
        "**/me/games*", lambda route: route.fulfill(status=500, json={"code": "internal_error"}), times=1
    )
    host.page.reload()
    expect(visitor.toast).to_contain_text("Try again")
    visitor.press("Try again")
    visitor.sees_game(game["id"])


def test_the_last_actions_of_a_game_that_has_left_the_table_are_still_reported(host, referee):
    held = []
    host.page.route(
        "**/actions",
        lambda route: held.append(route) if route.request.method == "POST" else route.continue_(),
    )
    visitor, first = host.deal(), host.game
    visitor.click("9H")
    visitor.press("New")
    visitor.sees_another_game_than(first["id"])
    referee.act(first, {"type": "resign"}, player=host.guest)
    held[0].continue_()
    expect(visitor.toast).to_have_text("The game was given up. Not made: 9 of hearts.")
    assert [len(host.heard(kind)) for kind in ("error", "end")] == [1, 1]


def test_each_tab_keeps_its_own_game_over_a_reload(host):
    visitor, first = host.deal(), host.game["id"]
    tab = visitor.new_tab()
    tab.page.goto(host.site.url)
    tab.sees_game(first).press("New")
    tab.sees_another_game_than(first)
    host.page.reload()
    visitor.sees_game(first)


def test_new_keeps_a_practice_game_to_go_back_to(host):
    visitor, first = host.deal(), host.game["id"]
    visitor.click("9H")
    visitor.press("New")
    visitor.sees_another_game_than(first)
    visitor.press("Back to it")
    visitor.sees_game(first).sees_version(1)


def test_a_round_counts_down_allows_no_assist_and_asks_before_it_is_given_up(host, referee, player):
    cup = referee.tournament(player)
    visitor = host.show(table(f"tournament={cup['id']} token={player['token']}"))
    first = start(host)
    expect(host.page.locator("#figures > :last-child")).to_have_text(re.compile(r"Left5\d:\d\d"))
    expect(visitor.button("Hint")).to_be_disabled()
    visitor.press("Give up", "Keep playing")
    assert referee.game(first["id"], player)["end_reason"] is None
    assert host.requests_to("/deck") == host.requests_to("/v1/players") == []


def test_a_move_that_arrives_after_the_deadline_is_taken_back_in_plain_words(host, referee, player):
    ends_at = datetime.now(UTC) + timedelta(seconds=15)
    visitor = host.show(table(f"token={player['token']} ranked"))
    cup = referee.tournament(player, ends_at=ends_at.isoformat(), reserve="anytime")
    host.element.evaluate("(table, id) => table.setAttribute('tournament', id)", cup["id"])
    start(host)
    host.page.context.set_offline(True)
    host.page.click("#deal")
    expect(host.page.locator("#time")).to_have_text("0:00")
    expect(visitor.connection).to_contain_text("Your moves count only if they arrive in time.")
    host.page.wait_for_timeout(1100)  # that shows for the last second too
    host.page.context.set_offline(False)
    expect(visitor.toast).to_have_text("The game's time is up: its deadline has passed. Not made: Deal.")
    assert [event["game"]["end_reason"] for event in host.heard("end")] == ["expired"]


def test_each_user_of_one_browser_gets_their_own_game(host, referee, player):
    visitor, first = host.deal(f"deal=5 token={player['token']}"), host.game
    second_token = referee.call("POST", "/players/me/tokens", player)["token"]
    host.deal(f"deal=5 token={second_token}").sees_game(first["id"])
    other = referee.sign_up("Other")
    host.element.evaluate("(table, token) => { table.token = async () => token }", other["token"])
    visitor.sees_another_game_than(first["id"])
    assert (first["player_id"], host.game["player_id"]) == (player["id"], other["id"])


def test_a_token_that_was_set_before_the_script_ran_is_used(host, player):
    host.page.add_init_script(
        f"""new MutationObserver(() => {{
            const table = document.querySelector("scorpion-table:not(:defined)");
            if (table) table.token = "{player["token"]}";
        }}).observe(document, {{ childList: true, subtree: true }})"""
    )
    host.deal()
    assert (host.game["player_id"], host.requests_to("/v1/players")) == (player["id"], [])


@pytest.mark.parametrize("noticed", ["at a move", "on a reload"])
def test_a_guest_that_has_lapsed_gives_way_to_a_new_one(host, referee, noticed):
    host.page.route("**/events", lambda _: None)  # or the game might go before either
    visitor, game, guest = host.deal(), host.game, host.guest
    referee.call("DELETE", "/players/me", guest)
    if noticed == "on a reload":
        host.page.reload()
    else:
        visitor.click("9H")
        expect(visitor.toast).to_contain_text("expired or been deleted")
    expect(host.page.locator(f"#table[data-game]:not([data-game='{game['id']}'])")).to_be_attached()
    assert host.game["player_id"] == host.guest["id"] != guest["id"]


def test_where_no_more_guests_are_made_a_practice_game_is_anonymous(host):
    headers = {"Retry-After": "600", "Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "*"}
    refusal = {"status": 429, "headers": headers, "json": {"code": "rate_limited", "detail": "No."}}
    host.page.route("**/v1/players", lambda route: route.fulfill(**refusal))
    visitor, game = host.deal(), host.game
    host.page.reload()
    visitor.sees_game(game["id"])
    assert game["player_id"] is None


def test_a_given_game_is_played_and_a_watched_one_only_follows(host, referee):
    game = referee.start(WINNABLE)
    host.show(table(f"watch={game['id']}") + table(f"game={game['id']}"))
    watched, played = host.element.first, host.element.last
    watched.locator("[data-card='JC']").press("Enter")
    played.locator("[data-card='9H']").press("Enter")
    expect(watched.locator("[data-column='0'] [data-card='9H']")).to_be_attached()
    assert (referee.game(game["id"])["version"], host.requests_to("/v1/players")) == (1, [])
    expect(host.page.get_by_role("button", name="New")).to_have_count(0)
