"""A worker's copies of the profiles and apps that boards show.

A change to one writes a new stamp. Each read of a board asks for the stamp first, so it uses no stale copy.
"""

from collections.abc import Sequence

from scorpion.model.players import App, Player
from scorpion.model.time import SECOND
from scorpion.store import keys
from scorpion.store.apps import Apps
from scorpion.store.players import Players
from scorpion.store.redis.scripts import Redis

_LIFETIME = 5 * SECOND  # since 1.1.0 writes no stamp
_MOST_PLAYERS = 10_000


class ProfileCache:
    def __init__(self, redis: Redis, stamp: tuple[bytes | None, int] | None = None) -> None:
        self.stamp = stamp
        self._redis = redis
        self._players: dict[str, Player] = {}
        self._apps: dict[str, App] = {}

    def current(self, now: int) -> "ProfileCache":
        """This one or an empty one. Requests under way keep the old, so what they add to it is not used."""
        stamp = self._redis.mget(keys.PROFILES_STAMP)[0], now // _LIFETIME  # MGET passes over damage
        is_good = stamp == self.stamp and len(self._players) < _MOST_PLAYERS
        return self if is_good else ProfileCache(self._redis, stamp)

    def players(self, ids: Sequence[str]) -> tuple[dict[str, Player], set[str]]:
        """As `Players.find`, but without their preferences, which may be large."""
        kept = self._players
        found, damaged = Players(self._redis).find([it for it in ids if it not in kept])
        kept |= {it.id: it._replace(preferences={}) if it.preferences else it for it in found.values()}
        return {it: kept[it] for it in ids if it in kept}, damaged

    def apps(self, ids: Sequence[str]) -> list[App | None]:
        """As `Apps.get_many`."""
        new = [it for it in ids if it not in self._apps]
        self._apps |= {app.id: app for app in Apps(self._redis).get_many(new) if app}
        return list(map(self._apps.get, ids))
