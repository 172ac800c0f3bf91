"""What the solver says of a game: a hint, a solution, a review."""

from scorpion.model.game import Game
from scorpion.model.referee import check_in_play, check_version, count_hint
from scorpion.refusals import Refusal
from scorpion.rules.view import as_remembered
from scorpion.solver.hints import Hint, hint
from scorpion.solver.solution import Solution, solve
from scorpion.store.games import Lookup
from scorpion.store.ids import Credential
from scorpion.usecases.game_access import GameAccess
from scorpion.usecases.services import Services


def give_hint(
    services: Services, game_id: str, credential: Credential | None, version: int | None
) -> tuple[Game, Hint]:
    """The hint is counted before it is given, so no hinted game can pass for clean."""
    visit = GameAccess(services, Lookup(game_id), credential, playing=True)
    loaded = None
    while True:
        game, loaded = visit.open(loaded)
        check_version(game, version)
        check_in_play(game)
        advice = services.solver.run(hint, game.setup.rules, as_remembered(game.table, game.seen_cards()))
        loaded = None if game.hinted else visit.save(loaded, [count_hint(game)], [])
        if loaded is None:
            return game, advice


def give_solution(
    services: Services, game_id: str, credential: Credential | None, version: int | None
) -> tuple[Game, Solution]:
    game, _ = GameAccess(services, Lookup(game_id), credential, playing=True).open()
    check_version(game, version)
    check_not_todays_daily(services, game)
    if game.setup.ranked and game.end_reason is None:
        raise Refusal("deal_is_secret", "A ranked game gives its solution once it is over.")
    return game, services.solver.run(solve, game.setup.rules, game.table)


def check_not_todays_daily(services: Services, game: Game) -> None:
    if game.setup.is_todays_daily(services.clock()):
        raise Refusal("deal_is_secret", "Today's daily stays secret until midnight UTC.")
