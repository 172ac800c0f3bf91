import re
from itertools import zip_longest

import pytest

from scorpion.rules.deals import numbered_deck
from scorpion.sim import InvalidPosition, Position
from tests.sim.games import ENDGAME, every_rule_set, face_up_only, options_of, winning_walk

HEARTS = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH"


@every_rule_set
def test_a_position_is_read_back_from_its_text(rules):
    for full, _ in winning_walk(rules)[::-5]:
        for position in (full, face_up_only(full)):
            assert Position.parse(str(position)) == position
            assert Position.parse(str(position), **options_of(rules)) == position


def numbered(text, first, label):
    *columns, reserve = text.splitlines()
    return "\n".join([*(label.format(at) + line for at, line in enumerate(columns, first)), reserve])


@pytest.mark.parametrize(
    "text",
    [
        ENDGAME.lower(),
        ENDGAME.replace("T", "10"),
        ENDGAME.replace("T", "0"),
        ENDGAME.replace("H", "♥\ufe0f").replace("S", " ♠"),
        ENDGAME.replace(" ", ", "),
        ENDGAME.replace(" ", "\t"),
        ENDGAME.replace(" ", "\u00a0"),
        "\ufeff" + ENDGAME.replace("\n", " \r\n") + "\r\n\r\n",
        ENDGAME.replace("\n", "\n\n"),
        ENDGAME.replace("[", "(").replace("]", ")"),
        ENDGAME.replace("[", "").replace("]", "").replace("??", "##"),
        ENDGAME.replace("[?? ?? ??] ", "<?><?><?>"),
        ENDGAME.replace("-", "empty"),
        ENDGAME.replace("-", "—"),
        ENDGAME.replace("\n-", "\n", 1),
        ENDGAME.replace("Reserve: -", "stock: 0"),
        ENDGAME.replace("Reserve: -", "Completed: hearts, D"),
        "# Sunday's game\n" + ENDGAME.replace("5C", "5C  # stuck here"),
        numbered(ENDGAME, 0, "{}: ").replace("-", ""),
        numbered(ENDGAME, 1, "Column {}: "),
        numbered(ENDGAME, 1, "{}) "),
    ],
)
def test_it_is_read_as_people_type_it(text):
    assert str(Position.parse(text)) == ENDGAME


ROW_FORMS = {
    "aligned": lambda row: " ".join(f"{cell:3}" for cell in row),
    "dashes": lambda row: " ".join(cell or "-" for cell in row),
    "tabs": "\t".join,
    "commas": ", ".join,
}


@every_rule_set
@pytest.mark.parametrize("written", ROW_FORMS.values(), ids=ROW_FORMS)
def test_a_position_is_read_as_it_looks_on_a_screen(rules, written):
    for full, _ in list(winning_walk(rules))[::9]:
        position = face_up_only(full)
        columns = [
            ["??"] * column.hidden + [card.replace("T", "10") for card in column.cards]
            for column in position.columns
        ]
        rows = [[str(number + 1) for number in range(len(columns))], *zip_longest(*columns, fillvalue="")]
        text = "\n".join(map(written, rows)) + "\n" + str(position).split("\n", len(columns))[-1]
        assert Position.parse(text, rows=True) == position


def test_rows_may_bracket_their_face_down_cards_and_need_no_numbers():
    deck = numbered_deck(5)
    rows = [deck[at : at + 7] for at in range(0, 49, 7)]
    lines = [f"[{' '.join(row[:4])}] {' '.join(row[4:])}" for row in rows[:3]] + list(map(" ".join, rows[3:]))
    assert Position.parse("\n".join([*lines, f"Reserve: {' '.join(deck[49:])}"])) == Position.deal(5)


def test_some_face_down_cards_may_be_known():
    text = ENDGAME.replace("[?? ?? ??]", "[?? 2C ??]")
    assert str(Position.parse(text)) == text
    assert Position.parse(text).unknown_cards == ("AC", "3C", "4C")


def test_the_text_shows_its_rules():
    cleared = Position.parse(
        ENDGAME.replace(HEARTS, "-").replace("2D AD", "AD 2D").replace("2S AS", "AS 2S") + "\nCompleted: H"
    )
    assert (cleared.rules.completed_runs, cleared.completed) == ("clear", ("H",))
    mice = Position.deal(5, variant="three_blind_mice")
    assert Position.parse(str(mice).partition("Rules")[0]) == mice


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "There is no position here"),
        ("x" * 20_001, {}, "at most 20,000 characters"),
        (ENDGAME.replace("9D", "9X"), {}, "Line 3: Expected a card.*'9X'"),
        ("\n\n" + ENDGAME.replace("9H", "9D"), {}, "Line 7: 9D, the 9 of diamonds, is on line 5 too.* 9H"),
        (ENDGAME.replace("9H ", ""), {}, "has 51. Not named anywhere: .* 9H"),
        (ENDGAME.replace("[??]", "[?? ??]"), {}, "has 53"),
        (
            ENDGAME.replace("[?? ?? ??] 5C", "5C [?? ?? ??]"),
            {},
            r"Line 1: \?\? is face down on the face-up 5C",
        ),
        (ENDGAME.replace("] 5C", " 5C]"), {}, "Line 1: 5C is face down, but"),
        (ENDGAME.replace("[??]", "[??"), {}, "Line 6: A bracket is not closed"),
        (ENDGAME.replace("[??]", "??]"), {}, "Line 6: The bracket ] has no partner"),
        (ENDGAME.replace("KH", "[KH").replace("2H", "2H]"), {}, "Line 5: Scorpion has at most 12 face-down"),
        (ENDGAME.replace("-\n", "", 1), {}, "has 7 columns, and this position has 6"),
        (numbered(ENDGAME, 1, "{}: ").replace("4: -\n", ""), {}, "Line 4: Column 4 comes next"),
        (ENDGAME.replace("Reserve: -", "Reserve: AC"), {}, "Line 8: .* 3 cards, not 1"),
        (ENDGAME.replace("Reserve: -", "Reserve: ??"), {"reserve": "open"}, "Line 8: An open reserve"),
        (ENDGAME + "\nReserve: -", {}, "Line 9: Line 8 has already given the reserve"),
        (ENDGAME + "\nRules: wasp", {"variant": "scorpion"}, "Line 9: This is a position of wasp"),
        (ENDGAME + "\nRules: spider", {}, "Line 9: Expected one of"),
        (ENDGAME, {"completed_runs": "clear"}, "Line 3: The run that ends in AD is whole"),
        (ENDGAME + "\nCompleted: C", {"completed_runs": "stay"}, "Line 9: Completed runs stay"),
        (ENDGAME.replace(HEARTS, "-"), {}, "has 39.*Completed: line"),
        ("0   1   2   3   4   5   6\nKH    QH", {}, "Line 2: 'QH' does not stand in a column"),
        ("KH QH JH TH\n9H -  8H\n7H 6H 5H", {"rows": True}, "Line 3: '6H' does not stand in a column"),
    ],
    ids=lambda value: re.sub(r"\W+", " ", str(value))[:30],
)
def test_a_wrong_position_names_the_line_and_the_card(text, options, message):
    with pytest.raises(InvalidPosition, match=message):
        Position.parse(text, **options)
