"""Signing a new device in with a short code that one of the player's devices shows."""

from scorpion.model.pairings import CODE_LIFETIME, Pairing, read_code
from scorpion.model.players import Caller
from scorpion.refusals import Refusal
from scorpion.store.codecs import fingerprints
from scorpion.store.idempotency import RequestKey
from scorpion.store.ids import Credential, code_digest, new_id, pairing_code
from scorpion.store.tokens import NewToken
from scorpion.usecases.idempotency import check_same_request
from scorpion.usecases.players.tokens import TokenRequest, add_token, check_room_for
from scorpion.usecases.services import Services


def make_code(services: Services, caller: Caller, credential: Credential, key: str | None) -> tuple[str, int]:
    """The code, and when it lapses. A repeat derives the same code from `key`, as one does a token."""
    pairings, now = services.store.pairings, services.clock()
    pairing = Pairing(caller.id, credential.digest.hex(), caller.guest, caller.expires_at)
    request_key = RequestKey.of(key, fingerprints.OF_NEW_PAIRING) if key else None
    check_room_for(services, caller, request_key)
    while True:
        salt = new_id()
        code = pairing_code(salt, key)
        if pairings.reserve(digest := code_digest(code), pairing):
            break
    used_key = pairings.add(caller.id, digest, salt, now + CODE_LIFETIME, request_key, now)
    if request_key and used_key:
        check_same_request(request_key, used_key)
        code, now = pairing_code(used_key.made, key), used_key.at
    lapses_at = now + CODE_LIFETIME
    return code, min(lapses_at, caller.expires_at or lapses_at)


def redeem_code(services: Services, typed: str, name: str | None, key: str | None) -> NewToken:
    code = code_digest(read_code(typed))
    if pairing := services.store.pairings.find(code, for_repeats=key is not None):
        owner = Caller("player", pairing.player_id, pairing.guest, pairing.token_expires_at)
        wanted = TokenRequest(name, key=key)
        if new := add_token(services, owner, wanted, maker=bytes.fromhex(pairing.maker), code=code):
            return new
    raise Refusal("not_found", "This code is wrong, has been used or has lapsed. Ask for a new one.")
