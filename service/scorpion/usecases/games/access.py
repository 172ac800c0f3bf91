"""Opening a game for a caller: who may see it, who may play it, and whether its time is up."""

from contextlib import suppress
from typing import NamedTuple

from scorpion.model.actions import Expire
from scorpion.model.game import Game
from scorpion.model.history import entry_for
from scorpion.model.players import is_app
from scorpion.model.referee import act
from scorpion.refusals import NotFound, Refusal
from scorpion.store.games import Loaded, Lookup, StaleWrite
from scorpion.store.ids import GAME_ID, Credential, shard_of
from scorpion.usecases.apps.privacy import is_hidden
from scorpion.usecases.players.callers import check_owner, identify
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import publish_result
from scorpion.words.sentences import say


class GameAccess(NamedTuple):
    """One caller's way to one game. `request_access` makes it."""

    services: Services
    lookup: Lookup
    credential: Credential | None
    playing: bool

    def open(self, loaded: Loaded | None = None) -> tuple[Game, Loaded]:
        """The game, if this caller may have it. A competitive game whose time is up is ended first."""
        while True:
            loaded = loaded or self.services.store.games.load(self.lookup)
            game, now = loaded.game, self.services.clock()
            player_id = ""
            if self.credential and self.lookup.token:
                player_id = check_owner(self.services, self.credential, loaded.token_owner, now).id
            if game is None or (game.is_due(now) and not game.setup.competitive):
                raise NotFound("no_such_game")
            if not game.is_due(now):
                self._check_caller(game, player_id, now)
                return game, loaded
            expire(self.services, game, loaded.stamp)
            loaded = None

    def _check_caller(self, game: Game, caller_id: str, now: int) -> None:
        if game.setup.player_id is None or game.setup.player_id == caller_id:
            return
        owner = self.services.store.players.get(game.setup.player_id)
        if owner is None:  # deleted, and the background worker has yet to reach this game
            raise NotFound("no_such_game")
        # Identified afresh, so that a stream that needs its key ends when that is revoked.
        caller = identify(self.services, self.credential) if owner.app_id else None
        if is_hidden(self.services, owner.app_id, caller):
            raise NotFound("no_such_game")
        shared = game.setup.deal.round
        if self.playing:
            why = say("not_your_game")
        elif shared and game.setup.deal.is_secret(now) and not is_app(caller, owner.app_id):
            why = say(f"game_is_secret.{shared.kind}")
        else:
            return
        raise Refusal("forbidden" if self.credential else "unauthorized", why)


def request_access(
    services: Services, lookup: Lookup, credential: Credential | None, *, playing: bool
) -> GameAccess:
    """A token of the game's shard, such as its player's, is checked as the game loads; any other, now."""
    known_form = GAME_ID.fullmatch(lookup.game_id)
    if known_form and credential and credential.home == shard_of(lookup.game_id):
        lookup = Lookup(lookup.game_id, credential.digest, *lookup[2:])
    else:
        identify(services, credential)
    if not known_form:
        raise NotFound("no_such_game")
    return GameAccess(services, lookup, credential, playing)


def open_game(
    services: Services, game_id: str, credential: Credential | None, *, playing: bool, history: bool = False
) -> tuple[Game, Loaded]:
    """For a request that looks once."""
    return request_access(services, Lookup(game_id, history=history), credential, playing=playing).open()


def expire(services: Services, game: Game, stamp: bytes, *, publish: bool = True) -> None:
    """End a competitive game at the moment that its time ran out, unless it has changed meanwhile."""
    assert game.expires_at is not None
    ended = act(game, Expire(), game.expires_at)
    entry = entry_for(game, Expire(), ended)
    with suppress(StaleWrite):
        services.store.games.save(
            Lookup(game.setup.id), Loaded(game, stamp), [ended], [entry], services.clock()
        )
        if publish:
            publish_result(services, ended)
