"""Writing leaderboards."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product

from scorpion.model.contests.base import Contest, Standing
from scorpion.model.players import Player
from scorpion.store import keys
from scorpion.store.codecs.boards import SEQUENCE_DIGITS, dump_standing, load_member
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_PUBLISH, _PRUNE = Script("publish_standings", SEQUENCE_DIGITS=SEQUENCE_DIGITS), Script("prune_board")

_CONTESTS_A_CALL = 50
_ROWS_A_CALL = 500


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
        records = {
            contest: dump_standing(
                player.id, contest, contest.STANDING() if player.excluded else standing, sequence
            )
            for contest, standing in standings.items()
        }
        return self._write(player, records, fences, public=public)

    def erase(self, player: Player, contests: Iterable[Contest]) -> None:
        self._write(player, dict.fromkeys(contests, b""), defaultdict(lambda: b"erase"))

    def leave(self, player: Player, contests: Sequence[Contest]) -> bool:
        """As `erase`, for boards that nobody writes to any more. False if it has to be tried again."""
        return self._write(player, dict.fromkeys(contests, b""), self.fences(player, contests)) is not None

    def dropped_until(self) -> int:
        return int(self._redis.get(keys.BOARDS_DROPPED_UNTIL) or 0)

    def drop_until(self, time: int) -> None:
        """Boards that had closed by this time count as gone. Their rows leave player by player."""
        self._raise_to(keys.BOARDS_DROPPED_UNTIL, time)

    def prune(self, check_players: Callable[[Contest, Sequence[str]], list[Player | None]]) -> Iterator[int]:
        """Remove rows that no player's standing backs. Yields how many went from each board."""
        for name in self._redis.scan_iter(match=keys.BOARD_PATTERN, count=1000):
            contest, ranking, standings = keys.read_board_key(name.decode())
            members = (member for member, _ in self._redis.zscan_iter(name, count=_ROWS_A_CALL))
            removed = 0
            while page := list(islice(members, _ROWS_A_CALL)):
                ids = [load_member(contest.RANKINGS[ranking], member)[0] for member in page]
                players = check_players(contest, ids)
                rows = [
                    {"member": member, "player_id": player_id, "gone": player is None}
                    for member, player_id, player in zip(page, ids, players, strict=True)
                ]
                removed += _PRUNE(self._redis, {"board": name, "standings": standings}, rows=rows)
            yield removed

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
            apps = [None, player.app_id] if player.app_id and contests[0].PUBLIC else [None]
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
