"""A finished game beside the hints. It uses only the cards that the player had seen at each play."""

from collections.abc import Callable
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from scorpion.model.game import Game
from scorpion.refusals import Conflict
from scorpion.rules.legal import can_deal, legal_moves
from scorpion.rules.play import DealReserve, Move, Play
from scorpion.rules.table import Table
from scorpion.solver.hints import Hint
from scorpion.store.codecs.games import History
from scorpion.store.ids import Credential
from scorpion.usecases.games.access import open_game
from scorpion.usecases.games.advice import hint_for
from scorpion.usecases.repeatable import Repeatable
from scorpion.usecases.services import Services

MAX_ANALYSED = 300


class AnalysedPlay(NamedTuple):
    before: Game
    after: Game
    hint: Hint

    @property
    def ms(self) -> int | None:
        """The actions of a batch share one time, so only its first has a time of its own."""
        elapsed = self.after.acted_at - self.before.acted_at
        return elapsed if elapsed or not self.before.version else None

    @property
    def choices(self) -> int:
        rules, table = self.before.setup.rules, self.before.table
        moves = legal_moves(rules, table)
        useful = {_choice(table, Move(move.card, move.to)) for move in moves if not move.idle}
        return len(useful) + can_deal(rules, table, moves)

    @property
    def matched(self) -> bool:
        assert self.after.step is not None
        table, advised = self.before.table, self.hint.play
        return advised is not None and _choice(table, advised) == _choice(table, self.after.step.play)


def analyse(
    services: Services, game_id: str, credential: Credential | None, charge: Callable[[int], None]
) -> Repeatable[tuple[list[AnalysedPlay], bool]]:
    """The first plays, undone ones included, and whether the game had more.

    `charge` is told how many searches it will take.
    """
    game, loaded = open_game(services, game_id, credential, playing=False, history=True)
    if game.end_reason is None:
        raise Conflict("game_not_over")
    return Repeatable(
        (game_id, loaded.stamp), lambda: _analyse(services, game, History(loaded.record), charge)
    )


def _analyse(
    services: Services, game: Game, history: History, charge: Callable[[int], None]
) -> tuple[list[AnalysedPlay], bool]:
    steps = zip(history.entries(), pairwise(services.replays.versions(game.setup, history)), strict=True)
    every_play = (pair for entry, pair in steps if isinstance(entry.action, (Move, DealReserve)))
    plays = list(islice(every_play, MAX_ANALYSED + 1))
    searches = [partial(hint_for, before) for before, _ in plays[:MAX_ANALYSED]]
    charge(len(searches))
    hints = services.solver.run_long(searches)
    analysed = [AnalysedPlay(*pair, hint) for pair, hint in zip(plays, hints, strict=False)]
    return analysed, len(plays) > MAX_ANALYSED


def _choice(table: Table, play: Play) -> object:
    """Which empty column a card goes to is no choice."""
    if not isinstance(play, Move):
        return play
    assert play.to is not None
    return play.card, table.columns[play.to][-1:]
