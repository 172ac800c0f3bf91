"""Players' profiles, from signing up to erasure."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import orjson

from scorpion.model.guests import UNPLAYED_GUEST_LIFETIME
from scorpion.model.players import Caller, Player
from scorpion.model.time import DAY
from scorpion.store import idempotency, keys
from scorpion.store.codecs.profiles import as_hash, dump_fields, load_player, whole_profile
from scorpion.store.idempotency import RequestKey, UsedKey, key_arguments
from scorpion.store.ids import DIGEST_SIZE, PLAYER_ID, SHARDS, shard_of
from scorpion.store.outbox import task_entry
from scorpion.store.redis.scripts import Redis, Script
from scorpion.store.tokens import NewToken

_SAVE, _ERASE = Script("save_profile"), Script("erase_player")
_RETIRE = Script("retire_player", DIGEST_SIZE=DIGEST_SIZE)
_SIGN_UP, _SWAP_PREFERENCES = Script("sign_up", **idempotency.LAYOUT), Script("swap_preferences")


class Players:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def get(self, player_id: str) -> Player | None:
        return (
            _living(self._redis.hgetall(keys.profile(player_id))) if PLAYER_ID.fullmatch(player_id) else None
        )

    def get_many(self, player_ids: Sequence[str]) -> list[Player | None]:
        pipeline = self._redis.pipeline(transaction=False)
        for player_id in player_ids:
            pipeline.hgetall(keys.profile(player_id))
        return [_living(stored) for stored in pipeline.execute()]

    def sign_up(self, player: Player, first: NewToken, key: RequestKey | None) -> UsedKey | None:
        """If the key has been used, makes nothing and gives that use. The key picks the player's shard."""
        shard, now = shard_of(player.id), player.created_at
        script_keys = [
            keys.profile(player.id),
            keys.devices(player.id),
            keys.tokens(shard),
            keys.roster(shard),
        ]
        script_keys += [keys.guests(shard), *([keys.sign_up(key.digest)] if key else [])]
        first_use = _SIGN_UP(
            self._redis,
            script_keys,
            *first.for_script(),
            now + UNPLAYED_GUEST_LIFETIME if player.guest else "",
            *key_arguments(key, now, player.id + first.device.id),
            *dump_fields(whole_profile(player)),
        )
        return UsedKey.load(first_use) if first_use else None

    def has_signed_up(self, key: RequestKey) -> bool:
        return bool(self._redis.exists(keys.sign_up(key.digest)))

    def draft(self, player: Player) -> None:
        """A draft lapses unless a change or a first token follows, so a crash leaves no orphan."""
        self._save("draft", player.id, whole_profile(player), player.created_at)

    def change(self, player_id: str, fields: Mapping[str, Any], now: int) -> Player | None:
        return self._save("change", player_id, fields, now)

    def change_preferences(
        self, player_id: str, change: Callable[[dict[str, Any]], dict[str, Any]]
    ) -> dict[str, Any] | None:
        """Atomically: whoever loses a race calls `change` again. None if the player is gone."""
        while stored := self._redis.hget(keys.profile(player_id), "preferences"):
            changed = change(orjson.loads(stored))
            if _SWAP_PREFERENCES(self._redis, [keys.profile(player_id)], stored, orjson.dumps(changed)):
                return changed
        return None

    def retire(self, player_id: str, now: int, *, if_lapsed: bool = False) -> None:
        """Revoke every token, hide the profile, and put the erasure in the outbox."""
        shard = shard_of(player_id)
        script_keys = [keys.profile(player_id), keys.devices(player_id), keys.tokens(shard)]
        script_keys += [keys.pending(player_id), keys.outbox(shard), keys.guests(shard)]
        _RETIRE(self._redis, script_keys, player_id, now, task_entry("erase"), int(if_lapsed))

    def erase(self, player_id: str, now: int) -> None:
        shard = shard_of(player_id)
        script_keys = [keys.roster(shard), keys.outbox(shard), *keys.game_lists(player_id)]
        script_keys += [
            key(player_id) for key in (keys.profile, keys.tries, keys.pending, keys.totals, keys.archive)
        ]
        script_keys += [keys.starts(player_id, now // DAY + days) for days in range(-2, 2)]
        caller = Caller("player", player_id)
        script_keys += [
            keys.pairings(player_id),
            keys.tournament_list(caller),
            keys.tournaments_not_over(caller),
        ]
        _ERASE(self._redis, script_keys, player_id)

    def count(self) -> int:
        return sum(self._redis.scard(keys.roster(shard)) for shard in SHARDS)

    def ids(self, shards: Sequence[str] = SHARDS) -> Iterator[str]:
        for shard in shards:
            yield from {
                player_id.decode() for player_id in self._redis.sscan_iter(keys.roster(shard), count=1000)
            }

    def _save(self, mode: str, player_id: str, fields: Mapping[str, Any], now: int) -> Player | None:
        shard = shard_of(player_id)
        script_keys = [
            keys.profile(player_id),
            keys.roster(shard),
            keys.pending(player_id),
            keys.outbox(shard),
        ]
        stored = _SAVE(
            self._redis, script_keys, mode, player_id, now, task_entry("relist"), *dump_fields(fields)
        )
        return _living(as_hash(stored))


def _living(stored: Mapping[bytes, bytes]) -> Player | None:
    return load_player(stored) if stored and b"deleted" not in stored else None
