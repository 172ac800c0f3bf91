"""Removing many of a player's games, and the archive: the totals of those removed for their age.

A rebuild starts from the archive. It holds the start of every game up to a place in the order of starting,
and the finish of every game that has been removed.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from scorpion.store import keys
from scorpion.store.ids import PLAYER_ID_SIZE, shard_of
from scorpion.store.player_totals import Totals
from scorpion.store.redis.scripts import Argument, Redis, Script

_DELETE = Script("delete_games", PLAYER_ID_SIZE=PLAYER_ID_SIZE, WAKE_UP_CHANNEL=keys.WAKE_UP_CHANNEL)
_RAISE_TO = Script("raise_to")
_GAMES_A_CALL = 100


class Mark(NamedTuple):
    place: int  # the last one whose start the archive holds
    revision: int


class Archive:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.totals = Totals(redis, keys.archive)

    def mark(self, player_id: str) -> Mark:
        place, revision = self._redis.hmget(keys.profile(player_id), ["archived", "archivings"])
        return Mark(int(place or -1), int(revision or 0))

    def add(self, player_id: str, game_ids: Sequence[str], mark: Mark, changes: Sequence[Argument]) -> bool:
        """Remove the games and write the archive's changes, unless someone else has made this revision."""
        return self._delete(player_id, game_ids, mark.revision, mark.place, *changes)

    def delete_games(self, player_id: str, game_ids: Sequence[str]) -> None:
        """With no trace in the archive."""
        for at in range(0, len(game_ids), _GAMES_A_CALL):
            self._delete(player_id, game_ids[at : at + _GAMES_A_CALL], "", "")

    def trimmed_at(self, shard: str) -> int:
        return int(self._redis.get(keys.trimmed_at(shard)) or 0)

    def mark_trimmed(self, shard: str, time: int) -> None:
        _RAISE_TO(self._redis, [keys.trimmed_at(shard)], time)

    def _delete(self, player_id: str, game_ids: Sequence[str], *archiving: Argument) -> bool:
        script_keys = [keys.profile(player_id), keys.archive(player_id), keys.expiry(shard_of(player_id))]
        script_keys += chain(keys.game_lists(player_id), *map(keys.all_of_game, game_ids))
        members = [bytes.fromhex(player_id + game_id) for game_id in game_ids]
        return bool(_DELETE(self._redis, script_keys, len(members), *members, *archiving))
