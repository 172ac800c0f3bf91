"""Contests that repeat: a series' editions summed, over all time and for each season, and the dailies."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar, NamedTuple, Self

from scorpion.model.contests.base import Board, Contest
from scorpion.model.contests.tournament import TournamentFigures
from scorpion.model.periods import LONGEST, Every, add_months
from scorpion.model.players import Player
from scorpion.model.results import Result
from scorpion.model.rounds import MAX_EDITIONS
from scorpion.model.time import EPOCH, HOUR, start_of

_RANKING = "series:any"
_EDITIONS = ("played_editions", "won_editions")
_FURTHEST_BEHIND_UTC = 13 * HOUR  # the last time zone, and a change of its clocks


class SeriesFigures(TournamentFigures):
    PLAYED_SIZE = 4


class SeriesStanding(NamedTuple):
    """Games may be counted in any order. Counting one twice changes only the sums."""

    played_editions: int = 0  # a bit for each edition, from the lowest
    won_editions: int = 0
    wins: int = 0
    played: int = 0
    score: int = 0
    moves: int = 0
    duration_ms: int = 0

    def started(self, game: Result) -> "SeriesStanding":
        return self._replace(played_editions=self.played_editions | _bit(game), played=self.played + 1)

    def finished(self, game: Result) -> "SeriesStanding":
        return SeriesStanding(
            self.played_editions | _bit(game),
            self.won_editions | _bit(game) * game.won,
            self.wins + game.won,
            self.played,
            self.score + game.score,
            self.moves + game.moves * game.won,
            self.duration_ms + game.duration_ms * game.won,
        )

    def size(self) -> int:
        return self.played + self.wins

    def figures(self, ranking: str) -> SeriesFigures | None:
        sums = self.wins, self.played, self.score, self.moves, self.duration_ms
        return SeriesFigures(*sums) if self.played else None

    def dump(self) -> dict[str, Any]:
        """The bits are stored in hex, without those before the first edition played."""
        skipped = max((self.played_editions & -self.played_editions).bit_length() - 1, 0)
        bits = {name: f"{getattr(self, name) >> skipped:x}" for name in _EDITIONS}
        return self._asdict() | bits | {"skipped": skipped}

    @classmethod
    def load(cls, record: dict[str, Any]) -> Self:
        if (skipped := record["skipped"]) > MAX_EDITIONS:
            raise ValueError("a series' standing")
        bits = {name: int(record[name], 16) << skipped for name in _EDITIONS}
        return cls(**{name: record[name] for name in cls._fields} | bits)

    def record(self, last_closed: int, optional: int = 0) -> dict[str, int]:
        """As replies name them. The `optional` edition breaks no streak by being missed."""
        if optional and not self.played_editions >> (optional - 1) & 1:
            earlier = (1 << (optional - 1)) - 1
            won = self.won_editions & earlier | self.won_editions >> 1 & ~earlier
            return self._replace(won_editions=won).record(last_closed - (last_closed >= optional))
        return {
            "played": self.played_editions.bit_count(),
            "won": self.won_editions.bit_count(),
            "current_streak": self.current_streak(last_closed),
            "best_streak": self.best_streak(),
        }

    def best_streak(self) -> int:
        return max(map(len, f"{self.won_editions:b}".rstrip("0").split("0")))

    def current_streak(self, last_closed: int) -> int:
        """The open edition adds to it once it is won, and cannot break it yet."""
        last = max(last_closed, self.won_editions.bit_length())
        not_won = ~self.won_editions & ((1 << last) - 1)
        return last - not_won.bit_length()


@dataclass(frozen=True)
class SeriesContest(Contest):
    STANDING = SeriesStanding
    RANKINGS: ClassVar = {_RANKING: SeriesFigures}
    PUBLIC = False
    FIELD, FAMILY, PERIOD = "series:{id}:{every}:{season}", "series:{id}", "{every}:{season}"

    id: str
    every: Every
    season: date | None = None  # None is all time

    def parts(self) -> dict[str, object]:
        return vars(self) | {"season": self.season or "all"}

    @classmethod
    def from_parts(cls, parts: Mapping[str, str]) -> Self:
        if parts["every"] not in LONGEST:
            raise KeyError(parts["every"])
        season = None if parts["season"] == "all" else date.fromisoformat(parts["season"])
        return cls(parts["id"], parts["every"], season)

    @classmethod
    def of_game(cls, game: Result) -> list[Self]:
        edition = game.round and game.round.edition
        return [cls(edition.series_id, edition.every, it) for it in (None, edition.season)] if edition else []

    @property
    def closes_at(self) -> int | None:
        """The latest in any time zone, since a zone's rules may change."""
        if self.season is None:
            return None
        return start_of(add_months(self.season, 1)) + _FURTHEST_BEHIND_UTC + LONGEST[self.every]

    @property
    def board(self) -> Board:
        return Board(self, _RANKING)


@dataclass(frozen=True)
class Dailies(Contest):
    """A variant's local dailies, as a series with an edition for each date and no board."""

    STANDING = SeriesStanding
    RANKINGS: ClassVar = {}
    PUBLIC = False
    FIELD, FAMILY, PERIOD = "dailies:{variant}", "dailies:{variant}", "all"

    variant: str

    @classmethod
    def from_parts(cls, parts: Mapping[str, str]) -> Self:
        return cls(parts["variant"])

    @classmethod
    def of_game(cls, game: Result) -> list[Self]:
        return [cls(game.rules.variant.name)] if game.ranked and game.local else []

    def admits(self, player: Player) -> bool:
        return False


def edition_of(day: date) -> int:
    return (day - EPOCH).days + 1


def _bit(game: Result) -> int:
    if game.deal_day is not None:
        return 1 << (edition_of(game.deal_day) - 1)
    assert game.round is not None and game.round.edition is not None
    return 1 << (game.round.edition.number - 1)
