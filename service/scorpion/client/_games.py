"""Replies about games. The API can grow, so unknown fields are dropped and enumerations are strings."""

from datetime import date as Date, datetime
from typing import Any

from msgspec import Struct, field


class Action(Struct, frozen=True, omit_defaults=True):
    """One shape everywhere: a legal move, a hint's or a solution's action can be played as it is."""

    type: str  # move, deal, undo, redo, restart or resign
    card: str | None = None
    to: int | None = None
    source: int | None = field(default=None, name="from")
    idle: bool = False
    steps: int | None = None


class Change(Struct, frozen=True):
    type: str
    card: str | None = None
    cards: tuple[str, ...] = ()
    source: int | None = field(default=None, name="from")
    to: int | None = None
    position: int | None = None
    column: int | None = None
    columns: tuple[int, ...] = ()


class Rules(Struct, frozen=True):
    variant: str
    reserve: str
    completed_runs: str


class Deal(Struct, frozen=True):
    kind: str
    number: str | None = None
    date: Date | None = None
    commitment: str | None = None
    salt: str | None = None
    deck: tuple[str, ...] | None = None
    difficulty: str | None = None  # easy, medium or hard, if one was asked for
    id: str | None = None  # of a tournament
    round: int | None = None
    series_id: str | None = None


class Column(Struct, frozen=True):
    hidden: int
    cards: tuple[str, ...]  # face up, deepest first


class Reserve(Struct, frozen=True):
    count: int
    cards: tuple[str, ...]
    can_deal: bool


class Assists(Struct, frozen=True):
    undos: int
    hints: int
    restarts: int


class Game(Struct, frozen=True):
    """A game at one version. Acting on it gives a new Game."""

    id: str
    version: int
    status: str
    rules: Rules
    deal: Deal
    columns: tuple[Column, ...]
    reserve: Reserve
    completed: tuple[str, ...]
    legal_moves: tuple[Action, ...]
    changes: tuple[Change, ...]
    score: int
    moves: int
    can_undo: bool
    can_redo: bool
    assists: Assists
    player_id: str | None
    ranked: bool
    on_stuck: str
    end_reason: str | None
    created_at: datetime
    finished_at: datetime | None
    expires_at: datetime | None
    assists_allowed: bool
    acted_at: datetime

    @property
    def over(self) -> bool:
        return self.end_reason is not None

    @property
    def won(self) -> bool:
        return self.status == "won"

    @property
    def useful_actions(self) -> list[Action]:
        """The moves that are not idle, then the deal if it is allowed.

        Never empty while the status is `playing`, and a bot that keeps to them always ends.
        """
        moves = [move for move in self.legal_moves if not move.idle]
        return [*moves, Action("deal")] if self.reserve.can_deal else moves


class HistoryItem(Struct, frozen=True):
    version: int
    at: datetime
    action: Action
    changes: tuple[Change, ...]


class Hint(Struct, frozen=True):
    version: int
    action: Action | None
    reason: str
    win_chance: float
    reason_code: str  # with its values, for a translation
    reason_args: dict[str, Any]

    def __hash__(self) -> int:  # the default one fails on a dict
        return hash((self.version, self.action, self.reason))


class Solution(Struct, frozen=True):
    version: int
    verdict: str
    actions: tuple[Action, ...]


class Mistake(Struct, frozen=True):
    version: int
    move: int
    action: Action


class WinningLine(Struct, frozen=True):
    version: int
    actions: tuple[Action, ...]


class Review(Struct, frozen=True):
    verdict: str
    mistake: Mistake | None
    winning_line: WinningLine | None
    exact: bool
    summary: str
    summary_code: str  # with its values, for a translation
    summary_args: dict[str, Any]

    def __hash__(self) -> int:  # the default one fails on a dict
        return hash((self.mistake, self.winning_line, self.summary))


class AnalysedPlay(Struct, frozen=True):
    version: int
    action: Action
    ms: int | None
    choices: int
    hint: Action | None
    matched: bool
    win_chance: float


class Analysis(Struct, frozen=True):
    plays: tuple[AnalysedPlay, ...]
    decisions: int
    matched: int
    truncated: bool


class Variant(Struct, frozen=True):
    id: str
    name: str
    description: str
    columns: int
    cards_per_column: int
    face_down: tuple[int, ...]
    reserve_size: int
    empty_column_takes: str
