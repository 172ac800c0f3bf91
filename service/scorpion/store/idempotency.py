"""Idempotency-Keys. What is kept of a request is enough to derive its reply again."""

import struct
from typing import Any, Literal, NamedTuple, TypeAlias

from scorpion.model.players import Caller
from scorpion.model.time import DAY
from scorpion.store import keys
from scorpion.store.ids import digest, shard_of
from scorpion.store.memory import check_headroom
from scorpion.store.redis.scripts import Named, Redis, Script

KEY_LIFETIME = DAY

# fingerprint, version, time; then the id of what was made
_USED_KEY = struct.Struct(">8sHQ")
_RESUMED = 1 << 15
_USED_AT_OFFSET = struct.calcsize(">8sH")


# Among whose requests a key is unique. An action's key is kept with its game, and read along with it.
Scope: TypeAlias = Caller | Literal["sign-ups", "anonymous starts", "game"]
# gone: the player, token or code that asked.  stale: what the caller read has changed.
Outcome: TypeAlias = Literal["made", "gone", "stale", "too_many"]


class RequestKey(NamedTuple):
    digest: bytes
    fingerprint: bytes
    scope: Scope

    @classmethod
    def of(cls, key: str | None, request: str, scope: Scope) -> "RequestKey | None":
        """`request` is a text from codecs/fingerprints.py."""
        return None if key is None else cls(digest(key)[:16], digest(request)[:8], scope)

    @property
    def shard(self) -> str:
        """What a caller with no token makes lies there, so that one script reaches both it and the key."""
        return shard_of(self.digest.hex())

    def hashes(self, now: int) -> list[str]:
        """Where an earlier use may be noted. A new one goes in the first."""
        if isinstance(self.scope, Caller):  # the days on either side too, for clocks that differ at midnight
            return [keys.starts(self.scope, now // DAY + days) for days in (0, -1, 1)]
        return [(keys.sign_up if self.scope == "sign-ups" else keys.anonymous_start)(self.digest)]


class UsedKey(NamedTuple):
    fingerprint: bytes
    version: int
    at: int
    made: str = ""  # in hex, the id of what the request made
    resumed: bool = False  # the start was answered with the player's earlier try

    def is_live(self, now: int) -> bool:
        return now < self.at + KEY_LIFETIME

    def dump(self) -> bytes:
        version = self.version + self.resumed * _RESUMED
        return _USED_KEY.pack(self.fingerprint, version, self.at) + bytes.fromhex(self.made)

    @classmethod
    def load(cls, stored: bytes) -> "UsedKey":
        fingerprint, version, at = _USED_KEY.unpack_from(stored)
        return cls(fingerprint, version % _RESUMED, at, stored[_USED_KEY.size :].hex(), version >= _RESUMED)


class KeyUsed(Exception):
    """Nothing was written, since an earlier request had the key. `make_once` answers it."""

    def __init__(self, used_key: UsedKey) -> None:
        self.used_key = used_key


class KeyedScript:
    """A script that includes lua/shared/used_keys.lua."""

    def __init__(self, name: str, /, **options: Any) -> None:
        self._script = Script(name, KEY_LIFETIME=KEY_LIFETIME, USED_AT_OFFSET=_USED_AT_OFFSET, **options)

    def make(
        self,
        redis: Redis,
        script_keys: Named,
        key: RequestKey | None,
        *,
        made: str,
        now: int,
        version: int = 0,
        **arguments: Any,
    ) -> tuple[Outcome, bytes]:
        """The outcome, and the script's detail. `made` and `version` are noted with the key."""
        check_headroom()
        used_key = key and UsedKey(key.fingerprint, version, now, made)
        return self.run(redis, script_keys, key, used_key, now, **arguments)

    def run(
        self,
        redis: Redis,
        script_keys: Named,
        key: RequestKey | None,
        use: UsedKey | None,
        now: int,
        **rest: Any,
    ) -> tuple[Outcome, bytes]:
        """Raises KeyUsed."""
        script_keys = {**script_keys, "key_hashes": key.hashes(now) if key else []}
        outcome, *detail = self._script(
            redis, script_keys, key=key and key.digest, used_key=use and use.dump(), now=now, **rest
        )
        if outcome == b"repeated":
            raise KeyUsed(UsedKey.load(detail[0]))
        return outcome.decode(), b"".join(detail)


_CHECK, _NOTE = KeyedScript("use_key", flags="no-writes"), KeyedScript("use_key")


class UsedKeys:
    """Both calls raise KeyUsed if the key has been used."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def check(self, key: RequestKey, now: int) -> None:
        if key.scope != "game":
            _CHECK.run(self._redis, {}, key, None, now)

    def note(self, key: RequestKey, used_key: UsedKey) -> None:
        """For a request that made nothing, but whose reply must be the same again."""
        _NOTE.run(self._redis, {}, key, used_key, used_key.at)
