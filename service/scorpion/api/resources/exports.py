"""All that is kept of one player, as JSON Lines."""

import zlib
from collections.abc import Callable, Iterator
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

import orjson
from flask import Response
from marshmallow import Schema

from scorpion.api.http.rates import EXPORTS
from scorpion.api.http.routing import Call
from scorpion.api.resources.apps import APP_PLAYER, FOR_APP_PLAYER, AppPlayerSchema, apps
from scorpion.api.resources.devices import TokenSchema, present_tokens
from scorpion.api.resources.downloads import download
from scorpion.api.resources.games.export_line import game_line
from scorpion.api.resources.players import ME, ProfileSchema
from scorpion.api.resources.records import (
    EarnedAchievementSchema,
    StatsSchema,
    present_earned,
    present_stats,
    records,
)
from scorpion.api.resources.tournaments.replies import TournamentSchema, present_tournament
from scorpion.api.schema.fields import many, present
from scorpion.api.schema.reply_check import check_reply
from scorpion.model.game import Game
from scorpion.model.players import Player
from scorpion.store.codecs.games import History
from scorpion.usecases.apps import accounts as app_usecases
from scorpion.usecases.contests.tournaments import made_by
from scorpion.usecases.games.listing import games_with_histories
from scorpion.usecases.players.profiles import get_player, get_totals

JSON_LINES = "application/x-ndjson"
_EXPORT: dict[str, Any] = {"policy": EXPORTS, "statuses": {200: "The lines"}, "other_media": [JSON_LINES]}

_turns: WeakValueDictionary[str, Lock] = WeakValueDictionary()  # by caller


class _OwnProfileSchema(ProfileSchema):
    tournaments = many(TournamentSchema)


class _AppProfileSchema(_OwnProfileSchema, AppPlayerSchema):
    pass


@records.get(f"{ME}/export", access="player", **_EXPORT)
def export_me(call: Call) -> Response:
    """Export all that is kept of you

    JSON Lines. Each is what the API gives elsewhere, with a `type`: `player`, `stats`, then each
    `achievement`, each `token` without its secret, and each `game`, newest first, with its `history`.
    The `player` line adds the `tournaments` that you made.
    If the server fails on the way, the last line is left unfinished.
    """
    player = get_player(call.services, call.me)
    made = [present_tournament(it, call.caller) for it in made_by(call.services, player.id)]
    return _export(call, _OwnProfileSchema, player, made)


@apps.get(f"{APP_PLAYER}/export", **FOR_APP_PLAYER, **_EXPORT)
def export_app_player(call: Call, external_id: str) -> Response:
    """Export all that is kept of one of your players

    As the player's own export, with `external_id` and `excluded` in the `player` line.
    """
    player = app_usecases.get_player(call.services, call.me, external_id)
    return _export(call, _AppProfileSchema, player, [])  # it can make no tournament


def _export(call: Call, schema: type[Schema], player: Player, made: list[dict[str, Any]]) -> Response:
    profile = _line("player", schema, present(schema, player, tournaments=made))
    return download(call, JSON_LINES, _lines(call, player, profile), broken_off=b'{"type":')


def _lines(call: Call, player: Player, profile: bytes) -> Iterator[bytes]:
    yield b"".join([profile, *_record_lines(call, player)])
    turn, games = _turns.setdefault(call.client, Lock()), games_with_histories(call.services, player.id)
    while pieces := _next_line(turn, games, call.services.clock):
        yield from map(zlib.decompress, pieces)


def _next_line(turn: Lock, games: Iterator[tuple[Game, History]], clock: Callable[[], int]) -> list[bytes]:
    """A caller's exports replay one game at a time, and a line waits for its reader compressed."""
    with turn:
        game = next(games, None)
        return [zlib.compress(piece, 1) for piece in game_line(*game, clock())] if game else []


def _record_lines(call: Call, player: Player) -> Iterator[bytes]:
    totals = get_totals(call.services, player)
    yield _line("stats", StatsSchema, present_stats(totals))
    yield from (_line("achievement", EarnedAchievementSchema, it) for it in present_earned(totals))
    yield from (_line("token", TokenSchema, it) for it in present_tokens(call, player.id))


def _line(kind: str, schema: type[Schema], document: dict[str, Any]) -> bytes:
    check_reply(schema, document)
    return orjson.dumps({"type": kind, **document}, option=orjson.OPT_APPEND_NEWLINE)
