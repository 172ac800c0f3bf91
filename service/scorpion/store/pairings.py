"""Pairing codes, kept only as digests.

A code is too short to name a shard, so a key of its own says whose it is. Whether it is still unused is kept
in the player's slot, where the script that adds the token also uses the code up.
"""

from scorpion.model.pairings import CODE_LIFETIME, MAX_CODES, Pairing
from scorpion.model.players import Caller
from scorpion.store import idempotency, keys
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.idempotency import KEY_LIFETIME, RequestKey, UsedKey, key_arguments
from scorpion.store.redis.scripts import Redis, Script

_FORMAT = RecordFormat("pairing")
_ADD = Script("add_pairing", **idempotency.LAYOUT, MAX_CODES=MAX_CODES, CODE_LIFETIME=CODE_LIFETIME)


class Pairings:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def reserve(self, code: bytes, pairing: Pairing) -> bool:
        """False if the code is someone else's. It does not work until it is added."""
        record = _FORMAT.dump(**pairing._asdict())
        return bool(self._redis.set(keys.pairing(code), record, nx=True, px=CODE_LIFETIME))

    def add(
        self, player_id: str, code: bytes, salt: str, expires_at: int, key: RequestKey | None, now: int
    ) -> UsedKey | None:
        """Or, if the key has been used, adds nothing and gives that use."""
        script_keys = [keys.pairings(player_id), *keys.key_days(Caller("player", player_id), now)]
        first_use, dropped = _ADD(self._redis, script_keys, code, expires_at, *key_arguments(key, now, salt))
        if dropped:
            self._redis.delete(keys.pairing(dropped))
        return UsedKey.load(first_use) if first_use else None

    def find(self, code: bytes, *, for_repeats: bool) -> Pairing | None:
        """Used or not. A request with an Idempotency-Key must find it again for as long as the key lasts."""
        name = keys.pairing(code)
        stored = self._redis.getex(name, px=KEY_LIFETIME) if for_repeats else self._redis.get(name)
        return Pairing(**_FORMAT.load(stored)) if stored else None
