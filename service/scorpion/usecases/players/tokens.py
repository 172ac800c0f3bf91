"""A player's tokens, one for each device.

A repeated request must get the same token, though none is stored. So a token is derived from its device's id
and the request's `key`: an Idempotency-Key that is long and random, or joined to the caller's own token.
"""

from functools import partial
from typing import NamedTuple

from scorpion.model.players import MAX_TOKENS, Caller, Device, Player
from scorpion.model.time import SECOND
from scorpion.refusals import Conflict, NotFound, found
from scorpion.store.codecs import fingerprints
from scorpion.store.idempotency import RequestKey, UsedKey
from scorpion.store.ids import PLAYER_ID_SIZE, Credential, digest, new_id, player_token
from scorpion.store.tokens import NewToken
from scorpion.usecases.idempotency import make_once
from scorpion.usecases.players.callers import wrong_token
from scorpion.usecases.services import Services


class TokenRequest(NamedTuple):
    name: str | None = None
    expires_in: int | None = None  # seconds
    key: str | None = None


def add_own_token(
    services: Services, caller: Caller, credential: Credential, wanted: TokenRequest
) -> NewToken:
    if new := add_token(services, caller, wanted, maker=credential.digest):
        return new
    raise wrong_token()


def add_token_for_app(services: Services, player: Player, wanted: TokenRequest) -> NewToken:
    """At the limit of tokens, it replaces the oldest."""
    return found(add_token(services, Caller("player", player.id, player.guest), wanted))


def add_token(
    services: Services, owner: Caller, wanted: TokenRequest, *, maker: bytes = b"", code: bytes = b""
) -> NewToken | None:
    """A token that lasts no longer than `owner` does. None if the player, the maker or the code is gone."""
    (name, expires_in, key), now = wanted, services.clock()
    ends = [end for end in (owner.expires_at, expires_in and now + expires_in * SECOND) if end]
    new = new_token(owner, Device(new_id(), name, now, min(ends, default=None)), key)
    request_key = RequestKey.of(key, fingerprints.of_new_token(name, expires_in, code), owner)

    def make() -> NewToken | None:
        outcome = services.store.tokens.add(new, request_key, maker=maker, code=code)
        if outcome == "too_many":
            raise Conflict("limit_reached.tokens", max=MAX_TOKENS)
        return new if outcome == "made" else None

    return make_once(services, request_key, make, partial(first_token, services, key))


def new_token(owner: Caller, device: Device, key: str | None) -> NewToken:
    return NewToken(owner.id, device, player_token(owner.id, device.id, key, guest=owner.guest))


def first_token(services: Services, key: str | None, used_key: UsedKey) -> NewToken:
    """The token that the first request with this key made."""
    player_id, device_id = used_key.made[: 2 * PLAYER_ID_SIZE], used_key.made[2 * PLAYER_ID_SIZE :]
    devices = services.store.tokens.devices(player_id)
    for guest in (False, True):  # the player may have been named since
        token = player_token(player_id, device_id, key, guest=guest)
        if device := devices.get(digest(token)):
            return NewToken(player_id, device, token)
    raise NotFound("revoked_token")


def list_tokens(services: Services, player_id: str) -> list[tuple[bytes, Device]]:
    """The digest and device of each token that still works, oldest first."""
    now, devices = services.clock(), services.store.tokens.devices(player_id)
    live = [item for item in devices.items() if item[1].expires_at is None or now < item[1].expires_at]
    return sorted(live, key=lambda item: (item[1].created_at, item[1].id))


def revoke_token(services: Services, player_id: str, device_id: str) -> None:
    if not services.store.tokens.revoke(player_id, device_id):
        raise NotFound("no_such_token")


def revoke_tokens(services: Services, player_id: str) -> None:
    """Until none is left: one that is not yet revoked could make another meanwhile."""
    while devices := services.store.tokens.devices(player_id):
        for device in devices.values():
            services.store.tokens.revoke(player_id, device.id)
