"""Who a token stands for."""

from scorpion.model.players import Caller
from scorpion.refusals import Refusal
from scorpion.store.ids import Credential
from scorpion.usecases.services import Services


def wrong_token() -> Refusal:
    return Refusal("unauthorized", "This token is not known. It may have been revoked.")


def identify(services: Services, credential: Credential | None) -> Caller | None:
    """None without a token. A wrong token is refused, never taken for none."""
    if credential is None:
        return None
    if credential.role == "app":
        if services.store.apps.accepts(credential):
            return Caller("app", credential.home)
    elif player_id := services.store.players.owner_of(credential):
        return Caller("player", player_id)
    raise wrong_token()
