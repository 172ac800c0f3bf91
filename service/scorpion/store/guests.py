"""What only guests have: a time of deletion, and a naming that ends it."""

from collections.abc import Mapping
from typing import Any

from scorpion.model.players import Player
from scorpion.store import keys
from scorpion.store.codecs.profiles import as_hash, dump_fields, load_player
from scorpion.store.damage import Record, decoded
from scorpion.store.ids import DIGEST_SIZE
from scorpion.store.outbox import Task, task_entry
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_NAME = Script("name_guest", DIGEST_SIZE=DIGEST_SIZE)

_LAPSED_A_SHARD = 4


class Guests(Repository):
    def name(self, player_id: str, fields: Mapping[str, Any], now: int) -> Player | None:
        """Change the profile, with a name among the fields. None if the player is gone."""
        stored = _NAME(
            self._redis,
            keys.of_player(player_id),
            player_id=player_id,
            now=now,
            fields=dump_fields(fields),
            republish_entry=task_entry(Task.REPUBLISH),
        )
        return decoded(Record(keys.profile(player_id)), load_player, as_hash(stored)) if stored else None

    def lapsed(self, now: int) -> list[str]:
        """The ids of guests whose time is up, a few from each shard."""
        return self._players_in_shards(keys.guests, "zrangebyscore", "-inf", now, 0, _LAPSED_A_SHARD)
