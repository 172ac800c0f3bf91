"""Format numbers, and records that are stored as JSON.

Each kind of record has its own number. It is always written in its newest format, and read in any.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import orjson

Fields: TypeAlias = dict[str, Any]


class UnknownFormat(Exception):
    """A newer release wrote this record. Reading it by guesswork could destroy it."""


class RecordFormat:
    def __init__(self, kind: str, *upgrades: Callable[[Fields], Fields]) -> None:
        """The first upgrade turns format 1's fields into format 2's, the next into 3's, and so on."""
        self.number = 1 + len(upgrades)
        self._kind = kind
        self._upgrades = upgrades

    def dump(self, **fields: object) -> bytes:
        return orjson.dumps({"format": self.number, **fields})

    def load(self, stored: bytes) -> Fields:
        fields = orjson.loads(stored)
        return self.upgrade(fields.pop("format"), fields)

    def upgrade(self, number: int, fields: Fields) -> Fields:
        """Fields that were stored in this format, as the newest has them."""
        check_format(self._kind, number, self.number)
        for upgrade in self._upgrades[number - 1 :]:
            fields = upgrade(fields)
        return fields


def check_format(kind: str, number: int, newest: int) -> None:
    if not 1 <= number <= newest:
        raise UnknownFormat(f"a stored {kind} has format {number}, and this release reads up to {newest}")
