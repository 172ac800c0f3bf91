"""Positions that other solitaire programs have got wrong."""

import pytest

from scorpion.refusals import InvalidField, Refusal
from scorpion.rules.changes import Cleared, Flipped, Moved, take_back
from scorpion.rules.deals import commitment, numbered_deck, secret_deck
from scorpion.rules.legal import is_won
from scorpion.rules.play import DealReserve, Move, play
from scorpion.rules.table import lay_out
from scorpion.rules.view import view_of
from tests.support.tables import cards, rules_of, table

SCORPION, WASP, CLEAR = rules_of(), rules_of("wasp"), rules_of(completed_runs="clear")


def refusal(rules, before, action):
    with pytest.raises(Refusal) as caught:
        play(rules, before, action)
    return caught.value.facts.get("reason", caught.value.code)


def test_deal_number_one_is_the_published_layout():
    opening = lay_out(SCORPION, numbered_deck(1))
    assert (opening.columns[0], opening.reserve) == (cards("JD 5H KH AS 4H TH 8D"), cards("9C 2H 6H"))


def test_a_secret_deck_is_a_whole_deck_in_a_new_order():
    assert sorted(secret_deck()) == sorted(numbered_deck(1))
    assert secret_deck() != secret_deck()


def test_the_commitment_is_the_sha256_of_salt_colon_and_cards():
    # printf 'ab:AS 2S' | sha256sum
    assert (
        commitment("ab", ("AS", "2S")) == "3ada7a0a5d2c7c4d01a471c404a0825c3a9328a435e7e2597ad14eb00b92e487"
    )


def test_the_reserve_is_dealt_onto_empty_columns_too():
    after, _ = play(SCORPION, table("", "9D", "", reserve="2C 5H 7S"), DealReserve())
    assert after == table("2C", "9D 5H", "7S")


def test_the_deal_itself_can_win():
    before = table("KC-2C", "KD-2D", "KH-2H", "KS-AS", reserve="AC AD AH")
    assert not is_won(SCORPION, before)
    assert is_won(SCORPION, play(SCORPION, before, DealReserve())[0])


def test_the_deal_can_clear_three_runs_and_win():
    before = table("KC-2C", "KD-2D", "KH-2H", reserve="AC AD AH", cleared="S")
    after, step = play(CLEAR, before, DealReserve())
    assert is_won(CLEAR, after)
    assert take_back(after, step)[0] == before


def test_the_last_run_clearing_wins():
    after, _ = play(CLEAR, table("KS-5S", "4S-AS", cleared="CDH"), Move("4S"))
    assert after == table(cleared="CDHS")
    assert is_won(CLEAR, after)
    assert view_of(CLEAR, after).score == 52


def test_a_run_clears_from_on_top_of_other_cards_and_turns_one_up():
    before = table("2D 3D | KS-2S", "9H | AS")
    after, step = play(CLEAR, before, Move("AS"))
    assert after == table("2D | 3D", "9H", cleared="S")
    changes = [Moved(("AS",), 1, 0), Flipped("9H", 1), Cleared(cards("KS-AS"), 0), Flipped("3D", 0)]
    assert take_back(after, step) == (before, changes)


def test_a_run_uncovered_by_a_move_or_by_another_run_leaves_too():
    after, _ = play(CLEAR, table("KH-AH KS-2S", "KC-AC AS"), Move("AS"))
    assert after == table(cleared="CSH")


def test_a_run_whose_king_is_face_down_stays():
    after, _ = play(CLEAR, table("KS | QS-2S", "AS"), Move("AS"))
    assert after == table("KS | QS-AS")
    assert view_of(CLEAR, after).completed == ""


def test_a_king_that_can_only_hop_is_stuck():
    view = view_of(SCORPION, table("KS 2D", "5H | 9C"))
    assert [move.idle for move in view.legal_moves] == [True] * 5
    assert view.stuck


def test_a_king_that_can_only_hop_may_deal():
    view = view_of(SCORPION, table("KS 2D", "5H | 9C", reserve="3C 4C 5C"))
    assert (view.can_deal, view.stuck) == (True, False)


def test_a_king_that_lies_on_a_card_is_a_move_that_remains():
    assert refusal(SCORPION, table("5H | KS", reserve="3C 4C 5C"), DealReserve()) == "moves_remain"


@pytest.mark.parametrize("rules", [SCORPION, CLEAR])
def test_a_run_on_its_own_face_down_king_is_not_a_win(rules):
    assert lay_out(rules, numbered_deck(500777)).columns[1][:2] == cards("KC QC")
    after, _ = play(rules, table("KC | QC-2C", "AC", cleared="DHS"), Move("AC"))
    assert after == table("KC | QC-AC", cleared="DHS")
    assert (is_won(rules, after), view_of(rules, after).stuck) == (False, True)


def test_two_stacked_runs_score_52_but_are_not_yet_a_win():
    stacked = table("KC-AC KD-AD", "KH-AH", "KS-AS")
    view = view_of(SCORPION, stacked)
    assert (is_won(SCORPION, stacked), view.stuck, view.score, view.completed) == (False, False, 52, "CDHS")
    assert is_won(SCORPION, play(SCORPION, stacked, Move("KD"))[0])


def test_in_wasp_lifting_a_card_off_its_face_up_parent_is_idle():
    idle = {move.card: move.idle for move in view_of(WASP, table("9S 8S 2D", "5H | 4H")).legal_moves}
    assert idle == {"9S": True, "8S": True, "2D": False, "4H": False}


def test_a_card_of_the_open_reserve_moves_singly_and_never_idly():
    rules, before = rules_of(reserve="open"), table("9S", reserve="KD 8S 2C")
    assert not any(move.idle for move in view_of(rules, before).legal_moves)
    after, step = play(rules, before, Move("8S"))
    assert after == table("9S 8S", reserve="KD 2C")
    assert take_back(after, step)[0] == before
    assert refusal(rules, before, DealReserve()) == "reserve_unavailable"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Move("2C", 1), "card_not_visible"),
        (Move("3C", 1), "card_not_visible"),
        (Move("2C", 0, source=5), "card_not_visible"),
        (Move("8S", 0, source=1), "wrong_source"),
        (Move("8S", 0), "same_column"),
        (Move("8S", 1), "does_not_fit"),
        (Move("KH", 2), "does_not_fit"),
        (Move("8S", 3), "king_required"),
        (Move("8S"), "no_destination"),
    ],
)
def test_a_refusal_gives_the_first_reason_that_holds(move, reason):
    assert refusal(SCORPION, table("2C | 8S 9S", "KH 9D", "AH", reserve="3C 4C 5C"), move) == reason


def test_a_column_out_of_range_is_a_bad_field_not_an_illegal_move():
    with pytest.raises(InvalidField, match="0 to 6"):
        play(SCORPION, table("8S"), Move("8S", 7))


def test_without_a_column_a_card_prefers_its_parent_to_an_empty_column():
    assert play(WASP, table("", "8S", "9S"), Move("8S"))[1].to == 2
    assert play(WASP, table("2D", "8S 9S"), Move("8S"))[1].to == 2


@pytest.mark.parametrize(
    ("last", "points"), [*zip("A23456789T", (13, 11, 9, 7, 6, 5, 4, 3, 2, 0), strict=True)]
)
def test_a_run_scores_by_its_length(last, points):
    assert view_of(SCORPION, table(f"2D KS-{last}S 5H")).score == points


def test_face_down_cards_do_not_score():
    assert view_of(SCORPION, table("KS QS | JS-8S")).score == 0
