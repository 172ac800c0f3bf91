import re

import pytest
from click.testing import CliRunner

from scorpion.rules.deals import numbered_deck
from scorpion.runtime.commands.solve import solve
from scorpion.sim import Position
from tests.sim.games import ENDGAME, face_up_only


def run(*arguments, typed=None):
    return CliRunner().invoke(solve, arguments, input=typed)


def test_one_deal_gets_its_verdict_and_its_plays():
    lines = run("5").stdout.splitlines()
    assert lines[0] == "5 winnable"
    assert lines.count("deal the reserve") == 1
    assert all(" to column " in line for line in lines[1:] if line != "deal the reserve")


def test_a_range_gets_a_line_for_each_deal_and_a_summary():
    result = run("4-5")
    assert result.stdout == "4 unwinnable\n5 winnable\n"
    assert result.stderr.startswith("2 deals: 1 winnable (50.0%), 1 unwinnable (50.0%), 0 unknown (0.0%); ")


def test_the_flags_choose_the_rules_and_the_budget():
    assert "deal the reserve" not in run("5", "--reserve", "open", "--completed-runs", "clear").stdout
    assert run("1-6", "--variant", "wasp").stdout.count(" winnable") > 2
    assert run("5", "--budget", "3").stdout == "5 unknown\n"


@pytest.mark.parametrize(
    ("deals", "cause"),
    [
        ("five", "such as 5"),
        ("1-", "such as 5"),
        ("9-3", "lower number"),
        ("0", "from 1"),
        ("1" * 21, "from 1"),
        ("#ms32000", "other layouts"),
    ],
)
def test_a_bad_deal_number_is_refused_with_its_cause(deals, cause):
    result = run(deals)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_deals_and_rules_are_read_as_people_type_them():
    assert run("#ms5").stdout == run("5").stdout
    assert run("12,345 – 12,346").stdout == run("12345-12346").stdout != ""
    assert (
        run("5", "--variant", "Three Blind Mice").stdout
        == run("5", "--variant", "three_blind_mice").stdout
        != ""
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_position_with_every_card_known_gets_the_verdict_and_the_line(encoding, tmp_path):
    typed = str(Position.deal(5, variant="wasp")).replace("H", "♥").encode(encoding)
    (tmp_path / "my-table.txt").write_bytes(typed)
    expected = run("5", "--variant", "wasp").stdout.removeprefix("5 ")
    assert expected.startswith("winnable\n")
    assert run(str(tmp_path / "my-table.txt")).stdout == expected
    assert run("-", typed=typed).stdout == run(typed=typed).stdout == expected


def test_a_deck_on_one_line_is_dealt():
    assert run(typed=" ".join(numbered_deck(4)).replace("T", "0")).stdout == "unwinnable\n"
    assert "Missing: JD" in run(typed=" ".join(numbered_deck(1)[1:])).stderr


def test_a_position_with_unknown_cards_gets_a_hint_and_the_chance():
    position = face_up_only(Position.deal(5))
    action, reason, chance = position.hint().action, position.hint().reason, position.hint().win_chance
    assert run(typed=str(position)).stdout == (
        f"Hint: {action.card} to column {action.to}. This {reason}.\nChance of winning: {chance:.1%}\n"
    )


def test_the_answer_numbers_the_columns_as_the_position_does():
    lines = (
        ENDGAME.replace("KS QS", "QS KS").replace("[??] QS KS", "[??] QS").replace("AH", "AH KS").splitlines()
    )
    from_one = "\n".join([*(f"{number}: {line}" for number, line in enumerate(lines[:-1], 1)), lines[-1]])
    plain, shifted = run(typed="\n".join(lines)), run(typed=from_one)
    assert (
        shifted.stdout
        == re.sub(r"(?<=column )\d", lambda at: str(int(at[0]) + 1), plain.stdout)
        != plain.stdout
    )
    assert "numbered from 1" in shifted.stderr


def test_a_wrong_position_is_refused_with_its_line_and_card(tmp_path):
    result = run(typed=ENDGAME.replace("9H", "9D"))
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: Line 5: 9D, the 9 of diamonds, is on line 3 too.")
    assert "Line 1: Expected a card" in run(typed=b"\xff\xd8KH\nQH").stderr
    assert "at most 20,000" in run(typed="♥" * 10**6).stderr
    assert "cannot be read" in run(str(tmp_path)).stderr


def test_dashes_group_one_number_unless_there_is_just_one():
    assert run("1234-5678-9012").stdout == run("123456789012").stdout != ""
    assert len(run("1000-1001").stdout.splitlines()) == 2


def in_rows(face_down):
    deck = [*numbered_deck(5)]
    cards = ["??" if face_down and at < 21 and at % 7 < 4 else card for at, card in enumerate(deck)]
    rows = [" ".join(cards[at : at + 7]) for at in range(0, 49, 7)]
    return "\n".join([*rows, f"Reserve: {3 if face_down else ' '.join(deck[49:])}"])


@pytest.mark.parametrize(
    "save",
    [
        lambda lines: lines,
        lambda lines: [*(f"{number}: {line}" for number, line in enumerate(lines[:-1], 1)), lines[-1]],
        lambda lines: [line.replace(" ", ",") for line in (*lines[:-1], lines[-1] + " " * 5)],
    ],
    ids=["plain", "numbered", "spreadsheet"],
)
def test_lines_that_fit_only_as_rows_are_read_so(save):
    result = run(typed="\n".join(save(in_rows(face_down=True).splitlines())))
    assert result.stdout == run(typed=str(face_up_only(Position.deal(5)))).stdout
    assert result.stdout.startswith("Hint: JC to column 4.")
    assert "a line for each row" in result.stderr


def test_lines_that_fit_both_ways_are_columns_and_it_says_so():
    as_columns, as_rows = (run(*flag, typed=in_rows(face_down=False)) for flag in ([], ["--rows"]))
    assert (as_columns.stdout.split()[0], as_rows.stdout.split()[0]) == ("unwinnable", "winnable")
    assert re.search("a line for each column.* --rows", as_columns.stderr)
    assert "--rows" not in as_rows.stderr
    assert "not for numbered deals" in run("5", "--rows").stderr
