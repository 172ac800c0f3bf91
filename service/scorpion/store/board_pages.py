"""Reading leaderboards. A cursor is the last row read, so rows that move above it shift no page."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from scorpion.model.contests.base import Board, Row
from scorpion.store import keys
from scorpion.store.codecs.boards import SEQUENCE_DIGITS, load_member, member_in, order_of, place_in_standing
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_READ = Script("read_board", SEQUENCE_DIGITS=SEQUENCE_DIGITS)


class Window(NamedTuple):
    limit: int
    after: bytes = b""
    around: str | None = None  # a player's id; a cursor wins over it


class Page(NamedTuple):
    rows: list[Row]
    total: int
    last: bytes | None  # for the next window's `after`; None at the board's end


class BoardPages(Repository):
    def of_everyone(self, board: Board, window: Window) -> Page:
        total, first, above, members = _READ(
            self._redis,
            {"board": keys.board(board), "standings": keys.standings(board.contest, board.kind)},
            limit=window.limit,
            order_size=board.figures.ORDER.size,
            ranking=place_in_standing(board),
            after=window.after,
            around=window.around,
        )
        return _page(board, members, first, above, total)

    def count_players(self, boards: Sequence[Board]) -> list[int]:
        """How many have a standing in each board's contest, those who are excluded among them."""
        return self._for_each((keys.standings(board.contest, board.kind) for board in boards), "hlen")

    def of_friends(self, board: Board, window: Window, player_ids: Sequence[str]) -> Page:
        """These players alone, ranked among themselves."""
        records = (
            self._redis.hmget(keys.standings(board.contest, board.kind), player_ids) if player_ids else []
        )
        by_player = {
            player_id: member
            for player_id, record in zip(player_ids, records, strict=True)
            if record and (member := member_in(record, board))
        }
        members, first = sorted(by_player.values()), 0
        if window.after:
            first = bisect_right(members, window.after)
        elif window.around in by_player:
            place = members.index(by_player[window.around])
            first = max(0, min(place - window.limit // 2, len(members) - window.limit))
        elif window.around:
            first = len(members)
        shown = members[first : first + window.limit]
        above = bisect_left(members, order_of(board, shown[0])) if shown else 0
        return _page(board, shown, first, above, len(members))


def _page(board: Board, members: list[bytes], first: int, above: int, total: int) -> Page:
    rows, rank = [], above + 1
    for place, member in enumerate(members):
        if place and order_of(board, member) != order_of(board, members[place - 1]):
            rank = first + place + 1
        rows.append(Row(rank, *load_member(board.figures, member)))
    return Page(rows, total, members[-1] if members and first + len(members) < total else None)
