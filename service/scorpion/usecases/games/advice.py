"""What the solver says of a game: a hint, a solution, a review."""

from functools import partial

from scorpion.model.game import Game
from scorpion.model.referee import check_as_expected, check_assists_allowed, check_in_play, count_hint
from scorpion.model.requests import Precondition
from scorpion.refusals import Conflict
from scorpion.rules.table import lay_out
from scorpion.rules.view import as_remembered
from scorpion.solver.hints import Hint, Told, hint
from scorpion.solver.solution import Solution, solve
from scorpion.store.games import Lookup, StaleWrite
from scorpion.store.ids import Credential
from scorpion.usecases.games.access import open_game, request_access
from scorpion.usecases.services import Services


def give_hint(
    services: Services,
    game_id: str,
    credential: Credential | None,
    version: int | None,
    precondition: Precondition,
) -> tuple[Game, Hint]:
    """A hint with an action is counted before it is given, so no hinted game can pass for clean."""
    access = request_access(services, Lookup(game_id), credential, playing=True)
    loaded = None
    while True:
        game, loaded = access.open(loaded)
        check_as_expected(game, version, precondition)
        check_in_play(game)
        check_assists_allowed(game)
        advice = services.solver.run(hint_for, game)
        try:
            if advice.play is not None and not game.hinted:
                services.store.games.save(access.lookup, loaded, [count_hint(game)], [], services.clock())
            return game, advice
        except StaleWrite as stale:
            loaded = stale.current


def hint_for(game: Game) -> Hint:
    """From what the player knows: the cards seen so far, and what the deal's kind and level tell."""
    rules, deal, seen = game.setup.rules, game.setup.deal, game.seen_cards()
    level = None if deal.promise == "winnable" else deal.promise
    told = Told(as_remembered(lay_out(rules, deal.deck), seen), level) if deal.promise else None
    return hint(rules, as_remembered(game.table, seen), told)


def solution_for(services: Services, game: Game) -> Solution:
    """It uses the hidden cards, so the game must come from `open_with_hidden_cards`."""
    (solution,) = services.solver.run_long([partial(solve, game.setup.rules, game.table)])
    return solution


def open_with_hidden_cards(
    services: Services,
    game_id: str,
    credential: Credential | None,
    version: int | None = None,
    precondition: Precondition = None,
) -> Game:
    """The game, if its player may learn where every card lies."""
    game, _ = open_game(services, game_id, credential, playing=True)
    check_as_expected(game, version, precondition)
    check_not_secret(services, game)
    if game.setup.competitive and game.end_reason is None:
        raise Conflict("deal_is_secret.solution")
    return game


def check_not_secret(services: Services, game: Game) -> None:
    deal = game.setup.deal
    if deal.round and deal.is_secret(services.clock()):
        raise Conflict(f"deal_is_secret.{deal.round.kind}")
