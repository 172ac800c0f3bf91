"""A tournament's games: one board, for humans and bots alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from struct import Struct
from typing import Any, ClassVar, NamedTuple, Self

from scorpion.model.contests.base import MOST, Board, Contest, Figures
from scorpion.model.results import Result

_RANKING = "tournament:any"
_ROUNDS = ("started_rounds", "finished_rounds")  # stored in hex, being too long for JSON's numbers


@dataclass(frozen=True)
class TournamentFigures(Figures):
    ORDER = Struct(">IIIQ")
    NO_WIN = MOST.to_bytes(4)
    PLAYED_SIZE: ClassVar = 2

    wins: int
    played: int  # rounds started
    score: int  # summed over finished games
    moves: int  # summed over wins
    duration_ms: int  # summed over wins

    def dump(self) -> tuple[tuple[int, ...], bytes]:
        order = MOST - self.wins, MOST - self.score, self.moves, self.duration_ms
        return order, self.played.to_bytes(self.PLAYED_SIZE)

    @classmethod
    def load(cls, order: tuple[int, ...], rest: bytes) -> Self:
        wins, score, moves, duration_ms = order
        return cls(MOST - wins, int.from_bytes(rest), MOST - score, moves, duration_ms)


class Scorecard(NamedTuple):
    """A standing in a tournament. Counting a start or a finish twice changes nothing."""

    started_rounds: int = 0  # a bit for each round, from the lowest
    finished_rounds: int = 0
    wins: int = 0
    score: int = 0
    moves: int = 0
    duration_ms: int = 0

    def started(self, game: Result) -> "Scorecard":
        return self._replace(started_rounds=self.started_rounds | _bit(game))

    def finished(self, game: Result) -> "Scorecard":
        bit = _bit(game)
        if self.finished_rounds & bit:
            return self
        return Scorecard(
            self.started_rounds | bit,
            self.finished_rounds | bit,
            self.wins + game.won,
            self.score + game.score,
            self.moves + game.moves * game.won,
            self.duration_ms + game.duration_ms * game.won,
        )

    def size(self) -> int:
        return self.started_rounds.bit_count() + self.finished_rounds.bit_count()

    def figures(self, ranking: str) -> TournamentFigures | None:
        played = self.started_rounds.bit_count()
        return (
            TournamentFigures(self.wins, played, self.score, self.moves, self.duration_ms) if played else None
        )

    def dump(self) -> dict[str, Any]:
        return self._asdict() | {bits: f"{getattr(self, bits):x}" for bits in _ROUNDS}

    @classmethod
    def load(cls, record: dict[str, Any]) -> Self:
        return cls(**record | {bits: int(record[bits], 16) for bits in _ROUNDS})

    def has_started(self, number: int) -> bool:
        return bool(self.started_rounds >> (number - 1) & 1)

    def unfinished(self) -> list[int]:
        waiting = self.started_rounds & ~self.finished_rounds
        return [bit + 1 for bit in range(waiting.bit_length()) if waiting >> bit & 1]

    def next_round(self) -> int:
        """The first unfinished round, else the first unstarted one, which may lie past the last."""
        waiting = self.started_rounds & ~self.finished_rounds or ~self.started_rounds
        return (waiting & -waiting).bit_length()


@dataclass(frozen=True)
class TournamentContest(Contest):
    STANDING = Scorecard
    RANKINGS: ClassVar = {_RANKING: TournamentFigures}
    PUBLIC = False
    FIELD, FAMILY, PERIOD = "scorecard:{id}:{ends_at}", "tournament:{id}", "until:{ends_at}"

    id: str
    ends_at: int

    @classmethod
    def from_parts(cls, parts: Mapping[str, str]) -> Self:
        return cls(parts["id"], int(parts["ends_at"]))

    @classmethod
    def of_game(cls, game: Result) -> list[Self]:
        shared = game.round
        return [cls(shared.tournament_id, shared.closes_at)] if shared and shared.tournament_id else []

    @property
    def closes_at(self) -> int:
        return self.ends_at

    @property
    def entry_id(self) -> str:
        return self.id

    @property
    def board(self) -> Board:
        return Board(self, _RANKING)


def _bit(game: Result) -> int:
    assert game.round is not None and game.round.number is not None
    return 1 << (game.round.number - 1)
