"""Each app's feed of finished games. Results are numbered, so a reader can tell when it has missed one."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from scorpion.model.results import Result
from scorpion.store import keys
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.codecs.results import dump_result, load_result, upgrade_from_format_1
from scorpion.store.redis.scripts import Redis, Script

_FORMAT = RecordFormat("feed item", partial(upgrade_from_format_1, "result"))
_APPEND, _READ = Script("append_result"), Script("read_feed")


class Position(NamedTuple):
    time: int = 0
    number: int = 0

    def __str__(self) -> str:
        return f"{self.time}-{self.number}"

    @classmethod
    def parse(cls, text: str) -> "Position":
        return cls(*map(int, text.split("-")))


class FeedItem(NamedTuple):
    position: Position
    result: Result
    external_id: str
    earned: Sequence[str]  # the achievements that this game earned


class FeedPage(NamedTuple):
    items: list[FeedItem]
    newest: Position  # of the last result ever added, kept or not


class Feeds:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def append(self, app_id: str, result: Result, external_id: str, earned: Sequence[str], now: int) -> None:
        record = _FORMAT.dump(result=dump_result(result), external_id=external_id, earned=earned)
        script_keys = [keys.app(app_id), keys.feed(app_id), keys.fed_games(app_id)]
        _APPEND(self._redis, script_keys, result.game_id, record, now)

    def read(self, app_id: str, after: Position, limit: int) -> FeedPage:
        time, number, entries = _READ(self._redis, [keys.app(app_id), keys.feed(app_id)], str(after), limit)
        items = []
        for entry_id, (_, stored) in entries:
            record = _FORMAT.load(stored)
            position, result = Position.parse(entry_id.decode()), load_result(record["result"])
            items.append(FeedItem(position, result, record["external_id"], record["earned"]))
        return FeedPage(items, Position(int(time), int(number)))

    def drop_before(self, app_id: str, time: int) -> None:
        self._redis.xtrim(keys.feed(app_id), minid=max(time, 0), approximate=False)
        self._redis.zremrangebyscore(keys.fed_games(app_id), "-inf", f"({time}")
