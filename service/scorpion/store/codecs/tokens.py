"""What is stored of a token: its owner, under its digest, and its device, under the player.

The owner is text: the player's id, then `:guest` for a guest, then `:until:TIME` if the token expires. It is
one value so that a move, which reads and compares it anyway, learns all three at no further cost.
lua/shared/tokens.lua writes it.
"""

from functools import lru_cache

from scorpion.model.players import Caller, Device
from scorpion.store.codecs.records import RecordFormat

# Format 2 is terse, so that a first token fits the 64 bytes up to which Redis stores a hash compactly.
_DEVICE = RecordFormat("device", lambda old: {"at": old["created_at"], "name": old["name"]})


@lru_cache(maxsize=8192)
def load_owner(stored: str) -> Caller:
    owner, _, expires_at = stored.partition(":until:")
    player_id, guest, _ = owner.partition(":guest")
    return Caller("player", player_id, bool(guest), int(expires_at) if expires_at else None)


def is_guest(stored_owner: str) -> bool:
    return ":guest" in stored_owner


def dump_device(device: Device) -> bytes:
    fields = {"at": device.created_at, "name": device.name, "until": device.expires_at}
    return _DEVICE.dump(**{name: value for name, value in fields.items() if value is not None})


def load_device(device_id: str, stored: bytes) -> Device:
    fields = _DEVICE.load(stored)
    return Device(device_id, fields.get("name"), fields["at"], fields.get("until"))
