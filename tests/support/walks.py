"""Seeded random games that reach the late stages: whole runs, empty columns and wins."""

from scorpion.model.actions import Redo, Restart, Undo
from scorpion.model.game import Deal, Setup
from scorpion.model.referee import act, start
from scorpion.rules.cards import DECK
from scorpion.rules.play import DealReserve, Move
from scorpion.rules.view import view_of
from scorpion.solver.solution import solve
from scorpion.solver.winnable import winnable_deck


def new_game(rules, deck, *, ranked=False, on_stuck="wait"):
    player_id = "0" * 26 if ranked else None
    return start(Setup("0" * 34, rules, Deal("custom", deck), player_id, ranked, on_stuck, 1000, 9000, 9000))


def choices(game):
    view = view_of(game.setup.rules, game.table)
    actions = [Move(move.card, move.to) for move in view.legal_moves] + [DealReserve()] * view.can_deal
    return (
        actions
        + [Undo(), Undo(3)] * bool(game.line.depth)
        + [Redo(), Redo(4)] * (game.line.depth < game.line.length)
    )


def plain(game, *, steps=True):
    """The game, with its line in a form that can be compared."""
    line = game.line
    return game._replace(
        line=(line.depth, line.length, steps and [line.step(at) for at in range(line.length)])
    )


def walk(rules, random):
    """Yields (before, action, after): a win, with detours that are undone, and a stretch at random."""
    opening = new_game(rules, winnable_deck(rules, shuffle=lambda: tuple(random.sample(DECK, 52))))
    game = opening

    def take(action):
        nonlocal game
        before, game = game, act(game, action, game.acted_at + 1)
        return before, action, game

    for _ in range(25):
        if game.end_reason is None and choices(game):
            yield take(random.choice(choices(game)))
    yield take(Restart())
    for action in solve(rules, opening.table).plays:
        yield take(action)
        if game.end_reason is None and random.random() < 0.4:
            steps = random.choice([1, 1, 5])
            yield take(Undo(steps))
            yield take(Redo(steps))
    assert game.end_reason == "won"
