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
from scorpion.store.codecs.records import Fields, RecordFormat
from scorpion.store.codecs.results import dump_result, load_result, upgrade_from_format_1
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_PAGE = 200


def _from_format_1(record: Fields) -> Fields:
    return upgrade_from_format_1("result", record) | {"excluded": False}


_FORMAT = RecordFormat("feed item", _from_format_1)
_script = partial(Script, PAGE=_PAGE, PLACES_PER_RESULT=PLACES_PER_RESULT)
_APPEND, _READ = _script("append_to_feed"), _script("read_feed")
_TRIM, _ERASE = _script("trim_feed"), _script("erase_results")


class Position(NamedTuple):
    time: int = 0
    number: int = 0

    def __str__(self) -> str:
        return f"{self.time}-{self.number}"

    @classmethod
    def parse(cls, text: str) -> "Position":
        return cls(*map(int, text.split("-")))

    def leads_to(self, later: "Position") -> bool:
        """Whether one feed can have both, in this order: numbers rise, and times never run back."""
        return self == later or (self.time <= later.time and self.number < later.number)


class FeedItem(NamedTuple):
    position: Position
    result: Result
    external_id: str
    earned: Sequence[str]  # the achievements that this game earned
    excluded: bool = False  # whether its player was, when it finished


class FinalTournament(NamedTuple):
    """Its rows are read for each attempt, so that none names a player who has been erased since."""

    position: Position
    tournament_id: str


FeedEntry: TypeAlias = FeedItem | FinalTournament


class FeedPage(NamedTuple):
    items: list[FeedEntry]
    end: Position  # where to read on from
    lapsed: bool  # results after the position that was asked for are no longer kept
    foreign: bool  # that position is from another feed, or from a history that a restore has undone


class Feeds(Repository):
    def append(
        self,
        app_id: str,
        result: Result,
        external_id: str,
        earned: Sequence[str],
        now: int,
        *,
        excluded: bool = False,
    ) -> None:
        record = _FORMAT.dump(
            result=dump_result(result), external_id=external_id, earned=earned, excluded=excluded
        )
        _APPEND(
            self._redis,
            keys.of_app(app_id),
            id=result.game_id,
            record=record,
            external_id=external_id,
            now=now,
        )

    def append_tournament(self, app_id: str, tournament_id: str, now: int) -> None:
        """A repeat changes nothing."""
        record = _FORMAT.dump(tournament_id=tournament_id)
        _APPEND(self._redis, keys.of_app(app_id), id=tournament_id, record=record, external_id=None, now=now)

    def read(self, app_id: str, after: Position, limit: int) -> FeedPage:
        entries, *positions = _READ(self._redis, keys.of_app(app_id), after=str(after), limit=limit)
        newest, last_lapsed, previous = (Position.parse(position.decode()) for position in positions)
        items = [_load(*entry) for entry in entries]
        following = items[0].position if items else newest
        return FeedPage(
            items,
            end=items[-1].position if len(items) == limit else newest,
            lapsed=after.time < last_lapsed.time or after.number < last_lapsed.number,
            foreign=not (previous.leads_to(after) and after.leads_to(following)),
        )

    def get(self, app_id: str, position: Position) -> FeedEntry | None:
        items = self.read(app_id, position._replace(number=position.number - 1), 1).items
        return items[0] if items and items[0].position == position else None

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

    def _pages_of_format_1(self, app_id: str) -> Iterator[list[FeedEntry]]:
        """Nothing leads from a user to these entries. They are the oldest, and hold their own records."""
        first = "-"
        while page := [
            _load(position, fields[b"result"])
            for position, fields in self._redis.xrange(keys.feed(app_id), first, count=_PAGE)
            if b"result" in fields
        ]:
            yield page
            first = f"({page[-1].position}"


def _load(entry_id: bytes, stored: bytes) -> FeedEntry:
    position, record = Position.parse(entry_id.decode()), _FORMAT.load(stored)
    if "tournament_id" in record:
        return FinalTournament(position, record["tournament_id"])
    return FeedItem(position, load_result(record.pop("result")), **record)
