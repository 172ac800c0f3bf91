"""Apps, their keys (kept only as digests), and which player stands for each of their users."""

import hmac

from scorpion.model.players import App
from scorpion.store import keys
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.ids import APP_ID, Credential, digest
from scorpion.store.redis.scripts import Redis, Script

_FORMAT = RecordFormat("app")
_SWAP = Script("swap_field")


class Apps:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def create(self, app: App, key: str) -> None:
        self._redis.sadd(keys.APPS, app.id)
        fields = {
            "format": _FORMAT.number,
            "name": app.name,
            "created_at": app.created_at,
            "key": digest(key),
        }
        self._redis.hset(keys.app(app.id), mapping=fields)

    def get(self, app_id: str) -> App | None:
        stored = self._redis.hgetall(keys.app(app_id)) if APP_ID.fullmatch(app_id) else None
        if not stored:
            return None
        fields = _FORMAT.upgrade(int(stored[b"format"]), {name.decode(): stored[name] for name in stored})
        return App(app_id, fields["name"].decode(), int(fields["created_at"]), revoked=not fields["key"])

    def ids(self) -> list[str]:
        return sorted(app_id.decode() for app_id in self._redis.smembers(keys.APPS))

    def set_key(self, app_id: str, key: str | None) -> None:
        self._redis.hset(keys.app(app_id), "key", digest(key) if key else b"")

    def accepts(self, credential: Credential) -> bool:
        return hmac.compare_digest(
            self._redis.hget(keys.app(credential.home), "key") or b"", credential.digest
        )

    def player_id(self, app_id: str, external_id: str) -> str | None:
        found = self._redis.hget(keys.app_players(app_id), external_id)
        return found.decode() if found else None

    def swap_player(self, app_id: str, external_id: str, old_id: str | None, new_id: str | None) -> bool:
        return bool(_SWAP(self._redis, [keys.app_players(app_id)], external_id, old_id or "", new_id or ""))
