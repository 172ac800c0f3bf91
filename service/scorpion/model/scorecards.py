"""How one entrant stands in one tournament."""

from typing import NamedTuple

from scorpion.model.results import Result


class TournamentFigures(NamedTuple):
    wins: int = 0
    played: int = 0  # rounds started
    score: int = 0  # summed over finished games
    moves: int = 0  # summed over wins
    duration_ms: int = 0  # summed over wins


class Scorecard(NamedTuple):
    """Counting a start or a finish twice changes nothing."""

    started_rounds: int = 0  # a bit for each round, from the lowest
    finished_rounds: int = 0
    wins: int = 0
    score: int = 0
    moves: int = 0
    duration_ms: int = 0

    def started(self, game: Result) -> "Scorecard":
        return self._replace(started_rounds=self.started_rounds | _bit(game))

    def finished(self, result: Result) -> "Scorecard":
        bit = _bit(result)
        if self.finished_rounds & bit:
            return self
        return Scorecard(
            self.started_rounds | bit,
            self.finished_rounds | bit,
            self.wins + result.won,
            self.score + result.score,
            self.moves + result.moves * result.won,
            self.duration_ms + result.duration_ms * result.won,
        )

    def figures(self, *_board: str) -> TournamentFigures | None:
        """A tournament has one board. None for someone who has not entered."""
        played = self.started_rounds.bit_count()
        return (
            TournamentFigures(self.wins, played, self.score, self.moves, self.duration_ms) if played else None
        )

    def has_started(self, number: int) -> bool:
        return bool(self.started_rounds >> (number - 1) & 1)

    def next_round(self) -> int:
        """The first unfinished round, else the first unstarted one, which may lie past the last."""
        waiting = self.started_rounds & ~self.finished_rounds or ~self.started_rounds
        return (waiting & -waiting).bit_length()


def _bit(game: Result) -> int:
    assert game.round is not None and game.round.number is not None
    return 1 << (game.round.number - 1)
