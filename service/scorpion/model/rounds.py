"""A deal that many players share and each tries once: a day's daily, or a round of a tournament."""

from datetime import date
from typing import Literal, NamedTuple

from scorpion.model.periods import Every

MAX_EDITIONS = 3_000_000  # daily, until dates end. A higher number is damage, and would fill the memory.


class Edition(NamedTuple):
    """A tournament's place in its series."""

    series_id: str
    number: int  # from 1
    every: Every
    season: date  # the first day of the local month in which it starts


class Round(NamedTuple):
    """Every game of the round carries this, so that it can be refereed without looking anything else up."""

    closes_at: int  # a competitive game ends then
    secret_until: int  # until then, other players are shown nothing of its games, and nobody the cards
    tournament_id: str | None = None
    number: int | None = None  # within the tournament, from 1
    edition: Edition | None = None

    @property
    def kind(self) -> Literal["daily", "tournament"]:
        return "tournament" if self.tournament_id else "daily"
