"""Replies about tournaments and series."""

from datetime import datetime
from typing import Any

from msgspec import Struct, field

from scorpion.client._records import BoardPlayer, Period, Result


class TournamentDeal(Struct, frozen=True):
    kind: str
    difficulty: str | None = None


class Entry(Struct, frozen=True):
    rounds_started: int
    rounds_finished: int
    wins: int


class _Contest(Struct, frozen=True, kw_only=True):
    """What a tournament and a series both have."""

    id: str
    name: str
    starts_at: datetime
    rounds: int
    variant: str
    reserve: str
    completed_runs: str
    deal: TournamentDeal
    assists: str
    kind: str
    created_at: datetime
    time_limit: int | None  # of each game, in seconds
    players: tuple[str, ...] | None = None  # only for the maker


class Tournament(_Contest, frozen=True, kw_only=True):
    status: str  # upcoming, open, closed or final
    ends_at: datetime
    entrants: int
    me: Entry | None = None  # only for an entrant
    series_id: str | None = None  # these two, of an edition
    edition: int | None = None
    barred: str | None = None  # why the caller cannot enter, when the tournament is read by itself
    barred_code: str | None = None
    barred_args: dict[str, Any] = {}


class SeriesEntry(Struct, frozen=True):
    """Each counts editions."""

    played: int
    won: int
    current_streak: int
    best_streak: int


class Series(_Contest, frozen=True, kw_only=True):
    status: str  # running or stopped
    every: str
    time_zone: str
    duration: int | None  # in seconds
    current: Tournament | None
    next_starts_at: datetime | None
    me: SeriesEntry | None = None  # only for its players


class TournamentRow(Struct, frozen=True):
    rank: int
    player: BoardPlayer
    wins: int
    played: int
    score: int
    moves: int
    duration_ms: int
    playing: int = 0


class TournamentBoard(Struct, frozen=True):
    rows: tuple[TournamentRow, ...] = field(name="items")
    next_cursor: str | None
    total: int
    period: Period
    winners: int


class TournamentResult(Result, frozen=True, kw_only=True):
    """These two show only to the app that made the tournament."""

    external_id: str | None = None  # type: ignore[assignment]
    excluded: bool | None = None  # type: ignore[assignment]
