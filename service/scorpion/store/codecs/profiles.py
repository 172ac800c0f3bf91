"""A player as a Redis hash. The hash also counts the games `started` and the outbox entries `counted`."""

from collections.abc import Mapping
from typing import Annotated, Any, get_type_hints

import msgspec
import orjson

from scorpion.model.players import Player
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.redis.scripts import Argument

# Format 2 has guests. It only adds fields, and one that is absent has its default.
PROFILE = RecordFormat("profile", dict)

_TYPES = {
    **get_type_hints(Player),
    **dict.fromkeys(("started", "counted", "archived", "archivings"), int),
    "format": Annotated[int, msgspec.Meta(ge=1)],
    "name": Annotated[str, msgspec.Meta(min_length=1)],
}
_DECODERS = {name: msgspec.json.Decoder(its_type).decode for name, its_type in _TYPES.items()}


def whole_profile(player: Player) -> dict[str, Any]:
    """Without the fields that have their defaults, which would only take up memory."""
    defaults = Player._field_defaults.items()
    return {
        "format": PROFILE.number,
        **dict(field for field in player._asdict().items() if field not in defaults),
    }


def dump_fields(fields: Mapping[str, Any]) -> list[Argument]:
    """Names and values in turn. Each value is JSON, so that it can be changed alone."""
    return [part for name, value in fields.items() for part in (name, orjson.dumps(value))]


def as_hash(pairs: list[bytes]) -> dict[bytes, bytes]:
    """A hash as a script returns it."""
    return dict(zip(pairs[::2], pairs[1::2], strict=True))


def load_field(name: str, stored: bytes) -> Any:
    """Raises unless it has its type. One that this release does not know is passed over."""
    if not name.isascii():
        raise ValueError("a field's name")
    return _DECODERS[name](stored) if name in _DECODERS else None


def load_player(stored: Mapping[bytes, bytes]) -> Player:
    fields = {name.decode(): value for name, value in stored.items()}
    fields = PROFILE.upgrade(load_field("format", fields["format"]), fields)
    loaded = {name: load_field(name, value) for name, value in fields.items()}
    return Player(**{name: loaded[name] for name in Player._fields if name in loaded})
