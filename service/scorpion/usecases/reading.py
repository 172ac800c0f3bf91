"""Looking at a game, as it is and as it was."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice

from scorpion.model.game import Game
from scorpion.model.history import Entry, replay
from scorpion.refusals import Refusal
from scorpion.store.idempotency import RequestKey, UsedKey
from scorpion.store.ids import Credential
from scorpion.usecases.game_access import open_game
from scorpion.usecases.services import Services
from scorpion.words.sentences import say

_ACTIONS_BETWEEN_PAUSES = 50


def get_game(
    services: Services, game_id: str, credential: Credential | None, version: int | None = None
) -> Game:
    if version is None:
        return open_game(services, game_id, credential, playing=False)[0]
    game, then = get_game_and_version(services, game_id, credential, version)
    return game if version == game.version else then  # only the game itself knows of a hint since


def get_game_and_version(
    services: Services, game_id: str, credential: Credential | None, version: int
) -> tuple[Game, Game]:
    """The game as it is, and as it was at this version, with its whole line."""
    game, loaded = open_game(services, game_id, credential, playing=False, history=True)
    if version > game.version:
        raise Refusal("not_found", f"The game has no version {version}: it is at {game.version}.")
    return game, version_of(game, loaded.entries(), version)


def get_history(
    services: Services, game_id: str, credential: Credential | None, after: int, limit: int
) -> tuple[list[tuple[Entry, Game]], bool]:
    """The actions after a version, each with the game that it led to, and whether more follow."""
    game, loaded = open_game(services, game_id, credential, playing=False, history=True)
    entries = loaded.entries()
    versions = islice(replay_cooperatively(game, entries), after + 1, None)
    return list(zip(entries[after : after + limit], versions, strict=False)), after + limit < len(entries)


def first_reply(
    services: Services, game_id: str, credential: Credential | None, key: RequestKey, used_key: UsedKey
) -> Game:
    """The game as the first request with this key left it."""
    if used_key.fingerprint != key.fingerprint:
        raise Refusal("idempotency_key_reused", say("key_reused"))
    game, loaded = open_game(services, game_id, credential, playing=True, history=True)
    return version_of(game, loaded.entries(), used_key.version)


def version_of(game: Game, entries: Sequence[Entry], version: int) -> Game:
    return next(islice(replay_cooperatively(game, entries), version, None))


def replay_cooperatively(game: Game, entries: Sequence[Entry]) -> Iterator[Game]:
    for version in replay(game.setup, entries):
        yield version
        if version.version % _ACTIONS_BETWEEN_PAUSES == _ACTIONS_BETWEEN_PAUSES - 1:
            time.sleep(1e-6)  # a long replay lets the worker's other requests in
