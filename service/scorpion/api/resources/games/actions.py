"""The routes that act on a game."""

from collections.abc import Sequence

from flask import Response
from marshmallow import Schema

from scorpion.api.http.media import TEXT
from scorpion.api.http.routing import Call, Reply, Resource, Stores
from scorpion.api.resources.games.action_input import BatchRequestSchema, request_schema
from scorpion.api.resources.games.routes import GAME, game_reply, precondition_in
from scorpion.api.resources.games.schemas import GameSchema
from scorpion.model.actions import Resign
from scorpion.model.requests import ActionRequest
from scorpion.usecases.games.playing import apply_actions

actions = Resource("Actions", "Each answers with the game, and takes a `version` and an `Idempotency-Key`.")

_ASSIST_ERRORS = ["assists_forbidden", "action_limit"]
_SINGLE = {
    "move": (["illegal_move", "action_limit"], "Move a card, with every card on it"),
    "deal": (["moves_remain", "reserve_unavailable", "action_limit"], "Deal the reserve"),
    "undo": (["nothing_to_undo", *_ASSIST_ERRORS], "Undo"),
    "redo": (
        ["nothing_to_redo", *_ASSIST_ERRORS],
        "Redo\n\nA new move, deal or restart drops the redo line.",
    ),
    "restart": (_ASSIST_ERRORS, "Go back to the opening layout"),
    "resign": ([], "End the game as lost"),
}


def _actions_stored(request: ActionRequest) -> int:
    """Resigning frees memory, so it is never slowed."""
    return 0 if isinstance(request.actions[0], Resign) else len(request.actions)


def _declare(name: str, path: str, body: type[Schema], errors: Sequence[str], description: str) -> None:
    def take(call: Call, game_id: str) -> Reply | Response:
        request: ActionRequest = call.body
        if precondition := precondition_in(call):
            request = request._replace(precondition=precondition)
        return game_reply(call, apply_actions(call.services, game_id, call.credential, request, call.key))

    take.__name__, take.__doc__ = name, description
    actions.post(
        f"{GAME}/{path}",
        access="game",
        body=body,
        reply=GameSchema,
        other_media=[TEXT],
        errors=[*errors, "game_over", "stale_version", "precondition_failed"],
        stores=Stores(new=False, quota="stored_actions", amount=_actions_stored),
    )(take)


for kind, (errors, description) in _SINGLE.items():
    _declare(kind, "moves" if kind == "move" else kind, request_schema(kind), errors, description)
_declare(
    "take_actions",
    "actions",
    BatchRequestSchema,
    [error for errors, _ in _SINGLE.values() for error in errors],
    """Take several actions, all or none

    Each raises the version by one, and `changes` are the last one's. A refusal carries the action's `index`.
    In a ranked or tournament game, no action may follow one that shows a card for the first time.
    """,
)
