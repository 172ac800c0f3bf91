"""Writing leaderboards."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, product
from typing import TypeAlias

from scorpion.model.contests.base import Contest, Standing
from scorpion.model.players import Player
from scorpion.store import keys
from scorpion.store.codecs.boards import SEQUENCE_DIGITS, dump_standing, load_member, members_in
from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.damage import Damaged, Record
from scorpion.store.redis.scans import scan_key, scan_keys
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository, read_only

_PUBLISH, _PRUNE = Script("publish_standings", SEQUENCE_DIGITS=SEQUENCE_DIGITS), Script("prune_board")
_RAISE_TO = Script("raise_to")

_CONTESTS_A_CALL = 50

# Says of each player on a board whether their rows may stay.
Belonging: TypeAlias = Callable[[Contest, Sequence[str]], list[bool]]


class Boards(Repository):
    def fences(self, player: Player, contests: Iterable[Contest]) -> dict[str, bytes]:
        """Read these before checking that the player's entry is still due, and publish with them."""
        names = {keys.fence(contest, player.kind) for contest in contests if contest.admits(player)}
        return {name: self._redis.get(name) or b"0" for name in names}

    def publish(
        self,
        player: Player,
        standings: Mapping[Contest, Standing],
        sequence: int,
        fences: Mapping[str, bytes],
        *,
        public: bool = True,
    ) -> int | None:
        """The highest sequence number that the boards had for the player. Rows with a higher one stay.

        None if someone was erased since the fences were read: it may have been this player.
        """
        records = {it: _standing_record(player, it, standing, sequence) for it, standing in standings.items()}
        return self._write(player, records, fences, public=public)

    def erase(self, player: Player, contests: Iterable[Contest]) -> None:
        self._write(player, dict.fromkeys(contests, b""), defaultdict(lambda: b"erase"))

    def leave(self, player: Player, contests: Sequence[Contest]) -> bool:
        """As `erase`, for boards that nobody writes to any more. False if it has to be tried again."""
        return self._write(player, dict.fromkeys(contests, b""), self.fences(player, contests)) is not None

    def dropped_until(self) -> int:
        return self._time_in(keys.BOARDS_DROPPED_UNTIL)

    def drop_until(self, time: int) -> None:
        """Boards that had closed by this time count as gone. Their rows leave player by player."""
        _RAISE_TO(self._redis, {"key": keys.BOARDS_DROPPED_UNTIL}, value=time)

    def keep_after(self, time: int) -> None:
        """Takes back what a wrong clock has said."""
        self._write_when_full("SET", keys.BOARDS_DROPPED_UNTIL, time)

    def out_of_step(
        self, player: Player, standings: Mapping[Contest, Standing], *, public: bool
    ) -> Iterator[Record]:
        """The keys that lack what `publish` would write."""
        wanted = {
            contest: members_in(_standing_record(player, contest, standing, 0))
            for contest, standing in standings.items()
            if contest.admits(player)
        }
        names, rows = [keys.standings(contest, player.kind) for contest in wanted], []
        stored = self._for_each(names, "hget", player.id)
        for (contest, members), key, record in zip(wanted.items(), names, stored, strict=True):
            apps = _apps_of(player, contest)
            if list(filter(None, members_in(record or b""))) != list(filter(None, members)):
                yield Record(key)
                continue
            for app, (ranking, member) in product(
                apps[len(apps) > 1 and not public :], zip(contest.RANKINGS, members, strict=True)
            ):
                rows += [("zscore", keys.board_beside(key, ranking, app), member)] if member else []
        yield from (Record(row[1]) for row, score in zip(rows, self._ask(rows), strict=True) if score is None)

    def prune(self, belong: Belonging) -> Iterator[tuple[str, int]]:
        """Remove rows that no player's standing backs. Yields each board's key, and how many it had."""
        for name in chain.from_iterable(scan_keys(self._redis, keys.BOARD_PATTERN)):
            with suppress(Damaged, UnknownFormat):  # the inspector names those
                yield (
                    name,
                    sum(
                        self._prune_rows(name, page, belong) for page in scan_key(self._redis, "ZSCAN", name)
                    ),
                )

    def _prune_rows(self, name: str, page: list[tuple[bytes, float]], belong: Belonging) -> int:
        contest, ranking, standings = keys.read_board_key(name)
        ids = {
            member: row[0]
            for member, _ in page
            if (row := self._if_sound(Record(name, member), load_member, contest.RANKINGS[ranking], member))
        }
        rows = [
            {"member": member, "player_id": ids[member], "gone": not belongs}
            for member, belongs in zip(ids, belong(contest, list(ids.values())), strict=True)
        ]
        its = {"board": name, "standings": standings}
        return int(_PRUNE(self._redis, its, rows=rows, only_count=read_only.get()))

    def _write(
        self,
        player: Player,
        records: Mapping[Contest, bytes],
        fences: Mapping[str, bytes],
        *,
        public: bool = True,
    ) -> int | None:
        highest, families = 0, defaultdict(list)
        for contest in records:
            if contest.admits(player):
                families[keys.fence(contest, player.kind)].append(contest)
        for fence, contests in families.items():
            rankings = contests[0].RANKINGS
            apps = _apps_of(player, contests[0])
            for at in range(0, len(contests), _CONTESTS_A_CALL):
                some = contests[at : at + _CONTESTS_A_CALL]
                standings = [keys.standings(contest, player.kind) for contest in some]
                boards = [
                    keys.board_beside(key, ranking, app)
                    for key, app, ranking in product(standings, apps, rankings)
                ]
                found = _PUBLISH(
                    self._redis,
                    {"fence": fence, "standings": standings, "boards": boards},
                    fence_as_read=fences[fence],
                    player_id=player.id,
                    records=[records[contest] for contest in some],
                    rankings=len(rankings),
                    private=len(apps) > 1 and not public,
                )
                if found < 0:
                    return None
                highest = max(highest, found)
        return highest


def _standing_record(player: Player, contest: Contest, standing: Standing, sequence: int) -> bytes:
    return dump_standing(player.id, contest, contest.STANDING() if player.excluded else standing, sequence)


def _apps_of(player: Player, contest: Contest) -> list[str | None]:
    """Whose boards the player stands on: everyone's, which is None, and perhaps their app's."""
    return [None, player.app_id] if player.app_id and contest.PUBLIC else [None]
