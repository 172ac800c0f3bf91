"""Each app's feed: its players' finished games and, for its webhooks, its tournaments that have turned final.

Entries are numbered, so a reader can tell when it has missed one. The stream holds only their order, since
Redis keeps the bytes of a deleted entry, in snapshots too, until its neighbours go. Records lie in a hash.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from scorpion.model.results import Result
from scorpion.model.webhooks import PLACES_PER_RESULT, Webhook
from scorpion.store import keys
from scorpion.store.codecs.records import Fields, RecordFormat, typed
from scorpion.store.codecs.results import dump_result, format_for, load_result, upgrade_from_format_1
from scorpion.store.damage import Record, decoded
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_PAGE = 200


def _from_format_1(record: Fields) -> Fields:
    return upgrade_from_format_1("result", record) | {"excluded": False}


_FORMAT = RecordFormat("feed item", _from_format_1, dict, dict, oldest_for=partial(format_for, "result"))
_script = partial(Script, PAGE=_PAGE, PLACES_PER_RESULT=PLACES_PER_RESULT)
_APPEND, _READ = _script("append_to_feed"), _script("read_feed")
_TRIM, _ERASE = _script("trim_feed"), _script("erase_results")
_REINDEX = _script("reindex_feed")


class Position(NamedTuple):
    time: int = 0
    number: int = 0

    def __str__(self) -> str:
        return f"{self.time}-{self.number}"

    @classmethod
    def parse(cls, text: str) -> "Position":
        time, number = map(int, text.split("-"))
        return cls(time, number)

    def leads_to(self, later: "Position") -> bool:
        """Whether one feed can have both, in this order: numbers rise, and times never run back."""
        return self == later or (self.time <= later.time and self.number < later.number)


class FeedItem(NamedTuple):
    position: Position
    result: Result
    external_id: str
    earned: Sequence[str]  # the achievements that this game earned
    excluded: bool = False  # whether its player was, when it finished

    @property
    def subject_id(self) -> str:
        return self.result.game_id


class FinalTournament(NamedTuple):
    """Its rows are read for each attempt, so that none names a player who has been erased since."""

    position: Position
    tournament_id: str

    @property
    def subject_id(self) -> str:
        return self.tournament_id


FeedEntry: TypeAlias = FeedItem | FinalTournament


class FeedPage(NamedTuple):
    items: list[FeedEntry]
    end: Position  # where to read on from
    lapsed: bool  # results after the position that was asked for are no longer kept
    foreign: bool  # that position is from another feed, or from a history that a restore has undone
    more: bool


class Feeds(Repository):
    def append(self, app_id: str, entry: FeedEntry, now: int) -> None:
        """It gets its position here. A repeat changes nothing."""
        user = entry.external_id if isinstance(entry, FeedItem) else None
        _APPEND(
            self._redis,
            keys.of_app(app_id),
            id=entry.subject_id,
            record=_dump(entry),
            external_id=user,
            now=now,
        )

    def read(self, app_id: str, after: Position, limit: int) -> FeedPage:
        entries, *positions = _READ(self._redis, keys.of_app(app_id), after=str(after), limit=limit)
        newest, last_lapsed, previous = (
            decoded(Record(keys.app(app_id)), Position.parse, it.decode("latin-1")) for it in positions
        )
        found = {Position.parse(entry[0].decode()): self._load(app_id, *entry) for entry in entries}
        return FeedPage(
            list(filter(None, found.values())),
            end=max(found) if len(found) == limit else newest,
            lapsed=after.time < last_lapsed.time or after.number < last_lapsed.number,
            foreign=not (previous.leads_to(after) and after.leads_to(min(found, default=newest))),
            more=len(found) == limit,
        )

    def get(self, app_id: str, position: Position) -> FeedEntry | None:
        items = self.read(app_id, position._replace(number=position.number - 1), 1).items
        return items[0] if items and items[0].position == position else None

    def whole_after(self, app_id: str) -> int:
        """No result that came in after this time has lapsed."""
        entries, newest, lapsed, _ = _READ(self._redis, keys.of_app(app_id), after=str(Position()), limit=1)
        time, number = Position.parse(lapsed.decode())
        return time or (number and Position.parse((entries[0][0] if entries else newest).decode()).time)

    def time_of(self, app_id: str, subject_id: str) -> int:
        """When a game or a tournament came in. 0 if it is not there."""
        return int(self._redis.zscore(keys.fed_games(app_id), subject_id) or 0)

    def reindex(self, app_id: str) -> None:
        _REINDEX(self._redis, keys.of_app(app_id))

    def drop_before(self, app_id: str, time: int) -> None:
        while _TRIM(self._redis, keys.of_app(app_id), time=max(time, 1)):
            pass

    def erase(self, app_id: str, external_id: str, webhooks: Sequence[Webhook]) -> None:
        """Take a user's results out of the feed, and their deliveries out of these webhooks."""
        script_keys = {**keys.of_app(app_id), "queues": list(map(keys.of_webhook, webhooks))}
        erase = partial(_ERASE, self._redis, script_keys, external_id=external_id)
        for page in self._pages_of_format_1(app_id):
            own = [item for item in page if isinstance(item, FeedItem) and item.external_id == external_id]
            if own:
                erase(positions_of_format_1=[str(item.position) for item in own])
        while erase(positions_of_format_1=[]):
            pass
        self._confirm_whole([keys.feed(app_id), keys.feed_users(app_id)])  # they lead to the results

    def _pages_of_format_1(self, app_id: str) -> Iterator[list[FeedEntry]]:
        """Nothing leads from a user to these entries. They are the oldest, and hold their own records."""
        first = "-"
        while page := [
            (position, fields[b"result"])
            for position, fields in self._redis.xrange(keys.feed(app_id), first, count=_PAGE)
            if b"result" in fields
        ]:
            yield list(filter(None, (self._load(app_id, *entry) for entry in page)))
            first = f"({page[-1][0].decode()}"

    def _load(self, app_id: str, position: bytes, stored: bytes) -> FeedEntry | None:
        record = Record(keys.feed_records(app_id), position)
        return self._if_sound(record, load_feed_entry, position, stored)


def _dump(entry: FeedEntry) -> bytes:
    fields = {name: value for name, value in entry._asdict().items() if name != "position"}
    return _FORMAT.dump(
        **fields | ({"result": dump_result(entry.result)} if isinstance(entry, FeedItem) else {})
    )


def load_feed_entry(entry_id: bytes, stored: bytes) -> FeedEntry:
    position, record = Position.parse(entry_id.decode()), _FORMAT.load(stored)
    if "tournament_id" in record:
        return typed(FinalTournament(position, record["tournament_id"]))
    return typed(FeedItem(position, load_result(record.pop("result")), **record))
