"""A practice copy of a finished game, to try what might have been."""

from scorpion.model.game import Deal, DealKind, Game
from scorpion.model.requests import ActionRequest, NewGame
from scorpion.refusals import Conflict
from scorpion.store.ids import Credential
from scorpion.usecases.games.advice import check_not_secret
from scorpion.usecases.games.playing import apply_actions
from scorpion.usecases.games.reading import get_game_and_version
from scorpion.usecases.games.starting import start_game
from scorpion.usecases.services import Services


def copy_game(
    services: Services, game_id: str, credential: Credential | None, version: int, key: str | None
) -> Game:
    """A new unranked game on the same cards, played along the line that the original had at this version."""
    game, then = get_game_and_version(services, game_id, credential, version)
    check_not_secret(services, game)
    if game.end_reason is None:
        raise Conflict("deal_is_secret.copy")
    deal = game.setup.deal
    kind: DealKind = "custom" if deal.number is None else "numbered"
    wanted = NewGame(game.setup.rules, kind=kind, number=deal.number, deck=None if deal.number else deal.deck)
    same = Deal(kind, deal.deck, number=deal.number, copied=deal.promise)
    # Both writes take the key, so a repeat finishes a copy that a failure left at its opening.
    copy, _ = start_game(services, credential, wanted._replace(copy_of=(game_id, version)), key, same)
    plays = [then.line.step(depth).play for depth in range(then.line.depth)]
    return (
        apply_actions(services, copy.setup.id, credential, ActionRequest(plays, 0, batch=True), key)
        if plays
        else copy
    )
