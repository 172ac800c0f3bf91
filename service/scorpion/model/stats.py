"""A player's totals over ranked games, kept up one start or finish at a time."""

from dataclasses import dataclass, field, replace

from scorpion.model.results import Result


@dataclass(frozen=True)
class Stats:
    played: int = 0
    wins: int = 0
    best_score: int | None = None
    fewest_moves: int | None = None
    fastest_win_ms: int | None = None
    best_streak: int = 0
    # Streaks follow the order of starting, and games finish in any order. So we keep each unfinished
    # game's place in that order, and each streak (first and last place) that a win could still lengthen.
    unfinished: dict[str, int] = field(default_factory=dict)
    streaks: list[list[int]] = field(default_factory=list)

    @property
    def current_streak(self) -> int:
        return next((last - first + 1 for first, last in self.streaks if last == self.played), 0)

    def started(self, game: Result) -> "Stats":
        return replace(
            self, played=self.played + 1, unfinished={**self.unfinished, game.game_id: self.played + 1}
        )

    def finished(self, result: Result) -> "Stats":
        unfinished = dict(self.unfinished)
        place = unfinished.pop(result.game_id, None)
        if place is None:  # its start was lost with the totals; a rebuild counts it
            return self
        stats = self._won(result, place) if result.won else self
        waiting = {*unfinished.values(), self.played + 1}
        return replace(
            stats,
            best_score=max(result.score, self.best_score or 0),
            unfinished=unfinished,
            streaks=[run for run in stats.streaks if run[0] - 1 in waiting or run[1] + 1 in waiting],
        )

    def _won(self, result: Result, place: int) -> "Stats":
        first = next((run[0] for run in self.streaks if run[1] == place - 1), place)
        last = next((run[1] for run in self.streaks if run[0] == place + 1), place)
        return replace(
            self,
            wins=self.wins + 1,
            fewest_moves=_least(self.fewest_moves, result.moves),
            fastest_win_ms=_least(self.fastest_win_ms, result.duration_ms),
            best_streak=max(self.best_streak, last - first + 1),
            streaks=[run for run in self.streaks if not first <= run[0] <= last] + [[first, last]],
        )


def _least(record: int | None, value: int) -> int:
    return value if record is None else min(record, value)
