"""Apps, their keys (kept only as digests), and which player stands for each of their users."""

import hmac
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorpion.model.players import App
from scorpion.store import keys
from scorpion.store.codecs.apps import APP, REPUBLISHING, load_app, load_field
from scorpion.store.codecs.profiles import as_hash
from scorpion.store.damage import Damaged, Record, decoded
from scorpion.store.ids import APP_ID, PLAYER_ID, Credential, digest, load_id, new_id
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_CHANGE, _SWAP_FIELD = Script("change_app", REPUBLISHING=REPUBLISHING), Script("swap_field")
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
            "format": APP.number,
            "name": app.name,
            "created_at": app.created_at,
            "key": digest(key),
        }
        self._redis.hset(keys.app(app.id), mapping=fields)

    def get(self, app_id: str) -> App | None:
        stored = self._redis.hgetall(keys.app(app_id)) if APP_ID.fullmatch(app_id) else None
        return decoded(Record(keys.app(app_id)), load_app, app_id, stored) if stored else None

    def named(self, app_id: str) -> App:
        """For an app that some record names. None is ever deleted, so one that is missing is damaged."""
        if app := self.get(app_id):
            return app
        raise Damaged(Record(keys.app(app_id)))

    def get_many(self, app_ids: Sequence[str]) -> list[App | None]:
        """For a list. None for each that is damaged."""
        return self._load_each(app_ids, keys.app, load_app, "hgetall")

    def blank(self, app_id: str) -> None:
        """In place of a record that cannot be read: revoked and private, with its feed's place kept."""
        (newest,) = self._replies([keys.feed(app_id)], "xrevrange", count=1)
        time, number = newest[0][0].split(b"-") if newest and isinstance(newest, list) else (0, 0)
        fields = {"format": APP.number, "name": "App", "created_at": 0, "key": "", "private": 1}
        self._redis.delete(keys.app(app_id))
        self._redis.hset(keys.app(app_id), mapping=fields | {"fed": number, "fed_at": time})

    def change(self, app_id: str, switches: Mapping[str, bool]) -> None:
        """A change of `private` starts republishing the app's players."""
        pairs = [part for name, on in switches.items() for part in (name, "1" if on else "")]
        fields = ["format", APP.number, *pairs]
        _CHANGE(self._redis, keys.of_app(app_id), fields=fields, republishing=str(Republishing(new_id())))
        self._outdate_profile_caches()

    def republishing(self, app_id: str) -> Republishing | None:
        stored = self._redis.hget(keys.app(app_id), REPUBLISHING)
        if not stored:
            return None
        return Republishing(
            *str(decoded(Record(keys.app(app_id)), load_field, REPUBLISHING, stored)).split(" ", 1)
        )

    def move_republishing(self, app_id: str, old: Republishing, new: Republishing | None) -> None:
        """Does nothing if another worker has moved it, or another change has restarted it."""
        _SWAP_FIELD(
            self._redis,
            {"hash": keys.app(app_id)},
            field=REPUBLISHING,
            expected=str(old),
            value=new and str(new),
        )

    def ids(self) -> list[str]:
        return sorted(self._ids_in(keys.APPS, APP_ID, self._redis.smembers(keys.APPS)))

    def set_key(self, app_id: str, key: str | None) -> None:
        """A leaked key can be revoked on a full Redis too."""
        self._write_when_full("HSET", keys.app(app_id), "key", digest(key) if key else b"")

    def accepts(self, credential: Credential) -> bool:
        record = Record(keys.app(credential.home))
        stored = self._redis.hget(record.key, "key") or b""
        decoded(record, load_field, "key", stored)
        return hmac.compare_digest(stored, credential.digest)

    def player_id(self, app_id: str, external_id: str) -> str | None:
        record = Record(keys.app_players(app_id), external_id.encode())
        if (found := self._redis.hget(*record)) is None:
            self._confirm_absent(record)
            return None
        return decoded(record, load_id, PLAYER_ID, found)

    def swap_player(self, app_id: str, external_id: str, old_id: str | None, new_id: str | None) -> bool:
        swap = {"external_id": external_id, "expected": old_id, "player_id": new_id}
        return bool(_SWAP_PLAYER(self._redis, keys.of_app(app_id), **swap))

    def players(self, app_id: str, after: str, limit: int) -> dict[str, str]:
        """Player ids by external id, in the order of those."""
        while (found := _LIST(self._redis, keys.of_app(app_id), after=after, limit=limit)) is None:
            self._index_players(app_id)
        # A damaged id leads to no player.
        return {
            user.decode(errors="replace"): (it or b"").decode("latin-1")
            for user, it in as_hash(found).items()
        }

    def _index_players(self, app_id: str) -> None:
        """Format 1 kept an app's players in no order."""
        cursor = b"0"
        while (cursor := _INDEX(self._redis, keys.of_app(app_id), cursor=cursor)) != b"0":
            pass
