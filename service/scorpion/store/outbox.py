"""Each player's queue of what must still reach their totals, the boards and their app's feed.

An entry is written by the same script as its cause. It is counted once, then published as often as it takes.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from scorpion.model.contests.base import Contest, Standing
from scorpion.model.contests.kinds import contests_of
from scorpion.model.player_totals import standing_with
from scorpion.model.players import Player
from scorpion.model.results import Result
from scorpion.store import keys
from scorpion.store.codecs.player_totals import standing_field
from scorpion.store.codecs.profiles import as_hash, load_player
from scorpion.store.codecs.records import RecordFormat, typed
from scorpion.store.codecs.results import dump_result, format_for, load_result, upgrade_from_format_1
from scorpion.store.damage import Record, decoded
from scorpion.store.ids import SHARDS, new_id
from scorpion.store.player_totals import Changes, Totals
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_FORMAT = RecordFormat(
    "outbox entry", partial(upgrade_from_format_1, "game"), dict, dict, oldest_for=partial(format_for, "game")
)
BATCH = 100  # entries that are read, and counted, at once
_HEAD, _COUNT = Script("outbox_head", BATCH=BATCH), Script("outbox_count", BATCH=BATCH)
_ADD, _CATCH_UP, _SETTLE = Script("outbox_add"), Script("outbox_catch_up"), Script("settle")


class Task(StrEnum):
    """What an entry asks for. The values are stored."""

    COUNT = "count"  # a game's start or finish
    REPUBLISH = "relist"  # all the player's rows, after a change in where they may stand
    REBUILD = "rebuild"
    ERASE = "erase"


class Entry(NamedTuple):
    stored: bytes
    id: str
    task: Task
    game: Result | None
    counted: bool = False  # the totals hold it, and only publishing is left
    earned: Sequence[str] = ()  # the achievements that counting it gave

    def as_counted(self, earned: Sequence[str]) -> "Entry":
        if self.counted:
            return self
        stored = _FORMAT.dump(**_FORMAT.load(self.stored), earned=earned)
        return self._replace(stored=stored, counted=True, earned=earned)


class Queue(NamedTuple):
    """The first entries of a player's queue, and the player, as they were at one moment."""

    entries: Sequence[Entry] = ()
    player: Player | None = None  # None once erased
    sequence: int = 0  # rises whenever the totals, or the games behind them, change
    deleted: bool = False


class Settled(NamedTuple):
    until: int  # every result from before this time is on the boards
    held: Sequence[bytes]  # but for these contests, which damage holds back

    def until_for(self, contest: Contest) -> int:
        return 0 if standing_field(contest).encode() in self.held else self.until


def game_entry(game: Result) -> bytes:
    return _FORMAT.dump(task=Task.COUNT, game=dump_result(game))


def task_entry(task: Task) -> bytes:
    return _FORMAT.dump(task=task, id=new_id())  # no two entries may be equal


class Outbox(Repository):
    def add(self, player_id: str, task: Task, now: int, *, first: bool = False) -> None:
        its = keys.of_player(player_id)
        _ADD(self._redis, its, player_id=player_id, now=now, entry=task_entry(task), first=first)

    def look(self, player_id: str, *, done: Sequence[Entry] = ()) -> Queue:
        """Drops the entries that are done, unless someone else has, and reads on."""
        stored, profile = _HEAD(
            self._redis, keys.of_player(player_id), player_id=player_id, done=[entry.stored for entry in done]
        )
        fields = as_hash(profile)
        player = decoded(Record(keys.profile(player_id)), load_player, fields) if fields else None
        entries = [decoded(Record(keys.pending(player_id)), load_entry, entry) for entry in stored]
        return Queue(entries, player, int(fields.get(b"counted", 0)), b"deleted" in fields)

    def sequence_if_idle(self, player_id: str) -> bytes | None:
        """None while an entry waits, or if the player is gone."""
        if self._redis.exists(keys.pending(player_id)) or not self._redis.exists(keys.profile(player_id)):
            return None
        return self._redis.hget(keys.profile(player_id), "counted") or b"0"

    def waiting_games(self, player_id: str, *, counted_too: bool = True) -> list[Result]:
        key = keys.pending(player_id)
        entries = (self._if_sound(Record(key), load_entry, it) for it in self._redis.lrange(key, 0, -1))
        return [it.game for it in entries if it and it.game and (counted_too or not it.counted)]

    def standings(self, player_id: str, contests: Sequence[Contest]) -> list[Standing]:
        """With all that the player has done, even what still waits."""
        waiting = self.waiting_games(player_id)  # first: what leaves the queue meanwhile is in the totals
        totals = Totals(self._redis).get(player_id, contests)
        return [standing_with(totals, contest, waiting) for contest in contests]

    def contests_waiting(self, player_id: str) -> Iterator[Contest]:
        """Those whose boards the player's queue has yet to change. Raises if an entry cannot be read."""
        key = keys.pending(player_id)
        for stored in self._redis.lrange(key, 0, -1):
            entry = decoded(Record(key), load_entry, stored)
            if entry.game:
                yield from contests_of(entry.game)
            elif entry.task != Task.ERASE:
                yield from Totals(self._redis).contests(player_id)

    def count(self, queue: Queue, counted: Sequence[Entry], changes: Changes) -> int | None:
        """Write the totals' changes, and the first entries as counted.

        Gives the player's sequence number, or None if someone else got further first.
        """
        assert queue.player is not None
        player_id, entries = queue.player.id, queue.entries[: len(counted)]
        fresh = [new.stored for old, new in zip(entries, counted, strict=True) if not old.counted]
        sequence: int | None = _COUNT(
            self._redis,
            keys.of_player(player_id),
            sequence=queue.sequence,
            last_entry=entries[-1].stored,
            counted=fresh,
            changes=changes if fresh else [],
        )
        return sequence

    def catch_up(self, player_id: str, sequence_on_boards: int) -> None:
        _CATCH_UP(self._redis, keys.of_player(player_id), on_boards=sequence_on_boards)

    def players_waiting(self) -> list[str]:
        """Whatever time their entries bear: it may be from a clock that runs ahead of ours."""
        return self._players_in_shards(keys.outbox, "zrange", 0, -1)

    def waiting_since(self) -> int | None:
        """The time of the oldest entry."""
        found = self._for_each(map(keys.outbox, SHARDS), "zrange", 0, 0, withscores=True)
        return min((int(first[0][1]) for first in found if first), default=None)

    def settled(self) -> Settled:
        until, held = self._redis.mget(keys.SETTLED_UNTIL, keys.HELD_CONTESTS)
        return Settled(decoded(Record(keys.SETTLED_UNTIL), int, until or 0), (held or b"").split())

    def settle(self, time: int, held: Iterable[Contest]) -> None:
        its = {"settled_until": keys.SETTLED_UNTIL, "held": keys.HELD_CONTESTS}
        _SETTLE(self._redis, its, time=time, contests=" ".join(map(standing_field, held)))

    def unsettle(self) -> None:
        """No board is final until the next whole sweep."""
        self._redis.delete(keys.SETTLED_UNTIL)


def load_entry(stored: bytes) -> Entry:
    record = _FORMAT.load(stored)
    game = load_result(record["game"]) if record["task"] == Task.COUNT else None
    entry_id = f"{game.game_id}:{game.end_reason}" if game else record["id"]
    if game:
        contests_of(game)  # raises unless it can be counted
    return typed(Entry(stored, entry_id, record["task"], game, "earned" in record, record.get("earned", ())))
