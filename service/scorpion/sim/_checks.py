"""Whether the cards that someone has written down make a position."""

from typing import NamedTuple

from scorpion.rules.cards import DECK, RUNS, Card, Cards
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.rules.view import UNSEEN, unseen_cards
from scorpion.sim._errors import InvalidPosition
from scorpion.words.cards import SUIT_NAMES, name_of


class Pile(NamedTuple):
    cards: Cards
    hidden: int
    lines: tuple[int, ...]  # where each card was written


def check_layout(rules: Rules, columns: list[Pile], stock: Pile) -> None:
    variant = rules.variant
    if len(columns) != variant.columns:
        raise InvalidPosition(
            f"{variant.title} has {variant.columns} columns, and this position has {len(columns)}. "
            "Write - for an empty one."
        )
    face_down = 0
    for cards, hidden, lines in columns:
        if cards and hidden == len(cards):
            raise fault(lines[-1], f"{cards[-1]} is face down, but a column's last card is always face up.")
        if (face_down := face_down + hidden) > sum(variant.face_down):
            most = sum(variant.face_down)
            raise fault(lines[0], f"{variant.title} has at most {most} face-down cards in its columns.")
        if rules.completed_runs == "clear" and cards and cards[hidden:][-13:] == RUNS[cards[-1][1]]:
            raise fault(lines[-1], f"The run that ends in {cards[-1]} is whole: list it under Completed.")
    count, size = len(stock.cards), variant.reserve_size
    if count > size or (0 < count < size and rules.reserve != "open"):
        raise fault(stock.lines[0], f"{variant.title}'s reserve is dealt {size} cards, not {count}.")
    if rules.reserve == "open" and UNSEEN in stock.cards:
        raise fault(stock.lines[0], "An open reserve is face up, so ?? cannot be in it.")


def check_cards(table: Table, piles: list[Pile], has_reserve_line: bool) -> None:
    missing = " ".join(unseen_cards(table))
    found: dict[Card, int] = {}
    for card, number in (pair for pile in piles for pair in zip(pile.cards, pile.lines, strict=True)):
        if card[1] in table.cleared:
            raise fault(number, f"{card} is here, but the {SUIT_NAMES[card[1]]} are listed as completed.")
        if card in found and card != UNSEEN:
            raise fault(
                number,
                f"{card}, the {name_of(card)}, is on line {found[card]} too."
                + f" Not named anywhere: {missing}." * bool(missing),
            )
        found[card] = number
    count = sum(len(pile.cards) for pile in piles) + 13 * len(table.cleared)
    if count != len(DECK):
        faults = [f"A position has 52 cards, unknown ones included, and this one has {count}."]
        faults += [f"Not named anywhere: {missing}."] * bool(missing)
        faults += ["There is no Reserve: line."] * (count < len(DECK) and not has_reserve_line)
        faults += ["List the suits that have left the table on a Completed: line."] * (count <= 39)
        raise InvalidPosition(" ".join(faults))


def fault(line_number: int, message: str) -> InvalidPosition:
    return InvalidPosition(f"Line {line_number}: {message}")
