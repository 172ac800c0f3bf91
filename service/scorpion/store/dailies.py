"""The daily deals. The first to be stored is everyone's, for ever."""

from datetime import date

from scorpion.model.game import Deal
from scorpion.store import keys
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.redis.scripts import Redis

_FORMAT = RecordFormat("daily")


class Dailies:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def get(self, day: date, variant: str) -> Deal | None:
        stored = self._redis.get(keys.daily(day, variant))
        return None if stored is None else _deal(day, stored)

    def set_once(self, day: date, variant: str, proposal: Deal) -> Deal:
        record = _FORMAT.dump(deck=" ".join(proposal.deck), salt=proposal.salt)
        return _deal(day, self._redis.set(keys.daily(day, variant), record, nx=True, get=True) or record)


def _deal(day: date, stored: bytes) -> Deal:
    record = _FORMAT.load(stored)
    return Deal.daily(day, tuple(record["deck"].split()), record["salt"])
