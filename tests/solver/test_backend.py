import subprocess
import sys

import pytest

from scorpion.rules.deals import numbered_deck
from scorpion.rules.view import as_remembered, visible_cards
from scorpion.solver import backend, hints
from scorpion.solver.boards import opening_board
from scorpion.solver.solution import solve
from scorpion.solver.winnable import winnable_deck
from tests.solver.games import every_rule_set, opening

pytestmark = pytest.mark.skipif(not backend.COMPILED, reason="the install found no C compiler")


@every_rule_set
def test_both_builds_give_the_same_answers(rules, monkeypatch):
    monkeypatch.setattr(hints, "_GLANCE", hints.Effort(2, 100, 0))
    monkeypatch.setattr(hints, "_THOUGHT", hints.Effort(2, 100, 200))
    monkeypatch.setattr(hints, "_LOOKING_BACK", 100)
    easy = winnable_deck(rules, "easy", map(numbered_deck, range(1, 5000)).__next__)

    def answers():
        tables = [opening(rules, number) for number in (1, 5, 37)]
        known = as_remembered(tables[1], visible_cards(rules, tables[1]))
        careless = backend.core.careless_wins(opening_board(rules, easy), 10, 0, 10)
        told = hints.hint(rules, known, hints.Told(known))
        return [solve(rules, table, 300) for table in tables], told, careless

    compiled = answers()
    monkeypatch.setattr(backend, "core", backend.interpreted)
    assert answers() == compiled, "After a change to solver/core, run `pip install -e .` again."


def test_without_the_compiled_module_the_solver_warns_and_works():
    script = """
import sys
sys.modules["scorpion.solver._compiled"] = None
from scorpion.rules.variants import Rules
from scorpion.solver.backend import COMPILED
from scorpion.solver.winnable import winnable_deck
print(COMPILED, len(winnable_deck(Rules())))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "False 52\n"
    assert "The solver is not compiled" in done.stderr
