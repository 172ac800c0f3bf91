"""An answer that costs more to make than to recognise."""

from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
U = TypeVar("U")


class Repeatable(NamedTuple, Generic[T]):
    """Two with equal keys make equal answers. The caller's right to it has been checked."""

    key: Hashable
    make: Callable[[], T]

    def shown(self, present: Callable[[T], U], *depends_on: Hashable) -> "Repeatable[U]":
        return Repeatable((self.key, *depends_on), lambda: present(self.make()))
