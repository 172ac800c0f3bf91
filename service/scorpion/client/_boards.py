"""Reading a board over as many pages as it takes."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, TypeVar

from msgspec.structs import replace

from scorpion.client._http import Http
from scorpion.client._records import Board
from scorpion.client._tournaments import TournamentBoard

B = TypeVar("B", Board, TournamentBoard)

_ROWS_A_PAGE = 200


class RowFilters(TypedDict, total=False):
    players: Sequence[str] | None
    around: str | None
    cursor: str | None


def read_board(http: Http, kind: type[B], path: str, limit: int | None, query: Mapping[str, Any]) -> B:
    rows: list[Any] = []
    while True:
        wanted = _ROWS_A_PAGE if limit is None else min(limit - len(rows), _ROWS_A_PAGE)
        page = http.get(kind, path, limit=wanted, **query)
        rows += page.rows
        if page.next_cursor is None or (limit is not None and len(rows) >= limit):
            return replace(page, rows=tuple(rows))
        query = {**query, "cursor": page.next_cursor, "around": None}
