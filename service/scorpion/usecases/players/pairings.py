"""Signing a new device in with a short code that one of the player's devices shows."""

from scorpion.model.pairings import CODE_LIFETIME, Pairing, read_code
from scorpion.model.players import Caller
from scorpion.refusals import NotFound
from scorpion.store.codecs import fingerprints
from scorpion.store.idempotency import RequestKey
from scorpion.store.ids import Credential, code_digest, new_id, pairing_code
from scorpion.store.tokens import NewToken
from scorpion.usecases.idempotency import make_once
from scorpion.usecases.players.tokens import TokenRequest, add_token
from scorpion.usecases.services import Services


def make_code(services: Services, caller: Caller, credential: Credential, key: str | None) -> tuple[str, int]:
    """The code, and when it lapses. A repeat derives the same code from `key`, as one does a token."""
    pairings, now = services.store.pairings, services.clock()
    pairing = Pairing(caller.id, credential.digest.hex(), caller.guest, caller.expires_at)
    request_key = RequestKey.of(key, fingerprints.OF_NEW_PAIRING, caller)

    def make() -> tuple[str, int]:
        while True:
            code = pairing_code(salt := new_id(), key)
            if pairings.reserve(digest := code_digest(code), pairing):
                pairings.add(caller.id, digest, salt, request_key, now)
                return code, now

    code, made_at = make_once(
        services, request_key, make, lambda used: (pairing_code(used.made, key), used.at)
    )
    lapses_at = made_at + CODE_LIFETIME
    return code, min(lapses_at, caller.expires_at or lapses_at)


def redeem_code(services: Services, typed: str, name: str | None, key: str | None) -> NewToken:
    code = code_digest(read_code(typed))
    if pairing := services.store.pairings.find(code, for_repeats=key is not None):
        owner = Caller("player", pairing.player_id, pairing.guest, pairing.token_expires_at)
        wanted = TokenRequest(name, key=key)
        if new := add_token(services, owner, wanted, maker=bytes.fromhex(pairing.maker), code=code):
            return new
    raise NotFound("wrong_pairing_code")
