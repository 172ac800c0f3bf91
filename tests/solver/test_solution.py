import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from scorpion.rules.legal import is_won
from scorpion.rules.play import Move
from scorpion.rules.variants import Rules
from scorpion.solver import solution
from scorpion.solver.backend import core
from scorpion.solver.boards import board_of
from scorpion.solver.solution import Solution, solve
from tests.solver.games import after, every_rule_set, needs_compiled, opening
from tests.support.oracle import oracle
from tests.support.tables import rules_of, table

HARD = rules_of("three_blind_mice", "anytime")


@needs_compiled
@pytest.mark.parametrize("row", range(5))
def test_verdicts_match_an_outside_search(row):
    known = oracle("winnable")[row]
    rules = rules_of(known["variant"], known["reserve"], known["completed_runs"])
    for number in range(known["first"], known["last"] + 1):
        if number not in known["undecided"]:
            verdict = solve(rules, opening(rules, number)).verdict
            assert verdict != "unknown", number
            assert (verdict == "winnable") == (number in known["winnable"]), number


@every_rule_set
def test_a_line_names_its_columns_and_stops_at_the_win(rules):
    number = next(n for n in count(1) if solve(rules, opening(rules, n), 2000).verdict == "winnable")
    start = opening(rules, number)
    plays = solve(rules, start).plays
    assert is_won(rules, after(rules, start, plays))
    assert not is_won(rules, after(rules, start, plays[:-1]))
    assert all(action.to is not None for action in plays if isinstance(action, Move))


def test_a_won_table_needs_no_plays():
    assert solve(Rules(), table("KC-AC", "KD-AD", "KH-AH", "KS-AS")) == Solution("winnable", (), 0)


def test_two_runs_in_one_column_must_still_be_parted():
    assert solve(Rules(), table("KC-AC KD-AD", "KH-AH", "KS-AS")).plays == (Move("KD", 3),)


def test_a_face_down_card_under_its_child_loses_except_in_wasp():
    start = table("KC | QC-AC", "KD-AD", "KH-AH", "KS-AS")
    assert solve(Rules(), start).verdict == "unwinnable"
    assert solve(rules_of("wasp"), start).verdict == "winnable"


@pytest.mark.parametrize("budget", [0, 1, 2, 7, 30])
def test_a_spent_budget_is_unknown_and_is_never_overspent(budget):
    assert solve(Rules(), opening(Rules(), 5), budget) == Solution("unknown", (), budget)


def test_a_table_without_all_its_cards_is_refused():
    with pytest.raises(ValueError, match="each of the 52 cards once"):
        solve(Rules(), table("KC-AC", "QC-AC", "KH-AH", "KS-AS"))


def test_a_line_that_the_rules_refuse_is_a_fault_that_names_no_card(monkeypatch):
    monkeypatch.setattr(solution, "play_of", lambda card, to: Move("AS", 0))
    with pytest.raises(RuntimeError, match=r"^The solver's line breaks the rules \(illegal_move\)\.$"):
        solve(Rules(), opening(Rules(), 5))


def test_threads_do_not_disturb_each_other():
    def one(number):
        return solve(Rules(), opening(Rules(), number), 5000)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(one, range(1, 200))) == list(map(one, range(1, 200)))


@needs_compiled
def test_other_threads_run_during_a_search():
    start = next(t for n in count(1) if solve(HARD, t := opening(HARD, n), 100_000).verdict == "unknown")
    search = core.Search(board_of(HARD, start), 2**20)
    thread = threading.Thread(target=search.solve, args=(100_000,))
    thread.start()
    progress = set()
    while thread.is_alive():
        progress.add(search.positions)
    assert len(progress) > 2  # more than before and after
