"""What a player may see of a table. Replies, pictures, hints and observations take the table from here."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from scorpion.rules.cards import DECK, RUNS, Card, Cards
from scorpion.rules.legal import LegalMove, can_deal, is_stuck, legal_moves
from scorpion.rules.play import Step
from scorpion.rules.scoring import score_runs
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules

UNSEEN: Card = "??"


class View(NamedTuple):
    hidden: tuple[int, ...]
    face_up: list[Cards]
    reserve_count: int
    reserve_cards: Cards
    can_deal: bool
    completed: str
    legal_moves: list[LegalMove]
    score: int
    stuck: bool


def view_of(rules: Rules, table: Table, *, in_play: bool = True) -> View:
    face_up = [column[hidden:] for column, hidden in zip(table.columns, table.hidden, strict=True)]
    moves = legal_moves(rules, table) if in_play else []
    score, completed = score_runs(face_up, table.cleared)
    return View(
        table.hidden,
        face_up,
        len(table.reserve),
        table.reserve if rules.reserve == "open" else (),
        in_play and can_deal(rules, table, moves),
        completed,
        moves,
        score,
        in_play and is_stuck(rules, table, moves),
    )


def visible_cards(rules: Rules, table: Table) -> frozenset[Card]:
    view = view_of(rules, table, in_play=False)
    return frozenset(view.reserve_cards).union(*view.face_up)


def shown_by(step: Step, before: Table, after: Table) -> Cards:
    """The cards that the step turned face up."""
    flipped = tuple(after.columns[column][-1] for column in step.flipped)
    return flipped + before.reserve if step.card is None else flipped


def as_remembered(table: Table, seen: Container[Card]) -> Table:
    """The table as a player with a perfect memory knows it: every card never seen is UNSEEN."""

    def masked(cards: Cards) -> Cards:
        return tuple(card if card in seen else UNSEEN for card in cards)

    return table._replace(columns=tuple(map(masked, table.columns)), reserve=masked(table.reserve))


def cleared_among(completed: Iterable[str], columns: Sequence[Cards]) -> str:
    """A view's `completed` also lists the whole runs that are still on the table."""
    return "".join(suit for suit in completed if not any("K" + suit in column for column in columns))


def unseen_cards(known: Table) -> Cards:
    """The cards that lie in its UNSEEN places, in the deck's order."""
    seen = set(known.reserve).union(*known.columns, *(RUNS[suit] for suit in known.cleared))
    return tuple(card for card in DECK if card not in seen)


def filled(known: Table, unseen: Iterable[Card]) -> Table:
    """The table with these cards in its UNSEEN places: one that the player cannot tell from the real one."""
    spare = iter(unseen)

    def fill(cards: Cards) -> Cards:
        return tuple(next(spare) if card == UNSEEN else card for card in cards) if UNSEEN in cards else cards

    return known._replace(columns=tuple(map(fill, known.columns)), reserve=fill(known.reserve))
