"""Playing at the table."""

import re

import pytest
from playwright.sync_api import expect

from scorpion.words.english import HINT_REASONS, REVIEW_SUMMARIES
from tests.web.referee import WINNABLE, columns_of
from tests.web.visitor import PHONE


def test_a_game_is_won_by_mouse(visitor, referee):
    game = referee.start(WINNABLE)
    visitor.open(game)
    visitor.play(*referee.solution(game))
    expect(visitor.dialog).to_contain_text("You won!")
    assert referee.game(game["id"])["status"] == "won"
    expect(visitor.page.locator(".medal.whole")).to_have_count(4)


def test_a_plainly_won_game_is_finished_with_one_press(visitor, referee):
    game = referee.plainly_won_game()
    visitor.open(game).press("Finish")
    expect(visitor.dialog).to_contain_text("You won!")
    assert referee.game(game["id"])["assists"] == game["assists"]


def test_finish_is_announced_and_too_early_is_answered(visitor, referee):
    game = referee.start(WINNABLE)
    visitor.open(game).keys("f")
    expect(visitor.toast).to_contain_text("Finish works once every card is face up")
    referee.act(game, *referee.solution(game)[:-4])
    expect(visitor.page.get_by_role("status").filter(has_text="Finish plays the rest")).to_be_visible()


def test_review_during_the_celebration_leaves_one_result(new_visitor, referee):
    visitor = new_visitor(motion="no-preference")
    visitor.page.clock.install(time=0)
    *most, last = referee.solution(game := referee.start(WINNABLE))
    visitor.open(referee.act(game, *most)).card(last["card"]).press("Enter")
    expect(visitor.page.locator("#celebration")).to_be_attached()
    visitor.button("Review").dispatch_event("click")
    visitor.page.clock.run_for(10_000)
    expect(visitor.page.locator("#celebration")).to_have_count(0)
    expect(visitor.page.locator("dialog")).to_have_count(1)
    visitor.press("Close", "New")
    expect(visitor.dialog.get_by_role("button", name="Deal", exact=True)).to_be_visible()


def test_a_game_is_won_by_keyboard(visitor, referee):
    game = referee.start(WINNABLE)
    visitor.open(game)
    for version, action in enumerate(referee.solution(game), 1):
        if action["type"] == "deal":
            visitor.keys("d")
        else:
            for _ in range(52):
                if visitor.focused_card() == action["card"]:
                    break
                visitor.keys("m")
            visitor.keys(str(action["to"] + 1))
        visitor.sees_version(version)
    expect(visitor.dialog).to_contain_text("You won!")
    assert referee.game(game["id"])["status"] == "won"


def test_arrows_choose_a_card_and_its_move_is_narrated(visitor, referee):
    visitor.open(referee.start())
    visitor.keys("ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowUp")
    expect(visitor.page.get_by_role("button", name="7 of diamonds, moves to column 1")).to_be_focused()
    visitor.keys("Enter")
    column = visitor.page.get_by_role("group", name="Column 1, 3 face down, 6 face up")
    expect(column.locator("[data-card='7D']")).to_be_focused()
    expect(visitor.narration).to_have_text("7 of diamonds to column 1.")
    visitor.keys("?")
    expect(visitor.dialog).to_contain_text("Move it to that column")


def test_a_finger_taps_and_drags(new_visitor, referee):
    visitor = new_visitor(PHONE).open(referee.start())
    visitor.page.touchscreen.tap(*visitor.top_edge("[data-card='7D']"))
    visitor.sees_version(1)
    start, end = visitor.top_edge("[data-card='JS']"), visitor.top_edge("[data-card='QS']")
    touch = visitor.page.context.new_cdp_session(visitor.page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        fingers = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    visitor.sees_version(2)
    assert visitor.columns()[1][3:5] == ["QS", "JS"]


def test_undo_redo_and_restart(visitor, referee):
    game = referee.start()
    visitor.open(game).click("7D")
    visitor.sees_version(1)
    moved = visitor.columns()
    assert moved[0][-2:] == ["7D", "8C"]
    visitor.press("Undo")
    visitor.sees_version(2)
    assert visitor.columns() == columns_of(game)
    visitor.keys("Control+y")
    visitor.sees_version(3)
    assert visitor.columns() == moved
    visitor.keys("r", "Enter")
    visitor.sees_version(4)
    assert visitor.columns() == columns_of(game)


def test_a_refused_move_or_deal_says_why_and_the_cards_go_back(visitor, referee):
    visitor.open(referee.start())
    home = visitor.box_of(visitor.card("7D"))
    visitor.drag("7D", 1)
    expect(visitor.toast).to_contain_text("The 7 of diamonds does not fit on the Queen of spades")
    assert visitor.box_of(visitor.card("7D")) == home
    visitor.click("AS")
    expect(visitor.toast).to_contain_text("The Ace of spades has nowhere to go")
    visitor.page.click("#deal")
    expect(visitor.toast).to_contain_text("only when no useful move remains")


def test_a_hint_is_shown_on_the_table_and_enter_plays_it(visitor, referee):
    game = referee.start()
    action = referee.call("POST", f"/games/{game['id']}/hint")["action"]
    visitor.open(game).keys("h")
    expect(visitor.page.locator(".hinted")).to_have_attribute("data-card", action["card"])
    expect(visitor.page.locator(f"[data-column='{action['to']}'] .target")).to_be_visible()
    expect(visitor.toast).to_contain_text(f"to column {action['to'] + 1}")
    visitor.keys("Enter")
    visitor.sees_version(1)
    assert action["card"] in visitor.columns()[action["to"]]
    expect(visitor.page.locator("#arrow, .hinted, .target")).to_have_count(0)


def test_a_stuck_game_says_so_and_its_review_plays_the_win(visitor, referee):
    game = referee.stuck_game()
    visitor.open(game)
    expect(visitor.banner).to_contain_text("Stuck")
    visitor.press("End and review")
    visitor.dialog.get_by_role("button", name="Give up").click()
    expect(visitor.dialog).to_contain_text("It was stuck: no useful move remained.")
    expect(visitor.dialog).to_contain_text("threw the win away")
    visitor.press("Watch the win")
    visitor.sees_another_game_than(game["id"])
    visitor.page.get_by_role("slider").press("End")
    expect(visitor.page.locator("#score")).to_have_text("52")

    visitor.press("My game")
    visitor.press("Review")
    visitor.press("Try from there")
    visitor.sees_another_game_than(game["id"])
    mistake = referee.call("GET", f"/games/{game['id']}/review")["mistake"]
    assert referee.game(visitor.game_id)["moves"] == mistake["move"] - 1
    visitor.press("Go back")
    visitor.sees_game(game["id"])


def test_cards_glide_and_a_win_is_celebrated(new_visitor, referee):
    game = referee.start(WINNABLE, completed_runs="clear")
    *most, last = referee.solution(game)
    referee.act(game, *most)
    visitor = new_visitor(motion="no-preference").open(game)
    visitor.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.animated = [];
            Element.prototype.animate = function (...how) {
                window.animated.push(this.dataset.card);
                return animate.apply(this, how);
            };
        }"""
    )
    visitor.card(last["card"]).press("Enter")
    expect(visitor.page.locator("#celebration .ring .card")).to_have_count(52)
    assert last["card"] in visitor.page.evaluate("window.animated")
    visitor.press("Close")
    expect(visitor.page.locator("#celebration")).to_have_count(0)
    expect(visitor.banner).to_contain_text("You won")


def test_a_numbered_deal_is_chosen_with_its_variant_and_options(visitor, referee):
    first = visitor.visit().game_id
    assert referee.game(first)["deal"]["kind"] == "winnable"
    visitor.press("New")
    visitor.choose("Wasp")
    visitor.choose("Numbered")
    visitor.dialog.get_by_text("House rules").click()
    visitor.choose("Open")
    for wrong in ("twelve", "0", "-3", "1.5", "1" * 21, " "):
        visitor.dialog.get_by_label("Deal number").fill(wrong)
        with visitor.page.expect_response("**/v1/games"):
            visitor.keys("Enter")
        expect(visitor.dialog.get_by_role("alert")).to_contain_text(
            "A deal's number is a whole number from 1"
        )
    visitor.dialog.get_by_label("Deal number").fill("99999999999999999999")
    visitor.keys("Enter")
    visitor.sees_another_game_than(first)
    game = referee.game(visitor.game_id)
    assert game["rules"] == {"variant": "wasp", "reserve": "open", "completed_runs": "stay"}
    assert game["deal"]["number"] == "99999999999999999999"


def test_the_game_after_a_numbered_one_is_a_winnable_shuffle_of_the_chosen_level(visitor, referee):
    numbered = visitor.visit().start_playing()
    visitor.deal("Hard")
    visitor.press("Leave it for later")
    visitor.sees_another_game_than(numbered)
    deal = referee.game(visitor.game_id)["deal"]
    assert (deal["kind"], deal["difficulty"]) == ("winnable", "hard")
    expect(visitor.subtitle).to_have_text("Ranked · Hard deal")
    with visitor.page.expect_response(lambda reply: "difficulty=hard" in reply.url) as board:
        visitor.press("Leaders")
    assert board.value.ok


def test_a_hint_with_no_chance_left_says_so_and_offers_a_way_out(visitor, referee):
    def hopeless(game):
        return referee.call("POST", f"/games/{game['id']}/hint")["win_chance"] == 0

    game = referee.play_until(referee.move(referee.start(), "7D"), hopeless)
    assert game["status"] == "playing"
    visitor.open(game).press("Hint")
    expect(visitor.toast).to_contain_text("no chance of a win")
    expect(visitor.toast.get_by_role("button")).to_have_text(["Undo", "Restart"])
    visitor.toast.get_by_role("button", name="Undo").click()
    visitor.sees_version(game["version"] + 1)
    expect(visitor.toast).to_be_empty()


def test_a_hint_does_not_repeat_the_banner(visitor, new_visitor, referee):
    visitor.open(referee.stuck_game()).press("Hint")
    expect(visitor.toast).to_have_text("The hints see no chance of a win from here.")
    expect(visitor.banner).to_contain_text("no useful move")

    visitor = new_visitor()
    visitor.open(referee.play_until(referee.start(WINNABLE), lambda game: game["reserve"]["can_deal"]))
    visitor.press("Hint")
    expect(visitor.page.locator("#deal.target")).to_be_visible()
    expect(visitor.banner).to_contain_text("Deal the reserve")
    expect(visitor.toast).not_to_contain_text("reserve")


@pytest.mark.parametrize(
    ("order", "subtitle"),
    [
        ({"deal": {"kind": "winnable", "difficulty": "easy"}}, "Ranked · Easy deal"),
        ({"deal": {"kind": "random"}, "ranked": False}, "Practice · Random deal"),
        ({"deal": {"number": 5}}, "Practice · Winnable deal"),
    ],
)
def test_one_press_deals_the_next_game_like_the_last(visitor, referee, player, order, subtitle):
    game = referee.start(player=player, variant="wasp", reserve="open", **order)
    visitor.join(player).keys("g", "Enter")
    expect(visitor.dialog).to_contain_text("The game was given up.")
    visitor.keys("Enter")
    visitor.sees_another_game_than(game["id"])
    second = referee.act({"id": visitor.game_id}, {"type": "resign"}, player=player)
    visitor.press("Close")
    visitor.sees_no_dialog()
    visitor.button("Next game").evaluate("button => { button.click(); button.click(); }")
    visitor.sees_another_game_than(second["id"])
    expect(visitor.toast).to_be_empty()
    expect(visitor.subtitle).to_have_text(subtitle)
    assert [one["rules"] for one in referee.games_of(player)] == [game["rules"]] * 3


def test_sounds_are_off_until_they_are_turned_on(visitor, referee):
    visitor.page.add_init_script(
        """window.notes = 0;
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };"""
    )
    visitor.open(referee.start()).click("7D")
    visitor.sees_version(1)
    assert visitor.page.evaluate("notes") == 0
    visitor.press("Settings")
    visitor.dialog.get_by_role("switch", name="Sounds").check()
    visitor.press("Close")
    sample = visitor.page.evaluate("notes")
    visitor.press("Undo")
    visitor.sees_version(2)
    assert visitor.page.evaluate("notes") == sample + 1 > 1

    visitor.page.goto(f"{visitor.url}/#game={referee.plainly_won_game()['id']}")
    visitor.press("Leave it for later", "Finish")
    expect(visitor.dialog).to_contain_text("You won!")
    assert visitor.page.evaluate("notes") == sample + 1 + 4


def test_the_page_writes_every_hint_and_review_itself_with_columns_from_1(visitor, referee):
    """A sentence that it lacked would come in the server's English, which counts columns from 0."""
    args, reply, told = {"column": 2, "card": "7D", "onto": "8D", "suit": "D", "move": 9}, {}, {}
    visitor.page.route(re.compile("/(hint|review)$"), lambda route: route.fulfill(json=reply))
    left_to_the_banner = ("no_useful_move", "deals_when_stuck", "already_won")
    hints = [code for code in HINT_REASONS if code not in left_to_the_banner]
    visitor.open(referee.start())
    for number, code in enumerate([*hints, "from_a_later_server"]):
        action = {"type": "move", "card": "7D", "to": 4 + number % 2}
        reply |= {"version": 0, "action": action, "reason": "?", "reason_code": code, "reason_args": args}
        visitor.press("Hint")
        expect(visitor.toast).to_contain_text(f"diamonds to column {action['to'] + 1}:")
        told[code] = visitor.toast.inner_text()
    for code in REVIEW_SUMMARIES:
        reply |= {"summary": "?", "summary_code": code, "summary_args": args}
        visitor.open(referee.act(referee.start(), {"type": "resign"})).press("Review")
        visitor.sees_all_loaded()
        told[code] = visitor.dialog.inner_text()
        visitor.press("Close")
    assert [code for code, text in told.items() if re.search(r"\?|undefined|NaN", text)] == [
        "from_a_later_server"
    ]
    assert told["turns_up_card"] == "7 of diamonds to column 5: this turns up a card in column 3."
    assert "Move 9, the 7 of diamonds to column 3," in told["lost_by_move"]


def test_the_winning_move_lands_before_the_celebration_takes_its_cards(new_visitor, referee):
    game = referee.start(WINNABLE)
    *line, last = referee.solution(game)
    visitor = new_visitor(motion="no-preference").open(referee.act(game, *line))
    visitor.page.locator("#frame").evaluate(
        """frame => new MutationObserver(() => {
            const cards = [...frame.querySelectorAll("#table .card")];
            const glides = (animation) => animation.constructor === Animation;
            const moving = cards.filter((card) => card.getAnimations().some(glides));
            if (frame.querySelector("#celebration")) window.inFlight ??= moving.length;
        }).observe(frame, { childList: true })"""
    )
    referee.act(game, last)
    expect(visitor.page.locator("#celebration")).to_be_attached()
    assert visitor.page.evaluate("inFlight") == 0
