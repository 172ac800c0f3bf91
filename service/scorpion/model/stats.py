"""A player's totals over ranked games, kept up one start or finish at a time."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorpion.model.results import Result


class Unfinished(NamedTuple):
    """The wins on either side of an unfinished game, which winning it would join into one streak.

    `previous` and `next` are the unfinished games at the far ends of those wins; None where a loss is.
    """

    wins_before: int = 0
    previous: str | None = None
    wins_after: int = 0  # not kept up for the game that the current streak follows
    next: str | None = None


@dataclass
class Stats:
    """Streaks follow the order of starting, and games finish in any order.

    A start or a finish touches only its own game and that game's neighbours in `unfinished`, so loaded
    stats need hold no others.
    """

    played: int = 0
    wins: int = 0
    best_score: int | None = None
    fewest_moves: int | None = None
    fastest_win_ms: int | None = None
    best_streak: int = 0
    current_streak: int = 0
    before_streak: str | None = None  # the unfinished game that the current streak follows
    unfinished: dict[str, Unfinished] = field(default_factory=dict)

    def copy(self) -> "Stats":
        return replace(self, unfinished=dict(self.unfinished))

    @property
    def win_rate(self) -> float:
        return self.wins / self.played if self.played else 0.0

    def size(self) -> int:
        return self.played + self.wins

    def neighbours(self) -> set[str]:
        """The other games that a start, or the finish of one in `unfinished`, could touch."""
        ids = {self.before_streak}.union(*((game.previous, game.next) for game in self.unfinished.values()))
        return {game_id for game_id in ids if game_id and game_id not in self.unfinished}

    def start(self, game: Result) -> None:
        self._set_after(self.before_streak, self.current_streak, game.game_id)
        self.unfinished[game.game_id] = Unfinished(self.current_streak, self.before_streak)
        self.played += 1
        self.current_streak, self.before_streak = 0, game.game_id

    def finish(self, result: Result) -> None:
        game = self.unfinished.pop(result.game_id, None)
        if game is None:  # its start was lost with the totals; a rebuild counts it
            return
        self.best_score = max(result.score, self.best_score or 0)
        is_last = self.before_streak == result.game_id
        wins_after = self.current_streak if is_last else game.wins_after
        if result.won:
            streak = game.wins_before + 1 + wins_after
            self._count_win(result, streak)
            self._set_after(game.previous, streak, game.next)
            wins_after, previous = streak, game.previous
        else:
            self._set_after(game.previous, game.wins_before, None)
            previous = None
        if is_last:
            self.current_streak, self.before_streak = wins_after, previous
        elif game.next is not None and (following := self.unfinished.get(game.next)):
            self.unfinished[game.next] = following._replace(wins_before=wins_after, previous=previous)

    def _count_win(self, result: Result, streak: int) -> None:
        self.wins += 1
        self.fewest_moves = _least(self.fewest_moves, result.moves)
        self.fastest_win_ms = _least(self.fastest_win_ms, result.duration_ms)
        self.best_streak = max(self.best_streak, streak)

    def _set_after(self, game_id: str | None, wins: int, next_id: str | None) -> None:
        if game_id is not None and (game := self.unfinished.get(game_id)):
            self.unfinished[game_id] = game._replace(wins_after=wins, next=next_id)


def _least(record: int | None, value: int) -> int:
    return value if record is None else min(record, value)
