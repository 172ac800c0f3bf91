"""Reading a board."""

from collections.abc import Sequence
from typing import NamedTuple

from scorpion.model.players import Player
from scorpion.model.rankings import Board, Row
from scorpion.refusals import InvalidField
from scorpion.store.board_pages import Window
from scorpion.usecases.services import Services
from scorpion.words.sentences import say


class BoardPage(NamedTuple):
    rows: list[tuple[Row, Player]]
    total: int
    last: bytes | None
    final: bool


def is_final(services: Services, closes_at: int) -> bool:
    """Whether every result is in, of a contest that closes at this time."""
    return closes_at <= services.clock() and closes_at <= services.store.outbox.settled_until()


def read_board(services: Services, board: Board, window: Window, friends: Sequence[str] | None) -> BoardPage:
    store, closes_at = services.store, board.contest.closes_at
    if board.app_id is not None and store.apps.get(board.app_id) is None:
        # An empty board would pass for a week with no winner.
        raise InvalidField("/app", say("no_such_app"))
    # Before the rows: a result that lands in between must not be missing from a page that says final.
    final = closes_at is not None and is_final(services, closes_at)
    if friends is None:
        page = store.board_pages.of_everyone(board, window)
    else:
        if board.app_id is not None:
            players = store.players.get_many(friends)
            friends = [player.id for player in players if player and player.app_id == board.app_id]
        page = store.board_pages.of_friends(board, window, friends)
    players = store.players.get_many([row.player_id for row in page.rows])
    rows = [(row, player) for row, player in zip(page.rows, players, strict=True) if player is not None]
    return BoardPage(rows, page.total, page.last, final)
