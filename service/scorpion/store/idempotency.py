"""Idempotency-Keys. What is kept of a request is enough to derive its reply again."""

import struct
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

from scorpion.model.players import Caller
from scorpion.model.time import DAY
from scorpion.store import keys
from scorpion.store.ids import digest, shard_of
from scorpion.store.memory import check_headroom
from scorpion.store.redis.scripts import Named, Redis, Script
from scorpion.store.repository import Repository

KEY_LIFETIME = DAY

# fingerprint, version, time; then the id of what was made
_USED_KEY = struct.Struct(">8sHQ")
_RESUMED = 1 << 15

_script = partial(Script, KEY_LIFETIME=KEY_LIFETIME, USED_AT_OFFSET=struct.calcsize(">8sH"))
_CHECK, _NOTE = _script("use_key", flags="no-writes"), _script("use_key")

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
        name = self.digest.hex()
        return [keys.sign_up(name[:16]) if self.scope == "sign-ups" else keys.anonymous_start(name)]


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
    """A script that makes something, and includes lua/shared/used_keys.lua."""

    def __init__(self, name: str, /, **constants: Any) -> None:
        self._script = _script(name, **constants)

    def make(
        self, redis: Redis, named: Named, key: RequestKey | None, *, made: str, version: int = 0, **rest: Any
    ) -> tuple[Outcome, bytes]:
        """The outcome and its detail, or KeyUsed. `made` and `version` are noted with the key."""
        check_headroom()
        use = key and UsedKey(key.fingerprint, version, rest["now"], made)
        return _run(self._script, redis, named, key, use, **rest)


class UsedKeys(Repository):
    def check(self, key: RequestKey | None, now: int) -> None:
        """Raises KeyUsed if it has been."""
        if key and key.scope != "game":
            _run(_CHECK, self._redis, {}, key, None, now=now)

    def note(self, key: RequestKey, use: UsedKey) -> None:
        """For a request that made nothing, but whose reply must be the same again. Raises KeyUsed."""
        _run(_NOTE, self._redis, {}, key, use, now=use.at)


def _run(
    script: Script, redis: Redis, named: Named, key: RequestKey | None, use: UsedKey | None, **rest: Any
) -> tuple[Outcome, bytes]:
    named = {**named, "key_hashes": key.hashes(rest["now"]) if key else []}
    outcome, *detail = script(redis, named, key=key and key.digest, used_key=use and use.dump(), **rest)
    if outcome == b"repeated":
        raise KeyUsed(UsedKey.load(detail[0]))
    return outcome.decode(), b"".join(detail)
