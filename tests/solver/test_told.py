"""Hints for a player who was told that the deal can be won."""

import random
from statistics import mean

from scorpion.rules.legal import legal_moves
from scorpion.rules.play import Move, play
from scorpion.rules.variants import Rules
from scorpion.rules.view import as_remembered, shown_by, visible_cards
from scorpion.solver.hints import Told, hint
from scorpion.solver.solution import solve
from tests.solver.games import every_rule_set, needs_compiled, opening

pytestmark = needs_compiled


def winnable_openings(rules, count):
    tables = (opening(rules, number) for number in range(1, 2000))
    winnable = (table for table in tables if solve(rules, table, 2000).verdict == "winnable")
    return [next(winnable) for _ in range(count)]


def test_the_first_hint_says_about_what_the_hints_win():
    rules = Rules()
    tables = [as_remembered(table, visible_cards(rules, table)) for table in winnable_openings(rules, 20)]
    assert mean(hint(rules, table).win_chance for table in tables) < 0.3
    assert all(0.75 < hint(rules, table, Told(table)).win_chance < 0.85 for table in tables)


@every_rule_set
def test_being_told_changes_only_the_chance(rules):
    (start,) = winnable_openings(rules, 1)
    table, seen = start, set(visible_cards(rules, start))
    for _ in range(6):
        known = as_remembered(table, seen)
        told = hint(rules, known, Told(as_remembered(start, seen), "hard"))
        assert told._replace(win_chance=0) == hint(rules, known)._replace(win_chance=0)
        before, (table, step) = table, play(rules, table, told.play)
        seen.update(shown_by(step, before, table))


def test_the_chance_falls_when_careless_play_throws_the_win_away():
    rules, chooser = Rules(), random.Random(1)
    chances = {"winnable": [], "unwinnable": []}
    for start in winnable_openings(rules, 60):
        table, seen = start, set(visible_cards(rules, start))
        for _ in range(12):
            if moves := [move for move in legal_moves(rules, table) if not move.idle]:
                move = chooser.choice(moves)
                before, (table, step) = table, play(rules, table, Move(move.card, move.to))
                seen.update(shown_by(step, before, table))
        advice = hint(rules, as_remembered(table, seen), Told(as_remembered(start, seen)))
        chances[solve(rules, table).verdict].append(advice.win_chance)
    assert mean(chances["unwinnable"]) < mean(chances["winnable"]) - 0.15
