"""Stored games. A save is one script, which checks the stamp and writes state, history and key together."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from scorpion.model.game import Game, Setup
from scorpion.model.history import Entry
from scorpion.model.players import kept_until
from scorpion.model.results import result_of, start_of_game
from scorpion.model.undo_line import UndoLine
from scorpion.store import keys
from scorpion.store.codecs import games as game_codec
from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.codecs.tokens import load_owner
from scorpion.store.damage import Damaged, Record
from scorpion.store.game_deletion import delete_games
from scorpion.store.idempotency import KEY_LIFETIME, KeyedScript, Outcome, RequestKey, UsedKey
from scorpion.store.ids import PLAYER_ID_SIZE, expiry_member
from scorpion.store.memory import only_headroom_left
from scorpion.store.outbox import game_entry
from scorpion.store.redis.scripts import Redis, Script
from scorpion.store.repository import Repository

_CONSTANTS = {**game_codec.LAYOUT, "PLAYER_ID_SIZE": PLAYER_ID_SIZE}
_script = partial(Script, **_CONSTANTS, KEY_LIFETIME=KEY_LIFETIME, WAKE_UP_CHANNEL=keys.WAKE_UP_CHANNEL)
_LOAD, _SAVE, _END = _script("load_game"), _script("save_game"), _script("end_game")
_CREATE, _WATCH = KeyedScript("create_game", **_CONSTANTS), _script("watch_game")

_LAST_HEAD_BYTE = game_codec.MAX_HEAD_SIZE - 1
_CACHED_GAMES = 4096
_DELETED_A_CALL = 100
_READ_AHEAD, _SHORT_GAME = 25, 2048  # games, and bytes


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


class StaleWrite(Exception):
    """A save wrote nothing, since the game, the token's owner or the key's use was not as loaded."""

    def __init__(self, current: Loaded) -> None:
        self.current = current


class Games(Repository):
    def __init__(self, redis: Redis) -> None:
        super().__init__(redis)
        self._cache: dict[str, tuple[bytes, Loaded]] = {}

    def load(self, lookup: Lookup) -> Loaded:
        reply = _LOAD(
            self._redis,
            keys.of_game(lookup.game_id),
            token=lookup.token,
            key=lookup.key and lookup.key.digest,
            last_byte=-1 if lookup.history else _LAST_HEAD_BYTE,
            undos=lookup.undos,
            redos=lookup.redos,
        )
        return _loaded(lookup.game_id, *reply)

    def take_cached(self, lookup: Lookup) -> Loaded | None:
        """What this worker last wrote. It may be stale: good for trying a save, never for an answer."""
        token, loaded = self._cache.pop(lookup.game_id, (None, None))
        return loaded if token == lookup.token and not (lookup.undos or lookup.redos) else None

    def load_many(self, game_ids: Sequence[str]) -> list[Game | None]:
        """None for those that are gone or damaged."""
        return self._load_each(game_ids, keys.game, game_codec.load_game, "getrange", 0, _LAST_HEAD_BYTE)

    def loaders(self, game_ids: Sequence[str]) -> Iterator[Callable[[], Loaded]]:
        """Each gives one game with its history, or raises for it alone. Short games are read ahead."""
        for at in range(0, len(game_ids), _READ_AHEAD):
            some = game_ids[at : at + _READ_AHEAD]
            records = self._replies(map(keys.game, some), "getrange", 0, _SHORT_GAME)
            for its_id, record in zip(some, records, strict=True):
                if isinstance(record, bytes) and len(record) <= _SHORT_GAME:
                    yield partial(_loaded, its_id, record, b"", b"", b"", b"")
                else:
                    yield partial(self.load, Lookup(its_id, history=True))

    def save(
        self, lookup: Lookup, loaded: Loaded, versions: Sequence[Game], entries: Sequence[Entry], now: int
    ) -> None:
        """Write the versions that follow `loaded`, or raise StaleWrite."""
        game, key, stamp = versions[-1], lookup.key, os.urandom(game_codec.STAMP_SIZE)
        setup = game.setup
        more: dict[str, object]
        if game.end_reason is None:
            offset, steps = game_codec.dump_line(versions if entries else ())
            script, its, more = _SAVE, keys.of_game(setup.id), {"line_offset": offset, "steps": steps}
        else:
            script, its, result = _END, _all_keys(game), setup.player_id and game_entry(result_of(game))
            more = {"expiry_member": _expiry_member(setup), "result": result, "now": now}
        used_before = loaded.used_key.dump() if loaded.used_key else b""
        reply = script(
            self._redis,
            its,
            token=lookup.token,
            key=key and key.digest,
            expected=loaded.stamp + loaded.token_owner.encode() + used_before,
            progress=stamp + game_codec.dump_progress(game),
            entries=b"".join([game_codec.dump_entry(entry, setup.created_at) for entry in entries]),
            lifetime=_lifetime(game, now),
            used_key=key and UsedKey(key.fingerprint, game.version, now).dump(),
            player_id=setup.player_id,
            kept_until=_keeps_guest_longer(loaded, now) and kept_until(now),
            **more,
        )
        if reply != b"saved":
            # The reply holds none of the undo line.
            raise StaleWrite(self.load(lookup) if lookup.undos or lookup.redos else _loaded(setup.id, *reply))
        self._remember(game, stamp, lookup.token, loaded.token_owner)

    def create(
        self, game: Game, token: bytes, key: RequestKey | None, max_open: int, *, one_try: bool = False
    ) -> Outcome:
        """With `one_try`, it is stale if the player has already tried this shared deal."""
        setup, now, stamp = game.setup, game.setup.created_at, os.urandom(game_codec.STAMP_SIZE)
        player_id = setup.player_id
        if (
            only_headroom_left.get()
            and player_id
            and self._redis.zcard(keys.GAME_LISTS["open"](player_id)) >= max_open
        ):
            return "too_many"  # before the 503, since the player can mend this
        events = [start_of_game(game)] if setup.competitive and player_id else []
        events += [result_of(game)] if game.end_reason and player_id else []
        outcome, owner = _CREATE.make(
            self._redis,
            _all_keys(game),
            key,
            made=setup.id,
            now=now,
            head=game_codec.dump_head(game, stamp),
            lifetime=_lifetime(game, now),
            token=token,
            player_id=player_id,
            max_open=max_open,
            try_field=keys.try_field(setup),
            one_try=one_try,
            expiry_member=_expiry_member(setup),
            expires_at=game.expires_at,
            kept_until=kept_until(now),
            outbox_entries=list(map(game_entry, events)),
        )
        if outcome == "made":
            self._remember(game, stamp, token, owner.decode())
        return outcome

    def delete(self, game_id: str, player_id: str | None, *, if_stamp: bytes = b"") -> bool:
        """False if the game is no longer at `if_stamp`, and so is kept."""
        return delete_games(self._redis, player_id, [game_id], stamp=if_stamp)

    def delete_many(self, game_ids: Sequence[str], player_id: str) -> None:
        for at in range(0, len(game_ids), _DELETED_A_CALL):
            delete_games(self._redis, player_id, game_ids[at : at + _DELETED_A_CALL])

    def watch(self, game_id: str, duration: int) -> bytes:
        """Have the game's changes published for this long. Gives its stamp, empty if it is gone."""
        return bytes(_WATCH(self._redis, keys.of_game(game_id), duration=duration))

    def _remember(self, game: Game, stamp: bytes, token: bytes, token_owner: str) -> None:
        if game.end_reason is not None:
            return
        if len(self._cache) >= _CACHED_GAMES:
            self._cache = dict(list(self._cache.items())[_CACHED_GAMES // 2 :])
        # Without its steps, which would pile up from one request to the next.
        light = game._replace(line=UndoLine.of(game.table, game.line.depth, game.line.length))
        self._cache[game.setup.id] = token, Loaded(light, stamp, token_owner)


def _all_keys(game: Game) -> dict[str, str]:
    """The game's and its player's, with the `list` on which it now belongs."""
    its, player_id = keys.of_game(game.setup.id), game.setup.player_id
    if player_id is None:
        return its
    its_list = "open" if game.end_reason is None else game.status(stuck=False)
    return its | keys.of_player(player_id) | {"list": keys.GAME_LISTS[its_list](player_id)}


def _keeps_guest_longer(loaded: Loaded, now: int) -> bool:
    """Longer than the game's start or last action already does."""
    game = loaded.game
    if not (game and game.setup.player_id and loaded.token_owner and load_owner(loaded.token_owner).guest):
        return False
    return kept_until(now) > kept_until(game.acted_at)


def _expiry_member(setup: Setup) -> bytes | None:
    return expiry_member(setup.player_id, setup.id) if setup.player_id else None


def _lifetime(game: Game, now: int) -> int | None:
    """Redis deletes a game by itself, unless it is competitive: then it is ended instead, and kept."""
    expires_at = game.expires_at
    return None if game.setup.competitive or expires_at is None else max(expires_at - now, 1)


def _loaded(game_id: str, record: bytes, owner: bytes, used: bytes, done: bytes, undone: bytes) -> Loaded:
    try:
        if owner:
            load_owner(owner.decode())
        if not record:
            return Loaded(None, token_owner=owner.decode())
        game, used_key = (
            game_codec.load_game(game_id, record, done, undone),
            UsedKey.load(used) if used else None,
        )
    except (UnknownFormat, MemoryError):
        raise
    except Exception as error:  # as `decoded` does, but with no keys to name for a move that goes well
        suspects = keys.game(game_id), keys.used_keys(game_id), *[keys.tokens(game_id)] * bool(owner)
        raise Damaged(*map(Record, suspects)) from error
    return Loaded(game, game_codec.stamp_of(record), owner.decode(), used_key, record)
