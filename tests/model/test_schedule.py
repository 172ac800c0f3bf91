"""Editions' times, in every time zone, and streaks of editions."""

import calendar
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from itertools import groupby
from types import SimpleNamespace

import pytest
from hypothesis import given, settings, strategies as st

from scorpion.model.contests.series import SeriesStanding
from scorpion.model.schedule import Schedule, Timing, _zone, time_zones

# Their clocks change at midnight, by half an hour, by two hours, for Ramadan, or by a whole day.
ODD_ZONES = ["America/Santiago", "America/Havana", "Australia/Lord_Howe", "Antarctica/Troll"]
ODD_ZONES += ["Africa/Casablanca", "Pacific/Apia", "Europe/Paris"]


def ms(text):
    return round(datetime.fromisoformat(text).timestamp() * 1000)


def local(time, zone):
    return (datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=time)).astimezone(_zone(zone))


def wall_clock_of(first, every, later):
    if every != "month":
        return first + timedelta(days=later * (7 if every == "week" else 1))
    years, month = divmod(first.month - 1 + later, 12)
    last_day = calendar.monthrange(first.year + years, month + 1)[1]
    return first.replace(year=first.year + years, month=month + 1, day=min(first.day, last_day))


@settings(max_examples=120)
@given(
    zone=st.sampled_from(ODD_ZONES) | st.sampled_from(sorted(time_zones())),
    every=st.sampled_from(["day", "week", "month"]),
    day=st.dates(datetime(2010, 1, 1).date(), datetime(2060, 1, 1).date()),
    minutes=st.sampled_from([0, 30, 60, 120, 150, 180]) | st.integers(0, 1439),
    duration=st.none() | st.integers(1, 86400),
)
def test_editions_never_overlap_or_skip(zone, every, day, minutes, duration):
    typed = datetime(day.year, day.month, day.day, tzinfo=_zone(zone)) + timedelta(minutes=minutes)
    starts_at = round(typed.timestamp() * 1000)
    schedule = Schedule.of(Timing(every, zone, starts_at, duration), starts_at)
    first = local(starts_at, zone).replace(tzinfo=None)
    assert schedule.number_at(starts_at - 1) == 0
    for number in range(1, 400 if every == "day" else 60):
        start, end, following = schedule.start(number), schedule.end(number), schedule.start(number + 1)
        assert start <= end == (min(following, start + duration * 1000) if duration else following)
        if start < following:  # but for a day that the zone left out
            assert schedule.number_at(start) == schedule.number_at(following - 1) == number
        shown, day_before = local(start, zone), local(start - 86_400_001, zone)
        late = shown.replace(tzinfo=None) - wall_clock_of(first, every, number - 1)
        assert late in (timedelta(), shown.utcoffset() - day_before.utcoffset())
        assert not shown.fold


@pytest.mark.parametrize(
    ("every", "zone", "starts"),
    [
        ("day", "Europe/Paris", "2027-03-27T02:30+01:00 2027-03-28T03:30+02:00 2027-03-29T02:30+02:00"),
        ("day", "Europe/Paris", "2027-10-30T02:30+02:00 2027-10-31T02:30+02:00 2027-11-01T02:30+01:00"),
        ("day", "Europe/Paris", "2027-10-31T02:30+01:00 2027-11-01T02:30+01:00"),
        ("week", "America/New_York", "2027-03-08T18:00-05:00 2027-03-15T18:00-04:00"),
        ("month", "UTC", "2028-01-31T12:00Z 2028-02-29T12:00Z 2028-03-31T12:00Z 2028-04-30T12:00Z"),
    ],
)
def test_a_missing_or_repeated_time_and_a_short_month(every, zone, starts):
    starts = list(map(ms, starts.split()))
    schedule = Schedule.of(Timing(every, zone, starts[0]), starts[0])
    assert [schedule.start(number + 1) for number in range(len(starts))] == starts


def test_a_first_day_with_no_midnight_does_not_move_the_later_ones():
    schedule = Schedule.of(Timing("day", "America/Havana"), ms("2024-03-10T12:00-04:00"))
    assert [schedule.start(1), schedule.start(2)] == [
        ms("2024-03-10T01:00-04:00"),
        ms("2024-03-11T00:00-04:00"),
    ]


@given(st.lists(st.sampled_from(["won", "lost", "missed"]), min_size=1, max_size=80), st.randoms())
def test_streaks_are_the_same_in_any_order_of_counting(editions, chance):
    games = [
        SimpleNamespace(round=SimpleNamespace(edition=SimpleNamespace(number=number)), won=result == "won")
        for number, result in enumerate(editions, 1)
        if result != "missed"
    ]
    standing = SeriesStanding()
    for game in chance.sample(games, len(games)):
        game.score = game.moves = game.duration_ms = 1
        game.deal_day = None
        standing = SeriesStanding.load(standing.started(game).finished(game).dump())

    def streaks(results):
        return [0] + [len(list(run)) * (result == "won") for result, run in groupby(results)]

    assert standing.best_streak() == max(streaks(editions))
    assert standing.current_streak(last_closed=len(editions)) == streaks(editions)[-1]
    while_open = editions if editions[-1] == "won" else editions[:-1]
    assert standing.current_streak(last_closed=len(editions) - 1) == streaks(while_open)[-1]


def test_the_systems_zone_files_are_never_read(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes(files("tzdata").joinpath("zoneinfo", "UTC").read_bytes())
    program = (
        "from scorpion.model.schedule import *; print(Schedule.of(Timing('day', 'Asia/Tokyo'), 0).starts_at)"
    )
    printed = subprocess.check_output(["env", f"PYTHONTZPATH={tmp_path}", sys.executable, "-c", program])
    assert int(printed) == ms("1970-01-01T00:00+09:00")
