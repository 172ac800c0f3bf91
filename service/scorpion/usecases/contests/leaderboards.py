"""Reading a board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorpion.model.contests.base import Board, Row
from scorpion.model.players import Caller, Player
from scorpion.refusals import InvalidField, Refusal
from scorpion.store.board_pages import EVERY_ROW, Page, Window
from scorpion.usecases.apps.privacy import is_hidden
from scorpion.usecases.services import Services
from scorpion.words.sentences import say

MAX_FRIENDS = 200


class BoardPage(NamedTuple):
    rows: list[tuple[Row, Player]]
    total: int
    last: bytes | None
    final: bool
    whole: bool = True
    winners: int = 0


def read_board(
    services: Services,
    board: Board,
    window: Window,
    friends: Sequence[str] | None,
    caller: Caller | None = None,
    closes_at: int | None = None,
) -> BoardPage:
    """`closes_at` is for a contest that does not know its own end."""
    final = _open_board(services, board, caller, closes_at)
    return _with_players(services, board, _page(services, board, window, friends), final)


def read_whole_board(
    services: Services, board: Board, size: int, friends: Sequence[str] | None, closes_at: int | None
) -> Iterator[BoardPage]:
    """The rows of one moment. Page by page, a row that rose past the cursor would be missed."""
    final = _open_board(services, board, None, closes_at)
    pages = (
        services.store.board_pages.all_at_once(board, size)
        if friends is None
        else [_page(services, board, EVERY_ROW, friends)]
    )
    return (_with_players(services, board, page, final) for page in pages)


def _open_board(services: Services, board: Board, caller: Caller | None, closes_at: int | None) -> bool:
    """Says whether it is final. That is read before the rows, so that they lack no result if it is."""
    store, contest = services.store, board.contest
    if board.app_id is not None and store.apps.get(board.app_id) is None:
        # An empty board would pass for a week with no winner.
        raise InvalidField("/app", say("no_such_app"))
    if is_hidden(services, board.app_id, caller):
        raise Refusal("not_found", say("no_such_board"))
    if contest.is_closed_by(services.clock()) and contest.is_closed_by(store.boards.dropped_until()):
        raise Refusal("not_found", say("board_not_kept"))
    return is_final(services, board, closes_at)


def is_final(services: Services, board: Board, closes_at: int | None = None) -> bool:
    closes_at = closes_at or board.contest.closes_at
    if closes_at is None or closes_at > services.clock():
        return False
    return closes_at <= services.store.outbox.settled().until_for(board.contest)


def _page(services: Services, board: Board, window: Window, friends: Sequence[str] | None) -> Page:
    if friends is None:
        return services.store.board_pages.of_everyone(board, window)
    players, whole = _belonging_on(services, board, friends)
    page = services.store.board_pages.of_friends(board, window, list(players))
    return page._replace(whole=page.whole and whole)


def _with_players(services: Services, board: Board, page: Page, final: bool) -> BoardPage:
    players, whole = _belonging_on(services, board, [row.player_id for row in page.rows])
    rows = [(row, players[row.player_id]) for row in page.rows if row.player_id in players]
    whole &= page.whole
    return BoardPage(rows, page.total, page.last, final and whole, whole, page.winners)


def _belonging_on(services: Services, board: Board, ids: Sequence[str]) -> tuple[dict[str, Player], bool]:
    """A deleted or excluded player, or a private app's on a public board, is left out before the row goes.

    So is one whose profile or app is damaged, and then the second value is false.
    """
    players, damaged = services.store.players.find(ids)
    apps, whole = {player.app_id for player in players.values()}, not damaged
    if board.app_id is not None:
        apps = {board.app_id}
    elif board.contest.PUBLIC:
        found = services.store.apps.get_many(list(filter(None, apps)))
        apps, whole = {None, *(app.id for app in found if app and not app.private)}, whole and all(found)
    return {it.id: it for it in players.values() if it.app_id in apps and not it.excluded}, whole
