"""Reading a board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorpion.model.contests.base import Board, Row
from scorpion.model.players import Caller, Player
from scorpion.refusals import InvalidField, NotFound
from scorpion.store.board_pages import Page, Window
from scorpion.store.profile_cache import ProfileCache
from scorpion.usecases.apps.privacy import is_hidden
from scorpion.usecases.repeatable import Repeatable
from scorpion.usecases.services import Services
from scorpion.words.sentences import say

MAX_FRIENDS = 200


class BoardPage(NamedTuple):
    rows: list[tuple[Row, Player]]
    total: int
    cursor: bytes | None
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
) -> Repeatable[BoardPage]:
    """`closes_at` is for a contest that does not know its own end."""
    profiles, pages = services.store.profile_cache(services.clock()), services.store.board_pages
    final, whole = _open_board(services, profiles, board, caller, closes_at), True
    if friends is None:
        if window.around:  # the neighbours of a row that is not shown would give away its place
            players, whole = _belonging_on(profiles, board, [window.around])
            window = window if players else window._replace(around="nobody")
        page = pages.of_everyone(board, window)
    else:
        players, whole = _belonging_on(profiles, board, friends)
        page = pages.of_friends(board, window, list(players))
    key = profiles.stamp, board, page, final, whole
    return Repeatable(key, lambda: _with_players(services, profiles, board, page, final, whole))


def read_whole_board(
    services: Services, board: Board, size: int, friends: Sequence[str] | None, closes_at: int | None
) -> Iterator[BoardPage]:
    """The rows of one moment. Page by page, a row that rose past the cursor would be missed."""
    store = services.store
    if friends is not None:
        yield read_board(services, board, Window(MAX_FRIENDS), friends, None, closes_at).make()
        return
    final = _open_board(services, store.profile_cache(services.clock()), board, None, closes_at)
    for page in store.board_pages.all_at_once(board, size):
        yield _with_players(services, store.profile_cache(services.clock()), board, page, final)


def _open_board(
    services: Services, profiles: ProfileCache, board: Board, caller: Caller | None, closes_at: int | None
) -> bool:
    """Says whether it is final. That is read before the rows, so that they lack no result if it is."""
    store, contest = services.store, board.contest
    if board.app_id is not None:
        app = profiles.apps([board.app_id])[0] or store.apps.get(board.app_id)  # which raises for damage
        if app is None:  # an empty board would pass for a week with no winner
            raise InvalidField("/app", say("no_such_app"))
        if app.private and is_hidden(services, app.id, caller):
            raise NotFound("no_such_board")
    if contest.is_closed_by(services.clock()) and contest.is_closed_by(store.boards.dropped_until()):
        raise NotFound("board_not_kept")
    closes_at = closes_at or contest.closes_at
    if closes_at is None or closes_at > services.clock():
        return False
    return closes_at <= store.outbox.settled().until_for(contest)


def _with_players(
    services: Services, profiles: ProfileCache, board: Board, page: Page, final: bool, whole: bool = True
) -> BoardPage:
    rows = services.store.board_pages.rows(board, page)
    players, all_known = _belonging_on(profiles, board, [row.player_id for row in rows])
    whole = whole and all_known and len(rows) == len(page.members)
    shown = [(row, players[row.player_id]) for row in rows if row.player_id in players]
    return BoardPage(shown, page.total, page.cursor(len(shown)), final and whole, whole, page.winners)


def _belonging_on(profiles: ProfileCache, board: Board, ids: Sequence[str]) -> tuple[dict[str, Player], bool]:
    """A deleted or excluded player, or a private app's on a public board, is left out before the row goes.

    So is one whose profile or app is damaged, and then the second value is false.
    """
    players, damaged = profiles.players(ids)
    apps, whole = {player.app_id for player in players.values()}, not damaged
    if board.app_id is not None:
        apps = {board.app_id}
    elif board.contest.PUBLIC:
        found = profiles.apps(list(filter(None, apps)))
        apps, whole = {None, *(app.id for app in found if app and not app.private)}, whole and all(found)
    return {it.id: it for it in players.values() if it.app_id in apps and not it.excluded}, whole
