"""The stretches of time that boards cover, in UTC."""

import calendar
from datetime import date, timedelta
from typing import Literal, NamedTuple, TypeAlias

from scorpion.model.time import DAY, EPOCH, HOUR, start_of

# A `local` period is a date wherever it is that date. Only a daily has one.
Span: TypeAlias = Literal["all", "day", "week", "month", "local"]
SPANS: tuple[Span, ...] = ("all", "day", "week", "month")
Every: TypeAlias = Literal["day", "week", "month"]
LONGEST: dict[Every, int] = {"day": DAY, "week": 7 * DAY, "month": 31 * DAY}

# A game that starts just before a period ends still has this long to finish.
GRACE = HOUR
_MOST_AHEAD_OF_UTC, _MOST_BEHIND_UTC = 14 * HOUR, 12 * HOUR


class Period(NamedTuple):
    span: Span
    first_day: date

    @property
    def start(self) -> int | None:
        early = _MOST_AHEAD_OF_UTC if self.span == "local" else 0
        return None if self.span == "all" else start_of(self.first_day) - early

    @property
    def end(self) -> int | None:
        if self.span == "all":
            return None
        month = calendar.monthrange(self.first_day.year, self.first_day.month)[1] * DAY
        lengths = {"day": DAY, "week": 7 * DAY, "month": month, "local": DAY + _MOST_BEHIND_UTC}
        return start_of(self.first_day) + lengths[self.span]

    def takes_result_at(self, time: int) -> bool:
        end = self.end
        return end is None or time <= end + GRACE


def period_of(span: Span, day: date) -> Period:
    first_days = {
        "all": EPOCH,
        "day": day,
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
    }
    return Period(span, first_days[span])


def daily_period(day: date, local: bool) -> Period:
    """While a daily is open. Before 2.0.0 that was its UTC day, and such dailies keep it."""
    return Period("local" if local else "day", day)


def add_months(day: date, months: int) -> date:
    """The first day of that month."""
    years, month = divmod(day.month - 1 + months, 12)
    return date(day.year + years, month + 1, 1)
