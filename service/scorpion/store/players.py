"""Players' profiles and tokens. Tokens are kept only as digests."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from scorpion.model.players import MAX_TOKENS, Device, Player
from scorpion.model.time import DAY
from scorpion.store import keys
from scorpion.store.codecs.profiles import DEVICE, PROFILE, as_hash, dump_fields, load_player
from scorpion.store.ids import DIGEST_SIZE, PLAYER_ID, SHARDS, Credential, digest, shard_of
from scorpion.store.outbox import task_entry
from scorpion.store.redis.scripts import Redis, Script

_SAVE, _ERASE = Script("save_profile"), Script("erase_player")
_RETIRE = Script("retire_player", DIGEST_SIZE=DIGEST_SIZE)
_ADD_TOKEN = Script("add_token", DIGEST_SIZE=DIGEST_SIZE)
_REVOKE_TOKEN = Script("revoke_token", DIGEST_SIZE=DIGEST_SIZE)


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

    def draft(self, player: Player) -> None:
        """A draft lapses unless a change or a first token follows, so a crash leaves no orphan."""
        self._save("draft", player.id, {"format": PROFILE.number, **player._asdict()}, player.created_at)

    def change(self, player_id: str, fields: Mapping[str, Any], now: int) -> Player | None:
        return self._save("change", player_id, fields, now)

    def retire(self, player_id: str, now: int) -> None:
        """Revoke every token, hide the profile, and put the erasure in the outbox."""
        shard = shard_of(player_id)
        script_keys = [keys.profile(player_id), keys.devices(player_id), keys.tokens(shard)]
        script_keys += [keys.pending(player_id), keys.outbox(shard)]
        _RETIRE(self._redis, script_keys, player_id, now, task_entry("erase"))

    def erase(self, player_id: str, now: int) -> None:
        shard = shard_of(player_id)
        script_keys = [keys.roster(shard), keys.outbox(shard), *keys.game_lists(player_id)]
        script_keys += [key(player_id) for key in (keys.profile, keys.tries, keys.pending, keys.totals)]
        script_keys += [keys.starts(player_id, now // DAY + days) for days in range(-2, 2)]
        _ERASE(self._redis, script_keys, player_id)

    def count(self) -> int:
        return sum(self._redis.scard(keys.roster(shard)) for shard in SHARDS)

    def ids(self) -> Iterator[str]:
        for shard in SHARDS:
            yield from {
                player_id.decode() for player_id in self._redis.sscan_iter(keys.roster(shard), count=1000)
            }

    def owner_of(self, credential: Credential) -> str | None:
        owner = self._redis.hget(keys.tokens(credential.home), credential.digest)
        return owner.decode() if owner else None

    def add_token(
        self, player_id: str, device: Device, token: str, *, replace_oldest: bool
    ) -> Literal["added", "gone", "too_many"]:
        shard = shard_of(player_id)
        script_keys = [
            keys.profile(player_id),
            keys.devices(player_id),
            keys.tokens(shard),
            keys.roster(shard),
        ]
        record = DEVICE.dump(**device._asdict())
        outcome = _ADD_TOKEN(
            self._redis,
            script_keys,
            player_id,
            device.id,
            digest(token),
            record,
            MAX_TOKENS,
            "replace" if replace_oldest else "refuse",
        )
        return outcome.decode()  # type: ignore[no-any-return]

    def devices(self, player_id: str) -> dict[bytes, Device]:
        """By their tokens' digests."""
        return {
            stored[:DIGEST_SIZE]: Device(**DEVICE.load(stored[DIGEST_SIZE:]))
            for stored in self._redis.hvals(keys.devices(player_id))
        }

    def revoke_token(self, player_id: str, device_id: str) -> bool:
        return bool(
            _REVOKE_TOKEN(self._redis, [keys.devices(player_id), keys.tokens(shard_of(player_id))], device_id)
        )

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
