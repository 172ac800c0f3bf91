"""Between the tables and plays of `rules` and the numbers of `core`."""

from scorpion.rules.cards import DECK, INDEX, RUNS, SUITS, Cards
from scorpion.rules.play import DealReserve, Move, Play
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.solver import backend
from scorpion.solver.core.board import CLEARED, DEAL, RESERVE, Board


def empty_board(rules: Rules) -> Board:
    return backend.core.Board(
        rules.variant.columns,
        rules.variant.kings_only,
        rules.reserve == "open",
        rules.reserve == "anytime",
        rules.completed_runs == "clear",
    )


def opening_board(rules: Rules, deck: Cards) -> Board:
    """A quicker `board_of` for a whole shuffled deck, which it does not check."""
    board = empty_board(rules)
    board.start(_numbers(deck), rules.variant.column_height, bytes(rules.variant.face_down))
    return board


def board_of(rules: Rules, table: Table) -> Board:
    board = empty_board(rules)
    piles = [_numbers(column) for column in table.columns]
    piles += [b""] * (RESERVE - len(piles))
    piles += [_numbers((card,)) for card in table.reserve]
    piles += [b""] * (CLEARED - len(piles))
    piles += [_numbers(RUNS[suit]) if suit in table.cleared else b"" for suit in SUITS]
    board.lay_out(piles, table.hidden)
    return board


def play_of(card: int, to: int) -> Play:
    return DealReserve() if card == DEAL else Move(DECK[card], to)


def _numbers(cards: Cards) -> bytes:
    return bytes(map(INDEX.__getitem__, cards))
