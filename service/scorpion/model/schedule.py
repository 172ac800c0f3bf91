"""When a series' editions start and end, by the clocks of its time zone."""

import calendar
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from scorpion.model.periods import LONGEST, Every, add_months, period_of
from scorpion.model.time import SECOND

_EPOCH, _MILLISECOND = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)


class Timing(NamedTuple):
    """What an app chooses."""

    every: Every
    time_zone: str = "UTC"
    starts_at: int | None = None
    duration: int | None = None  # in seconds. None: until the next edition starts


class Schedule(NamedTuple):
    """Editions are numbered from 1."""

    every: Every
    time_zone: str
    starts_at: int
    local_start: datetime  # with no zone. It may be a midnight that did not exist on the first day.
    duration: int | None

    @classmethod
    def of(cls, timing: Timing, now: int) -> Self:
        every, zone, starts_at, duration = timing
        if starts_at is None and duration is None:
            midnight = datetime.combine(period_of(every, _local(now, zone).date()).first_day, time())
            return cls(every, zone, _instant(midnight, zone), midnight, None)
        starts_at = now if starts_at is None else starts_at
        return cls(every, zone, starts_at, _local(starts_at, zone), duration)

    def start(self, number: int) -> int:
        first, later = self.local_start, number - 1
        if not later:
            return self.starts_at  # it may be the second of a local time that comes twice
        if self.every != "month":
            return _instant(first + timedelta(milliseconds=later * LONGEST[self.every]), self.time_zone)
        month = add_months(first.date(), later)
        day = min(first.day, calendar.monthrange(month.year, month.month)[1])
        return _instant(datetime.combine(month.replace(day=day), first.time()), self.time_zone)

    def end(self, number: int) -> int:
        following = self.start(number + 1)
        return min(following, self.start(number) + self.duration * SECOND) if self.duration else following

    def number_at(self, moment: int) -> int:
        """Of the last edition to have started by then. 0 if none has."""
        if moment < self.starts_at:
            return 0
        day, first = self.day_at(moment), self.local_start
        months = (day.year - first.year) * 12 + day.month - first.month
        periods = months if self.every == "month" else (moment - self.starts_at) // LONGEST[self.every]
        number = periods + 3  # too high, however the clocks have changed
        while self.start(number) > moment:
            number -= 1
        return number

    def day_at(self, moment: int) -> date:
        return _local(moment, self.time_zone).date()

    def midnight_before(self, day: date) -> int:
        return _instant(datetime.combine(day, time()), self.time_zone)


@cache
def time_zones() -> frozenset[str]:
    """tzdata's list, since the system's has names of its own, such as `localtime`."""
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="ascii").split())


@cache
def _zone(name: str) -> ZoneInfo:
    """From tzdata alone. ZoneInfo prefers the system's files, which may be old, and differ among servers."""
    with files("tzdata").joinpath("zoneinfo", *name.split("/")).open("rb") as rules:
        return ZoneInfo.from_file(rules, name)


def _local(moment: int, zone: str) -> datetime:
    return (_EPOCH + moment * _MILLISECOND).astimezone(_zone(zone)).replace(tzinfo=None, fold=0)


def _instant(local: datetime, zone: str) -> int:
    """A time that does not exist moves on by the gap, and one that comes twice is the first."""
    return (local.replace(tzinfo=_zone(zone)) - _EPOCH) // _MILLISECOND
