"""Checks on what a caller gives: whether written cards make a position, and whole numbers."""

from itertools import chain, pairwise
from numbers import Integral

from scorpion.rules.cards import DECK, RUNS, Card
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.rules.view import UNSEEN, unseen_cards
from scorpion.sim._columns import Cell
from scorpion.sim._errors import InvalidPosition, fault
from scorpion.words.cards import SUIT_NAMES, name_of


def check_layout(rules: Rules, table: Table, columns: list[list[Cell]], stock: list[Cell]) -> None:
    for beneath, cell in chain.from_iterable(map(pairwise, columns)):
        if cell.face_down and not beneath.face_down:
            advice = "Write the deepest card first."
            raise fault(cell.line, f"{cell.card} is face down on the face-up {beneath.card}. {advice}")
    variant = rules.variant
    if len(columns) != variant.columns:
        raise InvalidPosition(
            f"{variant.title} has {variant.columns} columns, and this position has {len(columns)}. "
            "Write - for an empty one."
        )
    face_down, most = 0, sum(variant.face_down)
    for cards, hidden, cells in zip(table.columns, table.hidden, columns, strict=True):
        if cards and hidden == len(cards):
            raise fault(
                cells[-1].line, f"{cards[-1]} is face down, but a column's last card is always face up."
            )
        if (face_down := face_down + hidden) > most:
            raise fault(cells[0].line, f"{variant.title} has at most {most} face-down cards in its columns.")
        if rules.completed_runs == "clear" and cards and cards[hidden:][-13:] == RUNS[cards[-1][1]]:
            raise fault(
                cells[-1].line, f"The run that ends in {cards[-1]} is whole: list it under Completed."
            )
    count, size = len(table.reserve), variant.reserve_size
    if count > size or (0 < count < size and rules.reserve != "open"):
        raise fault(stock[0].line, f"{variant.title}'s reserve is dealt {size} cards, not {count}.")
    if rules.reserve == "open" and UNSEEN in table.reserve:
        raise fault(stock[0].line, "An open reserve is face up, so ?? cannot be in it.")


def check_cards(table: Table, cells: list[Cell], has_reserve_line: bool) -> None:
    missing = " ".join(unseen_cards(table))
    found: dict[Card, int] = {}
    for card, _, number, _ in cells:
        if card[1] in table.cleared:
            raise fault(number, f"{card} is here, but the {SUIT_NAMES[card[1]]} are listed as completed.")
        if card in found and card != UNSEEN:
            raise fault(
                number,
                f"{card}, the {name_of(card)}, is on line {found[card]} too."
                + f" Not named anywhere: {missing}." * bool(missing),
            )
        found[card] = number
    count = len(cells) + 13 * len(table.cleared)
    if count != len(DECK):
        faults = [f"A position has 52 cards, unknown ones included, and this one has {count}."]
        faults += [f"Not named anywhere: {missing}."] * bool(missing)
        faults += ["There is no Reserve: line."] * (count < len(DECK) and not has_reserve_line)
        faults += ["List the suits that have left the table on a Completed: line."] * (count <= 39)
        raise InvalidPosition(" ".join(faults))


def whole_number(name: str, given: object, least: int = 1, most: int | None = None) -> int:
    """NumPy's integers count, and booleans do not."""
    number = int(given) if isinstance(given, Integral) and not isinstance(given, bool) else None
    if number is None or not least <= number <= (most or number):
        limit = f" to {most}" if most else ""
        raise ValueError(f"{name} is a whole number from {least}{limit}, not {given!r}.")
    return number
