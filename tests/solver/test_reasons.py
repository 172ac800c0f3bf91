import pytest

from scorpion.rules.play import DealReserve, Move
from scorpion.rules.variants import Rules
from scorpion.solver.reasons import reason_for
from tests.support.tables import rules_of, table


@pytest.mark.parametrize(
    ("rules", "start", "action", "reason"),
    [
        (Rules(), table("8D", "", "2S | 7D"), Move("7D"), "turns up a card in column 2"),
        (Rules(), table("8D", "7D"), Move("7D"), "empties column 1"),
        (Rules(), table("8D", "5S 7D", "4S"), Move("7D"), "uncovers the 5 of spades for the 4 of spades"),
        (
            Rules(),
            table("8D", "5S 7D", "4S | 9C"),
            Move("7D"),
            "joins the 7 of diamonds to the 8 of diamonds",
        ),
        (Rules(), table("AS KD"), Move("KD"), "gives the King of diamonds a column of its own"),
        (Rules(), table("KD-2D", "5S AD"), Move("AD"), "completes the run of diamonds"),
        (
            rules_of(completed_runs="clear"),
            table("KD-2D", "5S AD"),
            Move("AD"),
            "completes the run of diamonds",
        ),
        (Rules(), table("KC-AC", "KD-AD", "KH-AH", "KS-2S", "AS"), Move("AS"), "wins the game"),
        (rules_of("wasp"), table("5S 7D"), Move("7D"), "uncovers the 5 of spades"),
        (
            rules_of(reserve="open"),
            table("8D", reserve="7D"),
            Move("7D"),
            "brings the 7 of diamonds out of the reserve",
        ),
        (
            rules_of(reserve="anytime"),
            table("8D", "7D", reserve="2C"),
            DealReserve(),
            "deals the reserve now, before other moves",
        ),
    ],
)
def test_a_reason_says_what_the_play_achieves(rules, start, action, reason):
    assert reason_for(rules, start, action) == reason
