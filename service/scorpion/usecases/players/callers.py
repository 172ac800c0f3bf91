"""Who a token stands for."""

from scorpion.model.players import App, Caller
from scorpion.refusals import Refusal
from scorpion.store.codecs.tokens import load_owner
from scorpion.store.ids import Credential
from scorpion.usecases.services import Services
from scorpion.words.sentences import say

_MOST_KNOWN_TOKENS = 50_000


def wrong_token() -> Refusal:
    return Refusal("unauthorized", say("unknown_token"))


def identify(services: Services, credential: Credential | None) -> Caller | None:
    """None without a token. A wrong token is refused, never taken for none."""
    if credential is None:
        return None
    if credential.role == "player":
        return check_owner(services, credential, services.store.tokens.owner_of(credential), services.clock())
    services.known_tokens.pop(credential.digest, None)
    if not services.store.apps.accepts(credential):
        raise wrong_token()
    return _noted(services, credential, Caller("app", credential.home))


def check_owner(services: Services, credential: Credential, stored: str, now: int) -> Caller:
    """The player that the store gave for a token, whether it was asked alone or along with a game."""
    services.known_tokens.pop(credential.digest, None)
    if not stored:
        services.store.tokens.confirm_unknown(credential)
        raise wrong_token()
    caller = load_owner(stored)
    if caller.expires_at is not None and caller.expires_at <= now:
        raise Refusal("unauthorized", say("expired_token"))
    return _noted(services, credential, caller)


def _noted(services: Services, credential: Credential, caller: Caller) -> Caller:
    if len(services.known_tokens) >= _MOST_KNOWN_TOKENS:
        services.known_tokens.clear()
    services.known_tokens[credential.digest] = caller.guest
    return caller


def app_of(services: Services, player_id: str) -> App | None:
    """Raises if the profile or the app is damaged, since no result of theirs could then reach a board."""
    player = services.store.players.get(player_id)
    return services.store.apps.named(player.app_id) if player and player.app_id else None
