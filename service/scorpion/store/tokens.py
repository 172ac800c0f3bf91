"""Players' tokens, kept only as digests."""

from typing import Literal, NamedTuple

from scorpion.model.players import MAX_TOKENS, Caller, Device
from scorpion.store import idempotency, keys
from scorpion.store.codecs.tokens import dump_device, load_device
from scorpion.store.idempotency import RequestKey, UsedKey, key_arguments
from scorpion.store.ids import DIGEST_SIZE, Credential, digest, shard_of
from scorpion.store.redis.scripts import Argument, Redis, Script

_ADD = Script("add_token", **idempotency.LAYOUT, DIGEST_SIZE=DIGEST_SIZE, MAX_TOKENS=MAX_TOKENS)
_REVOKE = Script("revoke_token", DIGEST_SIZE=DIGEST_SIZE)

_NAMED_GUESTS_REMEMBERED = 50_000


class NewToken(NamedTuple):
    player_id: str
    device: Device
    token: str

    def for_script(self) -> list[Argument]:
        return [self.player_id, self.device.id, digest(self.token), dump_device(self.device)]


class Addition(NamedTuple):
    # gone: the player, the token that asked or the pairing code
    outcome: Literal["added", "repeated", "gone", "too_many"]
    used_key: UsedKey | None = None  # when repeated


class Tokens:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._named: set[bytes] = set()

    def owner_of(self, credential: Credential) -> str:
        """As codecs/tokens.py reads it. Empty if the token is not known."""
        owner: bytes = self._redis.hget(keys.tokens(credential.home), credential.digest) or b""
        return owner.decode()

    def may_be_guest(self, credential: Credential) -> bool:
        """With no round trip: the token was made for a guest, and this worker has not seen it named."""
        return credential.for_guest and credential.digest not in self._named

    def note_named(self, credential: Credential) -> None:
        if len(self._named) >= _NAMED_GUESTS_REMEMBERED:
            self._named.clear()
        self._named.add(credential.digest)

    def add(
        self, new: NewToken, key: RequestKey | None, *, maker: bytes = b"", code: bytes = b""
    ) -> Addition:
        """`maker` and `code` are digests: of the token that asks, and of a pairing code to use up."""
        player_id, device, now = new.player_id, new.device, new.device.created_at
        shard = shard_of(player_id)
        script_keys = [keys.profile(player_id), keys.devices(player_id), keys.tokens(shard)]
        script_keys += [
            keys.roster(shard),
            keys.pairings(player_id),
            *keys.key_days(Caller("player", player_id), now),
        ]
        outcome, *first_use = _ADD(
            self._redis,
            script_keys,
            *new.for_script(),
            device.expires_at or "",
            maker,
            code,
            *key_arguments(key, now, player_id + device.id),
        )
        return Addition(outcome.decode(), *map(UsedKey.load, first_use))

    def devices(self, player_id: str) -> dict[bytes, Device]:
        """By their tokens' digests. Those that have expired stay until the player's next token is added."""
        return {
            stored[:DIGEST_SIZE]: load_device(device_id.decode(), stored[DIGEST_SIZE:])
            for device_id, stored in self._redis.hgetall(keys.devices(player_id)).items()
        }

    def revoke(self, player_id: str, device_id: str) -> bool:
        script_keys = [keys.devices(player_id), keys.tokens(shard_of(player_id))]
        return bool(_REVOKE(self._redis, script_keys, device_id))
