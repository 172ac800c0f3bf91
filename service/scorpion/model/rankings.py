"""Which boards a game counts on, and what a player has to show on each."""

import math
from typing import Literal, NamedTuple, TypeAlias

from scorpion.model.game import DealKind
from scorpion.model.periods import GRACE, SPANS, Period, period_of
from scorpion.model.players import PlayerKind
from scorpion.model.results import Result
from scorpion.model.scorecards import Scorecard, TournamentFigures
from scorpion.model.time import day_of
from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import Rules

Metric: TypeAlias = Literal["best_game", "wins", "win_rate", "tournament"]
PlayStyle: TypeAlias = Literal["any", "clean"]

METRICS: tuple[Metric, ...] = ("best_game", "wins", "win_rate")  # of ranked games
PLAY_STYLES: tuple[PlayStyle, ...] = ("any", "clean")
MAX_FRIENDS = 200

_Z_95 = 1.959963984540054


class Contest(NamedTuple):
    """Games that may be compared: the same rules, kind of deal, period and level."""

    rules: Rules
    deal: DealKind
    period: Period
    difficulty: Difficulty | None = None

    @property
    def closes_at(self) -> int | None:
        """No game that finishes later can count. A ranked daily cannot outlast its day."""
        end = self.period.end
        return None if end is None else end + (0 if self.deal == "daily" else GRACE)


class TournamentContest(NamedTuple):
    """The games of one tournament. It has one board, for humans and bots alike."""

    tournament_id: str
    closes_at: int


AnyContest: TypeAlias = Contest | TournamentContest


class Board(NamedTuple):
    contest: AnyContest
    kind: PlayerKind
    metric: Metric
    play: PlayStyle
    app_id: str | None = None


class BestGame(NamedTuple):
    won: bool
    score: int
    moves: int
    duration_ms: int
    finished_at: int
    game_id: str

    def merit(self) -> tuple[bool, int, int, int, int, str]:
        """Lower is better."""
        return (not self.won, -self.score, self.moves, self.duration_ms, self.finished_at, self.game_id)


class Wins(NamedTuple):
    wins: int
    reached_at: int


class WinRate(NamedTuple):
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


Figures: TypeAlias = BestGame | Wins | WinRate | TournamentFigures


class Row(NamedTuple):
    rank: int
    player_id: str
    figures: Figures


class Results(NamedTuple):
    """The finished games that count under one style of play."""

    wins: int = 0
    last_win_at: int = 0
    best: BestGame | None = None

    def with_result(self, result: Result) -> "Results":
        game = BestGame(
            result.won, result.score, result.moves, result.duration_ms, result.finished_at, result.game_id
        )
        best = game if self.best is None else min(self.best, game, key=BestGame.merit)
        if not result.won:
            return self._replace(best=best)
        return Results(self.wins + 1, max(self.last_win_at, result.finished_at), best)


class Standing(NamedTuple):
    """One player in one contest."""

    played: int = 0
    any: Results = Results()
    clean: Results = Results()

    def started(self, _game: Result) -> "Standing":
        return self._replace(played=self.played + 1)

    def finished(self, result: Result) -> "Standing":
        if self.any.wins >= self.played:  # its start was lost with the totals; a rebuild counts it
            return self
        clean = self.clean.with_result(result) if result.clean else self.clean
        return Standing(self.played, self.any.with_result(result), clean)

    def figures(self, metric: Metric, play: PlayStyle) -> Figures | None:
        """None where the player does not stand on that board."""
        results = self.clean if play == "clean" else self.any
        if metric == "best_game":
            return results.best
        if metric == "wins":
            return Wins(results.wins, results.last_win_at) if results.wins else None
        return WinRate(results.wins, self.played) if self.played else None


AnyStanding: TypeAlias = Standing | Scorecard


def empty_standing(contest: AnyContest) -> AnyStanding:
    return Scorecard() if isinstance(contest, TournamentContest) else Standing()


def is_closed_by(contest: AnyContest, time: int) -> bool:
    return contest.closes_at is not None and contest.closes_at <= time


def contests_of(game: Result) -> list[AnyContest]:
    """Where this start or finish counts. A game belongs to the periods in which it started."""
    if game.round is not None and game.round.tournament_id is not None:
        return [TournamentContest(game.round.tournament_id, game.round.closes_at)]
    if not game.ranked:
        return []
    if game.deal_day is not None:
        periods = [period_of("day", game.deal_day)]
    else:
        periods = [period_of(span, day_of(game.created_at)) for span in SPANS]
    return [
        Contest(game.rules, game.deal_kind, period, game.difficulty)
        for period in periods
        if game.end_reason is None or period.takes_result_at(game.finished_at)
    ]
