"""Making a move or dealing the reserve."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from scorpion.refusals import Conflict, InvalidField
from scorpion.rules.cards import PARENT, RUNS, Card, Cards
from scorpion.rules.legal import can_deal, legal_moves
from scorpion.rules.refusals import IllegalMove
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.words.sentences import say


class Move(NamedTuple):
    card: Card
    to: int | None = None  # None: onto the card that it fits, else to the first empty column
    source: int | None = None  # checked when given


@dataclass(frozen=True)
class DealReserve:
    pass


Play: TypeAlias = Move | DealReserve


class Step(NamedTuple):
    """What a play did: just enough to take it back."""

    card: Card | None  # None for the deal
    source: int  # a column; or -1, -2, -3 for the first, second, third card of the open reserve
    to: int  # for the deal, how many cards it dealt
    flipped: tuple[int, ...] = ()  # columns, in order
    cleared: tuple[int, ...] = ()  # columns, in the order that their runs left

    @property
    def play(self) -> Play:
        return DealReserve() if self.card is None else Move(self.card, self.to)


def play(rules: Rules, table: Table, action: Play) -> tuple[Table, Step]:
    """The table after the action. Raises Refusal if the rules forbid it."""
    return _move(rules, table, action) if isinstance(action, Move) else _deal(rules, table)


def steps_of(rules: Rules, table: Table, plays: Iterable[Play]) -> list[Step]:
    """The plays with where each card comes from, and where it goes."""
    steps = []
    for action in plays:
        table, step = play(rules, table, action)
        steps.append(step)
    return steps


def _move(rules: Rules, table: Table, move: Move) -> tuple[Table, Step]:
    _check_columns(table, move)
    card = move.card
    source, depth = _find(rules, table, card)
    if move.source is not None and move.source != source:
        raise IllegalMove("wrong_source", card=card)
    to = _destination(rules, table, card, source) if move.to is None else move.to
    _check_fit(rules, table, card, source, to)

    columns, reserve = list(table.columns), table.reserve
    if source < 0:
        columns[to] += (card,)
        reserve = reserve[:depth] + reserve[depth + 1 :]
    else:
        columns[to] += columns[source][depth:]
        columns[source] = columns[source][:depth]
    touched = (to,) if source < 0 else (source, to)
    return _settle(rules, table, columns, reserve, touched, (card, source, to))


def _deal(rules: Rules, table: Table) -> tuple[Table, Step]:
    if rules.reserve == "open":
        raise Conflict("reserve_unavailable.open")
    if not table.reserve:
        raise Conflict("reserve_unavailable.dealt")
    if not can_deal(rules, table, legal_moves(rules, table)):
        raise Conflict("moves_remain")
    columns = list(table.columns)
    for column, card in enumerate(table.reserve):
        columns[column] += (card,)
    count = len(table.reserve)
    return _settle(rules, table, columns, (), tuple(range(count)), (None, 0, count))


def _settle(
    rules: Rules,
    before: Table,
    columns: list[Cards],
    reserve: Cards,
    touched: tuple[int, ...],
    played: tuple[Card | None, int, int],
) -> tuple[Table, Step]:
    """Clear whole runs and turn up uncovered cards."""
    hidden, suits = before.hidden, before.cleared
    flipped: tuple[int, ...] = ()
    cleared: tuple[int, ...] = ()
    for index in touched:
        while rules.completed_runs == "clear" and _ends_in_run(columns[index][hidden[index] :]):
            suits += columns[index][-1][1]
            columns[index] = columns[index][:-13]
            cleared += (index,)
        if 0 < hidden[index] == len(columns[index]):
            hidden = (*hidden[:index], hidden[index] - 1, *hidden[index + 1 :])
            flipped += (index,)
    step = Step(*played, tuple(sorted(flipped)), cleared)
    return Table(tuple(columns), hidden, reserve, suits), step


def _ends_in_run(face_up: Cards) -> bool:
    return len(face_up) >= 13 and face_up[-13:] == RUNS[face_up[-1][1]]


def _check_columns(table: Table, move: Move) -> None:
    count = len(table.columns)
    if not (0 <= (move.to or 0) < count and 0 <= (move.source or 0) < count):
        pointer = "/from" if 0 <= (move.to or 0) < count else "/to"
        raise InvalidField(pointer, say("no_such_column", max=count - 1))


def _find(rules: Rules, table: Table, card: Card) -> tuple[int, int]:
    """The card's source, as a Step names it, and its depth there."""
    for source, column in enumerate(table.columns):
        if card in column and (depth := column.index(card)) >= table.hidden[source]:
            return source, depth
    if rules.reserve == "open" and card in table.reserve:
        depth = table.reserve.index(card)
        return -1 - depth, depth
    raise IllegalMove("card_not_visible", card=card)


def _destination(rules: Rules, table: Table, card: Card, source: int) -> int:
    for to, column in enumerate(table.columns):
        if column and column[-1] == PARENT.get(card) and to != source:
            return to
    if () in table.columns and _empty_column_takes(rules, card):
        return table.columns.index(())
    raise IllegalMove("no_destination" if card in PARENT else "no_destination.king", card=card)


def _check_fit(rules: Rules, table: Table, card: Card, source: int, to: int) -> None:
    column = table.columns[to]
    if to == source:
        raise IllegalMove("same_column", card=card)
    if column and column[-1] != PARENT.get(card):
        key = "does_not_fit" if card in PARENT else "does_not_fit.king"
        raise IllegalMove(key, card=card, onto=column[-1])
    if not column and not _empty_column_takes(rules, card):
        raise IllegalMove("king_required", card=card)


def _empty_column_takes(rules: Rules, card: Card) -> bool:
    return card[0] == "K" or not rules.variant.kings_only
