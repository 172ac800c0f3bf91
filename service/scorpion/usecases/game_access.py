"""One request's dealings with one game: loading it, checking who may, and saving it."""

from collections.abc import Sequence

from scorpion.model.actions import Expire
from scorpion.model.game import Game
from scorpion.model.history import Entry, entry_for
from scorpion.model.referee import act
from scorpion.refusals import Refusal
from scorpion.store.games import Loaded, Lookup, is_game_id
from scorpion.store.ids import Credential, shard_of
from scorpion.usecases.callers import identify, wrong_token
from scorpion.usecases.outbox import try_to_drain
from scorpion.usecases.services import Services


class GameAccess:
    def __init__(
        self, services: Services, lookup: Lookup, credential: Credential | None, *, playing: bool
    ) -> None:
        """A token of the game's shard, as its player's is, is checked in the same round trip as the game."""
        self._services = services
        self._playing = playing
        self._has_token = credential is not None
        known_form = is_game_id(lookup.game_id)
        if known_form and credential and credential.home == shard_of(lookup.game_id):
            lookup = Lookup(lookup.game_id, credential.digest, *lookup[2:])
        else:
            identify(services, credential)
        if not known_form:
            raise no_such_game()
        self.lookup = lookup

    def load(self) -> Loaded:
        return self._services.store.games.load(self.lookup)

    def open(self, loaded: Loaded | None = None) -> tuple[Game, Loaded]:
        """The game, if this caller may have it. A ranked game whose time is up is ended first."""
        while True:
            loaded = loaded or self.load()
            game, now = loaded.game, self._services.clock()
            if self.lookup.token and not loaded.token_owner:
                raise wrong_token()
            if game is None or (game.is_due(now) and not game.setup.ranked):
                raise no_such_game()
            if not game.is_due(now):
                self._check_access(game, loaded.token_owner, now)
                return game, loaded
            expire(self._services, game, loaded.stamp)
            loaded = None

    def save(self, loaded: Loaded, versions: Sequence[Game], entries: Sequence[Entry]) -> Loaded | None:
        """None if done; otherwise the game as someone else has left it."""
        return _save(self._services, self.lookup, loaded, versions, entries)

    def _check_access(self, game: Game, caller_id: str, now: int) -> None:
        if game.setup.player_id in (None, caller_id):
            return
        if self._playing:
            why = "Only the player who started this game may do that."
        elif game.setup.is_todays_daily(now):
            why = "Until midnight UTC, a daily game opens only to its player."
        else:
            return
        raise Refusal("forbidden" if self._has_token else "unauthorized", why)


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no such game. It may have been deleted, or left for too long.")


def expire(services: Services, game: Game, stamp: bytes) -> None:
    """End a ranked game at the moment that its time ran out, unless it has changed meanwhile."""
    assert game.expires_at is not None
    ended = act(game, Expire(), game.expires_at)
    _save(services, Lookup(game.setup.id), Loaded(game, stamp), [ended], [entry_for(game, Expire(), ended)])


def _save(
    services: Services, lookup: Lookup, loaded: Loaded, versions: Sequence[Game], entries: Sequence[Entry]
) -> Loaded | None:
    conflict = services.store.games.save(lookup, loaded, versions, entries, services.clock())
    game = versions[-1]
    if conflict is None and game.end_reason is not None and game.setup.player_id is not None:
        try_to_drain(services, game.setup.player_id)
    return conflict
