"""Every face-up card can be read and reached on any screen, and so can a dialog's buttons."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import CUT_SHORT, DESKTOP, LAID_OUT, PHONE, PHONE_ON_ITS_SIDE, phone

SCREENS = {"desktop": DESKTOP, "phone": PHONE, "sideways": PHONE_ON_ITS_SIDE}
SMALL_SCREENS = {"small": phone(360, 640), "small-sideways": phone(667, 375)}
TOO_SMALL = phone(320, 230)

# By card: its width, the height of its rank, and whether the rank is in sight with nothing over it.
MEASURE = """cards => Object.fromEntries(cards.map((card) => {
    const ranks = [...card.querySelectorAll(".rank")].map((one) => one.getBoundingClientRect());
    const rank = ranks.find((box) => box.height);
    const box = card.getBoundingClientRect();
    const felt = card.closest("#felt").getBoundingClientRect();
    const inside = box.left >= felt.left && box.right <= felt.right && box.bottom <= felt.bottom;
    const onTop = card.getRootNode().elementFromPoint(rank.x + rank.width / 2, rank.bottom - 1) === card;
    return [card.dataset.card, { width: box.width, rank: rank.height, shows: inside && onTop }];
}))"""


def on_screens(screens):
    return pytest.mark.parametrize("device", screens.values(), ids=screens)


def measure(visitor):
    visitor.page.evaluate(LAID_OUT)
    return visitor.page.eval_on_selector_all("#table [data-card]", MEASURE)


def unreadable(visitor):
    return [card for card, seen in measure(visitor).items() if not seen["shows"] or seen["rank"] < 8]


def set_large_cards(visitor, on):
    visitor.press("Settings")
    visitor.dialog.get_by_role("switch", name="Large cards").set_checked(on)
    visitor.press("Close")


@on_screens(SCREENS | SMALL_SCREENS)
def test_ten_columns_or_a_long_one_show_every_card_beside_a_hint(new_visitor, referee, device):
    visitor = new_visitor(device)
    for game in (
        referee.start(variant="three_blind_mice", reserve="open"),
        referee.game_with_30_cards_in_a_column(),
    ):
        visitor.open(game).press("Hint")
        expect(visitor.toast).to_contain_text("to column")
        felt, message = (visitor.box_of(visitor.page.locator(part)) for part in ("#felt", "#toast"))
        assert message["y"] >= felt["y"] + felt["height"]
        assert unreadable(visitor) == []
    assert max(map(len, visitor.columns())) == 30
    set_large_cards(visitor, True)
    assert unreadable(visitor) == []


def test_cards_are_dragged_to_and_from_the_later_lanes_of_a_folded_column(new_visitor, referee):
    game = referee.game_with_30_cards_in_a_column()
    visitor = new_visitor(PHONE_ON_ITS_SIDE).open(game)
    expect(visitor.page.locator("[data-column='3'] .folds")).to_have_count(2)
    visitor.drag("9D", 3)
    expect(visitor.toast).to_contain_text("does not fit on the 8 of spades")
    visitor.drag("AD", 4)
    visitor.sees_version(game["version"] + 1)


def test_where_nothing_else_helps_a_swipe_on_the_column_scrolls_and_a_hint_is_brought_into_sight(
    new_visitor, referee
):
    visitor = new_visitor(TOO_SMALL).open(referee.game_with_30_cards_in_a_column())
    hinted = visitor.page.locator(".hinted")
    visitor.slide("QD", (0, -30), (0, -60))
    expect(visitor.page.locator("#felt")).not_to_have_js_property("scrollTop", 0)
    visitor.press("Hint")
    expect(hinted).to_be_in_viewport()


def test_where_the_table_scrolls_the_focused_card_stays_in_sight(new_visitor, referee):
    visitor = new_visitor(TOO_SMALL).open(referee.game_with_30_cards_in_a_column())
    assert visitor.page.locator("#felt").evaluate("felt => felt.scrollHeight > felt.clientHeight + 20")
    column = visitor.columns()[3]
    visitor.card(column[0]).focus()
    for key, cards in (("ArrowDown", column[1:]), ("ArrowUp", column[-2::-1])):
        for card in cards:
            visitor.keys(key)
            assert visitor.focused_card() == card
            expect(visitor.card(card)).to_be_in_viewport(ratio=0.99)

    visitor = new_visitor(TOO_SMALL).open(referee.start(14))
    for version, card in enumerate(["5H", "7S", "4C"], 1):
        visitor.card(card).focus()
        visitor.keys("Enter")
        visitor.sees_version(version)
        expect(visitor.card(visitor.focused_card())).to_be_in_viewport(ratio=0.99)


@on_screens({"laptop": {"viewport": {"width": 1280, "height": 800}}, "low": phone(844, 340)})
@pytest.mark.parametrize("large", [False, True], ids=["usual", "large"])
def test_a_growing_column_fits_and_a_message_moves_no_card(new_visitor, referee, device, large):
    visitor = new_visitor(device).open(referee.move(referee.start(5), "9H 5H JC"))
    set_large_cards(visitor, large)
    assert unreadable(visitor) == []
    places = "cards => cards.map(({ style }) => style.translate)"
    before = visitor.page.locator("[data-card]").evaluate_all(places)
    visitor.click("4D")
    expect(visitor.toast).to_contain_text("4 of diamonds")
    visitor.page.evaluate(LAID_OUT)
    assert visitor.page.locator("[data-card]").evaluate_all(places) == before


def test_on_a_very_low_screen_the_clock_is_above_the_controls(new_visitor, referee):
    visitor = new_visitor(phone(844, 240)).open(referee.start())
    clock, felt = (visitor.box_of(visitor.page.locator(part)) for part in ("#time", "#felt"))
    assert clock["y"] + clock["height"] <= felt["y"] + felt["height"]


def test_ten_upright_columns_fold_a_long_one(new_visitor, referee):
    game = referee.start(variant="three_blind_mice")
    visitor = new_visitor(phone(360, 480))
    cards = [card for column in game["columns"] for card in column["cards"]]
    columns = [{"hidden": 0, "cards": some} for some in (cards[:30], *([card] for card in cards[30:39]))]
    visitor.page.route("**/events", lambda _: None)
    visitor.amend_reply(f"**/games/{game['id']}", columns=columns)
    visitor.open(game, "watch")
    expect(visitor.page.locator("[data-column='0'] .folds").first).to_be_attached()
    assert [card for card, seen in measure(visitor).items() if not seen["shows"]] == []


def test_new_game_shows_whether_it_is_ranked_with_no_scrolling(new_visitor, player):
    visitor = new_visitor(SMALL_SCREENS["small"]).join(player)
    visitor.press("New")
    expect(visitor.dialog.get_by_role("switch", name="Ranked")).to_be_in_viewport(ratio=1)


@on_screens(SCREENS)
def test_large_cards_have_larger_print_and_give_up_width_only_to_fold_a_column(new_visitor, referee, device):
    visitor = new_visitor(device)
    for game, least_width in (
        (referee.start(76), 1),
        (referee.start(variant="three_blind_mice"), 1),
        (referee.game_with_30_cards_in_a_column(), 0.9),
    ):
        usual = measure(visitor.open(game))
        set_large_cards(visitor, True)
        large = measure(visitor)
        assert unreadable(visitor) == []
        assert all(large[card]["width"] >= least_width * usual[card]["width"] for card in usual)
        assert all(large[card]["rank"] >= 1.2 * usual[card]["rank"] for card in usual)
        set_large_cards(visitor, False)


def test_ten_columns_on_a_phone_use_the_room_below_for_their_print(new_visitor, referee):
    visitor = new_visitor(PHONE).open(referee.start(variant="three_blind_mice"))
    assert min(card["rank"] for card in measure(visitor).values()) >= 12


@on_screens({"phone": PHONE, "narrow": phone(320, 568)} | SMALL_SCREENS)
def test_the_header_and_the_tabs_are_whole(new_visitor, referee, player, device):
    referee.start(
        player=player, variant="three_blind_mice", deal={"kind": "winnable", "difficulty": "medium"}
    )
    visitor = new_visitor(device).join(player)
    expect(visitor.subtitle).to_have_text("Ranked · Medium deal")
    visitor.press("Profile")
    expect(visitor.dialog).to_contain_text("Streak")
    assert visitor.page.locator("#title, #subtitle, .body, .choices, .choice").evaluate_all(CUT_SHORT) == []


@on_screens(
    {"sideways": PHONE_ON_ITS_SIDE, "small-sideways": SMALL_SCREENS["small-sideways"], "phone": PHONE}
)
def test_each_level_is_in_sight_and_says_what_it_means(new_visitor, referee, device):
    visitor = new_visitor(device).open(referee.start())
    visitor.press("New")
    for level, meaning in {"Easy": "forgives", "Medium": "look ahead", "Hard": "few ways"}.items():
        expect(visitor.dialog.get_by_role("radio", name=level)).to_be_in_viewport(ratio=1)
        visitor.choose(level)
        expect(visitor.dialog.get_by_text(meaning)).to_be_in_viewport(ratio=1)


def test_dialogs_open_at_their_top_with_their_buttons_in_sight_on_a_phone_on_its_side(new_visitor, referee):
    visitor = new_visitor(PHONE_ON_ITS_SIDE).open(referee.lost_game())
    for opener, buttons in {
        "New": ["Deal"],
        "Daily": ["Play today's deal"],
        "Review": ["Replay", "New game"],
    }.items():
        visitor.press(opener)
        for name in ("Close", *buttons):
            expect(visitor.dialog.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
        visitor.sees_all_loaded()
        assert visitor.dialog.locator(".body").evaluate("body => body.scrollTop") == 0
        visitor.press("Close")


def test_no_label_of_a_replays_controls_is_cut_short_on_a_phone(new_visitor, referee):
    visitor = new_visitor(SMALL_SCREENS["small"]).open(referee.start(), "replay")
    labels = visitor.page.locator("#tools .tool span")
    expect(labels.last).to_have_text("My game")
    assert labels.evaluate_all(CUT_SHORT) == []
