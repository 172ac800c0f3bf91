"""The writes that mend what the inspector finds."""

from scorpion.store import keys
from scorpion.store.apps import Apps
from scorpion.store.feeds import Feeds
from scorpion.store.game_deletion import delete_games
from scorpion.store.integrity import kinds
from scorpion.store.integrity.contents import Link, Stored
from scorpion.store.integrity.inspector import Finding, Inspector
from scorpion.store.integrity.kinds import Role, known_kind
from scorpion.store.integrity.reports import Reports
from scorpion.store.outbox import Outbox, Task
from scorpion.store.players import Players
from scorpion.store.redis.scripts import Argument, Script
from scorpion.store.repository import Repository
from scorpion.store.series import AllSeries
from scorpion.store.tournaments import Tournaments
from scorpion.store.webhooks import Webhooks

_WRITE_IF_UNCHANGED = Script("write_if_unchanged")
_REMOVE: dict[str, list[Argument]] = {
    "hash": ["HDEL"],
    "set": ["SREM"],
    "zset": ["ZREM"],
    "list": ["LREM", 0],
}


class Repairs(Repository):
    def mend(self, finding: Finding, now: int) -> None:
        """For derived data. What is lacking is added. What is wrong is removed, and will then be lacking."""
        redis, record = self._redis, finding.record
        if finding.link and finding.source and finding.role is Role.INDEX:
            return self._add(finding.link, finding.source)
        self.report([record], "rebuild")  # first, so that a crash cannot hide the loss
        if finding.kind in (kinds.BOARD, kinds.STANDINGS):
            Outbox(redis).unsettle()
        if not finding.link and finding.kind is not kinds.FEED:  # the stream is made afresh
            self._remove(finding)
        if finding.role is Role.FEED:
            Feeds(redis).reindex(finding.id)
        elif finding.role is Role.TALLY:
            # Nothing may be counted into totals that lack a part. A lost entry is recounted behind the rest.
            Outbox(redis).add(finding.id, Task.REBUILD, now, first=finding.kind is kinds.TOTALS)
            Reports(redis).forget([record])
        return None

    def discard(self, finding: Finding, now: int) -> None:
        """For a source record. What was derived from it goes as the inspector finds that."""
        redis, (key, part), its_id = self._redis, finding.record, finding.id
        match finding.kind:
            case kinds.GAME:
                delete_games(redis, Inspector(redis).owner_of(finding.record).get("player"), [its_id])
            case kinds.PROFILE if finding.readable:  # another player has its external id
                Players(redis).retire(its_id, now)
            case kinds.APP:
                Apps(redis).blank(its_id)
            case kinds.TOURNAMENT:
                Tournaments(redis).discard(its_id)
            case kinds.SERIES:
                AllSeries(redis).discard(key.rpartition(":")[2])
            case kinds.WEBHOOKS if part is not None and part.isalnum():
                Webhooks(redis).remove(its_id, part.decode())
            case _:
                self._remove(finding)
        self._outdate_profile_caches()

    def _add(self, link: Link, source: Stored) -> None:
        value, part = link.value() if callable(link.value) else link.value, link.part or b""
        commands: dict[str, list[Argument]] = {
            "string": ["SETRANGE", 0, value],
            "hash": ["HSETNX", part, value],
            "set": ["SADD", part],
            "zset": ["ZADD", "NX", value, part],
        }
        self._write(link.key, commands[known_kind(link.key).type], source)

    def _remove(self, finding: Finding) -> None:
        key, part = finding.record
        self._write(key, ["UNLINK"] if part is None else [*_REMOVE[finding.kind.type], part], finding.source)

    def _write(self, key: str, command: list[Argument], source: Stored | None) -> None:
        """Within a slot, only while the source is unchanged. Across slots, a stray link does no harm."""
        name, *arguments = command
        is_comparable = source and known_kind(source.key).type in ("string", "hash")
        if source and is_comparable and keys.slot_of(key) == keys.slot_of(source.key):
            as_read = {"field": source.part, "expected": source.value}
            its = {"key": key, "source": source.key}
            _WRITE_IF_UNCHANGED(self._redis, its, **as_read, command=name, arguments=arguments)
        else:
            self._write_when_full(str(name), key, *arguments)
