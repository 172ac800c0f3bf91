"""Players' profiles, from signing up to erasure."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, compress
from typing import Any

import orjson

from scorpion.model.players import UNPLAYED_GUEST_LIFETIME, Caller, Player
from scorpion.model.time import DAY, IN_FLIGHT
from scorpion.store import keys
from scorpion.store.codecs.profiles import as_hash, dump_fields, load_field, load_player, whole_profile
from scorpion.store.damage import Damaged, Record, decoded
from scorpion.store.idempotency import KeyedScript, RequestKey
from scorpion.store.ids import DIGEST_SIZE, PLAYER_ID, SHARDS
from scorpion.store.memory import check_headroom
from scorpion.store.outbox import Task, task_entry
from scorpion.store.redis.scans import scan_key
from scorpion.store.redis.scripts import Script
from scorpion.store.redis.sender import result_of
from scorpion.store.repository import Repository
from scorpion.store.tokens import NewToken

_script = partial(Script, DIGEST_SIZE=DIGEST_SIZE)
_SAVE, _RETIRE, _ERASE = _script("save_profile"), _script("retire_player"), _script("erase_player")
_EXCLUDE = _script("save_profile", flags="allow-oom")  # a cheat must not win for want of memory
_SIGN_UP = KeyedScript("sign_up")
_SWAP = Script("swap_field", flags="")  # so that a full Redis refuses it

_LAPSED_A_SHARD = 4


class Players(Repository):
    def get(self, player_id: str) -> Player | None:
        stored = self._redis.hgetall(keys.profile(player_id)) if PLAYER_ID.fullmatch(player_id) else {}
        return _living(player_id, stored)

    def find(self, player_ids: Sequence[str]) -> tuple[dict[str, Player], set[str]]:
        """For a list: the living players by their ids, and the ids of those whose profiles are damaged."""
        players, damaged = {}, set()
        for its_id, stored in zip(
            player_ids, self._replies(map(keys.profile, player_ids), "hgetall"), strict=True
        ):
            try:
                if player := _living(its_id, result_of(stored)):
                    players[its_id] = player
            except Damaged as damage:
                self.report(damage.suspects)
                damaged.add(its_id)
        return players, damaged

    def not_gone(self, player_ids: Sequence[str]) -> list[bool]:
        """Whether each is living, or may be but for damage. It decodes nothing."""
        found = self._replies(map(keys.profile, player_ids), "hkeys")
        return [isinstance(it, Damaged) or (bool(it) and b"deleted" not in it) for it in found]

    def sign_up(self, player: Player, first: NewToken, key: RequestKey | None) -> None:
        """The player must be in the key's shard."""
        _SIGN_UP.make(
            self._redis,
            keys.of_player(player.id),
            key,
            fields=dump_fields(whole_profile(player)),
            guest_until=player.guest and player.created_at + UNPLAYED_GUEST_LIFETIME,
            **first.for_script(),
        )

    def draft(self, player: Player) -> None:
        """A draft lapses unless a change or a first token follows, so a crash leaves no orphan."""
        check_headroom()
        self._save("draft", player.id, whole_profile(player), player.created_at)

    def change(self, player_id: str, fields: Mapping[str, Any], now: int) -> Player | None:
        changed = self._save("change", player_id, fields, now)
        # Not at every sign-in, which sends the name again. But this may repeat a change that failed here.
        if changed and now - changed.changed_at < IN_FLIGHT:
            self._outdate_profile_caches()
        return changed

    def change_preferences(
        self, player_id: str, change: Callable[[dict[str, Any]], dict[str, Any]]
    ) -> dict[str, Any] | None:
        """Atomically: whoever loses a race calls `change` again. None if the player is gone."""
        profile, field = keys.profile(player_id), "preferences"
        while stored := self._redis.hget(profile, field):
            changed = change(decoded(Record(profile), load_field, field, stored))
            if _SWAP(
                self._redis, {"hash": profile}, field=field, expected=stored, value=orjson.dumps(changed)
            ):
                return changed
        return None

    def retire(self, player_id: str, now: int, *, if_lapsed: bool = False) -> None:
        """Revoke every token, hide the profile, and put the erasure in the outbox."""
        its, entry = keys.of_player(player_id), task_entry(Task.ERASE)
        _RETIRE(self._redis, its, player_id=player_id, now=now, erase_entry=entry, if_lapsed=if_lapsed)
        if not if_lapsed:
            self._outdate_profile_caches()

    def erase(self, player_id: str, now: int) -> None:
        caller = Caller("player", player_id)
        own = list(keys.only_of_player(player_id).values())
        own += [keys.starts(caller, now // DAY + days) for days in range(-2, 2)]
        own += [keys.tournament_list(caller), keys.tournaments_not_over(caller)]
        _ERASE(self._redis, {**keys.of_player(player_id), "own": own}, player_id=player_id)

    def lapsed_guests(self, now: int) -> list[str]:
        """The ids of those whose time is up, a few from each shard."""
        return self._players_in_shards(keys.guests, "zrangebyscore", "-inf", now, 0, _LAPSED_A_SHARD)

    def count(self) -> int:
        return sum(self._for_each(map(keys.roster, SHARDS), "scard"))

    def ids(self, shards: Sequence[str] = SHARDS) -> Iterator[str]:
        sizes = self._load_each(shards, keys.roster, lambda _, size: int(size), "scard")
        for shard in compress(shards, sizes):
            members = set(chain(*scan_key(self._redis, "SSCAN", keys.roster(shard))))
            yield from self._ids_in(keys.roster(shard), PLAYER_ID, members)

    def _save(self, mode: str, player_id: str, fields: Mapping[str, Any], now: int) -> Player | None:
        stored = (_EXCLUDE if mode == "change" and "excluded" in fields else _SAVE)(
            self._redis,
            keys.of_player(player_id),
            mode=mode,
            player_id=player_id,
            now=now,
            fields=dump_fields(fields),
            names=mode == "change" and "name" in fields,
            guest_until=fields.get("guest") and now + UNPLAYED_GUEST_LIFETIME,
            republish_entry=task_entry(Task.REPUBLISH),
        )
        return _living(player_id, as_hash(stored))


def _living(player_id: str, stored: Mapping[bytes, bytes]) -> Player | None:
    is_living = stored and b"deleted" not in stored
    return decoded(Record(keys.profile(player_id)), load_player, stored) if is_living else None
