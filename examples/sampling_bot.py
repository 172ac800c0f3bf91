"""A bot that guesses the hidden cards, solves each guess, and plays what keeps the most guesses winnable.

scorpion bot examples/sampling_bot.py:choose greedy hints --offline --winnable
"""

import random
from itertools import islice

from scorpion.client import Action, Game
from scorpion.sim import Position, UnknownCard

GUESSES = 100  # at most, for one decision
WINNABLE_GUESSES = 16  # enough to decide on
BUDGET = 1000  # positions for one search


def choose(game: Game) -> Action | tuple[Action, ...]:
    position = Position.from_game(game)
    if not position.unknown_cards and (line := position.solve(budget=100 * BUDGET).actions):
        return line  # the rest of the game, as one batch

    # Of the empty columns, only the first is tried. Among equals, a move that shows a card comes first.
    first_empty = next((index for index, column in enumerate(game.columns) if not column.cards), None)
    actions = [
        action
        for action in position.useful_actions
        if action.to in (None, first_empty) or game.columns[action.to].cards
    ]
    actions.sort(key=lambda action: not shows_a_card(position, action))
    if len(actions) == 1:
        return actions[0]

    generator = random.Random(str(position))  # so that a deal always plays out the same
    guesses = (position.sample(generator) for _ in range(GUESSES))
    winnable = list(islice(filter(can_be_won, guesses), WINNABLE_GUESSES))
    best, most = actions[0], 0
    for action in actions:
        if most == len(winnable):
            break
        if (kept := sum(can_be_won(guess.play(action)) for guess in winnable)) > most:
            best, most = action, kept
    return best


def can_be_won(position: Position) -> bool:
    return position.solve(budget=BUDGET).verdict == "winnable"


def shows_a_card(position: Position, action: Action) -> bool:
    try:
        position.play(action)
    except UnknownCard:
        return True
    return False
