"""An action as callers send it. It has one shape everywhere."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, ClassVar

import orjson
from marshmallow import Schema, ValidationError, fields, validate

from scorpion.api.schema.fields import Tagged
from scorpion.api.schema.inputs import Card, Choice, Input, Switch, Whole, about
from scorpion.model.actions import Action, Redo, Resign, Restart, Undo
from scorpion.model.referee import MAX_BATCH
from scorpion.model.requests import ActionRequest
from scorpion.rules.play import DealReserve, Move
from scorpion.rules.typed import shown, spelling
from scorpion.words.sentences import say

_SHORT_ACTION_BYTES = 100


class _ActionInput(Input):
    TYPE: ClassVar[str]

    def action(self, given: dict[str, Any]) -> Action:
        plain: dict[str, Action] = {"deal": DealReserve(), "restart": Restart(), "resign": Resign()}
        if self.TYPE == "move":
            return Move(given["card"], given.get("to"), given.get("source"))
        if self.TYPE in plain:
            return plain[self.TYPE]
        return (Undo if self.TYPE == "undo" else Redo)(given.get("steps", 1))


def _fields_of(kind: str) -> dict[str, Any]:
    if kind == "move":
        return {
            "card": Card(required=True, metadata=about("Such as `TH`. `10h` and `10♥` are taken too.")),
            "to": Whole(
                0,
                metadata=about("Without it: onto the card that it fits, else to the first empty column."),
            ),
            "source": Whole(0, data_key="from", metadata=about("Checked if given.")),
            "idle": Switch(
                metadata=about("Ignored, so that an item of `legal_moves` can be posted as it is.")
            ),
        }
    if kind in ("undo", "redo"):
        return {"steps": Whole(1, metadata=about("1 if not given. It goes as far as the line does."))}
    return {}


def version_field() -> Whole:
    return Whole(0, metadata=about("If the game is no longer at this version: 409 `stale_version`."))


def _action_schema(kind: str) -> type[_ActionInput]:
    members = {"TYPE": kind, "type": Choice([kind], required=True), **_fields_of(kind)}
    return type(f"{kind.title()}ActionSchema", (_ActionInput,), members)


ACTIONS = {kind: _action_schema(kind) for kind in ("move", "deal", "undo", "redo", "restart", "resign")}
_LOADERS = {kind: schema() for kind, schema in ACTIONS.items()}
_ALL_FIELDS = {
    field.data_key or name for loader in _LOADERS.values() for name, field in loader.fields.items()
}


def load_action(given: Any, kind: str | None = None) -> Action:
    """Memoised: there are few distinct actions, and validating one costs more than playing it."""
    try:
        spelled = orjson.dumps(given)
    except TypeError:  # a number beyond 64 bits
        return _check(given, kind)
    # orjson writes an infinite number as null, which would pass for a field left out.
    if len(spelled) > _SHORT_ACTION_BYTES or b"null" in spelled:
        return _check(given, kind)
    return _checked_once(spelled, kind)


@lru_cache(maxsize=16384)
def _checked_once(spelled: bytes, kind: str | None) -> Action:
    return _check(orjson.loads(spelled), kind)


def _check(given: Any, kind: str | None) -> Action:
    if not isinstance(given, dict):
        raise ValidationError(say("not_an_object"))
    named = given.get("type")
    if named is None:
        named = kind or ("move" if "card" in given else None)
    kind = kind or (spelling(named) if isinstance(named, str) else None)
    if kind not in _LOADERS:
        raise ValidationError({"type": [say("not_a_choice", choices=list(ACTIONS), value=shown(named))]})
    # A typed client may send the other actions' fields as null.
    given = {name: value for name, value in given.items() if value is not None or name not in _ALL_FIELDS}
    return _LOADERS[kind].action(_LOADERS[kind].load({**given, "type": named}))


class _SingleRequest(Input):
    TYPE: ClassVar[str]

    def load(self, data: Any, **_: Any) -> ActionRequest:
        if isinstance(data, dict):
            action = dict(data)
            version = action.pop("version", None)
            if version is None or (type(version) is int and version >= 0):
                with suppress(ValidationError):
                    return ActionRequest([load_action(action, self.TYPE)], version)
        # The long way reads any version, and finds every fault.
        given = super().load(data)
        return ActionRequest([_LOADERS[self.TYPE].action(given)], given.get("version"))


def request_schema(kind: str) -> type[Schema]:
    """The body of an action's own route: the action, whose type may be left out, and a version."""
    members = {"TYPE": kind, "type": Choice([kind]), **_fields_of(kind), "version": version_field()}
    return type(f"{kind.title()}RequestSchema", (_SingleRequest,), members)


class _Actions(fields.List[Action]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError(say("not_a_list.actions", value=shown(value)))
        self._validate(value)  # its length, before the work of reading it
        actions, errors = [], {}
        for index, given in enumerate(value):
            try:
                actions.append(load_action(given))
            except ValidationError as error:
                errors[index] = error.messages
        if errors:
            raise ValidationError(errors)
        return actions


class BatchRequestSchema(Input):
    actions = _Actions(
        Tagged("type", ACTIONS),
        required=True,
        validate=validate.Length(1, MAX_BATCH, error=say("batch_size", max=MAX_BATCH)),
    )
    version = version_field()

    def load(self, data: Any, **_: Any) -> ActionRequest:
        given = super().load(data)
        return ActionRequest(given["actions"], given.get("version"), batch=True)


class VersionRequestSchema(Input):
    version = version_field()
