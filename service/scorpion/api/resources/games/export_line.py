"""A game as one line of an export, for a player's own and for the operator's."""

from collections.abc import Iterator
from itertools import islice

import orjson

from scorpion.api.resources.games.present import present_entry, present_game
from scorpion.api.resources.games.schemas import GameSchema, HistorySchema
from scorpion.api.schema.reply_check import check_reply
from scorpion.model.game import Game
from scorpion.model.history import replay
from scorpion.store.codecs.games import History
from scorpion.usecases.games.replays import cooperatively

_ENTRIES_A_PIECE = 100


def game_line(game: Game, history: History, now: int) -> Iterator[bytes]:
    """In pieces. The Game and its history are as their own routes give them, so it shows no other card."""
    shown = present_game(game, now)
    check_reply(GameSchema, shown)
    piece, entries = orjson.dumps({"type": "game", **shown})[:-1] + b',"history":[', list(history.entries())
    versions = islice(cooperatively(replay(game.setup, entries)), 1, None)
    presented = map(present_entry, entries, versions)
    for at in range(0, len(entries), _ENTRIES_A_PIECE):
        if at:
            yield piece
            piece = b","
        items = list(islice(presented, _ENTRIES_A_PIECE))
        check_reply(HistorySchema, {"items": items, "next_cursor": None})
        piece += orjson.dumps(items)[1:-1]
    yield piece + b"]}\n"
