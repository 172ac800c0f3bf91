"""What may be played on a table, and whether the game can go on."""

from collections.abc import Iterator
from typing import NamedTuple

from scorpion.rules.cards import CHILD, KINGS, PARENT, RUNS, Card
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules

_WHOLE_RUNS = frozenset(RUNS.values())


class LegalMove(NamedTuple):
    card: Card
    source: int | None  # None is the open reserve
    to: int
    idle: bool


def legal_moves(rules: Rules, table: Table) -> list[LegalMove]:
    """Every legal move, idle ones last."""
    sources = _face_up_cards(rules, table)
    moves = []
    empty = []
    for to, column in enumerate(table.columns):
        if not column:
            empty.append(to)
        elif (card := CHILD.get(column[-1])) in sources and sources[card] != to:
            moves.append(LegalMove(card, sources[card], to, False))
    if empty:
        moves += sorted(_moves_to_empty(rules, table, sources, empty), key=lambda move: move.idle)
    return moves


def moves_remain(moves: list[LegalMove]) -> bool:
    """Idle moves do not count, or a King could hop for ever."""
    return bool(moves) and not moves[0].idle


def can_deal(rules: Rules, table: Table, moves: list[LegalMove]) -> bool:
    """`moves` are the table's legal moves."""
    if not table.reserve or rules.reserve == "open":
        return False
    return rules.reserve == "anytime" or not moves_remain(moves)


def is_won(rules: Rules, table: Table) -> bool:
    if rules.completed_runs == "clear":
        return len(table.cleared) == 4
    if table.reserve or any(table.hidden):
        return False
    return all(column in _WHOLE_RUNS for column in table.columns if column)


def is_stuck(rules: Rules, table: Table, moves: list[LegalMove]) -> bool:
    """`moves` are the table's legal moves."""
    return not (moves_remain(moves) or can_deal(rules, table, moves) or is_won(rules, table))


def _face_up_cards(rules: Rules, table: Table) -> dict[Card, int | None]:
    sources: dict[Card, int | None] = {
        card: source
        for source, (column, hidden) in enumerate(zip(table.columns, table.hidden, strict=True))
        for card in column[hidden:]
    }
    if rules.reserve == "open":
        sources.update(dict.fromkeys(table.reserve))
    return sources


def _moves_to_empty(
    rules: Rules, table: Table, sources: dict[Card, int | None], empty: list[int]
) -> Iterator[LegalMove]:
    for card in KINGS if rules.variant.kings_only else sources:
        if card in sources:
            source = sources[card]
            idle = source is not None and _idles(table, card, source)
            for to in empty:
                yield LegalMove(card, source, to, idle)


def _idles(table: Table, card: Card, source: int) -> bool:
    column = table.columns[source]
    depth = column.index(card)
    return depth == 0 or (depth > table.hidden[source] and column[depth - 1] == PARENT.get(card))
