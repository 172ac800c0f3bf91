"""Finding players' games: by the order of starting, by daily or round, and by expiry."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from scorpion.model.game import Setup
from scorpion.model.rounds import Round
from scorpion.store import keys
from scorpion.store.damage import Record, decoded
from scorpion.store.ids import expiry_member, load_expiry, load_game_id
from scorpion.store.redis.scans import scan_keys
from scorpion.store.repository import Repository

_PAGE = 500


class GameIndex(Repository):
    def newest(
        self, player_id: str, lists: Collection[str], before: int | None, count: int
    ) -> list[tuple[int, str]]:
        """Each game's place in the order of starting, and its id."""
        highest = "+inf" if before is None else f"({before}"
        return sorted(self._range(player_id, lists, highest, "-inf", count, desc=True), reverse=True)[:count]

    def oldest(self, player_id: str, after: int, count: int = _PAGE) -> list[tuple[int, str]]:
        """As `newest`, from the other end of all the lists."""
        return sorted(self._range(player_id, keys.GAME_LISTS, f"({after}", "+inf", count, desc=False))[:count]

    def _range(
        self, player_id: str, lists: Collection[str], start: str, end: str, count: int, *, desc: bool
    ) -> set[tuple[int, str]]:
        # In the order of GAME_LISTS, so that a game that ends meanwhile is found on one of them.
        its = [key(player_id) for name, key in keys.GAME_LISTS.items() if name in lists]
        found = self._for_each(
            its, "zrevrangebyscore" if desc else "zrangebyscore", start, end, 0, count, withscores=True
        )
        return {
            (int(place), decoded(Record(key, game), load_game_id, player_id, game))
            for key, games in zip(its, found, strict=True)
            for game, place in games
        }

    def has_more_than(self, player_id: str, count: int) -> bool:
        return sum(self._for_each((key(player_id) for key in keys.GAME_LISTS.values()), "zcard")) > count

    def pages(self, player_id: str) -> Iterator[list[str]]:
        """All the player's game ids, newest first."""
        self._confirm_whole([key(player_id) for key in keys.GAME_LISTS.values()])
        before = None
        while page := self.newest(player_id, keys.GAME_LISTS, before, _PAGE):
            yield [game_id for _, game_id in page]
            before = page[-1][0]

    def all_ids(self) -> Iterator[list[str]]:
        """Pages of every stored game's id, anonymous ones included. As with any SCAN, one may repeat."""
        return (
            [key.rpartition(":")[2] for key in page] for page in scan_keys(self._redis, keys.GAME_PATTERN)
        )

    def daily_tries(self, player_id: str, dailies: Sequence[tuple[date, str]]) -> list[str | None]:
        """The game id of the first try at each."""
        return self._tries(player_id, [keys.daily_field(*daily) for daily in dailies])

    def daily_dates(self, player_id: str, variant: str) -> list[date]:
        record = Record(keys.tries(player_id))
        self._confirm_whole([record.key])
        fields = (it.decode("latin-1").partition(":") for it in self._redis.hkeys(record.key))
        return [decoded(record, date.fromisoformat, day) for day, _, its in fields if its == variant]

    def round_tries(self, player_id: str, rounds: Sequence[Round]) -> list[str | None]:
        """The game id of each of these rounds of a tournament."""
        return self._tries(player_id, [keys.round_field(shared) for shared in rounds])

    def first_try(self, setup: Setup) -> str | None:
        """The id of the player's first game of this deal, if it is a shared one that they have tried."""
        if not (setup.player_id and (field := keys.try_field(setup))):
            return None
        if (found := self._tries(setup.player_id, [field])[0]) is None:
            self._confirm_absent(Record(keys.tries(setup.player_id), field.encode()))
        return found

    def _tries(self, player_id: str, fields: Sequence[str]) -> list[str | None]:
        key = keys.tries(player_id)
        found = zip(fields, self._redis.hmget(key, fields) if fields else [], strict=True)
        return [
            it and decoded(Record(key, field.encode()), load_game_id, player_id, it) for field, it in found
        ]

    def due(self, now: int, but_for: Collection[str] = ()) -> list[tuple[str, str]]:
        """Player and game ids whose time may be up, a page from each shard."""
        found = self._in_shards(
            keys.expiry, load_expiry, "zrangebyscore", "-inf", now, 0, _PAGE + len(but_for)
        )
        return [(player_id, game_id) for player_id, game_id in found if game_id not in but_for]

    def postpone(self, player_id: str, game_id: str, until: int | None) -> None:
        """Moves leave the index alone, so a game that comes due early is put back here."""
        index, member = keys.expiry(game_id), expiry_member(player_id, game_id)
        if until is None:
            self._redis.zrem(index, member)
        else:
            self._write_when_full("ZADD", index, "XX", until, member)
