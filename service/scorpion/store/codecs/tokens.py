"""What is stored of a token: its owner, under its digest, and its device, under the player.

The owner is text: the player's id, then `:guest` for a guest, then `:until:TIME` if the token expires. It is
one value so that a move, which reads and compares it anyway, learns all three at no further cost.
lua/shared/tokens.lua writes it.
"""

import re
from functools import lru_cache

from scorpion.model.players import Caller, Device
from scorpion.store.codecs.records import RecordFormat, typed
from scorpion.store.ids import PLAYER_ID

# Format 2 is terse, so that a first token fits the 64 bytes up to which Redis stores a hash compactly.
_DEVICE = RecordFormat("device", lambda old: {"at": old["created_at"], "name": old["name"]})


@lru_cache(maxsize=8192)
def load_owner(stored: str) -> Caller:
    parts = re.fullmatch(f"({PLAYER_ID.pattern})(:guest)?(?::until:([0-9]+))?", stored)
    if parts is None:
        raise ValueError("a token's owner")
    return Caller("player", parts[1], bool(parts[2]), int(parts[3]) if parts[3] else None)


def dump_owner(owner: Caller) -> str:
    return owner.id + ":guest" * owner.guest + (f":until:{owner.expires_at}" if owner.expires_at else "")


def dump_device(device: Device) -> bytes:
    fields = {"at": device.created_at, "name": device.name, "until": device.expires_at}
    return _DEVICE.dump(**{name: value for name, value in fields.items() if value is not None})


def load_device(device_id: str, stored: bytes) -> Device:
    fields = _DEVICE.load(stored)
    return typed(Device(device_id, fields.get("name"), fields["at"], fields.get("until")))
