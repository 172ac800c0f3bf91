"""Stored games. A save is one script, which checks the stamp and writes state, history and key together."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from scorpion.model.game import Game, Setup
from scorpion.model.guests import kept_until
from scorpion.model.history import Entry
from scorpion.model.players import Caller
from scorpion.model.results import result_of, start_of_game
from scorpion.model.time import DAY
from scorpion.model.undo_line import UndoLine
from scorpion.store import idempotency, keys
from scorpion.store.codecs import games as game_codec
from scorpion.store.codecs.tokens import is_guest
from scorpion.store.idempotency import RequestKey, UsedKey, key_arguments
from scorpion.store.ids import GAME_ID, PLAYER_ID_SIZE, shard_of
from scorpion.store.outbox import game_entry
from scorpion.store.redis.scripts import Argument, Redis, Script

_script = partial(
    Script,
    **game_codec.LAYOUT,
    **idempotency.LAYOUT,
    PLAYER_ID_SIZE=PLAYER_ID_SIZE,
    WAKE_UP_CHANNEL=keys.WAKE_UP_CHANNEL,
)
_LOAD, _SAVE, _END = _script("load_game"), _script("save_game"), _script("end_game")
_CREATE, _DELETE, _WATCH = _script("create_game"), _script("delete_game"), _script("watch_game")
_FIRST_USE, _NOTE_START = _script("first_use"), _script("note_start")

_LAST_HEAD_BYTE = game_codec.MAX_HEAD_SIZE - 1
_CACHED_GAMES = 4096


class Lookup(NamedTuple):
    """What to read along with a game, in the same round trip."""

    game_id: str
    token: bytes = b""  # the digest of a token of the game's shard
    key: RequestKey | None = None
    undos: int = 0
    redos: int = 0
    history: bool = False


class Loaded(NamedTuple):
    game: Game | None
    stamp: bytes = b""
    token_owner: str = ""  # as codecs/tokens.py reads it
    used_key: UsedKey | None = None
    record: bytes = b""

    def entries(self) -> list[Entry]:
        """The history, if the lookup asked for it."""
        return list(game_codec.load_entries(self.record))


class StaleWrite(Exception):
    """A save wrote nothing, since the game, the token's owner or the key's use was not as loaded."""

    def __init__(self, current: Loaded) -> None:
        self.current = current


class Creation(NamedTuple):
    outcome: Literal["created", "repeated", "tried", "too_many", "no_room", "unauthorized"]
    used_key: UsedKey | None = None  # when repeated
    first_try: str = ""  # when tried


class Games:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._cache: dict[str, tuple[bytes, Loaded]] = {}

    def load(self, lookup: Lookup) -> Loaded:
        reply = _LOAD(
            self._redis,
            _lookup_keys(lookup.game_id),
            lookup.token,
            lookup.key.digest if lookup.key else b"",
            -1 if lookup.history else _LAST_HEAD_BYTE,
            lookup.undos,
            lookup.redos,
        )
        return _loaded(lookup.game_id, *reply)

    def take_cached(self, lookup: Lookup) -> Loaded | None:
        """What this worker last wrote. It may be stale: good for trying a save, never for an answer."""
        token, loaded = self._cache.pop(lookup.game_id, (None, None))
        return loaded if token == lookup.token and not (lookup.undos or lookup.redos) else None

    def load_many(self, game_ids: Sequence[str]) -> list[Game | None]:
        pipeline = self._redis.pipeline(transaction=False)
        for game_id in game_ids:
            pipeline.getrange(keys.game(game_id), 0, _LAST_HEAD_BYTE)
        return [
            game_codec.load_game(game_id, stored) if stored else None
            for game_id, stored in zip(game_ids, pipeline.execute(), strict=True)
        ]

    def save(
        self, lookup: Lookup, loaded: Loaded, versions: Sequence[Game], entries: Sequence[Entry], now: int
    ) -> None:
        """Write the versions that follow `loaded`, or raise StaleWrite."""
        game, key, stamp = versions[-1], lookup.key, os.urandom(game_codec.STAMP_SIZE)
        setup = game.setup
        script_keys = [*_lookup_keys(setup.id), keys.watched(setup.id)]
        arguments: list[Argument] = [
            lookup.token,
            key.digest if key else b"",
            loaded.stamp + loaded.token_owner.encode() + (loaded.used_key.dump() if loaded.used_key else b""),
            stamp + game_codec.dump_progress(game),
            b"".join([game_codec.dump_entry(entry, setup.created_at) for entry in entries]),
            _lifetime(game, now),
            UsedKey(key.fingerprint, game.version, now).dump() if key else b"",
        ]
        if game.end_reason is None:
            arguments += game_codec.dump_line(versions if entries else ())
        elif player_id := setup.player_id:
            script_keys += _index_keys(game, player_id)
            arguments += [player_id, _expiry_member(player_id, setup.id), game_entry(result_of(game)), now]
        if is_guest(loaded.token_owner) and setup.player_id and _keeps_guest_longer(loaded, now):
            script_keys.append(keys.guests(shard_of(setup.id)))
            arguments += [setup.player_id, kept_until(now)]
        reply = (_SAVE if game.end_reason is None else _END)(self._redis, script_keys, *arguments)
        if reply != b"saved":
            # The reply holds none of the undo line.
            raise StaleWrite(self.load(lookup) if lookup.undos or lookup.redos else _loaded(setup.id, *reply))
        self._remember(game, stamp, lookup.token, loaded.token_owner)

    def create(
        self,
        game: Game,
        token: bytes,
        key: RequestKey | None,
        max_open: int,
        *,
        allow_second_try: bool,
        has_room: bool = True,
    ) -> Creation:
        setup, now = game.setup, game.setup.created_at
        player_id, stamp = setup.player_id, os.urandom(game_codec.STAMP_SIZE)
        script_keys = [keys.game(setup.id)]
        arguments: list[Argument] = [
            game_codec.dump_head(game, stamp) if has_room else b"",
            _lifetime(game, now),
            *key_arguments(key, now, setup.id),
        ]
        if player_id is not None:
            script_keys += keys.key_days(Caller("player", player_id), now)
            script_keys += [keys.tokens(shard_of(player_id)), keys.profile(player_id), keys.tries(player_id)]
            script_keys += [*_index_keys(game, player_id), keys.guests(shard_of(player_id))]
            arguments += [
                token,
                player_id,
                max_open,
                _try_field(setup),
                "allow" if allow_second_try else "refuse",
                _expiry_member(player_id, setup.id),
                game.expires_at or "",
                game_entry(start_of_game(game)) if setup.competitive else "",
                game_entry(result_of(game)) if game.end_reason else "",
                kept_until(now),
            ]
        elif key is not None:
            script_keys += [keys.anonymous_start(key.digest)] * 3
        outcome, *found = _CREATE(self._redis, script_keys, *arguments)
        if outcome == b"repeated":
            return Creation("repeated", used_key=UsedKey.load(found[0]))
        if outcome == b"tried":
            return Creation("tried", first_try=found[0].hex())
        if outcome == b"created":
            self._remember(game, stamp, token, found[0].decode())
        return Creation(outcome.decode())

    def first_use(self, caller: Caller, key: RequestKey, now: int) -> UsedKey | None:
        """Of a key for making something. So a repeat is answered where a new request would be refused."""
        found = _FIRST_USE(self._redis, keys.key_days(caller, now), key.digest, now)
        return UsedKey.load(found) if found else None

    def note_start(self, player_id: str, key: RequestKey, used_key: UsedKey) -> None:
        """Note the key of a start that was answered with an earlier game."""
        _NOTE_START(self._redis, [keys.starts(player_id, used_key.at // DAY)], key.digest, used_key.dump())

    def delete(self, game_id: str, player_id: str | None, *, if_stamp: bytes = b"") -> bool:
        """False if the game is no longer at `if_stamp`, and so is kept."""
        script_keys = keys.all_of_game(game_id)
        arguments: list[Argument] = [if_stamp]
        if player_id is not None:
            script_keys += [keys.expiry(shard_of(game_id)), *keys.game_lists(player_id)]
            arguments.append(_expiry_member(player_id, game_id))
        return bool(_DELETE(self._redis, script_keys, *arguments))

    def watch(self, game_id: str, duration: int) -> bytes:
        """Have the game's changes published for this long. Gives its stamp, empty if it is gone."""
        stamp: bytes = _WATCH(self._redis, [keys.game(game_id), keys.watched(game_id)], duration)
        return stamp

    def _remember(self, game: Game, stamp: bytes, token: bytes, token_owner: str) -> None:
        if game.end_reason is not None:
            return
        if len(self._cache) >= _CACHED_GAMES:
            self._cache = dict(list(self._cache.items())[_CACHED_GAMES // 2 :])
        # Without its steps, which would pile up from one request to the next.
        light = game._replace(line=UndoLine.of(game.table, game.line.depth, game.line.length))
        self._cache[game.setup.id] = token, Loaded(light, stamp, token_owner)


def is_game_id(text: str) -> bool:
    return GAME_ID.fullmatch(text) is not None


def _lookup_keys(game_id: str) -> list[str]:
    return [
        keys.game(game_id),
        keys.undo_line(game_id),
        keys.used_keys(game_id),
        keys.tokens(shard_of(game_id)),
    ]


def _index_keys(game: Game, player_id: str) -> list[str]:
    """Where a player's game is listed and queued when it starts or ends."""
    shard = shard_of(player_id)
    its_list = "open" if game.end_reason is None else game.status(stuck=False)
    lists = [keys.game_list(player_id, "open"), keys.game_list(player_id, its_list)]
    return [*lists, keys.expiry(shard), keys.pending(player_id), keys.outbox(shard)]


def _try_field(setup: Setup) -> str:
    """Under which the player's first try at a shared deal is noted."""
    if shared := setup.deal.tournament_round:
        return keys.round_field(shared)
    return keys.daily_field(setup.deal.day, setup.rules.variant.name) if setup.deal.day else ""


def _keeps_guest_longer(loaded: Loaded, now: int) -> bool:
    """Longer than the game's start or last action already does."""
    return loaded.game is not None and kept_until(now) > kept_until(loaded.game.acted_at)


def _expiry_member(player_id: str, game_id: str) -> bytes:
    return bytes.fromhex(player_id + game_id)


def _lifetime(game: Game, now: int) -> Argument:
    """Redis deletes a game by itself, unless it is competitive: then it is ended instead, and kept."""
    expires_at = game.expires_at
    return b"" if game.setup.competitive or expires_at is None else max(expires_at - now, 1)


def _loaded(game_id: str, record: bytes, owner: bytes, used: bytes, done: bytes, undone: bytes) -> Loaded:
    if not record:
        return Loaded(None, token_owner=owner.decode())
    game = game_codec.load_game(game_id, record, done, undone)
    return Loaded(
        game, game_codec.stamp_of(record), owner.decode(), UsedKey.load(used) if used else None, record
    )
