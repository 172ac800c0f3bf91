"""Players' tokens, kept only as digests."""

from typing import Any, NamedTuple

from scorpion.model.players import MAX_TOKENS, Device
from scorpion.store import keys
from scorpion.store.codecs.tokens import dump_device, load_device, load_owner
from scorpion.store.damage import Record, decoded
from scorpion.store.idempotency import KeyedScript, Outcome, RequestKey
from scorpion.store.ids import DIGEST_SIZE, Credential, digest
from scorpion.store.redis.scripts import Named, Script
from scorpion.store.repository import Repository

_ADD = KeyedScript("add_token", DIGEST_SIZE=DIGEST_SIZE, MAX_TOKENS=MAX_TOKENS)
_REVOKE = Script("revoke_token", DIGEST_SIZE=DIGEST_SIZE)


class NewToken(NamedTuple):
    player_id: str
    device: Device
    token: str

    def for_script(self) -> dict[str, Any]:
        device = self.device
        return {
            "made": self.player_id + device.id,
            "now": device.created_at,
            "player_id": self.player_id,
            "device_id": device.id,
            "digest": digest(self.token),
            "device": dump_device(device),
        }


class Tokens(Repository):
    def owner_of(self, credential: Credential) -> str:
        """As codecs/tokens.py reads it. Empty if the token is not known."""
        record = Record(keys.tokens(credential.home), credential.digest)
        owner: bytes = self._redis.hget(*record) or b""
        if owner:
            decoded(record, lambda: load_owner(owner.decode()))
        return owner.decode()

    def confirm_unknown(self, credential: Credential) -> None:
        """A client forgets a token that gets 401, and a guest has no other."""
        self._confirm_absent(Record(keys.tokens(credential.home), credential.digest))

    def add(self, new: NewToken, key: RequestKey | None, *, maker: bytes = b"", code: bytes = b"") -> Outcome:
        """`maker` and `code` are digests: of the token that asks, and of a pairing code to use up."""
        given: Named = new.for_script() | {"expires_at": new.device.expires_at, "maker": maker, "code": code}
        return _ADD.make(self._redis, keys.of_player(new.player_id), key, **given)[0]

    def devices(self, player_id: str) -> dict[bytes, Device]:
        """By their tokens' digests. Those that have expired stay until the player's next token is added."""
        key = keys.devices(player_id)
        return {
            stored[:DIGEST_SIZE]: decoded(
                Record(key), load_device, its_id.decode("latin-1"), stored[DIGEST_SIZE:]
            )
            for its_id, stored in self._redis.hgetall(key).items()
        }

    def revoke(self, player_id: str, device_id: str) -> bool:
        return bool(_REVOKE(self._redis, keys.of_player(player_id), device_id=device_id))
