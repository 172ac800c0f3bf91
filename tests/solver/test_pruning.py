"""Each pruning rule against a search that prunes nothing."""

import pytest

from scorpion.rules.cards import DECK, INDEX
from scorpion.rules.legal import legal_moves
from scorpion.rules.play import Move
from scorpion.rules.variants import RESERVE_RULES, RULE_SETS
from scorpion.solver.boards import board_of
from scorpion.solver.core import pruning
from scorpion.solver.core.hops import arrange, arrangement_of, list_arrangements
from scorpion.solver.core.moves import fillers, fitting, liftable
from scorpion.solver.solution import solve
from tests.solver.endgames import can_be_won, decided_endgames, is_idle
from tests.solver.games import after
from tests.support.tables import rules_id, rules_of, table

# An endgame brings its own layout, which is all that sets Scorpion II apart.
DISTINCT = [rules for rules in RULE_SETS if rules.variant.name != "scorpion_ii"]
ENDGAMES = 50

distinct_rule_sets = pytest.mark.parametrize("rules", DISTINCT, ids=rules_id)
both_run_rules = pytest.mark.parametrize("runs", ["stay", "clear"])


def under_each_reserve_rule(variant, runs):
    for reserve in RESERVE_RULES:
        yield from decided_endgames(rules_of(variant, reserve, runs), ENDGAMES)


def names(bits):
    return {card for card in DECK if bits >> INDEX[card] & 1}


@distinct_rule_sets
def test_the_pruned_search_agrees_with_the_plain_one(rules):
    verdicts = set()
    for narrow, start, winnable in decided_endgames(rules, ENDGAMES):
        assert solve(narrow, start).verdict == ("winnable" if winnable else "unwinnable"), start
        verdicts.add(winnable)
    assert verdicts == {True, False}


@distinct_rule_sets
def test_the_board_offers_the_moves_that_the_rules_do(rules, interpreted):
    for narrow, start, _ in decided_endgames(rules, ENDGAMES):
        board, moves = board_of(narrow, start), legal_moves(narrow, start)
        bottoms = {column[0] for column in start.columns if column}
        to_empty = [move for move in moves if not start.columns[move.to]]
        assert names(fitting(board)) == {move.card for move in moves if move not in to_empty}
        assert names(fillers(board)) == {move.card for move in to_empty if not move.idle}
        assert names(liftable(board)) == {move.card for move in to_empty if move.idle} - bottoms


@both_run_rules
@pytest.mark.parametrize("variant", ["scorpion", "wasp", "three_blind_mice"])
def test_a_doomed_table_cannot_be_won(variant, runs, interpreted):
    verdicts = [
        winnable
        for narrow, start, winnable in under_each_reserve_rule(variant, runs)
        if pruning.is_doomed(board_of(narrow, start))
    ]
    assert set(verdicts) == {False}


@both_run_rules
@pytest.mark.parametrize(
    ("rule", "variant"),
    [
        ("extends_king_run", "scorpion"),
        ("extends_king_run", "wasp"),
        ("blocks_nothing", "scorpion"),
        ("blocks_nothing", "wasp"),
        ("leaves_room", "scorpion"),
    ],
)
def test_a_safe_play_keeps_the_win(rule, variant, runs, interpreted):
    checked = 0
    for narrow, start, winnable in under_each_reserve_rule(variant, runs):
        board = board_of(narrow, start)
        if not winnable or (narrow.reserve == "anytime" and start.reserve):
            continue
        for card in sorted(names(fillers(board) if rule == "leaves_room" else fitting(board))):
            if getattr(pruning, rule)(board, INDEX[card]):
                outcome = can_be_won(narrow, after(narrow, start, [Move(card)]))
                assert outcome is not False, (start, card)
                checked += outcome is True
    assert checked


@both_run_rules
def test_no_play_is_called_safe_while_the_deal_may_come_at_any_time(runs, interpreted):
    start = table("KC-2C", "KD-2D AC", "KH-2H", "KS-2S", reserve="AD AH AS")
    for reserve, safe in (("when_stuck", INDEX["AC"]), ("anytime", pruning.NO_PLAY)):
        board = board_of(rules_of("scorpion", reserve, runs), start)
        assert pruning.safe_play(board, fitting(board), 0) == safe


@both_run_rules
@pytest.mark.parametrize("variant", ["scorpion", "wasp", "three_blind_mice"])
def test_the_arrangements_are_just_those_that_hops_can_reach(variant, runs, interpreted):
    most = 0
    for narrow, start, _ in decided_endgames(rules_of(variant, "anytime", runs), ENDGAMES):
        if not start.reserve or () not in start.columns or len(start.columns) > 5:
            continue
        reached, ahead = {start}, [start]
        while ahead:
            here = ahead.pop()
            bottoms = {column[0] for column in here.columns if column}
            hops = [move for move in legal_moves(narrow, here) if move.idle and move.card in bottoms]
            fresh = {after(narrow, here, [Move(move.card, move.to)]) for move in hops} - reached
            reached |= fresh
            ahead += fresh
        board, listed = board_of(narrow, start), [0] * 256
        listed = listed[: list_arrangements(board, listed, 0)]
        assert sorted(listed) == sorted({arrangement_of(board_of(narrow, each)) for each in reached})
        for arrangement in listed:
            arrange(board, arrangement)
            assert (arrangement_of(board), board.shifts <= 6) == (arrangement, True)
            board.rewind(0)
        most = max(most, len(listed))
    assert most > 1


@both_run_rules
def test_a_win_that_needs_a_hop_is_found(runs):
    rules = rules_of("scorpion", "when_stuck", runs)
    # Dealt as they lie, each 2 would cover the only 3 that another 2 needs.
    start = table("KC-3C", "KD-3D", "KH-3H", "KS-3S", "2S AS", "AD AH AC", reserve="2D 2H 2C")
    start = after(rules, start, [Move("2S")])
    assert can_be_won(rules, start, idle=False) is False
    found = solve(rules, start)
    assert found.verdict == "winnable"
    assert is_idle(rules, start, found.plays[0])
