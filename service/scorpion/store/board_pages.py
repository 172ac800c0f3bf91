"""Reading leaderboards. A cursor is a place in their order, so rows that move above it shift no page."""

import marshal
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from scorpion.model.contests.base import Board, Row
from scorpion.store import keys
from scorpion.store.codecs.boards import SEQUENCE_DIGITS, load_member, members_in, place_in_standing
from scorpion.store.damage import Record
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_READ = Script("read_board", SEQUENCE_DIGITS=SEQUENCE_DIGITS)


class Window(NamedTuple):
    limit: int
    after: bytes = b""
    around: str | None = None  # a player's id; a cursor wins over it


class Page(NamedTuple):
    """As it is stored, so that it is cheap to tell from the last one."""

    members: tuple[bytes, ...]
    following: bytes  # the next row; empty at the board's end
    first: int  # its place on the board
    above: int  # how many rank above its first row
    total: int
    winners: int

    def cursor(self, shown: int) -> bytes | None:
        """The last row or, if some are not shown, only as much of it as tells it from the next."""
        if not self.following or shown == len(self.members):
            return self.members[-1] if self.following else None
        last = self.members[-1]
        kept = next((size for size in range(len(last)) if last[:size] != self.following[:size]), len(last))
        return last[:kept].ljust(len(last), b"\xff")


class BoardPages(Repository):
    def of_everyone(self, board: Board, window: Window) -> Page:
        total, first, above, members, winners = _READ(
            self._redis,
            {"board": keys.board(board), "standings": keys.standings(board.contest, board.kind)},
            limit=window.limit,
            order_size=board.figures.ORDER.size,
            ranking=place_in_standing(board),
            after=window.after,
            around=window.around,
            no_win=board.figures.NO_WIN,
        )
        following = members.pop() if len(members) > window.limit else b""
        return Page(tuple(members), following, first, above, total, winners)

    def all_at_once(self, board: Board, size: int) -> Iterator[Page]:
        """Every row of one moment, in at least one page. A large board waits on disk for a slow reader."""
        members = self._redis.zrange(keys.board(board), 0, -1)
        firsts = range(0, len(members) or 1, size)
        with SpooledTemporaryFile(2**18) as spool:
            for first in firsts:
                marshal.dump(tuple(_part_of(board, members, first, size)), spool)
            del members
            spool.seek(0)
            for _ in firsts:
                yield Page(*marshal.load(spool))

    def count_players(self, boards: Sequence[Board]) -> list[int]:
        """How many have a standing in each board's contest, those who are excluded among them."""
        names = [keys.standings(board.contest, board.kind) for board in boards]
        return [count or 0 for count in self._load_each(names, str, lambda _, count: int(count), "hlen")]

    def of_friends(self, board: Board, window: Window, player_ids: Sequence[str]) -> Page:
        """These players alone, ranked among themselves."""
        standings = keys.standings(board.contest, board.kind)
        records = self._redis.hmget(standings, player_ids) if player_ids else []
        by_player = {
            player_id: member
            for player_id, record in zip(player_ids, records, strict=True)
            for member in members_in(record or b"")[place_in_standing(board) :][:1]
            if member
        }
        members, first = sorted(by_player.values()), 0
        if window.after:
            first = bisect_right(members, window.after)
        elif window.around in by_player:
            place = members.index(by_player[window.around])
            first = max(0, min(place - window.limit // 2, len(members) - window.limit))
        elif window.around:
            first = len(members)
        return _part_of(board, members, first, window.limit)

    def rows(self, board: Board, page: Page) -> list[Row]:
        """Without those that are damaged."""
        rows, rank, key, figures = [], page.above + 1, keys.board(board), board.figures
        for place, member in enumerate(page.members):
            if place and not member.startswith(page.members[place - 1][: figures.ORDER.size]):
                rank = page.first + place + 1
            if row := self._if_sound(Record(key, member), load_member, figures, member):
                rows.append(Row(rank, *row))
        return rows


def _part_of(board: Board, members: list[bytes], first: int, limit: int) -> Page:
    """What read_board.lua finds, in a list that is already here."""
    end = first + limit
    shown, following = tuple(members[first:end]), b"".join(members[end : end + 1])
    above = bisect_left(members, shown[0][: board.figures.ORDER.size]) if shown else 0
    return Page(shown, following, first, above, len(members), bisect_left(members, board.figures.NO_WIN))
