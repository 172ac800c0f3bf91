"""Deleting games, with their places in their player's indexes."""

from collections.abc import Sequence

from scorpion.store import keys
from scorpion.store.codecs.games import LAYOUT
from scorpion.store.ids import PLAYER_ID_SIZE, expiry_member
from scorpion.store.redis.scripts import Redis, Script

_DELETE = Script(
    "delete_games", **LAYOUT, PLAYER_ID_SIZE=PLAYER_ID_SIZE, WAKE_UP_CHANNEL=keys.WAKE_UP_CHANNEL
)


def delete_games(redis: Redis, player_id: str | None, game_ids: Sequence[str], **conditions: object) -> bool:
    """False, and nothing is deleted, if one of the script's conditions is given and does not hold."""
    its = {
        "games": list(map(keys.only_of_game, game_ids)),
        **(keys.of_player(player_id) if player_id else {}),
    }
    members = [expiry_member(player_id, game_id) for game_id in game_ids] if player_id else []
    absent = {"stamp": None, "revision": None, "place": None, "changes": ()}
    return bool(_DELETE(redis, its, expiry_members=members, **absent | conditions))
