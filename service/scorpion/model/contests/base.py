"""What a kind of contest supplies. Totals, boards, rebuilds and retention know no more of it than this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from struct import Struct
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from scorpion.model.players import Player, PlayerKind
from scorpion.model.results import Result

MOST = 2**32 - 1  # where more is better, an order holds what is missing from this


class Figures(ABC):
    """What a row shows. Boards sort by the bytes of its order, and rows whose order is equal share a rank."""

    ORDER: ClassVar[Struct]
    NO_WIN: ClassVar = b""  # where a board counts its winners: how every other row's order begins

    @abstractmethod
    def dump(self) -> tuple[tuple[int, ...], bytes]:
        """The values of its order, lower being better, and the figures that those do not hold."""

    @classmethod
    @abstractmethod
    def load(cls, order: tuple[int, ...], rest: bytes) -> Self: ...

    def by_name(self) -> dict[str, Any]:
        """As replies name them."""
        return vars(self)


class Standing(Protocol):
    """One player in one contest. It never changes, and is empty if made with no arguments."""

    def started(self, game: Result) -> Self: ...

    def finished(self, game: Result) -> Self: ...

    def size(self) -> int:
        """How much has been counted into it. It rises with each start and each win."""

    def figures(self, ranking: str) -> Figures | None:
        """None where the player does not stand on that board."""

    def dump(self) -> dict[str, Any]: ...

    @classmethod
    def load(cls, record: dict[str, Any]) -> Self: ...


class Contest(ABC):
    """The games that one set of boards compares. Its names and their order are part of the storage format."""

    STANDING: ClassVar[type[Standing]]
    RANKINGS: ClassVar[Mapping[str, type[Figures]]]  # a board for each
    # Whether its boards are everyone's. Then each app has its own too, and a private app stays off the rest.
    PUBLIC: ClassVar[bool]

    # Templates, filled from `parts`. FIELD names its standing in a player's totals. FAMILY and PERIOD name
    # its boards: a family shares a hash slot, and may be split by `{kind}` of player.
    FIELD: ClassVar[str]
    FAMILY: ClassVar[str]
    PERIOD: ClassVar[str]

    def parts(self) -> dict[str, object]:
        return vars(self)

    @classmethod
    @abstractmethod
    def from_parts(cls, parts: Mapping[str, str]) -> Self: ...

    @classmethod
    @abstractmethod
    def of_game(cls, game: Result) -> list[Self]:
        """The contests of this kind in which a start or a finish is counted."""

    @property
    def closes_at(self) -> int | None:
        """No game that finishes later is counted."""
        return None

    @property
    def entry_id(self) -> str | None:
        """Under which its players' tries and lists name it, if they do. Those go when its boards go."""
        return None

    def is_closed_by(self, time: int) -> bool:
        return self.closes_at is not None and self.closes_at <= time

    def admits(self, player: Player) -> bool:
        """A guest stands on no board, and naming it changes none that had closed."""
        return not player.guest if player.named_at is None else not self.is_closed_by(player.named_at)


class Board(NamedTuple):
    contest: Contest
    ranking: str
    kind: PlayerKind | None = None  # where humans and bots are ranked apart
    app_id: str | None = None  # for one app's own

    @property
    def figures(self) -> type[Figures]:
        return self.contest.RANKINGS[self.ranking]


class Row(NamedTuple):
    rank: int
    player_id: str
    figures: Figures
