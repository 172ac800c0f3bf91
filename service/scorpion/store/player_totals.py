"""Reading players' totals, and working out what to write. The outbox and the archive write them."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple, TypeAlias

from scorpion.model.contests.base import Contest, Standing
from scorpion.model.contests.kinds import contests_of
from scorpion.model.contests.series import SeriesStanding
from scorpion.model.player_totals import PlayerTotals, scopes_of
from scorpion.model.results import Result
from scorpion.store import keys
from scorpion.store.codecs import player_totals as codec
from scorpion.store.damage import Damaged, Record, decoded
from scorpion.store.redis.scripts import Named, Redis
from scorpion.store.repository import Repository

# For lua/shared/totals.lua: each a `field` and its `value`, which is empty to remove it.
Changes: TypeAlias = Sequence[Named]

_FIELDS_A_CALL = 500


class StoredTotals(NamedTuple):
    totals: PlayerTotals
    fields: dict[str, bytes]

    def changes_to(self, totals: PlayerTotals) -> Changes:
        """A field in an older format differs from its dump, and so is written anew."""
        wanted = dict.fromkeys(self.fields, b"") | codec.dump_totals(totals)
        return [
            {"field": name, "value": value}
            for name, value in wanted.items()
            if value != self.fields.get(name)
        ]


class Totals(Repository):
    def __init__(self, redis: Redis, key_of: Callable[[str], str] = keys.totals) -> None:
        super().__init__(redis)
        self._key_of = key_of

    def get(
        self, player_id: str, contests: Iterable[Contest] = (), dailies: Iterable[tuple[date, str]] = ()
    ) -> PlayerTotals:
        """The statistics and achievements, with these standings and dailies only."""
        names = [*map(codec.standing_field, contests), *(codec.solved_field(*daily) for daily in dailies)]
        return self._load(player_id, self._read(player_id, [*codec.TOTALS_FIELDS, *names]))

    def for_counting(self, player_id: str, games: Sequence[Result]) -> StoredTotals:
        """All that counting these starts and finishes can touch, and no more."""
        contests = {contest for game in games for contest in contests_of(game)}
        names = [*codec.TOTALS_FIELDS, *map(codec.standing_field, contests)]
        names += [
            codec.unfinished_field(scope, game.game_id)
            for game in games
            if game.end_reason
            for scope in scopes_of(game)
        ]
        fields = self._read(player_id, names)
        totals, scopes = self._load(player_id, fields), {scope for game in games for scope in scopes_of(game)}
        neighbours = [
            codec.unfinished_field(scope, game_id)
            for scope in scopes & totals.stats.keys()
            for game_id in totals.stats[scope].neighbours()
        ]
        if neighbours:
            fields |= self._read(player_id, neighbours)
            totals = self._load(player_id, fields)
        return StoredTotals(totals, fields)

    def whole(self, player_id: str) -> StoredTotals:
        fields = self._fields(player_id)
        return StoredTotals(self._load(player_id, fields), fields)

    def if_readable(self, player_id: str) -> PlayerTotals | None:
        try:
            return self.whole(player_id).totals
        except Damaged as damage:
            self.report(damage.suspects)
            return None

    def contests(self, player_id: str) -> list[Contest]:
        """Those in which the player has a standing. No record is decoded, so a damaged one does no harm."""
        contests = (
            codec.contest_in(it.decode("latin-1")) for it in self._redis.hkeys(self._key_of(player_id))
        )
        return [contest for contest in contests if contest is not None]

    def drop_standings(self, player_id: str, contests: Sequence[Contest]) -> None:
        for at in range(0, len(contests), _FIELDS_A_CALL):
            self._redis.hdel(
                self._key_of(player_id), *map(codec.standing_field, contests[at : at + _FIELDS_A_CALL])
            )

    def standings_of(self, player_ids: Sequence[str], contest: Contest) -> list[Standing | None]:
        """None for one that is missing or damaged."""
        name = codec.standing_field(contest)
        return self._load_each(
            player_ids,
            self._key_of,
            lambda _, it: codec.load_totals({name: it}).standing(contest),
            "hget",
            name,
        )

    def without_standing(self, player_ids: Sequence[str], contest: Contest) -> list[str]:
        found = self._replies(map(self._key_of, player_ids), "hexists", codec.standing_field(contest))
        return [player_id for player_id, has_one in zip(player_ids, found, strict=True) if not has_one]

    def add_missing_standings(self, player_ids: Sequence[str], contest: Contest) -> list[str]:
        """Give an empty standing to those who have none in this contest. Says who they were."""
        empty = PlayerTotals({}, {}, {contest: contest.STANDING()})
        ((name, record),) = codec.dump_totals(empty).items()
        return [
            player_id
            for player_id in self.without_standing(player_ids, contest)
            if self._write_when_full(
                "HSETNX", self._key_of(player_id), name, record, owner=keys.profile(player_id)
            )
        ]

    def of_utc_dailies(
        self, player_id: str, field: str, count: Callable[[], SeriesStanding]
    ) -> SeriesStanding:
        """What `count` gives, at its first call for this field."""
        key = keys.utc_dailies(player_id)
        if stored := self._redis.hget(key, field):
            return decoded(Record(key, field.encode()), codec.load_utc_dailies, stored)
        counted = count()
        if counted.played_editions:
            stored = codec.dump_utc_dailies(counted)
            self._write_when_full("HSET", key, field, stored, owner=keys.profile(player_id))
        return counted

    def forget_utc_dailies(self, player_id: str) -> None:
        self._redis.delete(keys.utc_dailies(player_id))

    def record(self, player_id: str) -> Record:
        return Record(self._key_of(player_id))

    def _load(self, player_id: str, fields: dict[str, bytes]) -> PlayerTotals:
        return decoded(self.record(player_id), codec.load_totals, fields)

    def _fields(self, player_id: str) -> dict[str, bytes]:
        return {
            name.decode("latin-1"): it for name, it in self._redis.hgetall(self._key_of(player_id)).items()
        }

    def _read(self, player_id: str, names: Sequence[str]) -> dict[str, bytes]:
        found = self._redis.hmget(self._key_of(player_id), names)
        return {name: stored for name, stored in zip(names, found, strict=True) if stored is not None}
