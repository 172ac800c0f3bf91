"""The routes that act on a game."""

from collections.abc import Callable, Sequence

from flask import Response
from marshmallow import Schema

from scorpion.api.http.routing import Call, Handler, Reply, Resource, Stores
from scorpion.api.resources.games.action_input import BatchRequestSchema, request_schema
from scorpion.api.resources.games.routes import GAME, TEXT, game_reply, precondition_in
from scorpion.api.resources.games.schemas import GameSchema
from scorpion.model.actions import Resign
from scorpion.model.requests import ActionRequest
from scorpion.usecases.games.playing import apply_actions

actions = Resource("Actions", "Each answers with the game, and takes a `version` and an `Idempotency-Key`.")

_ASSIST_ERRORS = ["assists_forbidden", "action_limit"]
_DEAL_ERRORS = ["moves_remain", "reserve_unavailable"]


def _actions_stored(request: ActionRequest) -> int:
    """Resigning frees memory, so it is never slowed."""
    return 0 if isinstance(request.actions[0], Resign) else len(request.actions)


def _action(path: str, body: type[Schema], errors: Sequence[str]) -> Callable[[Handler], Handler]:
    return actions.post(
        f"{GAME}/{path}",
        access="game",
        body=body,
        reply=GameSchema,
        other_media=[TEXT],
        errors=[*errors, "game_over", "stale_version", "precondition_failed"],
        idempotent=True,
        stores=Stores(new=False, quota="stored_actions", amount=_actions_stored),
    )


def _take(call: Call, game_id: str) -> Reply | Response:
    request: ActionRequest = call.body
    if precondition := precondition_in(call):
        request = request._replace(precondition=precondition)
    game = apply_actions(call.services, game_id, call.credential, request, call.key)
    return game_reply(call, game)


@_action("moves", request_schema("move"), ["illegal_move", "action_limit"])
def move(call: Call, game_id: str) -> Reply | Response:
    """Move a card, with every card on it"""
    return _take(call, game_id)


@_action("deal", request_schema("deal"), [*_DEAL_ERRORS, "action_limit"])
def deal(call: Call, game_id: str) -> Reply | Response:
    """Deal the reserve"""
    return _take(call, game_id)


@_action("undo", request_schema("undo"), ["nothing_to_undo", *_ASSIST_ERRORS])
def undo(call: Call, game_id: str) -> Reply | Response:
    """Undo"""
    return _take(call, game_id)


@_action("redo", request_schema("redo"), ["nothing_to_redo", *_ASSIST_ERRORS])
def redo(call: Call, game_id: str) -> Reply | Response:
    """Redo

    A new move, deal or restart drops the redo line.
    """
    return _take(call, game_id)


@_action("restart", request_schema("restart"), _ASSIST_ERRORS)
def restart(call: Call, game_id: str) -> Reply | Response:
    """Go back to the opening layout"""
    return _take(call, game_id)


@_action("resign", request_schema("resign"), [])
def resign(call: Call, game_id: str) -> Reply | Response:
    """End the game as lost"""
    return _take(call, game_id)


@_action(
    "actions",
    BatchRequestSchema,
    ["illegal_move", *_DEAL_ERRORS, "nothing_to_undo", "nothing_to_redo", *_ASSIST_ERRORS],
)
def take_actions(call: Call, game_id: str) -> Reply | Response:
    """Take several actions, all or none

    Each raises the version by one, and `changes` are the last one's. A refusal carries the action's `index`.
    In a ranked or tournament game, no action may follow one that shows a card for the first time.
    """
    return _take(call, game_id)
