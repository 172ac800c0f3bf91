"""Reading players' tallies. Only the outbox writes them."""

from collections.abc import Iterable
from datetime import date

from scorpion.model.rankings import Contest
from scorpion.model.tally import Tally
from scorpion.store import keys
from scorpion.store.scripts import Redis
from scorpion.store.tally_format import TOTALS_FIELDS, load_tally, solved_field, standing_field


class Tallies:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def get(
        self, player_id: str, contests: Iterable[Contest] = (), dailies: Iterable[tuple[date, str]] = ()
    ) -> Tally:
        """The totals and achievements, with these standings and dailies only."""
        fields = [
            *TOTALS_FIELDS,
            *map(standing_field, contests),
            *(solved_field(*daily) for daily in dailies),
        ]
        return load_tally(zip(fields, self._redis.hmget(keys.tally(player_id), fields), strict=True))

    def whole(self, player_id: str) -> Tally:
        stored = self._redis.hgetall(keys.tally(player_id))
        return load_tally((field.decode(), value) for field, value in stored.items())
