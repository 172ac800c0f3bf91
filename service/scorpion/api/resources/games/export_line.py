"""A game as one line of an export, for a player's own and for the operator's."""

from collections.abc import Sequence
from itertools import islice

import orjson

from scorpion.api.resources.games.present import present_entry, present_game
from scorpion.api.resources.games.schemas import GameSchema, HistorySchema
from scorpion.api.schema.reply_check import check_reply
from scorpion.model.game import Game
from scorpion.model.history import Entry, replay
from scorpion.usecases.games.replays import cooperatively


def game_line(game: Game, entries: Sequence[Entry], now: int) -> bytes:
    """The Game and its history, as their own routes give them, so it shows no card that they would not."""
    versions = islice(cooperatively(replay(game.setup, entries)), 1, None)
    history = [present_entry(entry, version) for entry, version in zip(entries, versions, strict=True)]
    shown = present_game(game, now)
    check_reply(GameSchema, shown)
    check_reply(HistorySchema, {"items": history, "next_cursor": None})
    line = {"type": "game", **shown, "history": history}
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
