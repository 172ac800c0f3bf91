"""Looking at a game, as it is and as it was."""

from itertools import islice

from scorpion.model.game import Game
from scorpion.model.history import Entry
from scorpion.refusals import NotFound
from scorpion.store.codecs.games import History
from scorpion.store.idempotency import UsedKey
from scorpion.store.ids import Credential
from scorpion.usecases.games.access import open_game
from scorpion.usecases.services import Services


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
        raise NotFound("no_such_version", given=version, version=game.version)
    return game, services.replays.version(game.setup, History(loaded.record), version)


def get_history(
    services: Services, game_id: str, credential: Credential | None, after: int, limit: int
) -> tuple[list[tuple[Entry, Game]], bool]:
    """The actions after a version, each with the game that it led to, and whether more follow."""
    game, loaded = open_game(services, game_id, credential, playing=False, history=True)
    history = History(loaded.record)
    entries = islice(history.entries(after), limit)
    versions = services.replays.versions(game.setup, history, after + 1)
    return list(zip(entries, versions, strict=False)), after + limit < len(history)


def first_reply(services: Services, game_id: str, credential: Credential | None, used_key: UsedKey) -> Game:
    """The game as the first request with a key left it."""
    game, loaded = open_game(services, game_id, credential, playing=True, history=True)
    return services.replays.version(game.setup, History(loaded.record), used_key.version)
