"""Ranked games: boards for each set of rules, kind of deal, level and period."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from struct import Struct
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias, cast

from scorpion.model.contests.base import MOST, Board, Contest, Figures
from scorpion.model.game import DealKind
from scorpion.model.periods import GRACE, SPANS, Period, Span, daily_period, period_of
from scorpion.model.players import Player, PlayerKind
from scorpion.model.results import Result
from scorpion.model.time import day_of
from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import RULES_BY_NAME, Rules

Metric: TypeAlias = Literal["best_game", "wins", "win_rate"]
PlayStyle: TypeAlias = Literal["any", "clean"]

PLAY_STYLES: tuple[PlayStyle, ...] = ("any", "clean")

_Z_95 = 1.959963984540054
_RATE_SCALE = 10**15
_COUNTS = Struct(">II")


@dataclass(frozen=True)
class BestGame(Figures):
    ORDER = Struct(">?BHQQ")
    NO_WIN = b"\x01"

    won: bool
    score: int
    moves: int
    duration_ms: int
    finished_at: int
    game_id: str

    def dump(self) -> tuple[tuple[int, ...], bytes]:
        order = not self.won, 52 - self.score, self.moves, self.duration_ms, self.finished_at
        return order, bytes.fromhex(self.game_id)

    @classmethod
    def load(cls, order: tuple[int, ...], rest: bytes) -> Self:
        lost, missing, moves, duration_ms, finished_at = order
        return cls(not lost, 52 - missing, moves, duration_ms, finished_at, rest.hex())


@dataclass(frozen=True)
class Wins(Figures):
    ORDER = Struct(">IQ")

    wins: int
    reached_at: int

    def dump(self) -> tuple[tuple[int, ...], bytes]:
        return (MOST - self.wins, self.reached_at), b""

    @classmethod
    def load(cls, order: tuple[int, ...], rest: bytes) -> Self:
        return cls(MOST - order[0], order[1])


@dataclass(frozen=True)
class WinRate(Figures):
    ORDER = Struct(">Q")

    wins: int
    played: int

    @property
    def lower_bound(self) -> float:
        """The lower end of the 95% Wilson interval."""
        if not self.wins:
            return 0.0
        rate, spread = self.wins / self.played, _Z_95**2 / self.played
        margin = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4)
        return (rate + spread / 2 - margin) / (1 + spread)

    def dump(self) -> tuple[tuple[int, ...], bytes]:
        return (round((1 - self.lower_bound) * _RATE_SCALE),), _COUNTS.pack(self.wins, self.played)

    @classmethod
    def load(cls, order: tuple[int, ...], rest: bytes) -> Self:
        return cls(*_COUNTS.unpack(rest))

    def by_name(self) -> dict[str, Any]:
        return {**vars(self), "win_rate": self.wins / self.played, "lower_bound": self.lower_bound}


METRICS: dict[Metric, type[Figures]] = {"best_game": BestGame, "wins": Wins, "win_rate": WinRate}


class Results(NamedTuple):
    """A player's finished games under one style of play."""

    wins: int = 0
    last_win_at: int = 0
    best: BestGame | None = None

    def with_result(self, result: Result) -> "Results":
        game = BestGame(
            result.won, result.score, result.moves, result.duration_ms, result.finished_at, result.game_id
        )
        best = game if self.best is None else min(self.best, game, key=BestGame.dump)
        if not result.won:
            return self._replace(best=best)
        return Results(self.wins + 1, max(self.last_win_at, result.finished_at), best)


class RankedStanding(NamedTuple):
    played: int = 0
    any: Results = Results()
    clean: Results = Results()

    def started(self, game: Result) -> Self:
        return self._replace(played=self.played + 1)

    def finished(self, game: Result) -> Self:
        if self.any.wins >= self.played:  # its start was lost with the totals; a rebuild counts it
            return self
        clean = self.clean.with_result(game) if game.clean else self.clean
        return self._replace(any=self.any.with_result(game), clean=clean)

    def size(self) -> int:
        return self.played + self.any.wins

    def figures(self, ranking: str) -> Figures | None:
        metric, play = ranking.split(":")
        results = self.clean if play == "clean" else self.any
        if metric == "best_game":
            return results.best
        if metric == "wins":
            return Wins(results.wins, results.last_win_at) if results.wins else None
        return WinRate(results.wins, self.played) if self.played else None

    def dump(self) -> dict[str, Any]:
        styles = [[wins, at, best and list(vars(best).values())] for wins, at, best in (self.any, self.clean)]
        return {"played": self.played, **dict(zip(PLAY_STYLES, styles, strict=True))}

    @classmethod
    def load(cls, record: dict[str, Any]) -> Self:
        styles = (record[play] for play in PLAY_STYLES)
        return cls(
            record["played"], *(Results(wins, at, best and BestGame(*best)) for wins, at, best in styles)
        )


@dataclass(frozen=True)
class RankedContest(Contest):
    STANDING = RankedStanding
    RANKINGS: ClassVar = {f"{metric}:{play}": METRICS[metric] for metric in METRICS for play in PLAY_STYLES}
    PUBLIC = True
    FIELD, FAMILY, PERIOD = "standing:{rules}:{deal}:{span}:{day}", "{rules}:{deal}:{kind}", "{span}:{day}"

    rules: Rules
    deal: DealKind
    period: Period
    difficulty: Difficulty | None = None

    def parts(self) -> dict[str, object]:
        deal = f"{self.deal}-{self.difficulty}" if self.difficulty else self.deal
        return {
            "rules": self.rules.name,
            "deal": deal,
            "span": self.period.span,
            "day": self.period.first_day,
        }

    @classmethod
    def from_parts(cls, parts: Mapping[str, str]) -> Self:
        deal, _, level = parts["deal"].partition("-")
        period = Period(cast(Span, parts["span"]), date.fromisoformat(parts["day"]))
        return cls(
            RULES_BY_NAME[parts["rules"]], cast(DealKind, deal), period, cast(Difficulty, level) or None
        )

    @classmethod
    def of_game(cls, game: Result) -> list[Self]:
        """A game belongs to the periods in which it started."""
        if not game.ranked:
            return []
        if game.deal_day is not None:
            periods = [daily_period(game.deal_day, game.local)]
        else:
            periods = [period_of(span, day_of(game.created_at)) for span in SPANS]
        return [
            cls(game.rules, game.deal_kind, period, game.difficulty)
            for period in periods
            if game.end_reason is None or period.takes_result_at(game.finished_at)
        ]

    @property
    def closes_at(self) -> int | None:
        """A ranked daily cannot outlast its period."""
        end = self.period.end
        return None if end is None else end + (0 if self.deal == "daily" else GRACE)

    def admits(self, player: Player) -> bool:
        day, variant = self.period.first_day, self.rules.variant.name
        return super().admits(player) and not (self.deal == "daily" and player.started_as_guest(day, variant))

    def board(self, kind: PlayerKind, metric: Metric, play: PlayStyle, app_id: str | None = None) -> Board:
        return Board(self, f"{metric}:{play}", kind, app_id)
