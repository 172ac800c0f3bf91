"""The deals of dailies and of tournaments' rounds. The first to be stored is everyone's."""

from collections.abc import Callable
from datetime import date
from typing import TypeAlias

from scorpion.model.game import Deal
from scorpion.model.tournaments import Tournament
from scorpion.rules.cards import Cards
from scorpion.store import keys
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.repository import Repository

Draw: TypeAlias = Callable[[], Deal]

_FORMAT = RecordFormat("shared deal")


class SharedDeals(Repository):
    def of_daily(self, day: date, variant: str, draw: Draw) -> Deal:
        return Deal.daily(day, *self._get_or_draw(keys.daily(day, variant), draw))

    def of_round(self, tournament: Tournament, number: int, draw: Draw) -> Deal:
        terms = tournament.terms
        deck, salt = self._get_or_draw(keys.round_deal(tournament.id, number), draw)
        return Deal(terms.deal, deck, salt, round=tournament.round(number), difficulty=terms.difficulty)

    def _get_or_draw(self, key: str, draw: Draw) -> tuple[Cards, str]:
        """A daily is read on a full Redis too, so `draw` must refuse where nothing may be stored."""
        stored = self._redis.get(key)
        if stored is None:
            drawn = draw()
            ours = _FORMAT.dump(deck=" ".join(drawn.deck), salt=drawn.salt)
            stored = self._write_when_full("SET", key, ours, "NX", "GET") or ours
        record = _FORMAT.load(stored)
        return tuple(record["deck"].split()), record["salt"]
