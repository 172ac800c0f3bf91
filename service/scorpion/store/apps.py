"""Apps, their keys (kept only as digests), and which player stands for each of their users."""

import hmac
from collections.abc import Mapping
from typing import NamedTuple

from scorpion.model.players import App
from scorpion.store import keys
from scorpion.store.codecs.profiles import as_hash
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.ids import APP_ID, Credential, digest, new_id
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_SWITCHES = ("private", "difficulties")  # what an app may change. Each is stored as 1 while it is on.
_FORMAT = RecordFormat("app", lambda fields: fields)  # format 1 has no switches
_REPUBLISHING = "relisting"  # the field of the app that holds a Republishing
_CHANGE, _SWAP_FIELD = Script("change_app", REPUBLISHING=_REPUBLISHING), Script("swap_field")
_SWAP_PLAYER, _INDEX = Script("swap_app_player"), Script("index_app_players")
_LIST = Script("list_app_players")


class Republishing(NamedTuple):
    """How far an app's players have been taken off the public boards, or put back."""

    run: str  # tells this change of `private` from a later one
    after: str = ""  # the last external id that is done

    def __str__(self) -> str:
        return f"{self.run} {self.after}"


class Apps(Repository):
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
        switches = {name: bool(fields.get(name)) for name in _SWITCHES}
        return App(app_id, fields["name"].decode(), int(fields["created_at"]), not fields["key"], **switches)

    def is_private(self, app_id: str) -> bool:
        return bool(self._redis.hget(keys.app(app_id), "private"))

    def change(self, app_id: str, switches: Mapping[str, bool]) -> None:
        """A change of `private` starts republishing the app's players."""
        pairs = [part for name, on in switches.items() for part in (name, "1" if on else "")]
        fields = ["format", _FORMAT.number, *pairs]
        _CHANGE(self._redis, keys.of_app(app_id), fields=fields, republishing=str(Republishing(new_id())))

    def republishing(self, app_id: str) -> Republishing | None:
        stored = self._redis.hget(keys.app(app_id), _REPUBLISHING)
        return Republishing(*stored.decode().split(" ", 1)) if stored else None

    def move_republishing(self, app_id: str, old: Republishing, new: Republishing | None) -> None:
        """Does nothing if another worker has moved it, or another change has restarted it."""
        _SWAP_FIELD(
            self._redis,
            {"hash": keys.app(app_id)},
            field=_REPUBLISHING,
            expected=str(old),
            value=new and str(new),
        )

    def ids(self) -> list[str]:
        return sorted(app_id.decode() for app_id in self._redis.smembers(keys.APPS))

    def set_key(self, app_id: str, key: str | None) -> None:
        """A leaked key can be revoked on a full Redis too."""
        self._write_when_full("HSET", keys.app(app_id), "key", digest(key) if key else b"")

    def accepts(self, credential: Credential) -> bool:
        return hmac.compare_digest(
            self._redis.hget(keys.app(credential.home), "key") or b"", credential.digest
        )

    def player_id(self, app_id: str, external_id: str) -> str | None:
        found = self._redis.hget(keys.app_players(app_id), external_id)
        return found.decode() if found else None

    def swap_player(self, app_id: str, external_id: str, old_id: str | None, new_id: str | None) -> bool:
        swap = {"external_id": external_id, "expected": old_id, "player_id": new_id}
        return bool(_SWAP_PLAYER(self._redis, keys.of_app(app_id), **swap))

    def players(self, app_id: str, after: str, limit: int) -> dict[str, str]:
        """Player ids by external id, in the order of those."""
        while (found := _LIST(self._redis, keys.of_app(app_id), after=after, limit=limit)) is None:
            self._index_players(app_id)
        return {external_id.decode(): player.decode() for external_id, player in as_hash(found).items()}

    def _index_players(self, app_id: str) -> None:
        """Format 1 kept an app's players in no order."""
        cursor = b"0"
        while (cursor := _INDEX(self._redis, keys.of_app(app_id), cursor=cursor)) != b"0":
            pass
