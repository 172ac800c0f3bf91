"""What statistics, boards and apps know of a game."""

from datetime import date
from typing import NamedTuple

from scorpion.model.game import Assists, DealKind, EndReason, Game
from scorpion.model.rounds import Round
from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import Rules


class Result(NamedTuple):
    """A game that has only started has no `end_reason`, and no figures yet."""

    game_id: str
    player_id: str
    rules: Rules
    deal_kind: DealKind
    deal_number: int | None
    deal_day: date | None
    ranked: bool
    created_at: int
    finished_at: int = 0
    end_reason: EndReason | None = None
    score: int = 0
    moves: int = 0
    assists: Assists = Assists()
    round: Round | None = None  # of a tournament
    difficulty: Difficulty | None = None
    local: bool = False  # as its deal is

    @property
    def won(self) -> bool:
        return self.end_reason == "won"

    @property
    def clean(self) -> bool:
        return not any(self.assists)

    @property
    def duration_ms(self) -> int:
        return self.finished_at - self.created_at


def start_of_game(game: Game) -> Result:
    setup, deal = game.setup, game.setup.deal
    assert setup.player_id is not None
    return Result(
        setup.id,
        setup.player_id,
        setup.rules,
        deal.kind,
        deal.number,
        deal.day,
        setup.ranked,
        setup.created_at,
        round=deal.tournament_round,
        difficulty=deal.difficulty,
        local=deal.local,
    )


def result_of(game: Game) -> Result:
    assert game.end_reason is not None
    return start_of_game(game)._replace(
        finished_at=game.acted_at,
        end_reason=game.end_reason,
        score=game.view().score,
        moves=game.line.depth,
        assists=game.assists,
    )
