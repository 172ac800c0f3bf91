"""Series, and the lists of their editions. All lie in their app's slot."""

from scorpion.model.series import Series
from scorpion.store import keys
from scorpion.store.codecs.tournaments import dump_series, load_series
from scorpion.store.damage import Record, decoded
from scorpion.store.idempotency import Outcome, RequestKey
from scorpion.store.ids import SERIES_ID, app_of_series
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository
from scorpion.store.tournaments import list_as_made

_LIST_EDITION, _STOP = Script("list_edition"), Script("stop_series")


class AllSeries(Repository):
    def get(self, series_id: str) -> Series | None:
        stored = self._redis.get(_key(series_id)) if SERIES_ID.fullmatch(series_id) else None
        return decoded(Record(_key(series_id)), load_series, series_id, stored) if stored else None

    def create(self, series: Series, key: RequestKey | None) -> Outcome:
        its = {
            "maker": keys.app(series.app_id),
            "list": keys.series_list(series.app_id),
            "not_over": keys.running_series(series.app_id),
            "series": _key(series.id),
        }
        return list_as_made(self._redis, its, key, series, "+inf", dump_series(series))

    def stop(self, series: Series, last_edition: int) -> None:
        """It does nothing if a later edition has been listed."""
        record = dump_series(series._replace(last_edition=last_edition))
        _STOP(self._redis, _keys(series), id=series.id, last_edition=last_edition, record=record)

    def discard(self, series_id: str) -> None:
        """Its editions stay, as tournaments that only their ids lead to."""
        app_id = app_of_series(series_id)
        self._redis.zrem(keys.running_series(app_id), series_id)
        self._redis.delete(_key(series_id), keys.editions(app_id, series_id))

    def newest(self, app_id: str, before: str | None, count: int) -> list[tuple[str, Series | None]]:
        """Places in the app's list, each with its series unless that is gone."""
        places, ids = self._newest_in(keys.series_list(app_id), before, count)
        return list(zip(places, self._load_each(ids, _key, load_series, "get"), strict=True))

    def list_edition(self, series: Series, number: int) -> bool:
        """The first step of storing one. False if the series has been stopped before it."""
        return bool(_LIST_EDITION(self._redis, _keys(series), number=number, id=series.edition_id(number)))

    def editions(self, series: Series, before: int | None, count: int) -> list[int]:
        """The numbers of those that are listed, from the highest down."""
        key, highest = _keys(series)["editions"], f"({before}" if before is not None else "+inf"
        return [int(it) for _, it in self._redis.zrevrangebyscore(key, highest, 1, 0, count, withscores=True)]


def _key(series_id: str) -> str:
    return keys.series(app_of_series(series_id), series_id)


def _keys(series: Series) -> dict[str, str]:
    editions, running = keys.editions(series.app_id, series.id), keys.running_series(series.app_id)
    return {"series": _key(series.id), "editions": editions, "running": running}
