"""Reading and refusing actions as the API does. It loads Flask, so it is imported only when it is needed."""

import operator
from collections.abc import Sequence

import msgspec
from marshmallow import ValidationError

from scorpion import client
from scorpion.api.http.problems import document, flatten, invalid
from scorpion.api.resources.games.action_input import BatchRequestSchema
from scorpion.model.actions import Action
from scorpion.refusals import Refusal

_BATCH = BatchRequestSchema()


def read_actions(actions: Sequence[client.Action]) -> list[Action]:
    try:
        return list(
            _BATCH.load({"actions": msgspec.to_builtins(list(actions), enc_hook=operator.index)}).actions
        )
    except ValidationError as error:
        raise invalid(flatten(error.messages)) from None


def api_error(refusal: Refusal) -> client.ApiError:
    problem = document(refusal)
    return client.ApiError.of(problem["status"], problem)
