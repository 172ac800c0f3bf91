"""Replies about players, boards and apps."""

from datetime import date as Date, datetime
from typing import Any

from msgspec import Struct, field

from scorpion.client._games import Assists, Deal, Rules


class Player(Struct, frozen=True):
    id: str
    name: str
    kind: str
    created_at: datetime
    guest: bool


class Profile(Player, frozen=True):
    preferences: dict[str, Any]
    managed_by_app: bool


class NewPlayer(Profile, frozen=True):
    token: str

    def __repr__(self) -> str:  # keeps the token out of logs
        return f"NewPlayer(id={self.id!r}, name={self.name!r}, kind={self.kind!r}, token=...)"


class AppPlayer(Player, frozen=True):
    external_id: str
    excluded: bool


class Token(Struct, frozen=True):
    id: str
    name: str | None
    created_at: datetime
    current: bool
    expires_at: datetime | None


class NewToken(Struct, frozen=True):
    id: str
    name: str | None
    created_at: datetime
    player_id: str
    token: str
    expires_at: datetime | None

    def __repr__(self) -> str:
        return f"NewToken(id={self.id!r}, name={self.name!r}, player_id={self.player_id!r}, token=...)"


class Pairing(Struct, frozen=True):
    code: str
    expires_at: datetime

    def __repr__(self) -> str:
        return f"Pairing(code=..., expires_at={self.expires_at!r})"


class Totals(Struct, frozen=True):
    played: int
    wins: int
    win_rate: float
    best_score: int | None
    fewest_moves: int | None
    fastest_win_ms: int | None
    current_streak: int
    best_streak: int


class Stats(Totals, frozen=True):
    variants: dict[str, Totals]


class Achievement(Struct, frozen=True):
    id: str
    name: str
    description: str


class EarnedAchievement(Achievement, frozen=True):
    earned_at: datetime
    game_id: str


class DailyTry(Struct, frozen=True):
    date: Date
    variant: str
    solved: bool
    ranked: bool
    game_id: str | None
    status: str | None
    score: int | None
    moves: int | None
    as_guest: bool


class DailyEntry(Struct, frozen=True):
    """The counts and streaks are over all dates. `tried` is the API's `try`."""

    tried: DailyTry | None = field(name="try")
    rank: int | None
    players: int
    played: int
    won: int
    current_streak: int
    best_streak: int


class Daily(Struct, frozen=True):
    date: Date
    rules: Rules
    commitment: str
    starts_at: datetime
    ends_at: datetime
    me: DailyEntry | None = None


class BoardPlayer(Struct, frozen=True):
    id: str
    name: str
    kind: str
    external_id: str | None = None


class BoardRow(Struct, frozen=True):
    """The figures of other metrics are None."""

    rank: int
    player: BoardPlayer
    won: bool | None = None
    score: int | None = None
    moves: int | None = None
    duration_ms: int | None = None
    finished_at: datetime | None = None
    game_id: str | None = None
    reached_at: datetime | None = None
    wins: int | None = None
    played: int | None = None
    win_rate: float | None = None
    lower_bound: float | None = None


class Period(Struct, frozen=True):
    start: datetime | None
    end: datetime | None
    final: bool


class Board(Struct, frozen=True):
    metric: str
    rows: tuple[BoardRow, ...] = field(name="items")
    next_cursor: str | None
    total: int
    period: Period
    winners: int | None = None  # of a daily


class App(Struct, frozen=True):
    id: str
    name: str
    created_at: datetime
    private: bool
    difficulties: bool


class Result(Struct, frozen=True):
    game_id: str
    player_id: str
    external_id: str
    rules: Rules
    deal: Deal
    ranked: bool
    status: str
    end_reason: str
    score: int
    moves: int
    assists: Assists
    duration_ms: int
    created_at: datetime
    finished_at: datetime
    clean: bool  # a ranked or tournament game with no assist
    excluded: bool


class ResultPage(Struct, frozen=True):
    results: tuple[Result, ...] = field(name="items")
    next_cursor: str
