"""The deals of dailies and of tournaments' rounds. The first to be stored is everyone's."""

import threading
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from scorpion.model.game import Deal
from scorpion.model.periods import Period, daily_period
from scorpion.model.time import EPOCH
from scorpion.model.tournaments import Tournament
from scorpion.rules.cards import DECK, Cards
from scorpion.rules.variants import VARIANTS
from scorpion.store import keys
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.damage import Record, decoded
from scorpion.store.redis.replicas import waiting_for_replicas
from scorpion.store.redis.scans import scan_keys
from scorpion.store.redis.scripts import Redis
from scorpion.store.repository import Repository

Draw: TypeAlias = Callable[[], Deal]

_FORMAT = RecordFormat("shared deal", dict, oldest_for=lambda record: 2 if "local" in record else 1)
_TIME_TO_UPGRADE = timedelta(days=3)  # for an earlier release's servers to go
_CONFIRMED_REMEMBERED = 5000


class StoredDeal(NamedTuple):
    deck: Cards
    salt: str
    local: bool


class _Drawing:
    """One draw, for all the requests that find a deal missing at once."""

    def __init__(self) -> None:
        self._lock, self._drawn = threading.RLock(), b""

    def once(self, draw: Callable[[], bytes]) -> bytes:
        with self._lock:
            self._drawn = self._drawn or draw()
            return self._drawn


class SharedDeals(Repository):
    def __init__(self, redis: Redis) -> None:
        super().__init__(redis)
        self._confirmed: set[bytes] = set()
        self._drawings: WeakValueDictionary[str, _Drawing] = WeakValueDictionary()

    def first_local_day(self, today: date) -> date:
        """Recorded when it is first asked for, and anew if an earlier release has come back and passed it."""
        key, anew = keys.FIRST_LOCAL_DAILY, today + _TIME_TO_UPGRADE
        if not (stored := self._redis.get(key)):
            ours = str(self._find_first_local_day(anew)).encode()
            stored = self._write_when_full("SET", key, ours, "NX", "GET") or ours
        first = decoded(Record(key), load_day, stored)
        days = [day for day in (today - timedelta(days=1), today) if day >= first > EPOCH]
        if self._dailies([keys.daily(day, variant) for day in days for variant in VARIANTS])[False]:
            self._write_when_full("SET", key, str(anew))
            return anew
        return first

    def _find_first_local_day(self, after_upgrade: date) -> date:
        names = [name for page in scan_keys(self._redis, keys.DAILY_PATTERN) for name in page]
        if (days := self._dailies(names))[True]:  # so the date has been lost
            return max((day + timedelta(days=1) for day in days[False]), default=EPOCH)
        return after_upgrade if names or self._redis.exists(keys.SETTLED_UNTIL) else EPOCH

    def _dailies(self, names: Sequence[str]) -> dict[bool, list[date]]:
        """The dates of those that are stored, by whether they are local."""
        days: dict[bool, list[date]] = {False: [], True: []}
        for name, deal in zip(
            names, self._load_each(names, str, lambda _, it: load_deal(it), "get"), strict=True
        ):
            if deal:
                days[deal.local].append(date.fromisoformat(name.split(":")[1]))
        return days

    def period_of_daily(self, day: date, variant: str, today: date) -> Period:
        """A deal that is stored keeps its own, whichever release drew it."""
        key = keys.daily(day, variant)
        if stored := self._redis.get(key):
            return daily_period(day, decoded(Record(key), load_deal, stored).local)
        self._confirm_absent(Record(key))
        return daily_period(day, day >= self.first_local_day(today))

    def of_daily(self, day: date, variant: str, draw: Draw) -> Deal:
        cards = self._get_or_draw(keys.daily(day, variant), draw)
        assert cards is not None
        return Deal.daily(day, *cards)

    def of_round(self, tournament: Tournament, number: int, draw: Draw) -> Deal | None:
        """None if the tournament has been deleted meanwhile."""
        terms, key = tournament.terms, keys.round_deal(tournament.id, number)
        cards = self._get_or_draw(key, draw, owner=keys.tournament(tournament.id))
        return cards and Deal(
            terms.deal, cards.deck, cards.salt, round=tournament.round(number), difficulty=terms.difficulty
        )

    def _get_or_draw(self, key: str, draw: Draw, owner: str = "") -> StoredDeal | None:
        """A daily is read on a full Redis too, so `draw` must refuse where nothing may be stored."""
        stored = self._redis.get(key)
        if stored not in self._confirmed:
            if not stored:
                self._confirm_absent(Record(key))
            drawing = self._drawings.setdefault(key, _Drawing())
            # It looks again, since the last drawing may have ended after the look above.
            ours = stored or drawing.once(lambda: self._redis.get(key) or dump_deal(draw()))
            # Even a GET shows the commitment, so no failover may be able to take the deal back.
            with waiting_for_replicas(True):
                stored = self._write_when_full("SET", key, ours, "NX", "GET", owner=owner) or ours
            if owner and not self._redis.exists(owner):
                return None
            if len(self._confirmed) >= _CONFIRMED_REMEMBERED:
                self._confirmed.clear()
            self._confirmed.add(stored)
        return decoded(Record(key), load_deal, stored)


def load_day(stored: bytes) -> date:
    return date.fromisoformat(stored.decode())


def load_deal(stored: bytes) -> StoredDeal:
    record = _FORMAT.load(stored)
    deck, salt = tuple(record["deck"].split()), record["salt"]
    if sorted(deck) != sorted(DECK) or len(bytes.fromhex(salt)) != 16:
        raise ValueError("a deal")
    return StoredDeal(deck, salt, "local" in record)


def dump_deal(deal: Deal) -> bytes:
    return _FORMAT.dump(deck=" ".join(deal.deck), salt=deal.salt, **({"local": True} if deal.local else {}))
