"""What is kept of a request with an Idempotency-Key: enough to derive its reply again."""

import struct
from typing import NamedTuple

from scorpion.model.time import DAY
from scorpion.store.ids import digest

RECEIPT_LIFETIME = DAY

_RECEIPT = struct.Struct(">8sHQ")


class RequestKey(NamedTuple):
    digest: bytes
    fingerprint: bytes

    @classmethod
    def of(cls, key: str, request: str) -> "RequestKey":
        return cls(digest(key)[:16], digest(request)[:8])


class Receipt(NamedTuple):
    fingerprint: bytes
    version: int
    at: int
    game_id: str = ""  # only for a creation

    def dump(self) -> bytes:
        return _RECEIPT.pack(self.fingerprint, self.version, self.at) + bytes.fromhex(self.game_id)

    @classmethod
    def load(cls, stored: bytes) -> "Receipt":
        fingerprint, version, at = _RECEIPT.unpack_from(stored)
        return cls(fingerprint, version, at, stored[_RECEIPT.size :].hex())
