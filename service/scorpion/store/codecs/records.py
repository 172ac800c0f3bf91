"""Format numbers, and records that are stored as JSON.

Each kind of record has its own number. It is read in any format.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import msgspec
import orjson

Fields: TypeAlias = dict[str, Any]
T = TypeVar("T", bound=tuple[Any, ...])


class UnknownFormat(Exception):
    """A newer release wrote this record. It is not damaged, and waits for a process that can read it."""


class RecordFormat:
    def __init__(
        self,
        kind: str,
        *upgrades: Callable[[Fields], Fields],
        oldest_for: Callable[[Fields], int] | None = None,
    ) -> None:
        """The first upgrade turns format 1's fields into format 2's, the next into 3's, and so on.

        `oldest_for` gives the oldest format that holds some fields, so that the last release reads them.
        """
        self.number = 1 + len(upgrades)
        self._kind = kind
        self._upgrades = upgrades
        self._oldest_for = oldest_for

    def dump(self, **fields: object) -> bytes:
        number = self._oldest_for(fields) if self._oldest_for else self.number
        return orjson.dumps({"format": number, **fields})

    def load(self, stored: bytes) -> Fields:
        fields = orjson.loads(stored)
        return self.upgrade(fields.pop("format"), fields)

    def upgrade(self, number: int, fields: Fields) -> Fields:
        """Fields that were stored in this format, as the newest has them."""
        check_format(self._kind, number, self.number)
        for upgrade in self._upgrades[number - 1 :]:
            fields = upgrade(fields)
        return fields


def typed(loaded: T) -> T:
    """Raises unless each field has its declared type, so that a wrong one does not fail in some reply."""
    checked: T = msgspec.convert(tuple(loaded), type(loaded))
    return checked


def check_format(kind: str, number: int, newest: int) -> None:
    if type(number) is not int or number < 1:
        raise ValueError(f"a stored {kind} has no format")
    if number > newest:
        raise UnknownFormat(f"a stored {kind} has format {number}, and this release reads up to {newest}")
