"""Looking back on a finished game."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from scorpion.model.game import Game
from scorpion.refusals import Conflict
from scorpion.rules.play import DealReserve, Move, Step, steps_of
from scorpion.rules.table import lay_out
from scorpion.solver.review import Review, review
from scorpion.store.codecs.games import History
from scorpion.store.ids import Credential
from scorpion.usecases.games.access import open_game
from scorpion.usecases.games.advice import check_not_secret
from scorpion.usecases.services import Services
from scorpion.words.sentences import Sentence, say


class Mistake(NamedTuple):
    version: int
    move: int
    step: Step


class WinningLine(NamedTuple):
    version: int
    steps: list[Step]


class GameReview(NamedTuple):
    verdict: str
    mistake: Mistake | None
    winning_line: WinningLine | None
    exact: bool
    summary: Sentence


def give_review(services: Services, game_id: str, credential: Credential | None) -> GameReview:
    game, loaded = open_game(services, game_id, credential, playing=False, history=True)
    check_not_secret(services, game)
    if game.end_reason is None:
        raise Conflict("deal_is_secret.review")
    line, rules = final_line(services, game, History(loaded.record)), game.setup.rules
    plays = [played.step.play for played in line[1:] if played.step is not None]
    (found,) = services.solver.run_long([partial(review, rules, lay_out(rules, game.setup.deal.deck), plays)])
    return describe(game, line, found)


def final_line(services: Services, game: Game, history: History) -> list[Game]:
    """The opening, then the game after each play that was not undone in the end."""
    versions = services.replays.versions(game.setup, history)
    line = [next(versions)]
    for entry, past in zip(history.entries(), versions, strict=True):
        if isinstance(entry.action, (Move, DealReserve)):
            line[past.line.depth :] = [past]
    return line[: game.line.depth + 1]


def describe(game: Game, line: Sequence[Game], found: Review) -> GameReview:
    mistake = winning_line = None
    if found.mistake is not None:
        after = line[found.mistake + 1]
        assert after.step is not None
        mistake = Mistake(after.version, found.mistake + 1, after.step)
    if found.line_from is not None and game.end_reason != "won":
        start = line[found.line_from]
        winning_line = WinningLine(start.version, steps_of(game.setup.rules, start.table, found.winning_line))
    return GameReview(found.verdict, mistake, winning_line, found.exact, _summary(game, found, mistake))


def _summary(game: Game, found: Review, mistake: Mistake | None) -> Sentence:
    if game.end_reason == "won":
        return say("won")
    if found.verdict == "unwinnable":
        return say("unwinnable")
    if found.verdict == "unknown":
        return say("verdict_unknown")
    if mistake is not None:
        move, step = mistake.move, mistake.step
        if step.card is None:
            return say("lost_by_deal", move=move)
        return say("lost_by_move", move=move, card=step.card, column=step.to)
    if found.line_from == game.line.depth:
        return say("still_winnable")
    return say("mistake_unknown")
