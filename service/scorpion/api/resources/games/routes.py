"""Starting, reading and deleting a game."""

from collections.abc import Iterator
from typing import Any

import orjson
from flask import Response

from scorpion.api.http import quota
from scorpion.api.http.auth import MIN_ANONYMOUS_KEY_LENGTH
from scorpion.api.http.etags import check_if_match, tag_of
from scorpion.api.http.media import TEXT, prefers
from scorpion.api.http.problems import invalid
from scorpion.api.http.routing import A_GAME, Call, Reply, Resource
from scorpion.api.resources.games.picture import draw_picture
from scorpion.api.resources.games.present import Json, present_entry, present_game
from scorpion.api.resources.games.schemas import GameSchema, HistorySchema
from scorpion.api.resources.games.start_input import NewGameSchema, new_game_in
from scorpion.api.resources.games.text_table import draw_text
from scorpion.api.schema.inputs import Input, Whole, about
from scorpion.api.schema.paging import number_in, page, paging
from scorpion.api.schema.reply_check import check_reply
from scorpion.model.game import Game
from scorpion.model.requests import NewRound, Precondition
from scorpion.usecases.contests.rounds import start_round
from scorpion.usecases.games import copying, playing, reading, starting
from scorpion.words.sentences import say

games = Resource("Games", "Start a game, read it, replay it.")

GAME = "/v1/games/{game_id}"
SVG = "image/svg+xml"
_MOVES_A_START = 50  # take as much memory as a new game does


class VersionQuery(Input):
    version = Whole(0, metadata=about("An earlier version, for replays."))


class CopyRequestSchema(Input):
    version = Whole(0, metadata=about("Of the original. 0, the opening layout, if not given."))


def checked_game(call: Call, game: Game) -> Json:
    """For what is drawn or streamed from a game's reply."""
    document = present_game(game, call.services.clock())
    check_reply(GameSchema, document)
    return document


def game_reply(call: Call, game: Game, status: int = 200, **headers: str) -> Reply | Response:
    """JSON, or the text table for a caller who prefers it."""
    if prefers(call.environ, TEXT):
        return Response(draw_text(checked_game(call, game)), status, headers, mimetype=TEXT)
    return Reply(present_game(game, call.services.clock()), status, headers)


def precondition_in(call: Call) -> Precondition:
    """If-Match may hold the ETag of the game's JSON, its text table or its picture."""
    if "HTTP_IF_MATCH" not in call.environ:
        return None

    def tags(game: Game) -> Iterator[str]:
        document = present_game(game, call.services.clock())
        yield tag_of(orjson.dumps(document))
        yield from (tag_of(draw(document).encode()) for draw in (draw_text, draw_picture))

    return lambda game: check_if_match(call.environ, tags(game))


def _check_key_of_start(call: Call) -> None:
    if call.credential is None and call.key is not None and len(call.key) < MIN_ANONYMOUS_KEY_LENGTH:
        raise invalid([("", say("key_too_short", min=MIN_ANONYMOUS_KEY_LENGTH))])


@games.post(
    "/v1/games",
    access="game",
    policy="games",
    body=NewGameSchema,
    reply=GameSchema,
    statuses={201: "The new game", 200: "The player's earlier try at this daily or round"},
    other_media=[TEXT],
    errors=["forbidden", "limit_reached", "not_found", "tournament_not_open", "no_rounds_left"],
    located=True,
    stores=A_GAME,
)
def start_game(call: Call) -> Reply | Response:
    """Start a game

    Without a token the game is anonymous, and its id is the right to play it. With a player's token it is
    that player's, and ranked if the deal is `random`, `winnable` or the first try at an open `daily`.
    A `tournament` game counts on its tournament's board alone, and a `series` game on its series' too.
    """
    _check_key_of_start(call)
    wanted = new_game_in(call.body)
    start: Any = start_round if isinstance(wanted, NewRound) else starting.start_game
    game, is_new = start(call.services, call.credential, wanted, call.key)
    return game_reply(call, game, 201 if is_new else 200, Location=GAME.format(game_id=game.setup.id))


@games.get(GAME, access="game", query=VersionQuery, reply=GameSchema, other_media=[TEXT], etag="private")
def get_game(call: Call, game_id: str) -> Reply | Response:
    """Read a game

    Anyone with its id may, except that a game of an open daily, or of a tournament until a minute after its
    end, opens only to its player and to that player's app.
    """
    return game_reply(
        call, reading.get_game(call.services, game_id, call.credential, call.query.get("version"))
    )


@games.post(
    f"{GAME}/copy",
    access="game",
    policy="games",
    body=CopyRequestSchema,
    reply=GameSchema,
    statuses={201: "The copy"},
    other_media=[TEXT],
    errors=["deal_is_secret", "limit_reached"],
    stores=A_GAME,
    located=True,
)
def copy_game(call: Call, game_id: str) -> Reply | Response:
    """Practise on a copy of a finished game

    The copy is the caller's own unranked game, with the table as it stood at `version`: at a review's
    `winning_line.version`, that line wins it. Not while a daily or a tournament is secret. It counts as
    one new game, and one more for every 50 moves that it holds.
    """
    _check_key_of_start(call)
    copy = copying.copy_game(call.services, game_id, call.credential, call.body.get("version", 0), call.key)
    more_starts = copy.version // _MOVES_A_START
    call.stored += more_starts
    quota.charge_more(call, "games", more_starts)
    return game_reply(call, copy, 201, Location=GAME.format(game_id=copy.setup.id))


@games.delete(GAME, access="game", statuses={204: "Deleted"}, errors=["precondition_failed"])
def delete_game(call: Call, game_id: str) -> None:
    """Delete a game

    A ranked or tournament game is kept: deleting one is `forbidden`.
    """
    playing.delete_game(call.services, game_id, call.credential, precondition_in(call))


@games.get(f"{GAME}/history", access="game", query=paging(default=100, most=1000), reply=HistorySchema)
def get_history(call: Call, game_id: str) -> dict[str, Any]:
    """List every accepted action, oldest first"""
    after, limit = number_in(call.query) or 0, call.query["limit"]
    actions, more = reading.get_history(call.services, game_id, call.credential, after, limit)
    return page((present_entry(*action) for action in actions), after + limit if more else None)


@games.get(f"{GAME}/board.svg", access="game", query=VersionQuery, other_media=[SVG], etag="private")
def get_picture(call: Call, game_id: str) -> Response:
    """Draw the table"""
    game = reading.get_game(call.services, game_id, call.credential, call.query.get("version"))
    return Response(draw_picture(checked_game(call, game)), mimetype=SVG)
