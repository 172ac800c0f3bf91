"""What the classes for each kind of record share."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import Any, Literal, ParamSpec, TypeAlias, TypeVar

from scorpion.store import keys
from scorpion.store.damage import AwaitsRebuild, Damaged, Record, decoded
from scorpion.store.ids import PLAYER_ID, SHARDS, load_id, new_id
from scorpion.store.redis.scripts import Argument, Redis, Script

P = ParamSpec("P")
T = TypeVar("T")

# suspect: a reader failed on it.  aside: it is damaged.  rebuild: it is removed, and not yet made again.
Verdict: TypeAlias = Literal["suspect", "aside", "rebuild"]

_WRITE, _REPORT = Script("write_when_full"), Script("report_damage")

# True during `scorpion check`. Otherwise a read reports the damage that it meets.
read_only = ContextVar("read_only", default=False)


class Repository:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def report(self, records: Iterable[Record], verdict: Verdict = "suspect") -> bool:
        """For the next sweep to look into. Says whether one of these suspects is known to be damaged."""
        its, names = {"reports": keys.REPORTS}, list(map(report_name, records))
        return not read_only.get() and bool(_REPORT(self._redis, its, names=names, verdict=verdict))

    def _confirm_absent(self, record: Record) -> None:
        """For a lookup that found nothing, where acting on that could not be taken back."""
        if b"rebuild" in self._redis.hmget(keys.REPORTS, report_name(record), record.key):
            raise AwaitsRebuild

    def _confirm_whole(self, names: Sequence[str]) -> None:
        """As `_confirm_absent`, for all that these keys may lack."""
        for name, verdict in self._redis.hgetall(keys.REPORTS).items():
            if verdict == b"rebuild" and name.partition(b" ")[0].decode("latin-1") in names:
                raise AwaitsRebuild

    def _if_sound(self, record: Record, load: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        """For one record among many, which must not cost the caller the others."""
        try:
            return decoded(record, load, *args, **kwargs)
        except Damaged:
            self.report([record])
            return None

    def _ids_in(self, key: str, form: re.Pattern[str], members: Iterable[bytes]) -> list[str]:
        return list(filter(None, (self._if_sound(Record(key, it), load_id, form, it) for it in members)))

    def _in_shards(self, key_of: keys.Key, load: Callable[[str, bytes], T], *command: Any) -> list[T]:
        """The sound members that a command gives in each shard. `load` takes the shard and a member."""
        pages = self._load_each(SHARDS, key_of, lambda _, page: list(page), *command)
        found = (
            self._if_sound(Record(key_of(shard), member), load, shard, member)
            for shard, page in zip(SHARDS, pages, strict=True)
            for member in page or ()
        )
        return list(filter(None, found))

    def _players_in_shards(self, key_of: keys.Key, *command: Any) -> list[str]:
        return self._in_shards(key_of, lambda _, member: load_id(PLAYER_ID, member), *command)

    def _newest_in(self, key: str, before: str | None, count: int) -> tuple[list[str], list[str]]:
        """From a list of what was made: the places, and the ids in them."""
        found = self._redis.zrevrangebylex(key, "+" if before is None else f"({before}", "-", 0, count)
        places = [place.decode("latin-1") for place in found]
        return places, [place.partition("-")[2] for place in places]

    def _load_each(
        self, ids: Sequence[str], key_of: keys.Key, load: Callable[[str, Any], T], *command: Any
    ) -> list[T | None]:
        """None for those that are gone or damaged."""
        found = zip(ids, self._replies(map(key_of, ids), *command), strict=True)
        return [
            self._if_sound(Record(key_of(its_id)), load, its_id, stored) if stored else None
            for its_id, stored in found
        ]

    def _for_each(self, names: Iterable[str], method: str, *arguments: Any, **options: Any) -> list[Any]:
        """One of the client's methods on each key, in one round trip to each node."""
        replies = self._replies(names, method, *arguments, **options)
        if damaged := [
            record for reply in replies if isinstance(reply, Damaged) for record in reply.suspects
        ]:
            raise Damaged(*damaged)
        return replies

    def _replies(self, names: Iterable[str], method: str, *arguments: Any, **options: Any) -> list[Any]:
        """As `_for_each`, but a key of the wrong type has Damaged in place of its reply."""
        return self._ask(((method, key, *arguments) for key in names), **options)

    def _ask(self, calls: Iterable[Sequence[Any]], **options: Any) -> list[Any]:
        """As `_replies`, but each call has its own method and arguments."""
        pipeline = self._redis.pipeline()
        for method, *arguments in calls:
            getattr(pipeline, method)(*arguments, **options)
        replies = list(pipeline.execute(raise_on_error=False))
        for reply in replies:
            if isinstance(reply, Exception) and not isinstance(reply, Damaged):
                raise reply
        return replies

    def _outdate_profile_caches(self) -> None:
        """After a change to who may stand on a board, or under what name, and before it is acknowledged."""
        self._write_when_full("SET", keys.PROFILES_STAMP, new_id())

    def _time_in(self, key: str) -> int:
        return decoded(Record(key), int, self._redis.get(key) or 0)

    def _write_when_full(self, command: str, key: str, *arguments: Argument, owner: str = "") -> Any:
        """Given an `owner` in the key's slot, it does nothing once that key is gone."""
        its = {"key": key, "owner": owner} if owner else {"key": key}
        return _WRITE(self._redis, its, command=command, arguments=arguments)


def report_name(record: Record) -> bytes:
    return record.key.encode() + (b"" if record.part is None else b" " + record.part)
