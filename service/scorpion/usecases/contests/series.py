"""Making, reading and stopping series. Nothing runs at an edition's start: it is stored when first needed."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple, cast

from scorpion.model.contests.series import SeriesContest, SeriesStanding
from scorpion.model.periods import LONGEST
from scorpion.model.players import Caller
from scorpion.model.schedule import Schedule, Timing
from scorpion.model.series import Series
from scorpion.model.time import SECOND
from scorpion.model.tournaments import MAX_NOT_OVER, Terms, Tournament
from scorpion.refusals import Conflict, InvalidField, NotFound, Refusal
from scorpion.store.codecs import fingerprints
from scorpion.store.damage import Damaged
from scorpion.store.idempotency import RequestKey, UsedKey
from scorpion.store.ids import new_series_id
from scorpion.usecases.apps.privacy import is_hidden
from scorpion.usecases.contests.tournaments import Overview, overviews
from scorpion.usecases.idempotency import make_once
from scorpion.usecases.players.callers import wrong_token
from scorpion.usecases.players.profiles import get_player
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.failures import report_damage
from scorpion.words.sentences import say


class SeriesOverview(NamedTuple):
    """A series as it stands for one caller."""

    series: Series
    current: Overview | None
    latest: int  # the number of the last edition to have started
    standing: SeriesStanding | None = None  # for one of the app's players


def make_series(
    services: Services, app: Caller, terms: Terms, timing: Timing, key: str | None
) -> SeriesOverview:
    now = services.clock()
    request_key = RequestKey.of(key, fingerprints.of_new_series(terms, timing), app)

    def make() -> Series:
        new = Series(new_series_id(app.id), app.id, now, terms, Schedule.of(timing, now))
        _check_schedule(new.schedule, now)
        outcome = services.store.series.create(new, request_key)
        if outcome == "gone":
            raise wrong_token()
        if outcome == "too_many":
            raise Conflict("limit_reached.series", max=MAX_NOT_OVER)
        return new

    def repeat(used_key: UsedKey) -> Series:
        return get_series(services, used_key.made, app)

    series = make_once(services, request_key, make, repeat)
    open_edition(services, series)
    # As it was when it was made, so that a repeat gets the same reply.
    latest = series.schedule.number_at(series.created_at)
    edition = series.edition(max(latest, 1))
    current = Overview(edition, "open") if edition.status(series.created_at) == "open" else None
    return SeriesOverview(series._replace(last_edition=None), current, latest)


def get_series(services: Services, series_id: str, caller: Caller | None) -> Series:
    series = services.store.series.get(series_id)
    if series is None or is_hidden(services, series.app_id, caller):
        raise NotFound("no_such_series")
    return series


def stop_series(services: Services, series_id: str, caller: Caller) -> Series:
    store = services.store
    while (series := get_series(services, series_id, caller)).maker == caller:
        if series.last_edition is not None:
            return series
        # A server whose clock is ahead may have opened the next one.
        started = [series.latest_at(services.clock()), *store.series.editions(series, None, 1)]
        store.series.stop(series, max(started))
    raise Refusal("forbidden", say("not_the_maker.series"))


def open_edition(services: Services, series: Series) -> Tournament | None:
    """Stored editions keep their times, even if the time zone's rules have changed since."""
    store, now = services.store, services.clock()
    number = series.latest_at(now)
    before, stored, after = store.tournaments.get_many([series.edition_id(number + it) for it in (-1, 0, 1)])
    for edition in (after, stored, before):
        if edition and edition.status(now) == "open":
            return edition
    if stored or not number:
        return None
    new = series.edition(number, not_before=before.ends_at if before else 0)
    if new.status(now) != "open":
        return None
    if not store.series.list_edition(series, number):
        return None
    store.tournaments.save(new)
    return store.tournaments.get(new.id)


def latest_edition(services: Services, series: Series, season: date | None) -> Tournament | None:
    """If it is stored, and of this season."""
    found = services.store.tournaments.get(series.edition_id(series.latest_at(services.clock())))
    return found if found and found.edition and season in (None, found.edition.season) else None


def overview_of(services: Services, series: Series, caller: Caller | None) -> SeriesOverview:
    store, now = services.store, services.clock()
    edition = open_edition(services, series)
    current = edition and overviews(services, [edition], caller)[0]
    latest = edition.edition.number if edition and edition.edition else series.latest_at(now)
    if caller is None or caller.role != "player" or _app_of(services, caller) != series.app_id:
        return SeriesOverview(series, current, latest)
    (standing,) = store.outbox.standings(caller.id, [SeriesContest(series.id, series.schedule.every)])
    return SeriesOverview(series, current, latest, cast(SeriesStanding, standing))


def list_series(
    services: Services, caller: Caller, before: str | None, limit: int
) -> tuple[list[SeriesOverview], str | None]:
    """Newest first, and the place to go on from."""
    app_id = _app_of(services, caller)
    page = services.store.series.newest(app_id, before, limit + 1) if app_id else []

    def sound() -> Iterator[SeriesOverview]:
        for series in filter(None, (it for _, it in page[:limit])):
            try:
                yield overview_of(services, series, caller)
            except Damaged as damage:
                report_damage(services, damage)

    return list(sound()), page[limit - 1][0] if len(page) > limit else None


def list_editions(
    services: Services, series: Series, caller: Caller | None, before: int | None, limit: int
) -> tuple[list[Overview], int | None]:
    """Newest first, and the number to go on from."""
    numbers = services.store.series.editions(series, before, limit + 1)
    found = services.store.tournaments.get_many(list(map(series.edition_id, numbers[:limit])))
    last = numbers[limit - 1] if len(numbers) > limit else None
    return overviews(services, list(filter(None, found)), caller), last


def closing_time(services: Services, series: Series, season: date | None) -> int | None:
    """When the last edition of a season ends, or of all time. None while there is no last one."""
    if season is None:
        number = series.last_edition
        if not number:
            return None if number is None else series.created_at
    else:
        first, end = series.bounds_of(season)
        number = series.latest_at(end - 1)
        if number == series.latest_at(first - 1):  # no edition starts in it
            return end
    stored = services.store.tournaments.get_many([series.edition_id(number)])[0]
    return stored.ends_at if stored else series.schedule.end(number)


def _app_of(services: Services, caller: Caller) -> str | None:
    return caller.id if caller.role == "app" else get_player(services, caller.id).app_id


def _check_schedule(schedule: Schedule, now: int) -> None:
    every, longest = schedule.every, LONGEST[schedule.every] // SECOND
    if (schedule.duration or 0) > longest:
        raise InvalidField("/duration", say("edition_too_long", every=every, max=longest))
    if schedule.start(2) < now:
        raise InvalidField("/starts_at", say("start_too_early", every=every))
