"""The cards as they lie, face-down ones included."""

from typing import NamedTuple

from scorpion.rules.cards import Cards
from scorpion.rules.variants import Rules


class Table(NamedTuple):
    columns: tuple[Cards, ...]  # deepest card first
    hidden: tuple[int, ...]  # how many of each column's deepest cards are face down
    reserve: Cards
    cleared: str = ""  # the suits that have left the table, in order


def lay_out(rules: Rules, deck: Cards) -> Table:
    """Deal row by row from the left; what is left over is the reserve."""
    variant = rules.variant
    dealt = 52 - variant.reserve_size
    columns = tuple(deck[column : dealt : variant.columns] for column in range(variant.columns))
    return Table(columns, variant.face_down, deck[dealt:])
