"""What is kept of a request with an Idempotency-Key: enough to derive its reply again."""

import struct
from typing import NamedTuple

from scorpion.model.time import DAY
from scorpion.store.ids import digest
from scorpion.store.redis.scripts import Argument

KEY_LIFETIME = DAY

# fingerprint, version, time; then the id of what was made
_USED_KEY = struct.Struct(">8sHQ")
_RESUMED = 1 << 15

# For the scripts. Offsets count from 0.
LAYOUT = {"KEY_LIFETIME": KEY_LIFETIME, "USED_AT_OFFSET": struct.calcsize(">8sH")}


class RequestKey(NamedTuple):
    digest: bytes
    fingerprint: bytes

    @classmethod
    def of(cls, key: str, request: str) -> "RequestKey":
        """`request` is a text from codecs/fingerprints.py."""
        return cls(digest(key)[:16], digest(request)[:8])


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


def key_arguments(key: RequestKey | None, now: int, made: str, version: int = 0) -> list[Argument]:
    """For a script that makes something: the key, the record of its use, and the time."""
    return [key.digest, UsedKey(key.fingerprint, version, now, made).dump(), now] if key else [b"", b"", now]
