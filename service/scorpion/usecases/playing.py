"""Acting on a game."""

from collections.abc import Sequence
from typing import NamedTuple

from scorpion.model.actions import Action, Redo, Undo
from scorpion.model.game import Game
from scorpion.model.history import entry_for
from scorpion.model.referee import MAX_ACTIONS, act, act_in_batch, check_version
from scorpion.refusals import Refusal
from scorpion.store.games import Lookup
from scorpion.store.idempotency import KEY_LIFETIME, RequestKey
from scorpion.store.ids import Credential
from scorpion.usecases.game_access import GameAccess
from scorpion.usecases.reading import first_reply
from scorpion.usecases.services import Services


class ActionRequest(NamedTuple):
    actions: Sequence[Action]
    version: int | None
    batch: bool = False


def apply_actions(
    services: Services, game_id: str, credential: Credential | None, turn: ActionRequest, key: str | None
) -> Game:
    """Apply the actions, all or none. Whoever loses a race decides again on the winner's game."""
    request_key = None if key is None else RequestKey.of(key, _describe(turn))
    lookup = Lookup(game_id, b"", request_key, *_reach(turn.actions))
    visit = GameAccess(services, lookup, credential, playing=True)
    loaded = guess = services.store.games.guess(visit.lookup)
    while True:
        try:
            before, loaded = visit.open(loaded)
            now = services.clock()
            if request_key and loaded.receipt and now < loaded.receipt.at + KEY_LIFETIME:
                return first_reply(services, game_id, credential, request_key, loaded.receipt)
            check_version(before, turn.version)
            versions = (
                act_in_batch(before, turn.actions, now) if turn.batch else [act(before, turn.actions[0], now)]
            )
        except Refusal:
            if guess is None or loaded is not guess:
                raise
            loaded = None  # nothing is refused on a guess
            continue
        entries = list(map(entry_for, [before, *versions], turn.actions, versions))
        loaded = visit.save(loaded, versions, entries)
        if loaded is None:
            return versions[-1]


def delete_game(services: Services, game_id: str, credential: Credential | None) -> None:
    game, _ = GameAccess(services, Lookup(game_id), credential, playing=True).open()
    if game.setup.ranked:
        raise Refusal("forbidden", "A ranked game is kept, since it counts as played. You can resign it.")
    services.store.games.delete(game_id, game.setup.player_id)


def _reach(actions: Sequence[Action]) -> tuple[int, int]:
    """How far back and forward along the stored line the actions can go."""
    undos = redos = 0
    for action in actions:
        if isinstance(action, Undo):
            undos += action.steps
        elif isinstance(action, Redo):
            redos += action.steps
    return min(undos, MAX_ACTIONS), min(redos, MAX_ACTIONS)


def _describe(turn: ActionRequest) -> str:
    """The request's meaning, whatever its spelling. Receipts hold a digest of this: keep it as it is."""
    return repr((tuple(turn.actions), turn.version, turn.batch))
