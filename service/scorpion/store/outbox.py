"""Each player's queue of what must still reach their totals, the boards and their app's feed.

An entry is written by the same script as its cause. It is counted once, then published as often as it takes.
"""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from scorpion.model.player_totals import PlayerTotals
from scorpion.model.players import Player
from scorpion.model.results import Result
from scorpion.store import keys
from scorpion.store.codecs import player_totals as totals_codec
from scorpion.store.codecs.profiles import as_hash, load_player
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.codecs.results import dump_result, load_result, upgrade_from_format_1
from scorpion.store.ids import SHARDS, new_id, shard_of
from scorpion.store.redis.scripts import Redis, Script

Task: TypeAlias = Literal["count", "relist", "rebuild", "erase"]

_FORMAT = RecordFormat("outbox entry", partial(upgrade_from_format_1, "game"))
_HEAD, _COUNT, _ADD = Script("outbox_head"), Script("outbox_count"), Script("outbox_add")
_RAISE_TO = Script("raise_to")


class Pending(NamedTuple):
    stored: bytes
    player: Player | None  # None once erased
    task: Task
    game: Result | None
    earned: Sequence[str] | None  # None until the entry is counted


def game_entry(game: Result) -> bytes:
    return _FORMAT.dump(task="count", game=dump_result(game))


def task_entry(task: Task) -> bytes:
    return _FORMAT.dump(task=task, id=new_id())  # no two entries may be equal


class Outbox:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, player_id: str, task: Task, now: int) -> None:
        _ADD(self._redis, _queue_keys(player_id), player_id, now, task_entry(task))

    def first(self, player_id: str, *, done: Pending | None = None) -> Pending | None:
        reply = _HEAD(self._redis, _queue_keys(player_id), player_id, done.stored if done else b"")
        return _pending(reply[0], load_player(as_hash(reply[1])) if reply[1] else None) if reply else None

    def waiting_games(self, player_id: str) -> list[Result]:
        entries = [_pending(stored, None) for stored in self._redis.lrange(keys.pending(player_id), 0, -1)]
        return [entry.game for entry in entries if entry.game is not None]

    def count(self, entry: Pending, before: PlayerTotals, after: PlayerTotals) -> tuple[Pending, int] | None:
        """The counted entry and the player's sequence number; None if someone else got further first."""
        assert entry.player is not None
        counted = entry
        if entry.earned is None:
            earned = [name for name in after.achievements if name not in before.achievements]
            counted = entry._replace(
                stored=_FORMAT.dump(**_FORMAT.load(entry.stored), earned=earned), earned=earned
            )
        player_id = entry.player.id
        script_keys = [keys.pending(player_id), keys.profile(player_id), keys.totals(player_id)]
        sequence = _COUNT(
            self._redis, script_keys, entry.stored, counted.stored, *totals_codec.dump_changes(before, after)
        )
        return None if sequence is None else (counted, sequence)

    def players_waiting_since(self, time: int) -> list[str]:
        pipeline = self._redis.pipeline(transaction=False)
        for shard in SHARDS:
            pipeline.zrangebyscore(keys.outbox(shard), "-inf", time)
        return [player_id.decode() for waiting in pipeline.execute() for player_id in waiting]

    def settled_until(self) -> int:
        return int(self._redis.get(keys.SETTLED_UNTIL) or 0)

    def mark_settled_until(self, time: int) -> None:
        _RAISE_TO(self._redis, [keys.SETTLED_UNTIL], time)


def _queue_keys(player_id: str) -> list[str]:
    return [keys.pending(player_id), keys.outbox(shard_of(player_id)), keys.profile(player_id)]


def _pending(stored: bytes, player: Player | None) -> Pending:
    record = _FORMAT.load(stored)
    game = load_result(record["game"]) if "game" in record else None
    return Pending(stored, player, record["task"], game, record.get("earned"))
