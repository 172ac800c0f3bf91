"""Taking a step back, and telling a step as the changes that a front end animates."""

from typing import NamedTuple, TypeAlias

from scorpion.rules.cards import RUNS, Card, Cards
from scorpion.rules.play import Step
from scorpion.rules.table import Table


class Moved(NamedTuple):
    cards: Cards
    source: int  # as in a Step: below zero is a place in the open reserve
    to: int


class Flipped(NamedTuple):
    card: Card
    column: int


class Dealt(NamedTuple):
    cards: Cards


class Cleared(NamedTuple):
    cards: Cards
    column: int


Change: TypeAlias = Moved | Flipped | Dealt | Cleared


def take_back(after: Table, step: Step) -> tuple[Table, list[Change]]:
    """The table before the step, and the changes that the step made, in order."""
    columns, hidden = list(after.columns), list(after.hidden)
    reserve, suits = after.reserve, after.cleared
    early_flips: list[Change] = []
    late: list[Change] = []
    for column in step.flipped:
        hidden[column] += 1
        (late if column in step.cleared else early_flips).append(Flipped(columns[column][-1], column))
    for column in reversed(step.cleared):
        run, suits = RUNS[suits[-1]], suits[:-1]
        columns[column] += run
        late.insert(0, Cleared(run, column))

    first: Change
    if step.card is None:
        reserve = tuple(column[-1] for column in columns[: step.to])
        columns[: step.to] = [column[:-1] for column in columns[: step.to]]
        first = Dealt(reserve)
    else:
        depth = columns[step.to].index(step.card)
        columns[step.to], cards = columns[step.to][:depth], columns[step.to][depth:]
        if step.source < 0:
            place = -1 - step.source
            reserve = reserve[:place] + cards + reserve[place:]
        else:
            columns[step.source] += cards
        first = Moved(cards, step.source, step.to)
    return Table(tuple(columns), tuple(hidden), reserve, suits), [first, *early_flips, *late]
