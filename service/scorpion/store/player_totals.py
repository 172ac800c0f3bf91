"""Reading players' totals. Only the outbox writes them."""

from collections.abc import Iterable
from datetime import date

from scorpion.model.player_totals import PlayerTotals
from scorpion.model.rankings import AnyContest
from scorpion.store import keys
from scorpion.store.codecs.player_totals import TOTALS_FIELDS, load_totals, solved_field, standing_field
from scorpion.store.redis.scripts import Redis


class Totals:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def get(
        self, player_id: str, contests: Iterable[AnyContest] = (), dailies: Iterable[tuple[date, str]] = ()
    ) -> PlayerTotals:
        """The totals and achievements, with these standings and dailies only."""
        fields = [
            *TOTALS_FIELDS,
            *map(standing_field, contests),
            *(solved_field(*daily) for daily in dailies),
        ]
        return load_totals(zip(fields, self._redis.hmget(keys.totals(player_id), fields), strict=True))

    def whole(self, player_id: str) -> PlayerTotals:
        stored = self._redis.hgetall(keys.totals(player_id))
        return load_totals((field.decode(), value) for field, value in stored.items())
