"""A player as a Redis hash. The hash also counts the games `started` and the outbox entries `counted`."""

from collections.abc import Mapping
from typing import Any

import orjson

from scorpion.model.players import Player
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.redis.scripts import Argument

# Format 2 has guests. It only adds fields, and one that is absent has its default.
PROFILE = RecordFormat("profile", dict)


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


def load_player(stored: Mapping[bytes, bytes]) -> Player:
    fields = {name.decode(): orjson.loads(value) for name, value in stored.items()}
    fields = PROFILE.upgrade(fields["format"], fields)
    return Player(**{name: fields[name] for name in Player._fields if name in fields})
