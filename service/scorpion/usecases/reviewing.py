"""Looking back on a finished game."""

from collections.abc import Sequence
from typing import NamedTuple

from scorpion.model.game import Game
from scorpion.model.history import Entry
from scorpion.refusals import Refusal
from scorpion.rules.cards import name_of
from scorpion.rules.play import DealReserve, Move, Step, steps_of
from scorpion.rules.table import lay_out
from scorpion.solver.review import Review, review
from scorpion.store.ids import Credential
from scorpion.usecases.advice import check_not_secret
from scorpion.usecases.game_access import open_game
from scorpion.usecases.reading import replay_cooperatively
from scorpion.usecases.services import Services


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
    summary: str


def give_review(services: Services, game_id: str, credential: Credential | None) -> GameReview:
    game, loaded = open_game(services, game_id, credential, playing=False, history=True)
    check_not_secret(services, game)
    if game.end_reason is None:
        raise Refusal("deal_is_secret", "A review uses the hidden cards, so it waits until the game is over.")
    line, rules = final_line(game, loaded.entries()), game.setup.rules
    plays = [played.step.play for played in line[1:] if played.step is not None]
    return describe(
        game, line, services.solver.run(review, rules, lay_out(rules, game.setup.deal.deck), plays)
    )


def final_line(game: Game, entries: Sequence[Entry]) -> list[Game]:
    """The opening, then the game after each play that was not undone in the end."""
    line: list[Game] = []
    for past in replay_cooperatively(game, entries):
        if not past.version or isinstance(entries[past.version - 1].action, (Move, DealReserve)):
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


def _summary(game: Game, found: Review, mistake: Mistake | None) -> str:
    if game.end_reason == "won":
        return "The deal could be won, and you won it."
    if found.verdict == "unwinnable":
        return "This deal could not be won, however it was played."
    if found.verdict == "unknown":
        return "The solver could not tell within its budget whether this deal could be won."
    if mistake is not None:
        card, to = mistake.step.card, mistake.step.to
        what = "dealing the reserve" if card is None else f"the {name_of(card)} to column {to}"
        return f"The deal could be won. Move {mistake.move}, {what}, threw the win away."
    if found.line_from == game.line.depth:
        return "The game could still be won when it ended."
    return "The deal could be won, but the solver could not tell within its budget where the win was lost."
