"""Stored games. A save is one script that checks the stamp and writes state, history and receipt together."""

import os
from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorpion.model.game import Game
from scorpion.model.history import Entry
from scorpion.model.results import result_of, start_of_game
from scorpion.model.time import DAY
from scorpion.model.undo_line import UndoLine
from scorpion.store import keys
from scorpion.store.codecs import games as game_codec
from scorpion.store.idempotency import KEY_LIFETIME, RequestKey, UsedKey
from scorpion.store.ids import GAME_ID, shard_of
from scorpion.store.outbox import game_entry
from scorpion.store.redis.scripts import Argument, Redis, Script

_LOAD, _SAVE = Script("load_game"), Script("save_game")
_CREATE, _DELETE, _WATCH = Script("create_game"), Script("delete_game"), Script("watch_game")
_NOTE_START = Script("note_start")

_LAST_HEAD_BYTE = game_codec.HEAD_SIZE - 1
_REMEMBERED_GAMES = 4096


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
    token_owner: str = ""
    receipt: UsedKey | None = None
    record: bytes = b""

    def entries(self) -> list[Entry]:
        """The history, if the lookup asked for it."""
        assert self.game is not None
        return list(game_codec.load_entries(self.record, self.game.setup.created_at))


class Creation(NamedTuple):
    outcome: Literal["created", "repeated", "tried", "too_many", "unauthorized"]
    receipt: UsedKey | None = None  # when repeated
    first_try: str = ""  # when tried


class Games:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._remembered: dict[str, tuple[bytes, Loaded]] = {}

    def load(self, lookup: Lookup) -> Loaded:
        game_id = lookup.game_id
        reply = _LOAD(
            self._redis,
            _keys_to_load(game_id),
            -1 if lookup.history else _LAST_HEAD_BYTE,
            lookup.token,
            lookup.key.digest if lookup.key else b"",
            lookup.undos,
            lookup.redos,
        )
        return _loaded(game_id, *reply)

    def guess(self, lookup: Lookup) -> Loaded | None:
        """What this worker last wrote. It may be stale: good for trying a save, never for an answer."""
        token, loaded = self._remembered.pop(lookup.game_id, (None, None))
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
    ) -> Loaded | None:
        """Write the versions that follow `loaded`. None if done; otherwise the game as it now is."""
        game, key = versions[-1], lookup.key
        setup = game.setup
        stamp = os.urandom(game_codec.STAMP_SIZE)
        script_keys = [*_keys_to_load(setup.id), keys.watched(setup.id)]
        ending: list[Argument] = []
        if game.end_reason is not None and setup.player_id is not None:
            script_keys += _keys_to_shelve(game, setup.player_id)
            ending = [setup.player_id, game_entry(result_of(game)), now, *_members(setup.id, setup.player_id)]
        reply = _SAVE(
            self._redis,
            script_keys,
            _LAST_HEAD_BYTE,
            lookup.token,
            key.digest if key else b"",
            loaded.stamp,
            loaded.token_owner,
            loaded.receipt.dump() if loaded.receipt else b"",
            stamp + game_codec.dump_progress(game),
            b"".join([game_codec.dump_entry(entry, setup.created_at) for entry in entries]),
            *game_codec.dump_line(versions if entries else ()),
            _lifetime(game, now),
            UsedKey(key.fingerprint, game.version, now).dump() if key else b"",
            KEY_LIFETIME,
            b"0" if game.end_reason is None else b"1",
            setup.id,
            *ending,
        )
        if reply == 1:
            self._remember(game, stamp, lookup.token, loaded.token_owner)
            return None
        return self.load(lookup) if lookup.undos or lookup.redos else _loaded(setup.id, *reply)

    def create(
        self, game: Game, token: bytes, key: RequestKey | None, max_open: int, *, allow_second_try: bool
    ) -> Creation:
        setup, now = game.setup, game.setup.created_at
        player_id, stamp = setup.player_id, os.urandom(game_codec.STAMP_SIZE)
        script_keys = [keys.game(setup.id)]
        for_player: list[Argument] = []
        if player_id is not None:
            script_keys += [keys.starts(player_id, now // DAY + days) for days in (0, -1, 1)]
            script_keys += [
                keys.tokens(shard_of(player_id)),
                keys.profile(player_id),
                keys.daily_tries(player_id),
            ]
            script_keys += _keys_to_shelve(game, player_id)
            game_bytes, expiry_member = _members(setup.id, player_id)
            daily = keys.daily_field(setup.deal.day, setup.rules.variant.name) if setup.deal.day else ""
            for_player = [token, player_id, max_open, daily, "allow" if allow_second_try else "refuse"]
            for_player += [game_bytes, game.expires_at or "", expiry_member]
            for_player += [game_entry(start_of_game(game))] if setup.ranked else []
            for_player += [game_entry(result_of(game))] if game.end_reason else []
        elif key is not None:
            script_keys += [keys.anonymous_start(key.digest)] * 3
        outcome, *found = _CREATE(
            self._redis,
            script_keys,
            game_codec.dump_head(game, stamp),
            _lifetime(game, now),
            key.digest if key else b"",
            UsedKey(key.fingerprint, 0, now, setup.id).dump() if key else b"",
            KEY_LIFETIME,
            now,
            *for_player,
        )
        if outcome == b"repeated":
            return Creation("repeated", receipt=UsedKey.load(found[0]))
        if outcome == b"tried":
            return Creation("tried", first_try=found[0].hex())
        if outcome == b"created":
            self._remember(game, stamp, token, player_id or "")
        return Creation(outcome.decode())

    def note_start(self, player_id: str, key: RequestKey, receipt: UsedKey) -> None:
        """Keep the receipt of a start that was answered with an earlier game."""
        _NOTE_START(
            self._redis,
            [keys.starts(player_id, receipt.at // DAY)],
            key.digest,
            receipt.dump(),
            KEY_LIFETIME,
        )

    def delete(self, game_id: str, player_id: str | None, *, if_stamp: bytes = b"") -> None:
        script_keys = keys.all_of_game(game_id)
        members: tuple[bytes, ...] = ()
        if player_id is not None:
            script_keys += [keys.expiry(shard_of(game_id)), *keys.game_lists(player_id)]
            members = _members(game_id, player_id)
        _DELETE(self._redis, script_keys, keys.WAKE_UP_CHANNEL, game_id, if_stamp, *members)

    def watch(self, game_id: str, duration: int) -> bytes:
        """Have the game's changes published for this long. Gives its stamp, empty if it is gone."""
        stamp: bytes = _WATCH(self._redis, [keys.game(game_id), keys.watched(game_id)], duration)
        return stamp

    def _remember(self, game: Game, stamp: bytes, token: bytes, token_owner: str) -> None:
        if game.end_reason is not None:
            return
        if len(self._remembered) >= _REMEMBERED_GAMES:
            self._remembered = dict(list(self._remembered.items())[_REMEMBERED_GAMES // 2 :])
        # Without its steps, which would pile up from one request to the next.
        light = game._replace(line=UndoLine.of(game.table, game.line.depth, game.line.length))
        self._remembered[game.setup.id] = token, Loaded(light, stamp, token_owner)


def is_game_id(text: str) -> bool:
    return GAME_ID.fullmatch(text) is not None


def _keys_to_load(game_id: str) -> list[str]:
    return [
        keys.game(game_id),
        keys.undo_line(game_id),
        keys.used_keys(game_id),
        keys.tokens(shard_of(game_id)),
    ]


def _keys_to_shelve(game: Game, player_id: str) -> list[str]:
    shard = shard_of(player_id)
    shelf = "open" if game.end_reason is None else game.status(stuck=False)
    shelves = [keys.game_list(player_id, "open"), keys.game_list(player_id, shelf)]
    return [*shelves, keys.expiry(shard), keys.pending(player_id), keys.outbox(shard)]


def _members(game_id: str, player_id: str) -> tuple[bytes, bytes]:
    """The game as its player's shelves and its shard's expiry index name it."""
    return bytes.fromhex(game_id), bytes.fromhex(player_id + game_id)


def _lifetime(game: Game, now: int) -> Argument:
    """Redis deletes an unranked game by itself. A ranked one is ended instead, and kept."""
    expires_at = game.expires_at
    return b"" if game.setup.ranked or expires_at is None else max(expires_at - now, 1)


def _loaded(game_id: str, record: bytes, owner: bytes, receipt: bytes, done: bytes, undone: bytes) -> Loaded:
    if not record:
        return Loaded(None, token_owner=owner.decode())
    game = game_codec.load_game(game_id, record, done, undone)
    return Loaded(
        game, game_codec.stamp_of(record), owner.decode(), UsedKey.load(receipt) if receipt else None, record
    )
